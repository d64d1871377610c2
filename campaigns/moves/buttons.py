"""What a move's dialog shows: a button for each way to make it, with its exact odds."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from campaigns.moves import effects, ways
from campaigns.moves.cards import cards_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character, momentum_field, reset_of
from campaigns.moves.models import Move
from campaigns.moves.ways import Odds, Value, Way
from campaigns.sheets.changes import within_bounds
from oracles.engines.ironsworn import ActionRoll

ADDS = range(-1, 5)
LOSSES = range(6)


class WayButton(NamedTuple):
    way: Way
    rolls: list[tuple[Value, Odds | None]]


def move_form(
    catalogue: Catalogue, move: Move, character: Character, query: Mapping[str, Any]
) -> dict[str, Any]:
    is_action = move.roll == Move.Roll.ACTION
    adds = _chosen(query, "adds", ADDS) if is_action else 0
    meters = character.meters(move.costs) if move.costs else []
    loss = _chosen(query, "loss", LOSSES) if meters and is_action else 0
    buttons = []
    for index, way in enumerate(ways.ways(catalogue, move, character)):
        who = _after_loss(move, character, way, loss)
        way = ways.ways(catalogue, move, who)[index] if loss else way
        buttons.append(
            WayButton(way, [(each, ways.odds(move, each, adds, who.momentum)) for each in way.rolled])
        )
    # A track's own button means that track, and none of the others of its kind.
    on_track = [each for each in buttons if _is_on(each.way, query.get("on"))]
    boons = [boon for card in cards_of(character.sheet, catalogue) for boon in card.boons(move)]
    return {
        "boons": [boon for boon in boons if not boon.is_general],
        "helpers": list(dict.fromkeys(str(boon.card) for boon in boons if not boon.is_general)),
        "general_boons": [boon for boon in boons if boon.is_general],
        "buttons": on_track or buttons,
        "lacking": "" if buttons else ways.lacking(move, character),
        "needs_fields": character.lacks_stats,
        "adds": adds,
        "all_adds": ADDS if is_action else (),
        "loss": loss,
        "losses": LOSSES if meters and is_action else (),
        "suffering": meters[0] if len(meters) == 1 else move.costs.capitalize(),
        "momentum": momentum_field(character.sheet) if is_action else None,
        "reset": reset_of(character.sheet),
        "other_values": range(6 if is_action else 11),
        "outcomes": ActionRoll.outcomes,
        "can_skip_roll": bool(
            move.costs or effects.read(move.opening, catalogue.vocabulary, is_whole_move=True)
        ),
    }


def _is_on(way: Way, track_id: str | None) -> bool:
    return any(value.track and str(value.track.pk) == track_id for value in way.values)


def _chosen(query: Mapping[str, Any], name: str, among: range) -> int:
    return next((number for number in among if str(number) == query.get(name)), 0)


def _after_loss(move: Move, character: Character, way: Way, loss: int) -> Character:
    """A copy of the character as they would be when they roll."""
    meters = character.meters(move.costs) if loss else []
    meters = [each for each in meters if len(meters) == 1 or each in (value.field for value in way.values)]
    if not meters:
        return character
    copy = Character(deepcopy(character.sheet), character.rules)
    meter = copy.sheet.fields[character.sheet.fields.index(meters[0])]
    wanted = meter.value - loss
    meter.value = within_bounds(meter, wanted)
    if meter.overflow and (other := copy.sheet.find(meter.overflow)):
        other.value = within_bounds(other, other.value + wanted - meter.value)
    return copy
