"""Whether a unit does as it is told. The rule is Lonefire's own."""

from dataclasses import dataclass, replace
from fractions import Fraction

from .base import Engine, Result, parameter
from .dice import Dice
from .reaction import Reaction

_NERVE = {"pass-2": "holds", "pass-1": "falls-back", "pass-0": "routs"}


def causes_of_stress(
    strength: int, lost: int, *, leader_down: bool = False, under_fire: bool = False, flanked: bool = False
) -> list[str]:
    """Each is worth one stress. A unit that has lost half has also lost a quarter."""
    causes = {
        "under fire": under_fire,
        "a quarter lost": lost * 4 >= strength,
        "half lost": lost * 2 >= strength,
        "leader down": leader_down,
        "enemy on the flank": flanked,
    }
    return [cause for cause, holds in causes.items() if holds]


@dataclass(frozen=True)
class UnitOrder(Engine):
    slug = "unit-order"
    name = "Unit order"
    outcomes = {
        "obeys": "Obeys",
        "hesitates": "Hesitates",
        "holds": "Holds its ground",
        "falls-back": "Falls back",
        "routs": "Routs",
    }
    meanings = {
        "obeys": "The order is carried out.",
        "hesitates": "The order is carried out, but haltingly: half a move, or a ragged volley.",
        "holds": "Training fails and morale holds: it ignores the order and stays put.",
        "falls-back": "Training fails and morale wavers: it gives up one move of ground.",
        "routs": "Training and morale both fail: every figure runs.",
    }
    favourable = frozenset({"obeys", "hesitates"})

    training: int = parameter("Training", low=1, high=6, example=4)
    morale: int = parameter("Morale", low=1, high=6, example=4)
    stress: int = parameter("Stress", default=0, low=0, high=5)

    @property
    def target(self) -> int:
        return max(self.training - self.stress, 1)

    @property
    def sum(self) -> str:
        if not self.stress:
            return f"Training {self.training}"
        floor = ", but at least 1" if self.training <= self.stress else f" = {self.target}"
        return f"Training {self.training} − stress {self.stress}{floor}"

    def roll(self, dice: Dice) -> Result:
        training, morale = Reaction(self.target), Reaction(self.morale)
        drill = training.roll(dice)
        working = f"{self.sum}: {training.tell(drill.dice)}"
        if drill.outcome != "pass-0":
            return Result(self._carried_out(str(drill.outcome)), drill.dice, working=(working,))
        nerve = morale.roll(dice)
        return Result(
            _NERVE[str(nerve.outcome)],
            (*drill.dice, *(replace(die, role="morale") for die in nerve.dice)),
            working=(working, f"Morale {self.morale}: {morale.tell(nerve.dice)}"),
        )

    def chances(self) -> dict[str, Fraction]:
        drill = Reaction(self.target).chances()
        chances = dict.fromkeys(self.outcomes, Fraction(0))
        for passes in ("pass-2", "pass-1"):
            chances[self._carried_out(passes)] += drill[passes]
        for passes, chance in Reaction(self.morale).chances().items():
            chances[_NERVE[passes]] = drill["pass-0"] * chance
        return chances

    def _carried_out(self, passes: str) -> str:
        return "hesitates" if passes == "pass-1" and self.stress else "obeys"
