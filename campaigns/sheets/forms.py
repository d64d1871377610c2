"""The forms of templates, which belong to no campaign and so change through no command."""

from typing import Any

from django import forms

from campaigns.accounts.models import User
from campaigns.core import record_files
from campaigns.core.refusals import Refusal
from campaigns.sheets import files, notation
from campaigns.sheets.checking import check
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.models import SheetTemplate, stored_form
from campaigns.sheets.sheet import Sheet
from campaigns.text import MAX_NAME, clean, one_line
from config.forms import MergingForm


def _checked(drafts: list[DraftField]) -> list[dict[str, Any]]:
    if not drafts:
        raise Refusal("A template needs at least one field.")
    check(drafts)
    return stored_form(drafts)


class TemplateForm(MergingForm, forms.ModelForm):
    """For the admin and for a player's own."""

    lines = forms.CharField(
        label="Fields",
        max_length=record_files.MAX_BYTES,
        widget=forms.Textarea({"rows": 24, "cols": 90, "spellcheck": "false"}),
        help_text="One a line, with “# Gear” to start a group. For example: “STR: 10 | dice 3d6 | rolls”, "
        "“HP: 8/8”, “AC: =10 + DEX”, “Sword: d20+STR vs AC then 1d8”, "
        "“Torch: 5 | item”, “Poisoned | condition”.",
    )

    class Meta:
        model = SheetTemplate
        fields = ["name", "use", "description", "credit"]
        widgets = {"description": forms.Textarea({"rows": 2})}

    def __init__(self, *args: Any, instance: SheetTemplate | None = None, **kwargs: Any) -> None:
        kwargs["initial"] = {
            **kwargs.get("initial", {}),
            "lines": notation.write(instance.drafts if instance else []),
        }
        super().__init__(*args, instance=instance, **kwargs)

    def clean_lines(self) -> str:
        try:
            self.instance.fields = _checked(notation.read(clean(self.cleaned_data["lines"])))
        except Refusal as fault:
            raise forms.ValidationError(str(fault)) from None
        return self.cleaned_data["lines"]

    def clean_description(self) -> str:
        return clean(self.cleaned_data["description"])


class SaveSheetForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME)
    use = forms.ChoiceField(
        label="Save it as",
        widget=forms.RadioSelect,
        choices={
            SheetTemplate.Use.CHARACTER: "A template for new characters",
            SheetTemplate.Use.FOE: "A foe to bring into fights",
        },
        help_text="Either starts with these numbers, full meters and no condition ticked.",
    )
    replace = forms.BooleanField(label="Replace mine of the same name", required=False)

    def __init__(self, data: Any, *, sheet: Sheet, owner: User) -> None:
        is_player = sheet.element.kind == sheet.element.Kind.PLAYER
        name = str(sheet.element) if is_player else str(sheet.element).rstrip("0123456789 ")
        use = SheetTemplate.Use.CHARACTER if is_player else SheetTemplate.Use.FOE
        super().__init__(data, initial={"name": name, "use": use})
        self.sheet, self.owner = sheet, owner

    def clean(self) -> None:
        if self.errors:
            return
        named = {
            "owner": self.owner,
            "name": one_line(self.cleaned_data["name"]),
            "use": self.cleaned_data["use"],
        }
        self.template = SheetTemplate.objects.filter(**named, package=None).first() or SheetTemplate(**named)
        if self.template.pk and not self.cleaned_data["replace"]:
            self.add_error("name", "You have one of that name. Give another, or tick Replace.")
        try:
            fields = (field for group in self.sheet.groups.values() for field in group)
            self.template.fields = _checked([DraftField.of(field).afresh() for field in fields])
        except Refusal as fault:
            raise forms.ValidationError(str(fault)) from None

    def save(self) -> SheetTemplate:
        self.template.save()
        return self.template


class ImportForm(record_files.RecordFileForm):
    model, plural = SheetTemplate, "templates"
    read = staticmethod(files.read)

    file = forms.FileField(help_text="A file of templates or foes that Lonefire exported.")
