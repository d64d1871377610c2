"""The Fate Check of Mythic's second edition: 2d10 in place of the chart."""

from dataclasses import dataclass
from fractions import Fraction

from .answers import FOUR, FOUR_MEANINGS, FOUR_YES, number, odds_labels, plus
from .base import Engine, Result, chaos_parameter, parameter
from .dice import Dice, draw
from .expression import ways_to_roll

ODDS = {
    "impossible": -5,
    "nearly-impossible": -4,
    "very-unlikely": -2,
    "unlikely": -1,
    "50-50": 0,
    "likely": 1,
    "very-likely": 2,
    "nearly-certain": 4,
    "certain": 5,
}
VARIANTS = {"standard": "Standard", "mid": "Mid-Chaos", "low": "Low-Chaos", "none": "No-Chaos"}
# The modifier at chaos 1 to 9.
CHAOS = {
    "standard": (-5, -4, -2, -1, 0, 1, 2, 4, 5),
    "mid": (-2, -1, -1, 0, 0, 0, 1, 1, 2),
    "low": (-1, -1, 0, 0, 0, 0, 0, 1, 1),
    "none": (0,) * 9,
}


def _read(total: int) -> str:
    if total >= 11:
        return "exceptional-yes" if total >= 18 else "yes"
    return "exceptional-no" if total <= 4 else "no"


@dataclass(frozen=True)
class FateCheck(Engine):
    slug = "fate-check"
    name = "Fate Check"
    outcomes = FOUR
    meanings = FOUR_MEANINGS
    favourable = FOUR_YES
    ladder = "odds"

    odds: str = parameter("Odds", default="50-50", choices=odds_labels(ODDS))
    chaos: int = chaos_parameter()
    variant: str = parameter("Chaos variant", default="standard", choices=VARIANTS, given_by="oracle")

    def roll(self, dice: Dice) -> Result:
        first, second = draw(dice, 10), draw(dice, 10)
        odds, chaos = self._modifiers()
        total = first.face + second.face + odds + chaos
        terms = f"{first.face} + {second.face}{plus(odds, 'for the odds')}{plus(chaos, 'for chaos')}"
        working = f"{terms} = {number(total)}; Yes needs 11"
        return Result(_read(total), (first, second), first.face == second.face <= self.chaos, (working,))

    def chances(self) -> dict[str, Fraction]:
        modifier = sum(self._modifiers())
        return self.tally((_read(total + modifier), ways) for total, ways in ways_to_roll("2d10").items())

    def event_chance(self) -> Fraction:
        return Fraction(self.chaos, 100)

    def _modifiers(self) -> tuple[int, int]:
        return ODDS[self.odds], CHAOS[self.variant][self.chaos - 1]
