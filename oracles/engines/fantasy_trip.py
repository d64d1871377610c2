"""The 3d6 oracle and the attribute roll of solo play with The Fantasy Trip."""

from dataclasses import dataclass
from fractions import Fraction

from .answers import SIX, SIX_MEANINGS, SIX_YES
from .base import Engine, Result, parameter
from .dice import Dice, draw
from .expression import ways_to_roll

# From 3–4 to 17–18, two totals each.
ANSWERS = {"yes-interesting": "Yes, interesting", **SIX, "no-interesting": "No, interesting"}


@dataclass(frozen=True)
class ThreeD6(Engine):
    slug = "three-d6"
    name = "3d6 oracle"
    outcomes = ANSWERS
    meanings = SIX_MEANINGS | {
        "yes-interesting": "Yes, and the story takes a turn.",
        "no-interesting": "No, and the story takes a turn.",
    }
    favourable = SIX_YES | {"yes-interesting"}
    event_role = "interesting"

    def roll(self, dice: Dice) -> Result:
        pool = tuple(draw(dice, 6) for _ in range(3))
        total = sum(die.face for die in pool)
        outcome = self._read(total)
        return Result(outcome, pool, outcome.endswith("interesting"), (f"Total {total}; Yes on 10 or less",))

    def chances(self) -> dict[str, Fraction]:
        return self.tally((self._read(total), ways) for total, ways in ways_to_roll("3d6").items())

    def event_chance(self) -> Fraction:
        return 2 * self.chances()["yes-interesting"]

    def _read(self, total: int) -> str:
        return list(ANSWERS)[(total - 3) // 2]


@dataclass(frozen=True)
class Attribute(Engine):
    slug = "attribute"
    name = "Attribute roll"
    outcomes = {"success": "Success", "failure": "Failure"}
    favourable = frozenset({"success"})
    stat_parameter = "score"

    score: int = parameter("Score", low=0, high=100, example=10, hint="Roll this or less.")
    dice: int = parameter("Dice", default=3, low=1, high=20, hint="More dice make it harder.")

    def roll(self, dice: Dice) -> Result:
        pool = tuple(draw(dice, 6) for _ in range(self.dice))
        total = sum(die.face for die in pool)
        outcome = self._read(total)
        working = f"Total {total} against {self.score}"
        if (outcome == "success") != (total <= self.score):
            working += f": on {self.dice} dice, that is always a {outcome}"
        return Result(outcome, pool, working=(working,))

    def chances(self) -> dict[str, Fraction]:
        return self.tally((self._read(total), ways) for total, ways in ways_to_roll(f"{self.dice}d6").items())

    def _read(self, total: int) -> str:
        needed = self.score
        if self.dice >= 3:
            always_succeeds, always_fails = 3 * self.dice - 4, 4 * self.dice + 4
            needed = min(max(needed, always_succeeds), always_fails - 1)
        return "success" if total <= needed else "failure"
