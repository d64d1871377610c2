"""A fight in the journal: its start, one entry for each round, and its end."""

from collections.abc import Sequence
from functools import partial

from campaigns.core.game import Game
from campaigns.fights.arena import Arena
from campaigns.fights.models import Fight, Fighter
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.reports import Turn, deed
from campaigns.scenes.writing import write
from config.plurals import counted

START, ROUND, END = "fight-start", "fight-round", "fight-end"
# Enough for a round of eight fighters.
MAX_PARTS = 64
Out, Side = Fighter.Out, Fighter.Side

LEAVES: dict[str, str] = {
    Out.DOWN: "falls",
    Out.BEATEN: "is beaten",
    Out.FLED: "flees",
    Out.SURRENDERED: "surrenders",
}


def tell(game: Game, fight: Fight, parts: Sequence[Part], *, lost: int = 0, secret: bool = False) -> None:
    """Add to the round. `lost` is by how many it lowers the number of those still fighting."""
    if parts:
        title = f"Round {fight.round}" if fight.round else "Before the fight"
        turn = Turn(ROUND, START, fight.round, title, partial(_count_losses, lost), MAX_PARTS)
        turn.add(game, parts, secret=secret)


def _count_losses(more: int, head: Part) -> None:
    before = head.given.get("lost")  # an imported file may hold anything here
    lost = head.given["lost"] = more + (before if isinstance(before, int) else 0)
    head.detail = f"{counted(lost, 'fighter')} out" if lost > 0 else ""


def leaving(fighter: Fighter) -> list[Part]:
    return deed(fighter.element, LEAVES[fighter.out] if fighter.out else "is back in the fight")


def whose_turn(fight: Fight, actor: Fighter | None) -> Part:
    if actor is None or fight.initiative == Fight.Initiative.NONE:
        return Part(Role.CUE, text="The fight goes on")
    return Part(Role.CUE, text="is next", element=actor.element)


def start(game: Game, arena: Arena, rolls: Sequence[Part]) -> None:
    parts = [Part(Role.VERDICT, text="It comes to blows")]
    for side in Side:
        parts += _names(side.label, arena.side(side))
    write(game, START, [*parts, *who_is_first(arena), *rolls])


def who_is_first(arena: Arena) -> list[Part]:
    first = arena.actor
    if first is None or arena.fight.initiative == Fight.Initiative.NONE:
        return []
    if arena.fight.initiative == Fight.Initiative.SIDE:
        return deed(None, "The foes move first" if first.is_foe else "The party moves first")
    return deed(first.element, "moves first")


def end(game: Game, arena: Arena) -> None:
    verdict = "The fight is over"
    if arena.is_decided and (party := arena.standing(Side.PARTY)) + arena.standing(Side.FOES):
        verdict = "The party wins the fight" if party else "The party loses the fight"
    parts = [Part(Role.VERDICT, text=verdict, detail=f"In {counted(arena.fight.round, 'round')}")]
    for out in Out:
        parts += _names(out.label, [fighter for fighter in arena.fighters if fighter.out == out])
    write(game, END, [*parts, *_names("Still at large", arena.standing(Side.FOES))])


def _names(label: str, fighters: Sequence[Fighter]) -> list[Part]:
    return [Part(Role.RESULT, label, element=fighter.element) for fighter in fighters]
