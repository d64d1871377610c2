"""Bringing foes and others into a fight."""

import re
from collections.abc import Sequence
from itertools import count, islice

from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.fights import initiative, report, turns
from campaigns.fights.arena import Arena, current_fight
from campaigns.fights.models import IN_FIGHT, MAX_FIGHTERS, Fight, Fighter
from campaigns.models import Element
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.reports import deed
from campaigns.scenes.writing import write
from campaigns.sheets.changes import fill_sheets
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Sheet
from campaigns.text import MAX_NAME


def gather(game: Game) -> Arena:
    """The current fight, or else a new one that has not begun."""
    fight = current_fight(game.campaign) or game.add(Fight())
    game.set_state({IN_FIGHT: 1})
    return Arena(fight)


def require_room(arena: Arena, more: int) -> None:
    if len(arena.fighters) + more > MAX_FIGHTERS:
        raise Refusal(
            f"A fight can have {MAX_FIGHTERS} fighters at most, and that would make "
            f"{len(arena.fighters) + more:,}. For armies, start a battle."
        )


def numbered(name: str, wanted: int, taken: Sequence[str]) -> list[str]:
    """One alone is "Rat". Several are "Rat 1" and so on, after any that are there already."""
    keys = set(map(name_key, taken))
    pattern = re.compile(rf"{re.escape(name_key(name))}(?: ([0-9]{{1,5}}))?")
    numbers = [int(found[1] or 1) for key in keys if (found := pattern.fullmatch(key))]
    if wanted == 1 and not numbers:
        return [name]
    return [f"{name[: MAX_NAME - 6]} {n}" for n in islice(count(max(numbers, default=0) + 1), wanted)]


def make_foes(
    game: Game, arena: Arena, name: str, wanted: int, drafts: Sequence[DraftField]
) -> list[Element]:
    require_room(arena, wanted)
    players = Element.party(game.campaign)
    taken = [*(fighter.element.name for fighter in arena.fighters), *players.values_list("name", flat=True)]
    foes = game.add_all([Element(kind=Element.Kind.FOE, name=n) for n in numbered(name, wanted, taken)])
    fill_sheets(game, foes, drafts)
    return foes


def enlist(game: Game, arena: Arena, elements: Sequence[Element], side: str) -> list[Fighter]:
    """Add fighters, without a word in the journal."""
    require_room(arena, len(elements))
    fighters = game.add_all([Fighter(fight=arena.fight, element=each, side=str(side)) for each in elements])
    arena.admit(fighters)
    spent = [fighter for fighter in fighters if turns.is_spent(arena.sheet(fighter))]
    game.change_all(spent, out=Fighter.Out.DOWN.value)
    return fighters


def join(game: Game, arena: Arena, elements: Sequence[Element], side: str) -> None:
    """Latecomers take their places in the order, and act in this round."""
    fighters = enlist(game, arena, elements, side)
    if not arena.fight.round:
        write(game, kinds.RECORD, [_introduction(arena.sheet(fighter), fighter) for fighter in fighters])
        return
    rolls = initiative.settle(game, arena, fighters)
    parts = [part for fighter in fighters for part in deed(fighter.element, "joins the fight")]
    report.tell(game, arena.fight, [*parts, *rolls])


def _introduction(sheet: Sheet, fighter: Fighter) -> Part:
    life = f"{sheet.life.name} {sheet.life.value}" if sheet.life and not sheet.life.secret else ""
    return Part(Role.RECORD, "Foe" if fighter.is_foe else "Ally", detail=life, element=fighter.element)
