"""A figure's reaction test on the wargame table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from .base import Engine, Result, parameter
from .dice import Dice, Die, draw


def _read(passes: int) -> str:
    return f"pass-{min(passes, 2)}"


@dataclass(frozen=True)
class Reaction(Engine):
    slug = "reaction"
    name = "Reaction test"
    outcomes = {"pass-2": "Pass 2", "pass-1": "Pass 1", "pass-0": "Pass 0"}
    favourable = frozenset({"pass-2"})
    stat_parameter = "rep"

    rep: int = parameter("Rep", low=1, high=6, example=4, hint="Each die at or under this passes.")
    dice: int = parameter("Dice", default=2, low=1, high=20)

    def roll(self, dice: Dice) -> Result:
        pool = tuple(draw(dice, 6) for _ in range(self.dice))
        passes = self._passes(pool)
        return Result(_read(passes), pool, working=(f"{passes} of {self.dice} at or under {self.rep}",))

    def tell(self, pool: Sequence[Die]) -> str:
        return f"passed {self._passes(pool)} of {len(pool)} {'die' if len(pool) == 1 else 'dice'}"

    def _passes(self, pool: Sequence[Die]) -> int:
        return sum(die.face <= self.rep for die in pool)

    def chances(self) -> dict[str, Fraction]:
        return self.tally(
            (_read(n), comb(self.dice, n) * self.rep**n * (6 - self.rep) ** (self.dice - n))
            for n in range(self.dice + 1)
        )
