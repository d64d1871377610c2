"""Miso: two options, a die for each, and the higher roll decides."""

from dataclasses import dataclass
from fractions import Fraction

from .base import Engine, Result, parameter
from .dice import Dice, draw


@dataclass(frozen=True)
class Miso(Engine):
    slug = "miso"
    name = "Miso"
    outcomes = {"a": "A", "compromise": "Compromise", "b": "B"}
    meanings = {"a": "The first option.", "compromise": "Something of both.", "b": "The second option."}
    favourable = frozenset({"a"})

    a: int = parameter("Die for A", default=6, low=2, high=100, hint="Its number of sides.")
    b: int = parameter("Die for B", default=6, low=2, high=100, hint="Its number of sides.")

    def roll(self, dice: Dice) -> Result:
        a, b = draw(dice, self.a, "A"), draw(dice, self.b, "B")
        outcome = "compromise" if a.face == b.face else "a" if a.face > b.face else "b"
        return Result(outcome, (a, b), working=(f"A rolls {a.face} on {a.name}, B {b.face} on {b.name}",))

    def chances(self) -> dict[str, Fraction]:
        a_wins = sum(min(beaten, self.b) for beaten in range(self.a))
        ties = min(self.a, self.b)
        return self.tally([("a", a_wins), ("compromise", ties), ("b", self.a * self.b - a_wins - ties)])
