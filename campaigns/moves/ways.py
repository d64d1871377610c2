"""The ways in which a character can make a move: its roll options with their values and exact odds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from campaigns.core.refusals import Refusal
from campaigns.models import SheetField
from campaigns.moves.cards import Card, cards_of, place_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character
from campaigns.moves.models import Move
from campaigns.tracks.models import BOXES, TICKS_IN_A_BOX, Track
from oracles.engines.ironsworn import BY_DICE_BEATEN, ActionRoll, ProgressRoll
from oracles.folding import fold
from oracles.formats.games.ids import fits
from oracles.formats.games.shapes import RollOption, Source


class Value(NamedTuple):
    """What a roll is made with: a stat, a meter, a fixed number, or a track's full boxes."""

    name: str
    number: int
    field: SheetField | None = None
    track: Track | None = None


@dataclass(frozen=True)
class Way:
    """One button. It rolls once for each of `rolled`, or has a fixed outcome."""

    text: str
    method: str
    values: tuple[Value, ...]
    asset: str = ""  # the name of the card that gives it

    @property
    def name(self) -> str:
        """Ways of one name make the same roll, so a command can say which it means by this."""
        joint = " and " if self.method == "all" else " or "
        return joint.join(value.name for value in self.values) or self.method

    @property
    def outcome(self) -> str:
        return self.method if self.method in BY_DICE_BEATEN else ""

    @property
    def outcome_label(self) -> str:
        return ActionRoll.outcomes.get(self.method, "")

    @property
    def comparison(self) -> str:
        return {"highest": "higher", "lowest": "lower"}.get(self.method, "")

    @property
    def rolled(self) -> tuple[Value, ...]:
        pick = {"highest": max, "lowest": min}.get(self.method)
        return (pick(self.values, key=lambda value: value.number),) if pick else self.values


class Odds(NamedTuple):
    chances: dict[str, Fraction]
    # For a player who burns momentum whenever it helps. None if it never would.
    with_burning: dict[str, Fraction] | None = None


def ways(catalogue: Catalogue, move: Move, character: Character) -> list[Way]:
    """An option whose values the character lacks gives none."""
    cards = cards_of(character.sheet, catalogue)

    def ways_by(option: RollOption, own: Card | None) -> list[Way]:
        values: list[Value] = []
        for source in option.sources:
            if "asset_" in source.using:
                values += _asset_values(source, character, cards, own)
            else:
                values += _values(catalogue, move, source, character)
        return ways_of(option, values)

    holder = next((card for card in cards if card.source_id == move.asset), None)
    found = [way for option in move.read("options") for way in ways_by(option, holder)]
    for card in cards:
        for way in (way for option in card.options_for(move) for way in ways_by(option, card)):
            if all(way.name != other.name for other in found):
                found.append(replace(way, asset=str(card)))
    return found


def ways_of(option: RollOption, values: list[Value]) -> list[Way]:
    if option.method in BY_DICE_BEATEN:
        return [Way(option.text, option.method, ())]
    if option.method == "choice" or len(values) < 2:
        return [Way(option.text, "choice", (value,)) for value in values]
    if option.method == "all" or len(values) <= len(option.sources):
        return [Way(option.text, option.method, tuple(values))]
    # The higher of a stat and a companion's health, with several companions.
    return [Way(option.text, option.method, (values[0], value)) for value in values[1:]]


