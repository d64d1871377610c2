"""Starting a fight, passing the turn and ending it."""

from campaigns.core.commands import Command, Id, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.fights import ending, initiative, joining, report, turns
from campaigns.fights.arena import NO_FIGHT, Arena, current_fight, running_fight, turn_of
from campaigns.fights.models import Fight, Fighter
from campaigns.models import Element

MOVED_ON = "The fight has moved on since this page showed it. Have a look, then try again."


@command("start-fight", "the start of the fight")
class StartFight(Command):
    """In a fight that has begun, it settles the order anew."""

    initiative: Fight.Initiative | None = None
    field: ShortText = ""

    def apply(self, game: Game) -> None:
        fight = current_fight(game.campaign)
        arena = Arena(fight) if fight else None
        if arena is None or not arena.side(Fighter.Side.FOES):
            raise Refusal("There are no foes at hand. Add some first: /foe 3 Rat: HP 2d4, Bite d3")
        has_begun = arena.fight.round > 0
        if has_begun and not self.initiative:
            raise Refusal("The fight has begun already. /next passes the turn, and /fight end ends it.")
        if not has_begun:
            self._muster(game, arena)
        self._choose_order(game, arena)
        rolls = initiative.settle(game, arena, arena.fighters)
        turns.hand_turn(game, arena, next(iter(arena.waiting), None))
        if has_begun:
            first = report.who_is_first(arena) or [report.whose_turn(arena.fight, None)]
            report.tell(game, arena.fight, [*first, *rolls])
        else:
            report.start(game, arena, rolls)

    def _muster(self, game: Game, arena: Arena) -> None:
        players = Element.party(game.campaign)
        absent = players.exclude(pk__in=[fighter.element_id for fighter in arena.fighters])
        joining.enlist(game, arena, list(absent), Fighter.Side.PARTY)

    def _choose_order(self, game: Game, arena: Arena) -> None:
        by, field = self.initiative, self.field
        if by == Fight.Initiative.FIELD:
            initiative.require_field(arena, field)
        chosen, field = (by, field) if by else initiative.usual(game.campaign, list(arena.sheets.values()))
        field = field if chosen == Fight.Initiative.FIELD else ""
        game.change(arena.fight, initiative=str(chosen), field=field, round=arena.fight.round or 1)


@command("pass-turn", "passing the turn")
class PassTurn(Command):
    """With `fighter`, only that one is done. Without, so is everyone who shares the turn."""

    fighter: Id | None = None
    # As the page showed it, so that a second tab or a double tap skips nobody.
    round: Id | None = None

    def apply(self, game: Game) -> None:
        arena = Arena(running_fight(game.campaign))
        fight, actor = arena.fight, arena.actor
        if self.round not in (None, fight.round) or self.fighter not in (None, actor and actor.pk):
            raise Refusal(MOVED_ON)
        sharing = [each for each in arena.waiting if actor and turn_of(fight, each) == turn_of(fight, actor)]
        turns.pass_turn(game, arena, [actor] if actor and self.fighter else sharing)
        report.tell(game, fight, [report.whose_turn(fight, arena.actor)])


@command("end-fight", "the end of the fight")
class EndFight(Command):
    def apply(self, game: Game) -> None:
        fight = current_fight(game.campaign)
        if fight is None:
            raise Refusal(NO_FIGHT)
        ending.finish(game, Arena(fight))
