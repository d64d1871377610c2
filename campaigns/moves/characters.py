"""A game's rules as the fields of a sheet, and a sheet as the game's moves read it."""

from dataclasses import dataclass

from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, Element, SheetField
from campaigns.moves.rewards import is_legacy
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet, sheet_of
from campaigns.tracks.models import BOXES, TICKS_IN_A_BOX
from oracles.formats.games.items import DraftRules
from oracles.formats.games.shapes import Meter, Named

# A field's key is one of these, or such as "stat:edge". It starts with SHARED if the party has one value.
MOMENTUM, RESET, SHARED = "momentum", "momentum reset", "shared "
# The group whose ticked conditions lower momentum's maximum and its reset.
IMPACTS = "Impacts"
USUAL_RESET = 2


def drafts(rules: DraftRules, *, with_momentum: bool) -> list[DraftField]:
    """Datasworn leaves momentum out, as every game of the family has the same."""
    less = f" - {IMPACTS}" if rules.impacts else ""
    momentum = [
        _field("Momentum", Kind.METER, "Meters", MOMENTUM, value=USUAL_RESET, floor=-6, formula=f"10{less}"),
        _field("Reset", Kind.FORMULA, "Meters", RESET, formula=f"max(0, {USUAL_RESET}{less})"),
    ]
    return [
        *(_field(each.name, Kind.NUMBER, "Stats", _key("stat", each), rolls=True) for each in rules.stats),
        *(_meter(each, rules) for each in rules.meters),
        *(momentum if with_momentum else ()),
        *map(impact_draft, rules.impacts),
        *(track_draft(each) for each in rules.special_tracks if not each.optional),
    ]


def impact_draft(impact: Named) -> DraftField:
    return _field(impact.name, Kind.CONDITION, IMPACTS, _key("impact", impact))


def track_draft(track: Named) -> DraftField:
    bounds = {"value": 0, "floor": 0, "maximum": None if is_legacy(track.key) else BOXES * TICKS_IN_A_BOX}
    return _field(track.name, Kind.METER, "Tracks, in ticks", _key("track", track), **bounds)


def _meter(meter: Meter, rules: DraftRules) -> DraftField:
    return _field(
        meter.name,
        Kind.METER,
        "Meters",
        _key("meter", meter),
        value=meter.start,
        floor=meter.low,
        maximum=meter.high,
        overflow="Momentum" if meter.spills else "",
        blocked_by=next((each.name for each in rules.impacts if meter.key in each.blocks), ""),
    )


def _field(name: str, kind: str, group: str, key: str, **more: object) -> DraftField:
    return DraftField.model_validate({"name": name, "kind": kind, "group": group, "key": key, **more})


def _key(kind: str, thing: Named) -> str:
    return f"{SHARED * thing.shared}{kind}:{thing.key}"


@dataclass
class Character:
    """Finds a field by its key, which survives a rename, or else by its name, as on a sheet made by hand."""

    sheet: Sheet
    rules: DraftRules

    @property
    def element(self) -> Element:
        return self.sheet.element

    @property
    def momentum(self) -> int:
        return field.value if (field := momentum_field(self.sheet)) else 0

    @property
    def lacks_stats(self) -> bool:
        """As when the campaign took up the game after the character was made."""
        return not all(self.field("stat", stat.key) for stat in self.rules.stats)

    def field(self, kind: str, wanted: str) -> SheetField | None:
        """`kind` is stat, meter, impact or track, and `wanted` the game's key or name for one."""
        if wanted == MOMENTUM:
            return momentum_field(self.sheet)
        known = self.known(kind, wanted)
        key, name = (known.key, known.name) if known else (wanted, wanted)
        keyed = (each for each in self.sheet.fields if each.key.removeprefix(SHARED) == f"{kind}:{key}")
        found = next(keyed, None) or self.sheet.find(name)
        return found if found and found.has_number else None

    def known(self, kind: str, wanted: str) -> Named | None:
        book = self.rules
        things = {
            "stat": book.stats,
            "meter": book.meters,
            "impact": book.impacts,
            "track": book.special_tracks,
        }
        return next((each for each in things[kind] if wanted in (each.key, each.name.lower())), None)

    def asset_meters(self, control: str) -> list[SheetField]:
        """An asset's meter is named after both, as "Hound health" is."""
        ending = f" {name_key(control.replace('_', ' '))}"
        meters = (each for each in self.sheet.fields if each.kind in (Kind.METER, Kind.NUMBER))
        return [each for each in meters if name_key(each.name).endswith(ending)]

    def meters(self, word: str) -> list[SheetField]:
        """Those that a text can mean by "supply", "integrity" or "their health"."""
        own = self.field("meter", word)
        return [own] if own else self.asset_meters(word.removeprefix("their "))


def momentum_field(sheet: Sheet) -> SheetField | None:
    found = sheet.keyed(MOMENTUM) or sheet.find(MOMENTUM)
    return found if found and found.kind in (Kind.METER, Kind.NUMBER, Kind.MODIFIER) else None


def reset_of(sheet: Sheet) -> int:
    return field.value if (field := sheet.keyed(RESET)) else USUAL_RESET


def party(campaign: Campaign) -> list[Element]:
    return list(Element.party(campaign).order_by("pk"))


def joining(game: Game) -> list[Element]:
    """The player characters whom this command has added or brought back."""
    added = [row for row in game.added if isinstance(row, Element)]
    touched = added + game.changed(Element, "kind", "closed", "deleted")
    return [
        each for each in touched if each.kind == Element.Kind.PLAYER and not (each.closed or each.deleted)
    ]


def character(element: Element | None, rules: DraftRules) -> Character:
    if element is None:
        raise Refusal("A move needs someone to make it. Add a player character first, with /player.")
    return Character(sheet_of(element), rules)
