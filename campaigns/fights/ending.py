"""Ending a fight, by a command or because its scene ends or is deleted."""

from math import inf

from campaigns.core.game import Game
from campaigns.fights import conditions, report, turns
from campaigns.fights.arena import Arena, current_fight
from campaigns.fights.models import IN_FIGHT
from campaigns.models import Element
from campaigns.scenes.models import Scene
from campaigns.scenes.writing import record


def finish(game: Game, arena: Arena) -> None:
    if arena.fight.round:
        conditions.wear_off(game, arena, arena.fighters, after=inf)
        report.end(game, arena)
    else:
        record(game, "Fight", detail="called off before it began")
    _put_away(game, arena)


def _put_away(game: Game, arena: Arena) -> None:
    """Closing its foes frees their names for the next fight."""
    turns.withdraw_offers(game, arena)
    foes = Element.objects.filter(campaign=game.campaign, kind=Element.Kind.FOE, closed=False)
    game.change_all(foes, closed=True)  # in the bin too, so that none comes back to no fight
    game.change(arena.fight, ended=True)
    game.set_state({IN_FIGHT: 0})


def end_fight_with_scene(game: Game) -> None:
    """Foes who are only at hand wait for the next scene."""
    fight = current_fight(game.campaign)
    if fight and fight.round:
        finish(game, Arena(fight))
        game.notice = "The fight has ended with its scene."


def follow_deleted_scene(game: Game) -> None:
    """A fight ends when its scene is deleted. It writes nothing, since its report is in the bin."""
    was_open = any(scene.deleted and not scene.ended for scene in game.changed(Scene, "deleted"))
    if was_open and (fight := current_fight(game.campaign)) and fight.round:
        arena = Arena(fight)
        conditions.clear_timed(game, arena)
        _put_away(game, arena)
        game.notify("Its fight is over, and wounds stay as they are.")
