"""The editor of a reaction set, the same for players and in the admin.

One piece refers to another by its place in the form, so that both can be renamed in one go.
"""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms import BaseFormSet, formset_factory

from campaigns.skirmish.built_ins import stored_form
from campaigns.skirmish.models import ReactionSet, validate_reactions
from campaigns.skirmish.reactions import (
    MAX_DICE,
    MAX_LABEL,
    MAX_MEANING,
    MAX_PIECES,
    MAX_ROWS,
    PASSES,
    REP,
    Action,
    Reactions,
    Takers,
    Trigger,
)
from campaigns.skirmish.states import IN_BATTLE, State
from campaigns.text import clean, one_line
from oracles.built_ins import fingerprint
from oracles.overwriting import WarnsBeforeOverwriting

# For each kind of piece, its names by their places in the form.
Names = dict[str, dict[str, str]]
SPARE = 2  # blank forms of each kind
PASS_FIELDS = ("pass_2", "pass_1", "pass_0")


class PieceForm(forms.Form):
    def __init__(self, *args: Any, names: Names, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = names

    def offer(self, field: str, kind: str, nothing: str = "") -> None:
        blank = [("", nothing)] if nothing else []
        self.fields[field].choices = [*blank, *self.names[kind].items()]  # type: ignore[attr-defined]

    def piece(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "DELETE" and value != ""}


class NamedForm(PieceForm):
    name = forms.CharField(max_length=MAX_LABEL)

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class OutcomeForm(NamedForm):
    meaning = forms.CharField(label="At the table", max_length=MAX_MEANING, required=False)
    state = forms.ChoiceField(
        label="The figure is then",
        choices=[("", "As before"), *((state.value, state.label) for state in State if state in IN_BATTLE)],
        required=False,
    )
    action = forms.ChoiceField(
        label="It is offered", choices=[("", "Nothing"), *Action.choices], required=False
    )
    forces = forms.ChoiceField(label="The enemy must test", required=False)
    instead = forms.ChoiceField(label="With nothing to fire", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("forces", "tests", "Nothing")
        self.offer("instead", "outcomes", "The same")

    def piece(self) -> dict[str, Any]:
        return super().piece() | {
            "forces": self.names["tests"].get(self.cleaned_data["forces"]),
            "instead": self.names["outcomes"].get(self.cleaned_data["instead"]),
        }


class WeaponForm(NamedForm):
    shots = forms.IntegerField(min_value=0, max_value=MAX_DICE, initial=1)
    impact = forms.IntegerField(min_value=1, max_value=6, initial=3)
    melee = forms.IntegerField(min_value=-3, max_value=3, initial=0)


class RowForm(PieceForm):
    when = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    pass_2 = forms.ChoiceField(label=PASSES["pass-2"])
    pass_1 = forms.ChoiceField(label=PASSES["pass-1"])
    pass_0 = forms.ChoiceField(label=PASSES["pass-0"])
    dice = forms.IntegerField(min_value=1, max_value=MAX_DICE, initial=2)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("when", "circumstances")
        for field in PASS_FIELDS:
            self.offer(field, "outcomes", "Choose…")

    def piece(self) -> dict[str, Any]:
        return {
            "when": [self.names["circumstances"][place] for place in self.cleaned_data["when"]],
            "dice": self.cleaned_data["dice"],
            "outcomes": [self.names["outcomes"][self.cleaned_data[field]] for field in PASS_FIELDS],
        }


class TestForm(NamedForm):
    characteristic = forms.CharField(label="Tested against", max_length=MAX_LABEL, initial=REP)
    takers = forms.ChoiceField(label="Taken by", choices=Takers.choices, initial=Takers.STEADY.value)
    trigger = forms.ChoiceField(
        label="Offered after", choices=[("", "Nothing in particular"), *Trigger.choices], required=False
    )
    star_chooses = forms.BooleanField(label="A star may choose", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data = self.data if self.is_bound else None
        self.rows = _formset(
            RowForm, f"{self.prefix}-rows", data, self.initial.get("rows"), self.names, MAX_ROWS
        )

    def has_changed(self) -> bool:
        return super().has_changed() or self.rows.has_changed()

    def clean(self) -> None:
        if not self.rows.is_valid():
            raise forms.ValidationError("One of this test’s rows needs mending.")

    def piece(self) -> dict[str, Any]:
        return super().piece() | {"rows": _pieces(self.rows)}


KINDS: dict[str, type[PieceForm]] = {
    "circumstances": NamedForm,
    "outcomes": OutcomeForm,
    "tests": TestForm,
    "weapons": WeaponForm,
}


class ReactionSetForm(WarnsBeforeOverwriting):
    class Meta:
        model = ReactionSet
        fields = ["name", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = fingerprint(self.instance.as_draft())
        data, reactions = self.data if self.is_bound else None, self.instance.reactions
        names = _posted_names(data) if data is not None else _stored_names(reactions)
        initial = {} if self.is_bound else _initial(reactions, names)
        self.pieces = {
            kind: _formset(form, kind, data, initial.get(kind), names, MAX_PIECES)
            for kind, form in KINDS.items()
        }

    def clean_description(self) -> str:
        return clean(self.cleaned_data["description"])

    def clean(self) -> None:
        super().clean()
        if faulty := [kind for kind, formset in self.pieces.items() if not formset.is_valid()]:
            raise forms.ValidationError(
                f"Nothing is saved yet: see what is marked under {' and '.join(faulty)}."
            )
        content: dict[str, Any] = {kind: _pieces(formset) for kind, formset in self.pieces.items()}
        content["circumstances"] = [piece["name"] for piece in content["circumstances"]]
        validate_reactions(content)
        self.refuse_once_if_changed()
        self.instance.content = stored_form(Reactions(**content))


def _formset(
    form: type[PieceForm], prefix: str, data: Any, initial: Any, names: Names, most: int
) -> BaseFormSet:
    formset = formset_factory(form, extra=SPARE, can_delete=True, max_num=most, absolute_max=most)
    return formset(data, initial=initial, prefix=prefix, form_kwargs={"names": names})


def _pieces(formset: BaseFormSet) -> list[dict[str, Any]]:
    return [form.piece() for form in formset if form.cleaned_data and not form.cleaned_data.get("DELETE")]


def _by_place(names: Iterable[str]) -> dict[str, str]:
    return {str(place): name for place, name in enumerate(names) if name}


def _posted_names(data: Any) -> Names:
    return {
        kind: _by_place(one_line(data.get(f"{kind}-{place}-name", "")) for place in range(MAX_PIECES))
        for kind in KINDS
    }


def _stored_names(reactions: Reactions) -> Names:
    return {
        "circumstances": _by_place(reactions.circumstances),
        "outcomes": _by_place(outcome.name for outcome in reactions.outcomes),
        "tests": _by_place(test.name for test in reactions.tests),
    }


def _initial(reactions: Reactions, names: Names) -> dict[str, Any]:
    places = {kind: {name: place for place, name in named.items()} for kind, named in names.items()}
    initial = reactions.model_dump(mode="json")
    initial["circumstances"] = [{"name": name} for name in reactions.circumstances]
    for outcome in initial["outcomes"]:
        outcome["forces"] = places["tests"].get(outcome["forces"])
        outcome["instead"] = places["outcomes"].get(outcome["instead"])
    for row in (row for test in initial["tests"] for row in test["rows"]):
        row["when"] = [places["circumstances"][name] for name in row["when"]]
        row |= zip(PASS_FIELDS, (places["outcomes"][name] for name in row["outcomes"]), strict=True)
    return initial
