"""Recovery rolls for the figures that were lost in a battle."""

from itertools import groupby

from campaigns.core.commands import Command, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes import reports
from campaigns.scenes.parts import Part
from campaigns.scenes.writing import write
from campaigns.skirmish import ending, report
from campaigns.skirmish.battlefield import set_states
from campaigns.skirmish.models import Battle, Figure
from campaigns.skirmish.states import State
from oracles.engines.reaction import Reaction

# For each state and number of passes: the figure's new state, and the report's words.
RECOVERY: dict[str, dict[str, tuple[State, str]]] = {
    State.OUT: {
        "pass-2": (State.READY, "Recovers"),
        "pass-1": (State.WOUNDED, "Misses the next battle"),
        "pass-0": (State.DEAD, "Dies of wounds"),
    },
    State.FLED: {
        "pass-2": (State.READY, "Comes back"),
        "pass-1": (State.READY, "Comes back"),
        "pass-0": (State.DESERTED, "Deserts"),
    },
}


@command("recover", "the recovery")
class Recover(Command):
    """Each figure that fled or was put out of the fight tests against its Rep."""

    spare_all: bool = False

    def apply(self, game: Game) -> None:
        waiting = list(ending.awaiting_recovery(game.campaign))
        if not waiting:
            raise Refusal("Nobody is waiting to recover.")
        parts: list[Part] = []
        states: dict[Figure, str] = {}
        for force, figures in groupby(waiting, key=lambda figure: figure.unit.force):
            parts.append(reports.act("Recovery", force.name))
            lines: list[Part] = []
            for figure in figures:
                states[figure], told = self._recover(game, figure)
                lines += told
            parts += sorted(lines, key=lambda part: part.source)  # so that a book gives each outcome one line
        set_states(game, states)
        entry = write(game, report.RECOVERY, parts)
        if not entry.is_secret and _lost_in_secret(game, waiting):
            game.change(entry, secret=True)

    def _recover(self, game: Game, figure: Figure) -> tuple[State, list[Part]]:
        outcomes = RECOVERY[figure.state]
        if self.spare_all:
            state, words = outcomes["pass-2"]
            return state, report.result(words, [figure])
        roll = game.roll(f"Recovery of {figure}", Reaction(figure.rep).roll)
        state, words = outcomes[str(roll.outcome)]
        return state, report.result(words, [figure], dice=roll.dice, working=(f"Rep {figure.rep}",))


def _lost_in_secret(game: Game, figures: list[Figure]) -> bool:
    """A figure that no battle lists, as in release 0.1.0, goes by the last battle."""
    battles = list(Battle.of(game.campaign).filter(ended=True).values_list("casualties", "scene__secret"))
    in_secret = {number: secret for casualties, secret in battles for number in casualties}
    return bool(battles) and any(in_secret.get(figure.number, battles[-1][1]) for figure in figures)
