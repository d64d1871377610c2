from typing import Any

from django import forms

from campaigns.exchange.exporting import FORMATS
from campaigns.exchange.foreign.folders import FOUND, KINDS
from campaigns.exchange.foreign.vault.files import NOTES
from campaigns.exchange.models import Import
from campaigns.models import Campaign, Level
from campaigns.scenes.models import Adventure
from campaigns.sharing.forms import level_field
from config.plurals import counted
from oracles.tables.fields import EncodingField


class ImportForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose a file to import.", "empty": "The file is empty."}
    )


class PieceForm(forms.Form):
    """The file that a piece belongs to, and where in it the piece goes."""

    key = forms.UUIDField()
    name = forms.RegexField(r"^[^/]*[^/.][^/]*$", max_length=255)
    size = forms.IntegerField(min_value=1)
    offset = forms.IntegerField(min_value=0)


class EncodingForm(forms.Form):
    encoding = EncodingField()


class FoldersForm(forms.Form):
    """What each folder of a vault comes in as. A folder that is left as it was found is no choice."""

    def __init__(self, job: Import, data: Any = None) -> None:
        super().__init__(data)
        self.job, self.folders = job, job.preview.get("folders", [])
        for number, folder in enumerate(self.folders):
            kinds = [FOUND[kind] for kind, _ in folder["found"]]
            found = kinds[0] if len(kinds) == 1 else f"Mixed: {', '.join(kinds).lower()}"
            others = {kind: label for kind, label in KINDS.items() if label != found}
            count, examples = folder["notes"], folder["examples"]
            holds = f"{counted(count, 'note')}: {', '.join(examples)}{'…' * (count > len(examples))}"
            is_note = folder["path"].lower().endswith((*NOTES, ".txt"))
            self.fields[f"folder-{number}"] = forms.ChoiceField(
                label="Outside any folder" if folder["path"] == "." else folder["path"].replace("/", " / "),
                help_text="" if is_note else holds,
                choices={"": found, **others},
                initial=job.folders.get(folder["path"], ""),
                required=False,
                widget=forms.Select({"form": "confirm"}),
            )

    def chosen(self) -> dict[str, str]:
        """A form that has no folders on it leaves the earlier choices as they are."""
        if not (self.is_valid() and self.fields.keys() & self.data.keys()):
            return self.job.folders
        kinds = zip(self.folders, self.cleaned_data.values(), strict=True)
        return {folder["path"]: kind for folder, kind in kinds if kind}


class ExportForm(forms.Form):
    """The defaults depend on the format: JSON is a full copy, and a book is for others to read."""

    format = forms.ChoiceField(choices={slug: each.label for slug, each in FORMATS.items()})
    adventure = forms.TypedChoiceField(label="Part", required=False, coerce=int, empty_value=None)
    level = level_field("Detail")
    secrets = forms.TypedChoiceField(
        required=False,
        choices={"no": "Leave them out, as for a reader", "yes": "Keep them"},
        coerce=lambda answer: answer == "yes",
        empty_value=None,
        widget=forms.RadioSelect,
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        adventures = list(enumerate(map(str, Adventure.of(campaign)), start=1))
        field = self.fields["adventure"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "The whole campaign"), *adventures]
        if len(adventures) < 2:
            field.widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        """Gives the arguments of `export`."""
        chosen = self.cleaned_data
        is_json = chosen.get("format") == "json"
        return chosen | {
            "level": chosen.get("level") or (Level.EVERYTHING if is_json else Level.ANSWERS),
            "secrets": is_json if chosen.get("secrets") is None else chosen["secrets"],
        }
