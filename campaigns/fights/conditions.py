"""Conditions that last some rounds. The sheet holds the condition, and the fighter its timer."""

from collections.abc import Iterable

from campaigns.core import secret_text
from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.fights import report
from campaigns.fights.arena import Arena
from campaigns.fights.models import Fighter
from campaigns.models import SheetField
from campaigns.scenes.parts import Part
from campaigns.scenes.reports import deed
from campaigns.sheets.changes import set_value, tick
from config.plurals import counted


def inflict(game: Game, arena: Arena, fighter: Fighter, name: str, rounds: int | None) -> None:
    """Without `rounds`, it lasts until it is cleared."""
    sheet = arena.sheet(fighter)
    name, is_secret = secret_text.unmarked(name)
    if not name:
        raise Refusal("The condition is missing.")
    tick(game, sheet, name, quietly=True)
    field = sheet.find(name)
    assert field
    game.change(field, secret=field.secret or is_secret)
    timers = {key: last for key, last in fighter.timers.items() if key != name_key(name)}
    if rounds:
        timers[name_key(name)] = _next_turn(arena, fighter) + rounds - 1
    game.change(fighter, timers=timers)
    parts = deed(fighter.element, f"is {field.name}")
    parts[0].detail = f"for {counted(rounds, 'round')}" if rounds else ""
    report.tell(game, arena.fight, parts, secret=field.secret)


def rounds_left(arena: Arena, fighter: Fighter, field: SheetField) -> int | None:
    last = fighter.timers.get(name_key(field.name))
    return None if last is None else max(last - _next_turn(arena, fighter) + 1, 1)


def _next_turn(arena: Arena, fighter: Fighter) -> int:
    """Its round. Counting from there, one round of Stunned costs exactly one turn, whenever it lands."""
    return arena.fight.round + (fighter.acted >= arena.fight.round)


def wear_off(game: Game, arena: Arena, fighters: Iterable[Fighter], after: float) -> None:
    """Clear those of their conditions whose last round is `after` or an earlier one."""
    told: dict[bool, list[Part]] = {False: [], True: []}
    for fighter in (each for each in fighters if each.timers):
        over = {key for key, last in fighter.timers.items() if last <= after}
        for field in arena.sheet(fighter).conditions:
            if name_key(field.name) in over:
                told[field.secret] += lift(game, fighter, field)
        game.change(fighter, timers={key: last for key, last in fighter.timers.items() if key not in over})
    for secret, parts in told.items():
        report.tell(game, arena.fight, parts, secret=secret)


def clear_timed(game: Game, arena: Arena) -> None:
    """Without a word in the journal."""
    for fighter in arena.fighters:
        timed = [field for field in arena.sheet(fighter).conditions if name_key(field.name) in fighter.timers]
        game.change_all(timed, value=0)


def lift(game: Game, fighter: Fighter, field: SheetField) -> list[Part]:
    set_value(game, field, 0, quietly=True)
    return [] if fighter.out else deed(fighter.element, f"is no longer {field.name}")


def drop_idle_timers(game: Game, arena: Arena) -> None:
    """A condition that is cleared on the sheet must not run out early when it is next ticked there."""
    for fighter in (each for each in arena.fighters if each.timers):
        ticked = {name_key(field.name) for field in arena.sheet(fighter).conditions}
        game.change(fighter, timers={key: last for key, last in fighter.timers.items() if key in ticked})
