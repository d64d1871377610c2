"""The battle report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.core.game import Game
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.reports import Turn, act, listed
from campaigns.skirmish.battlefield import Battlefield, running_battle
from campaigns.skirmish.models import Figure
from campaigns.skirmish.states import State
from oracles.engines import Die

START, TURN, END, RECOVERY = "battle-start", "battle-turn", "battle-end", "battle-recovery"
ACTIVATION = "Activation"


def result(what: str, figures: Sequence[Figure], detail: str = "", **mechanics: Any) -> list[Part]:
    """What happened to some figures. A campaign's character gets a part of its own, to hold the mention."""
    parts = [Part(Role.RESULT, what, element=figure.character) for figure in figures if figure.character]
    if names := listed(figure.name for figure in figures if not figure.character):
        parts.append(Part(Role.RESULT, what, names))
    if parts:
        parts[-1] = replace(parts[-1], detail=detail, **mechanics)
    return parts


def results(outcomes: Mapping[Figure, str]) -> list[Part]:
    """One line for each outcome, with all its figures."""
    by_outcome = defaultdict(list)
    for figure, outcome in outcomes.items():
        by_outcome[outcome].append(figure)
    return [part for outcome, figures in by_outcome.items() for part in result(outcome, figures)]


def new_states(states: Mapping[Figure, str]) -> list[Part]:
    return results(_worst_first(states))


def casualties(states: Mapping[Figure, str], harm: Mapping[Figure, Sequence[Die]]) -> list[Part]:
    """Each figure that was hit, with the dice of its hits."""
    parts = []
    for figure, outcome in _worst_first(states).items():
        dice = tuple(harm[figure])
        working = (f"The worst of {len(dice)} hits",) if len(dice) > 1 else ()
        parts += result(outcome, [figure], dice=dice, working=working)
    return parts


def _worst_first(states: Mapping[Figure, str]) -> dict[Figure, str]:
    ranked = sorted(states, key=lambda figure: (-State.values.index(states[figure]), figure.number))
    return {figure: State(states[figure]).label for figure in ranked}


def open_turn(game: Game, battlefield: Battlefield, parts: Sequence[Part]) -> None:
    _turn(battlefield).open(game, parts)


def add_to_turn(game: Game, battlefield: Battlefield, parts: Sequence[Part]) -> None:
    _turn(battlefield).add(game, parts)


@contextmanager
def correcting(game: Game) -> Iterator[None]:
    """An edit of the rosters that changes a battle's losses goes into its report, so that they add up."""
    battle = running_battle(game.campaign)
    before = Battlefield(battle) if battle else None
    yield
    if before and any((after := Battlefield(before.battle, since=before)).new_losses):
        were_lost = {figure for figure in before.figures if not figure.is_on_table}
        states = {each: each.state for each in after.figures if each.is_on_table == (each in were_lost)}
        struck_off = sorted(were_lost.difference(after.figures), key=lambda figure: figure.number)
        parts = [act("Correction"), *new_states(states), *result("Off the roster", struck_off)]
        add_to_turn(game, after, parts)


def _turn(battlefield: Battlefield) -> Turn:
    number = battlefield.battle.turn
    title = f"Turn {number}" if number else "Before the first turn"
    return Turn(TURN, START, number, title, partial(_count_losses, battlefield=battlefield))


def _count_losses(head: Part, battlefield: Battlefield) -> None:
    before = head.given.get("lost", (0, 0))
    lost = head.given["lost"] = [old + new for old, new in zip(before, battlefield.new_losses, strict=True)]
    forces = zip(battlefield.sides, lost, strict=True)
    head.detail = " · ".join(
        f"{side.force.name}: {abs(count)} {'lost' if count > 0 else 'fewer lost'}"
        for side, count in forces
        if count
    )