def _values(catalogue: Catalogue, move: Move, source: Source, character: Character) -> Iterator[Value]:
    match source.using:
        case "custom":
            yield Value(source.key or str(source.value), source.value)
        case "stat" | "condition_meter":
            if field := character.field(source.using.removeprefix("condition_"), source.key):
                yield Value(str(field), field.value, field)
        case "special_track":
            field, known = character.field("track", source.key), character.known("track", source.key)
            name = str(field or (known.name if known else source.key))
            yield Value(name, min(max(field.value, 0) // TICKS_IN_A_BOX, BOXES) if field else 0, field)
        case "progress_track":
            yield from map(track_value, tracks_for(catalogue, move.track))


def _asset_values(source: Source, character: Character, cards: list[Card], own: Card | None) -> list[Value]:
    """From the assets that the source names, or else from its own, or the one which that is attached to."""
    if source.assets:
        cards = [card for card in cards if fits(card.source_id, source.assets)]
    elif own:
        owner = own.host_among(cards) if source.using.startswith("attached") else own
        cards = [owner] if owner else []
    if source.using.endswith("option"):
        chosen = [choice.source for card in cards if (choice := card.choice(source.key)) and choice.source]
        fixed = [Value(each.key or str(each.value), each.value) for each in chosen if each.using == "custom"]
        fields = [character.field("stat" if each.using == "stat" else "meter", each.key) for each in chosen]
    else:
        fixed, fields = [], [card.parts.get(f"control.{source.key}") for card in cards]
        if not (own and any(fields)):  # a meter that was made by hand
            fields += [each for each in character.asset_meters(source.key) if not place_of(each)]
    return [*fixed, *(Value(str(field), field.value, field) for field in fields if field)]


def track_value(track: Track) -> Value:
    return Value(str(track), min(track.boxes, BOXES), track=track)


def tracks_for(catalogue: Catalogue, purpose: str = "") -> list[Track]:
    """The ranked tracks for this purpose, then those with none. The last that changed is first."""
    tracks = Track.in_play(catalogue.rules.campaign).filter(kind=Track.Kind.RANKED).order_by("-revision")
    fitting = (track for track in tracks if not purpose or track.purpose in (purpose, ""))
    return sorted(fitting, key=lambda track: bool(purpose) and not track.purpose)


def engine_for(move: Move, value: Value, adds: int, momentum: int) -> ActionRoll | ProgressRoll:
    """Raises ValueError for a value that the roll cannot take."""
    if move.roll != Move.Roll.ACTION:
        return ProgressRoll(boxes=value.number)
    momentum = max(-10, min(momentum, 20 if move.allows_burn else 0))
    # Some meters go below 0, and no score goes above 10.
    stat = max(0, min(value.number, 10))
    return ActionRoll(stat=stat, adds=adds + min(value.number, 0), momentum=momentum)


def odds(move: Move, value: Value, adds: int, momentum: int) -> Odds | None:
    try:
        engine = engine_for(move, value, adds, momentum)
    except ValueError:
        return None
    chances = engine.chances()
    burning = engine.chances_with_burning() if isinstance(engine, ActionRoll) else chances
    return Odds(chances, None if burning == chances else burning)


def named(catalogue: Catalogue, move: Move, character: Character, name: str) -> Way:
    """By its whole name, the name of one of its values, or some letters of that."""
    found, wanted = {way.name: way for way in ways(catalogue, move, character)}, fold(name)
    if move.roll == Move.Roll.PROGRESS and name:  # the player may name a track of any purpose
        found |= {str(each): Way("", "choice", (track_value(each),)) for each in tracks_for(catalogue)}
    if not found and character.lacks_stats and move.roll == Move.Roll.ACTION:
        raise Refusal(
            f"{character.element} lacks this game’s stats. To add them, open {move.name} under Move."
        )
    if not found:
        raise Refusal(lacking(move, character))
    fitting = (
        [way for way in found.values() if not (wanted or way.asset)]
        or [way for way in found.values() if fold(way.name) == wanted]
        or [way for way in found.values() if any(fold(value.name) == wanted for value in way.values)]
        or [way for way in found.values() if wanted in fold(way.name)]
    )
    if len(fitting) != 1:
        choices = ", ".join(f"+{each}" for each in list(found)[:10])
        start = "Say which" if fitting else f"“{name[:40]}” is not one of its options"
        raise Refusal(f"{start}: {move.name} is rolled {choices}.")
    return fitting[0]


def lacking(move: Move, character: Character) -> str:
    """Why a move has no way."""
    if move.roll == Move.Roll.PROGRESS:
        return f"{move.name} needs a ranked track. Start one, such as “/track dangerous: The ford”."
    keys = dict.fromkeys(source.key for option in move.read("options") for source in option.sources)
    what = " or ".join(keys) or "value"
    return f"{character.element} has no {what} for {move.name}. Add it to the sheet, or give a number."


def suffering(move: Move, character: Character, way: str) -> SheetField:
    """The meter that a suffer move lowers. Of several companions' or vehicles', the one that is rolled."""
    meters = character.meters(move.costs) if move.costs else []
    if len(meters) > 1:
        meters = [each for each in meters if str(each) in way.split(" or ")]
    if len(meters) != 1:
        raise Refusal(f"It is not clear which meter {move.name} lowers. Change that on the sheet.")
    return meters[0]
