"""Mythic's roll for what a discovery brings to a thread's progress track."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .base import Engine, Result, parameter
from .dice import Dice, draw

MOST_POINTS = 1000


class Gain(NamedTuple):
    lowest: int  # total
    kind: str
    points: int


_MEANINGS = {
    "progress": "Something turns up that brings the thread nearer its end.",
    "flashpoint": "What turns up is dramatic, and bears on the thread.",
    "track": "Nothing useful turns up, but the search itself moves things on.",
    "strengthen": "Something turns up that bears out what you already knew.",
}
GAINS = {
    f"{gain.kind}-{gain.points}": gain
    for gain in (
        Gain(1, "progress", 2),
        Gain(10, "flashpoint", 2),
        Gain(11, "track", 1),
        Gain(15, "progress", 3),
        Gain(18, "flashpoint", 3),
        Gain(19, "track", 2),
        Gain(20, "strengthen", 1),
        Gain(25, "strengthen", 2),
    )
}


@dataclass(frozen=True)
class Discovery(Engine):
    slug = "discovery"
    name = "Thread discovery"
    outcomes = {outcome: f"{gain.kind.title()} +{gain.points}" for outcome, gain in GAINS.items()}
    meanings = {outcome: _MEANINGS[gain.kind] for outcome, gain in GAINS.items()}
    favourable = frozenset(outcome for outcome, gain in GAINS.items() if gain.kind != "track")

    points: int = parameter("Progress points", default=0, low=0, high=MOST_POINTS)

    def roll(self, dice: Dice) -> Result:
        die = draw(dice, 10)
        working = f"{die.face} + {self.points} for progress = {die.face + self.points}"
        return Result(self._read(die.face), (die,), working=(working,))

    def chances(self) -> dict[str, Fraction]:
        return self.tally((self._read(face), 1) for face in range(1, 11))

    def _read(self, face: int) -> str:
        return next(name for name, gain in reversed(GAINS.items()) if face + self.points >= gain.lowest)
