"""FU's six answers: from its original d6, and from the five-dice pools that grew out of it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import Any

from .answers import SIX, SIX_MEANINGS, SIX_YES, odds_labels
from .base import Engine, Result, chaos_parameter, parameter
from .dice import Dice, Die, draw

COUNTED = 5
WORST_FIRST = tuple(reversed(SIX))
# Dice added to the pool: above zero the lowest are dropped, below zero the highest.
EXTRA_DICE = {
    "impossible": -5,
    "near-impossible": -4,
    "very-unlikely": -3,
    "unlikely": -2,
    "slightly-unlikely": -1,
    "50-50": 0,
    "slightly-likely": 1,
    "likely": 2,
    "very-likely": 3,
    "near-certain": 4,
    "certain": 5,
}
ORDERS = {"even": "Even is good", "high": "High is good"}
FACES_WORST_FIRST = {"even": (1, 3, 5, 2, 4, 6), "high": (1, 2, 3, 4, 5, 6)}


def _bonus_parameter() -> Any:
    return parameter(
        "Bonus dice",
        default=0,
        low=-5,
        high=5,
        hint="+1 for each thing that helps, −1 for each that hinders.",
    )


@dataclass(frozen=True)
class _SixAnswers(Engine):
    outcomes = SIX
    meanings = SIX_MEANINGS
    favourable = SIX_YES

    def _count_above(self, target: int, extra: int, pool: list[Die]) -> Result:
        # Of equal dice the earliest is kept.
        ranked = sorted(range(len(pool)), key=lambda index: pool[index].face, reverse=extra > 0)
        dice = tuple(replace(die, kept=index in ranked[:COUNTED]) for index, die in enumerate(pool))
        count = sum(die.kept and die.face > target for die in dice)
        working = f"{count} of {COUNTED} dice beat {target}"
        if extra:
            dropped = "lowest" if extra > 0 else "highest"
            working += f", with the {dropped if abs(extra) == 1 else f'{abs(extra)} {dropped}'} dropped"
        return Result(WORST_FIRST[count], dice, working=(working,))

    def _chances_above(self, target: int, extra: int) -> dict[str, Fraction]:
        size = COUNTED + abs(extra)
        return self.tally(
            (
                WORST_FIRST[min(hits, COUNTED) if extra > 0 else max(hits + extra, 0)],
                comb(size, hits) * (10 - target) ** hits * target ** (size - hits),
            )
            for hits in range(size + 1)
        )


@dataclass(frozen=True)
class Chartless(_SixAnswers):
    """Counts the d10s above the Order Rank. A 1 on the off-colour die, kept or not, brings an event."""

    slug = "chartless"
    name = "Chartless Mythic"
    ladder = "odds"

    odds: str = parameter("Odds", default="50-50", choices=odds_labels(EXTRA_DICE))
    chaos: int = chaos_parameter()

    def roll(self, dice: Dice) -> Result:
        extra = EXTRA_DICE[self.odds]
        pool = [draw(dice, 10, "" if index else "off-colour") for index in range(COUNTED + abs(extra))]
        return replace(self._count_above(10 - self.chaos, extra, pool), event=pool[0].face == 1)

    def chances(self) -> dict[str, Fraction]:
        return self._chances_above(10 - self.chaos, EXTRA_DICE[self.odds])

    def event_chance(self) -> Fraction:
        return Fraction(1, 10)


@dataclass(frozen=True)
class FuPool(_SixAnswers):
    slug = "fu-pool"
    name = "FU dice pool"
    stat_parameter = "bonus"

    bonus: int = _bonus_parameter()

    def roll(self, dice: Dice) -> Result:
        return self._count_above(5, self.bonus, [draw(dice, 10) for _ in range(COUNTED + abs(self.bonus))])

    def chances(self) -> dict[str, Fraction]:
        return self._chances_above(5, self.bonus)


@dataclass(frozen=True)
class FuEvens(_SixAnswers):
    slug = "fu-evens"
    name = "Five-dice evens"

    sides: int = parameter("Sides", default=10, low=2, high=10_000, given_by="oracle")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sides % 2:
            raise ValueError(f"sides must be an even number, not {self.sides}.")

    def roll(self, dice: Dice) -> Result:
        pool = tuple(draw(dice, self.sides) for _ in range(COUNTED))
        count = sum(die.face % 2 == 0 for die in pool)
        return Result(WORST_FIRST[count], pool, working=(f"{count} of {COUNTED} even",))

    def chances(self) -> dict[str, Fraction]:
        return self.tally((answer, comb(COUNTED, count)) for count, answer in enumerate(WORST_FIRST))


@dataclass(frozen=True)
class Fu(_SixAnswers):
    """Bonus dice keep the best result, which need not be the highest face."""

    slug = "fu"
    name = "FU d6"
    stat_parameter = "bonus"

    bonus: int = _bonus_parameter()
    order: str = parameter("Order of the faces", default="even", choices=ORDERS, given_by="oracle")

    def roll(self, dice: Dice) -> Result:
        pool = [draw(dice, 6) for _ in range(1 + abs(self.bonus))]
        ranks = [FACES_WORST_FIRST[self.order].index(die.face) for die in pool]
        rank = max(ranks) if self.bonus > 0 else min(ranks)
        thrown = tuple(replace(die, kept=index == ranks.index(rank)) for index, die in enumerate(pool))
        working = ORDERS[self.order]
        if self.bonus:
            working += f", and the {'best' if self.bonus > 0 else 'worst'} result of {len(pool)} counts"
        return Result(WORST_FIRST[rank], thrown, working=(working,))

    def chances(self) -> dict[str, Fraction]:
        size = 1 + abs(self.bonus)
        rarest_first = WORST_FIRST if self.bonus > 0 else tuple(SIX)
        return self.tally((answer, (n + 1) ** size - n**size) for n, answer in enumerate(rarest_first))
