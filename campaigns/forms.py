"""Making a campaign, and changing its setting and rules."""

from typing import Any

from django import forms

from campaigns.core.rules import Rules
from campaigns.core.services import UNTITLED, EditCampaign
from campaigns.models import Campaign
from campaigns.sheets.models import SheetTemplate
from campaigns.text import MAX_NAME, MAX_TEXT, clean, one_line
from config.forms import MergingForm
from oracles.models import Oracle, Package
from oracles.rulesets import DEFAULT_RULESET, OPTIONS, Option, Ruleset

MAX_PLAYERS = 20
PARTS = ("oracle", "action", "sheet", *OPTIONS)  # those with one value each


def _option_field(option: Option) -> forms.Field:
    choices: dict[Any, str] = option.choices or {True: "On", False: "Off"}
    return forms.TypedChoiceField(
        label=option.label,
        choices=choices,
        coerce={str(value): value for value in choices}.__getitem__,
        empty_value=None,
        required=False,
        help_text=option.help,
    )


class RulesForm(forms.Form):
    """The parts of a ruleset. One that is left blank follows the ruleset."""

    oracle = forms.ChoiceField(label="Oracle", required=False, help_text="Answers your questions.")
    action = forms.ChoiceField(
        label="Action roll", required=False, help_text="Settles what your character tries."
    )
    sheet = forms.ChoiceField(
        label="Sheet", required=False, help_text="What new player characters start with."
    )
    further_oracles = forms.MultipleChoiceField(
        label="Further oracles and action rolls to keep at hand",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, owner: int, ruleset: Ruleset | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: _option_field(option) for name, option in OPTIONS.items()}
        # House oracles first, so that they are easy to find among the built-in ones.
        self.oracles = sorted(Oracle.objects.all(), key=lambda oracle: oracle.is_built_in)
        questions, actions = self._choices(Oracle.Use.QUESTION), self._choices(Oracle.Use.ACTION)
        stored = {"oracle": questions, "action": actions, "further_oracles": questions | actions}
        templates = SheetTemplate.objects.visible_to(owner).filter(use=SheetTemplate.Use.CHARACTER)
        stored["sheet"] = {each.reference: each.name for each in templates.defer("fields")} | {"none": "None"}
        for name in (*PARTS, "further_oracles"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            options: dict[Any, Any] = stored.get(name) or dict(field.choices)  # type: ignore[arg-type]
            if name != "further_oracles":
                own = options.get(ruleset.chosen.get(name, False)) if ruleset else None
                unset = (name in OPTIONS and OPTIONS[name].unset) or "As the ruleset has it"
                options = {"": f"{own} (the ruleset’s)" if own else unset, **options}
            field.choices = list(options.items())

    def _choices(self, use: str) -> dict[str, str]:
        oracles = (oracle for oracle in self.oracles if oracle.use == use)
        return {each.reference: each.name if each.is_built_in else f"House: {each.name}" for each in oracles}

    def parts(self) -> list[forms.BoundField]:
        """Those that are folded away under Options."""
        return [self[name] for name in PARTS if name != "genre"]

    def further_choices(self) -> list[tuple[Oracle, bool]]:
        """Each oracle with whether it is ticked. Oracles for questions come first."""
        chosen = self["further_oracles"].value() or []
        ordered = sorted(self.oracles, key=lambda oracle: oracle.use, reverse=True)
        return [(oracle, oracle.reference in chosen) for oracle in ordered]

    def overrides(self, usual_oracles: list[str]) -> dict[str, Any]:
        """The parts that were swapped. `usual_oracles` are the ruleset's own further ones."""
        chosen, further = self.cleaned_data, self.cleaned_data["further_oracles"]
        swapped = {name: chosen[name] for name in PARTS if chosen[name] not in (None, "")}
        return swapped if set(further) == set(usual_oracles) else swapped | {"further_oracles": further}


class CampaignForm(forms.Form):
    title = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"}))
    setting = forms.CharField(
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Where and when the story takes place. A line or two is enough.",
    )
    ruleset = forms.ChoiceField(
        required=False,
        error_messages={"invalid_choice": "“%(value).40s” is no ruleset, nor a game in the library."},
    )

    def offer(self, rulesets: dict[str, Ruleset]) -> None:
        self.rulesets = rulesets
        field = self.fields["ruleset"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, each.name) for key, each in rulesets.items()]

    def clean_title(self) -> str:
        return one_line(self.cleaned_data["title"])

    def clean_setting(self) -> str:
        return clean(self.cleaned_data["setting"])

    def clean_ruleset(self) -> str:
        return self.cleaned_data["ruleset"] or self.initial.get("ruleset", DEFAULT_RULESET)

    def ruleset_choices(self) -> list[tuple[str, Any, bool]]:
        chosen = self["ruleset"].value() or DEFAULT_RULESET
        return [(slug, ruleset, slug == chosen) for slug, ruleset in self.rulesets.items()]


