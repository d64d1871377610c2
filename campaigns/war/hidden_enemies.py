"""Placing, moving and seeing the markers that may be enemies."""

from functools import partial

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes import reports
from campaigns.scenes.parts import Part, Role
from campaigns.skirmish import report as battle_report
from campaigns.skirmish.battlefield import Battlefield
from campaigns.skirmish.models import Battle, Figure
from campaigns.skirmish.rosters import Side
from campaigns.skirmish.states import State
from campaigns.war import enemies
from campaigns.war.models import HiddenEnemy
from campaigns.war.report import roll_on
from oracles.engines import Die, Result
from oracles.engines import war as engine

HEADING = "Hidden enemies"
# The strength of troops that the enemy's roster did not hold, in percent of the player's on the table.
UNEXPECTED_TROOPS = 25


def markers_of(battle: Battle) -> list[HiddenEnemy]:
    """With those that have been seen."""
    return list(HiddenEnemy.objects.filter(battle=battle, deleted=False))


def unseen(battle: Battle) -> list[HiddenEnemy]:
    return [marker for marker in markers_of(battle) if not marker.outcome]


def place(game: Game, battlefield: Battlefield) -> None:
    if unseen(battlefield.battle):
        raise Refusal("There are markers on the table already. See those first.")
    count = battlefield.reactions.war.markers
    dice = game.roll("The markers’ sections", partial(engine.roll_d6s, count)).dice
    markers = game.add_all(
        [HiddenEnemy(battle=battlefield.battle, number=n, section=die.face) for n, die in enumerate(dice)]
    )
    where = ", ".join(f"{marker} in section {marker.section}" for marker in markers)
    battle_report.add_to_turn(game, battlefield, [reports.act(HEADING, where, dice=dice)])


def move(game: Game, battlefield: Battlefield) -> list[Part]:
    """At the start of each turn."""
    parts = []
    for marker in unseen(battlefield.battle) if game.campaign.has_used(HiddenEnemy) else ():
        rep, before = battlefield.reactions.war.marker_rep, marker.section
        roll = game.roll(f"Marker {marker} moves", partial(engine.move_marker, before, rep))
        game.change(marker, section=int(roll.outcome))
        verb = {0: "stays in", engine.ROW: "comes nearer, to"}.get(marker.section - before, "slips across to")
        parts.append(Part(Role.RESULT, f"Marker {marker}", f"{verb} {marker.section}", dice=roll.dice))
    return parts


def see(game: Game, battlefield: Battlefield, marker: HiddenEnemy) -> None:
    tables, enemy, markers = battlefield.reactions.war, _enemy_side(battlefield), markers_of(marker.battle)
    reserves = next((roster.reserves for roster in enemy.rosters if roster.reserves), [])
    if reserves and [each for each in markers if not each.outcome] == [marker]:
        roll = Result(engine.TROOPS, (), working=("The last marker, with troops still to come",))
    else:
        is_warned = any(each.outcome == engine.WARNING for each in markers)
        roll = game.roll(f"Marker {marker}", partial(engine.see_marker, tables.marker_rep, is_warned))
    game.change(marker, outcome=roll.outcome)
    parts = [
        reports.act(
            f"Marker {marker}", f"Seen in section {marker.section}", dice=roll.dice, working=roll.working
        )
    ]
    if roll.outcome == engine.TROOPS:
        figures, dice = (reserves, ()) if reserves else _unexpected_troops(game, battlefield, enemy)
        game.change_all(figures, fielded=True, state=State.READY.value)
        who = f"{figures[0].unit.name} ({len(figures)})"
        parts.append(Part(Role.RESULT, "Troops", who, f"Put them in section {marker.section}.", dice))
    elif roll.outcome == engine.WARNING:
        row, dice = roll_on(game, "The warning", tables.warnings)
        parts.append(Part(Role.RESULT, "A warning", row.name, row.meaning, dice))
    else:
        parts.append(Part(Role.RESULT, "Nothing is there"))
    battle_report.add_to_turn(game, battlefield, parts)


def _enemy_side(battlefield: Battlefield) -> Side:
    first, second = battlefield.sides
    return first if first.force.enemy and not second.force.enemy else second


def _unexpected_troops(
    game: Game, battlefield: Battlefield, enemy: Side
) -> tuple[list[Figure], tuple[Die, ...]]:
    points = sum(figure.rep for figure in battlefield.enemy_of(enemy).figures)
    (planned,), dice = enemies.roll_units(game, battlefield.reactions.war, 1, points, UNEXPECTED_TROOPS)
    return list(enemies.raise_unit(game, enemy.force, planned).figures.all()), tuple(dice)
