"""Fire and melee."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Literal

from campaigns.core.commands import Command, Id, command
from campaigns.core.game import Game
from campaigns.scenes import reports
from campaigns.skirmish import offers, report
from campaigns.skirmish.battlefield import load_battlefield, set_states
from campaigns.skirmish.fighting import HINDRANCES, Fight
from campaigns.skirmish.models import Figure
from campaigns.skirmish.offers import BattleAction
from campaigns.skirmish.reactions import Action, Trigger
from campaigns.skirmish.states import State, worst
from config.plurals import counted
from oracles.engines import Dice, Die, Result
from oracles.engines.combat import beaten_by
from oracles.engines.dice import draw


def _roll_d6s(roles: Sequence[str], dice: Dice) -> Result:
    return Result("", tuple(draw(dice, 6, role) for role in roles))


def _worsen(states: dict[Figure, str], figure: Figure, state: str) -> None:
    states[figure] = worst(state, states.get(figure, figure.state))


@command("fire", "the firing")
class Fire(Command):
    """One roll for all the shots, then one for the harm of all the hits, as with real dice."""

    figures: list[Id]
    foes: list[Id]
    hindrances: list[Literal["cover", "far", "rushed"]] = []

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        volley = Fight(battlefield, self.figures, self.foes, "fire")
        shooters, shots = volley.shooters, volley.shots(self.hindrances)
        remarks = offers.out_of_turn(battlefield, shooters)
        rolled = game.roll("To hit", partial(_roll_d6s, [f"needs {shot.needs}+" for shot, _ in shots])).dice
        is_hit = [die.face >= shot.needs for die, (shot, _) in zip(rolled, shots, strict=True)]
        aims = tuple(replace(die, kept=hit) for die, hit in zip(rolled, is_hit, strict=True))
        hits = list(compress(shots, is_hit))
        effects = game.roll("The harm done", partial(_roll_d6s, ["harm"] * len(hits))).dice
        states: dict[Figure, str] = {}
        harm: dict[Figure, list[Die]] = defaultdict(list)
        for (shot, target), die in zip(hits, effects, strict=True):
            harm[target].append(die)
            _worsen(states, target, shot.harm(die.face))
        set_states(game, states)

        tally = f"{counted(len(shots), 'shot')}, {counted(len(hits), 'hit')}"
        hindrances = [each.label.lower() for name, each in HINDRANCES.items() if name in self.hindrances]
        needs = ", ".join(f"{face}+" for face in sorted({shot.needs for shot, _ in shots}))
        detail = ", ".join([tally, *hindrances, *remarks])
        act = reports.act("Fire", volley.title("at"), detail, dice=aims, working=(f"Hits on {needs}",))
        # The casualties come first, where a phone shows them. A whole unit's volley needs no names.
        steady = {figure for roster in volley.side.rosters_of(shooters) for figure in roster.steady}
        named = [] if len(steady) > 1 and set(shooters) == steady else shooters
        parts = [act, *report.casualties(states, harm), *report.result("Firing", named)]
        report.add_to_turn(game, battlefield, parts)

        tests = offers.triggered(volley.reactions, Trigger.FIRED_ON, volley.enemy, volley.foes, shooters)
        done = BattleAction.by(Action.FIRE, volley.side, volley.figures, volley.foes)
        offers.update(game, battlefield, done, *tests, *offers.after_casualties(battlefield, states))


@command("melee", "the melee")
class Melee(Command):
    figures: list[Id]
    foes: list[Id]

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        melee = Fight(battlefield, self.figures, self.foes, "fight")
        detail = ", ".join(offers.out_of_turn(battlefield, melee.figures))
        beaten: dict[Figure, str] = {}
        tied: set[Figure] = set()
        dice: list[Die] = []
        scores: list[str] = []
        for clash, attacker, defender in melee.clashes():
            roll = game.roll(f"{attacker} against {defender}", clash.roll)
            dice += roll.dice
            scores += roll.working
            if margin := int(roll.outcome):
                _worsen(beaten, defender if margin > 0 else attacker, beaten_by(abs(margin)))
            else:
                tied |= {attacker, defender}
        standing = [figure for figure in (*melee.figures, *melee.foes) if figure not in beaten]
        set_states(game, beaten | {f: State.READY for f in standing if f.state == State.CHARGING})

        working = (", ".join(scores),)
        act = reports.act("Melee", melee.title("against"), detail, dice=tuple(dice), working=working)
        unbeaten = {figure: "Fights on" if figure in tied else "Wins" for figure in standing}
        report.add_to_turn(game, battlefield, [act, *report.new_states(beaten), *report.results(unbeaten)])

        tied -= beaten.keys()
        ours, theirs = ([figure for figure in each if figure in tied] for each in (melee.figures, melee.foes))
        again = [BattleAction.by(Action.MELEE, melee.side, ours, theirs)] if ours and theirs else []
        done = BattleAction.by(Action.MELEE, melee.side, melee.figures, melee.foes)
        offers.update(game, battlefield, done, *again, *offers.after_casualties(battlefield, beaten))
