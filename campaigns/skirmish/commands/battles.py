"""Starting a battle, playing its turns, and ending it."""

from dataclasses import replace
from typing import Annotated

from django.db.models import Q
from pydantic import Field

from campaigns.core.commands import Command, Id, ShortText, command
from campaigns.core.game import Game
from campaigns.core.play import run_hooks
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.scenes import journal, kinds, reports, rolling
from campaigns.scenes.commands.scenes import StartScene
from campaigns.scenes.line import verb
from campaigns.scenes.models import Scene
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.skirmish import ending, offers, report
from campaigns.skirmish.battlefield import (
    FIGHTING,
    Battlefield,
    load_battlefield,
    running_battle,
    usable_sets,
)
from campaigns.skirmish.built_ins import DEFAULT_SET
from campaigns.skirmish.models import Battle, Force, ReactionSet
from campaigns.skirmish.rosters import Side
from campaigns.skirmish.states import State
from campaigns.text import MAX_NAME
from config.plurals import counted
from oracles.engines import Die
from oracles.engines.activation import roll_activation

# What other apps do as a turn starts. Each gets the game and the battlefield, and returns report lines.
AFTER_ACTIVATION = ("campaigns.war.hidden_enemies.move",)


class StartUncheckedScene(StartScene):
    """The figures are already on the table, so no check may alter or interrupt it."""

    def _open(self, game: Game, scene: Scene, previous: Scene | None) -> list[Part]:
        return []


def chosen_set(game: Game, pk: int | None) -> ReactionSet:
    wanted = Q(pk=pk) if pk else Q(key=DEFAULT_SET)
    found = usable_sets(game.campaign).filter(wanted).first()
    if found is None:
        raise Refusal("That reaction set no longer exists.")
    return found


@command("start-battle", "the battle’s start")
class StartBattle(Command):
    first: Id
    second: Id
    title: ShortText = ""
    reaction_set: Id | None = None
    reserve: list[Id] = []  # units that stay off the table for now
    in_open_scene: bool = False

    def apply(self, game: Game) -> None:
        if running_battle(game.campaign):
            raise Refusal("A battle is already being fought. End that one first.")
        if self.first == self.second:
            raise Refusal("Pick two different forces. To set a force against its like, copy it first.")
        first, second = game.get(Force, self.first), game.get(Force, self.second)
        battle = Battle(first=first, second=second, reaction_set=chosen_set(game, self.reaction_set))
        battle.scene = self._scene(game, self.title or f"{first.name} against {second.name}"[:MAX_NAME])
        game.add(battle)
        game.set_state({FIGHTING: 1})
        sides = [self._deploy(game, side) for side in Battlefield(battle).sides]
        write(game, report.START, sides, scene=battle.scene)

    def _scene(self, game: Game, title: str) -> Scene:
        if not (self.in_open_scene and journal.open_scene(game.campaign)):
            StartUncheckedScene(title=title).apply(game)
        scene = journal.open_scene(game.campaign)
        assert scene
        return scene

    def _deploy(self, game: Game, side: Side) -> Part:
        rosters = [each for each in side.rosters if each.reserves and each.unit.pk not in self.reserve]
        figures = [figure for roster in rosters for figure in roster.reserves]
        if not figures:
            raise Refusal(f"{side.force} has nobody to put on the table. It needs a unit with a fit figure.")
        game.change_all(figures, fielded=True, state=State.READY.value)
        units = ", ".join(f"{roster.unit.name} ({len(roster.reserves)})" for roster in rosters)
        return Part(Role.SIDE, side.force.name, counted(len(figures), "figure"), units)


@command("bring-on", "the reinforcement")
class BringOn(Command):
    unit: Id

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        _, roster = battlefield.find_unit(self.unit)
        if not roster.reserves:
            raise Refusal(f"{roster.unit} has nobody in reserve.")
        game.change_all(roster.reserves, fielded=True, state=State.READY.value)
        parts = [reports.act("Reinforcements", roster.unit.name), *report.result("Arrives", roster.reserves)]
        report.add_to_turn(game, battlefield, parts)


@command("next-turn", "the new turn")
class NextTurn(Command):
    """Roll for activation. Doubles bring a random event, and are rolled again."""

    after: Id | None = None  # the turn that the player sees, so that a stale tab skips none

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        battle = battlefield.battle
        if self.after not in (None, battle.turn):
            raise Refusal(f"The battle has moved on to turn {battle.turn}, perhaps in another tab.")
        purpose = f"Activation, {battle.first} then {battle.second}"
        doubles: list[Die] = []
        events = []
        while (roll := game.roll(purpose, roll_activation)).event:
            doubles += [replace(die, kept=False) for die in roll.dice]
            events.append(rolling.roll_event(game))
        game.change(battle, turn=battle.turn + 1, activation=list(roll.faces))
        offers.new_turn(game, battlefield)
        charging = [figure for figure in battlefield.members if figure.state == State.CHARGING]
        game.change_all(charging, state=State.READY.value)  # a charge lasts for its turn
        first = battlefield.leading_side
        detail = "Doubles brought a random event" if doubles else ""
        parts = [
            reports.act(report.ACTIVATION, f"{first.force.name} first", detail, dice=(*doubles, *roll.dice))
        ]
        parts += [_who_acts(side, roll.faces[side.index]) for side in (first, battlefield.enemy_of(first))]
        parts += [part for lines in run_hooks(AFTER_ACTIVATION, game, battlefield) for part in lines]
        report.open_turn(game, battlefield, parts)
        for event in events:
            write(game, kinds.EVENT, event, scene=battle.scene)


def _who_acts(side: Side, face: int) -> Part:
    names = [
        roster.unit.name if acting == roster.steady else f"{len(acting)} of {roster.unit.name}"
        for roster in side.rosters
        if (acting := roster.acting(face))
    ]
    return Part(Role.RESULT, f"{side.force.name}, Rep {face}+", ", ".join(names) or "Nobody may act")


@verb(
    "turn",
    "",
    "Roll activation for the battle’s next turn",
    rolls=True,
    offered=lambda rules: bool(rules.campaign.state.get(FIGHTING)),
)
def turn(rules: Rules, rest: str) -> Command:
    if rest:
        raise Refusal("/turn takes nothing but your own dice, as in /turn [5 3].")
    return NextTurn()


@command("end-battle", "the battle’s end")
class EndBattle(Command):
    """The scene stays open, for the aftermath and its usual end."""

    holder: Annotated[int, Field(ge=0, le=1)] | None = None  # the index of the side that won

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        holder = None if self.holder is None else battlefield.sides[self.holder]
        name = holder.force if holder else "neither side"
        ending.finish(game, battlefield, f"The field is held by {name}", holder)
