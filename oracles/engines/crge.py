"""CRGE's Loom of Fate, where each plain answer pushes the next roll further from the middle."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

from .answers import SIX, SIX_MEANINGS, SIX_YES, number, plus
from .base import Engine, Result, parameter
from .dice import Dice, draw

PURPOSES = {"knowledge": "To knowledge", "conflict": "To conflict", "endings": "To endings"}
LOW_TO_HIGH = ("no-unexpectedly", "no-but", "no-and", "no", "yes", "yes-and", "yes-but", "yes-unexpectedly")
# The least total of each answer after the first.
STARTS = {
    "knowledge": (6, 16, 21, 51, 81, 86, 96),
    "conflict": (3, 7, 17, 51, 85, 95, 99),
    "endings": (2, 3, 21, 51, 81, 99, 100),
}


@dataclass(frozen=True)
class LoomOfFate(Engine):
    slug = "crge"
    name = "CRGE Loom of Fate"
    outcomes = {"yes-unexpectedly": "Yes, and unexpectedly", **SIX, "no-unexpectedly": "No, and unexpectedly"}
    meanings = SIX_MEANINGS | {
        "yes-unexpectedly": "Yes, and something happens that nobody saw coming.",
        "no-unexpectedly": "No, and something happens that nobody saw coming.",
    }
    favourable = SIX_YES | {"yes-unexpectedly"}
    ladder = "purpose"
    event_role = "unexpectedly"

    purpose: str = parameter("Purpose of the scene", default="knowledge", choices=PURPOSES)
    surge: int = parameter("Surge count", default=0, low=0, high=100, given_by="campaign")

    def roll(self, dice: Dice) -> Result:
        die = draw(dice, 100)
        push, outcome = self._push(die.face), self._read(die.face)
        surge = self.surge + 2 if outcome in ("yes", "no") else 0
        total = f"{die.face}{plus(push, 'surge')} = {number(die.face + push)}" if push else die.face
        working = f"{total}; the surge count is now {surge}"
        return Result(outcome, (die,), outcome.endswith("unexpectedly"), (working,), {"surge": surge})

    def chances(self) -> dict[str, Fraction]:
        return self.tally((self._read(face), 1) for face in range(1, 101))

    def event_chance(self) -> Fraction:
        return Fraction(sum(self._read(face).endswith("unexpectedly") for face in range(1, 101)), 100)

    def _push(self, face: int) -> int:
        return self.surge if face > 50 else -self.surge

    def _read(self, face: int) -> str:
        return LOW_TO_HIGH[bisect_right(STARTS[self.purpose], face + self._push(face))]
