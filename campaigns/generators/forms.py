"""The forms of generators, which belong to no campaign and so change through no command."""

from typing import Any

from django import forms

from campaigns.core import record_files
from campaigns.generators import files, parts, tables
from campaigns.generators.models import Generator
from campaigns.text import clean, one_line
from config.forms import MergingForm


class GeneratorForm(MergingForm, forms.ModelForm):
    """For the admin and for a player's own."""

    class Meta:
        model = Generator
        fields = ["name", "parts", "keep", "genre", "description", "credit"]
        labels = {"keep": "Keep it as"}
        widgets = {
            "parts": forms.Textarea(
                {"rows": 8, "cols": 90, "placeholder": "Name: {{Family name}}’s Rest\nKeeper: {{@npc-name}}"}
            )
        }
        help_texts = {
            "parts": "One a line, as “Label: text”. The first names what you keep. A text can roll "
            "{{2d6}}, {{Table}}, {{Table|Column}}, or the genre’s table for a topic, as in {{@room}}. "
            "A foe’s fields go in a part like “Sheet: HP 2d4, Bite d3”.",
            "genre": "Without one, its topics follow each campaign’s genre.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, blank in {"keep": "Nothing", "genre": "Any"}.items():
            field: Any = self.fields[name]
            field.choices = [(value, label if value else blank) for value, label in field.choices]

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def clean_parts(self) -> str:
        text = clean(self.cleaned_data["parts"])
        try:
            parts.read(text)
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None
        lookup = tables.lookup_outside(self.instance.owner_id)
        self.instance.sources = tables.library_sources(text, lookup, self.instance.sources)
        return text


class ImportForm(record_files.RecordFileForm):
    model, plural = Generator, "generators"
    read = staticmethod(files.read)

    file = forms.FileField(help_text="A file of generators that Lonefire exported.")
