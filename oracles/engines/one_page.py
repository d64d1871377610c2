"""The yes/no oracle of the One Page Solo Engine."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from .answers import SIX, SIX_MEANINGS, SIX_YES, odds_labels
from .base import Engine, Result, parameter
from .dice import Dice, draw

YES_FROM = {"unlikely": 5, "even": 4, "likely": 3}


@dataclass(frozen=True)
class OnePage(Engine):
    slug = "one-page"
    name = "One Page Solo Engine"
    outcomes = SIX
    meanings = SIX_MEANINGS
    favourable = SIX_YES
    ladder = "odds"

    odds: str = parameter("Odds", default="even", choices=odds_labels(YES_FROM))

    def roll(self, dice: Dice) -> Result:
        answer, modifier = draw(dice, 6, "answer"), draw(dice, 6, "modifier")
        working = f"Yes on {YES_FROM[self.odds]} or more; the second die adds “but” on 1 and “and” on 6"
        return Result(self._read(answer.face, modifier.face), (answer, modifier), working=(working,))

    def chances(self) -> dict[str, Fraction]:
        return self.tally((self._read(*faces), 1) for faces in product(range(1, 7), repeat=2))

    def _read(self, answer: int, modifier: int) -> str:
        return ("yes" if answer >= YES_FROM[self.odds] else "no") + {1: "-but", 6: "-and"}.get(modifier, "")