class SettingsForm(MergingForm, CampaignForm, RulesForm):
    games = forms.MultipleChoiceField(required=False)

    def __init__(self, *args: Any, instance: Campaign) -> None:
        self.instance, self.rules = instance, Rules(instance)
        initial = instance.texts | instance.overrides
        initial |= {"ruleset": instance.ruleset, "further_oracles": self.rules.options.further_oracles}
        super().__init__(*args, initial=initial, owner=instance.owner_id, ruleset=self.rules.ruleset)
        # A game that has left the library stays a choice, or the other settings could not be saved.
        self.offer(Package.objects.rulesets_for(instance.owner_id) | {instance.ruleset: self.rules.ruleset})
        self.initial["games"] = self.rules.options.games
        installed = Package.objects.by_key(instance.owner_id).values()
        self.titles = {key: key for key in self.rules.options.games}
        self.titles |= {each.key: each.title for each in installed if each.rules or each.base}
        field = self.fields["games"]
        assert isinstance(field, forms.MultipleChoiceField)
        # The page always sends "", to tell "nothing ticked" from "field not sent".
        field.choices = [("", ""), *self.titles.items()]

    def has_swapped_parts(self) -> bool:
        return bool(self.instance.overrides.keys() - {"genre"})

    def game_choices(self) -> list[tuple[str, str, bool]]:
        return [(key, title, key in (self["games"].value() or ())) for key, title in self.titles.items()]

    def _games(self) -> dict[str, list[str]]:
        """The override, where they are not the ruleset's own."""
        before, ruleset = self.rules.options.games, self.cleaned_data["ruleset"]
        ticked, usual = list(filter(None, self.cleaned_data["games"] or before)), self.rulesets[ruleset].games
        if set(ticked) == set(before):
            # If the ruleset changes and the ticks did not, the new ruleset's games replace the old one's.
            if ruleset != self.instance.ruleset and (usual or "games" not in self.instance.overrides):
                return {}
            ticked = before
        return {} if set(ticked) == set(usual) else {"games": ticked}

    def command(self) -> EditCampaign:
        details = {name: self.cleaned_data[name] for name in CampaignForm.base_fields}
        overrides = self.overrides(self.rules.ruleset.further_oracles) | self._games()
        return EditCampaign(**details, overrides=overrides, seen=self.instance.fingerprint)


class NewCampaignForm(CampaignForm):
    players = forms.CharField(
        label="Player characters",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="The ones you play, one name a line. You can add more later.",
    )

    def __init__(self, *args: Any, owner: int, wanted: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(Package.objects.rulesets_for(owner))
        if wanted in self.rulesets:
            self.initial["ruleset"] = wanted
        title = self.fields["title"]
        # The page says that it may be left out. For a script, a missing title is still an error.
        title.required = self.is_bound and "may_be_untitled" not in self.data
        title.widget.attrs |= {"autofocus": True, "placeholder": "Optional: you can name it later"}

    def clean_title(self) -> str:
        return super().clean_title() or UNTITLED

    def clean_players(self) -> list[str]:
        names = list(dict.fromkeys(filter(None, map(one_line, self.cleaned_data["players"].splitlines()))))
        if len(names) > MAX_PLAYERS or any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(
                f"Give at most {MAX_PLAYERS} names, each of at most {MAX_NAME} characters."
            )
        return names
