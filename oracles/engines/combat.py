"""Lonefire's own plain tables for fire and melee on the wargame table."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from .base import Engine, Result, parameter
from .dice import Dice, draw

FACES = range(1, 7)
TO_HIT = 8
# What the loser of a melee suffers, by the margin. Any greater margin kills.
_BEATEN_BY = {1: "falling-back", 2: "down", 3: "out", 4: "out"}


@dataclass(frozen=True)
class Shot(Engine):
    """A die to hit, and after a hit a die for the harm done."""

    slug = "shot"
    name = "Shot"
    outcomes = {"dead": "Dead", "out": "Out of the fight", "down": "Knocked down", "miss": "Miss"}
    favourable = frozenset({"dead", "out", "down"})

    rep: int = parameter("Rep", low=1, high=6, example=4)
    impact: int = parameter("Impact", default=3, low=1, high=6)
    modifier: int = parameter("Modifier", default=0, low=-6, high=6)

    @property
    def needs(self) -> int:
        """The lowest face that hits. A 1 always misses, and a 6 always hits."""
        return max(2, min(TO_HIT - self.rep - self.modifier, 6))

    def harm(self, face: int) -> str:
        return "dead" if face == 1 else "out" if face <= self.impact else "down"

    def roll(self, dice: Dice) -> Result:
        aim = draw(dice, 6)
        if aim.face < self.needs:
            return Result("miss", (aim,))
        effect = draw(dice, 6, "harm")
        return Result(self.harm(effect.face), (aim, effect))

    def chances(self) -> dict[str, Fraction]:
        throws = product(FACES, FACES)
        return self.tally((self.harm(effect) if aim >= self.needs else "miss", 1) for aim, effect in throws)


@dataclass(frozen=True)
class Clash(Engine):
    """Each fighter adds a die to a score. The outcome is the attacker's margin."""

    slug = "clash"
    name = "Melee"

    attack: int = parameter("Attacker’s score", low=0, high=12, example=4)
    defence: int = parameter("Defender’s score", low=0, high=12, example=4)

    def roll(self, dice: Dice) -> Result:
        pair = draw(dice, 6, "attacker"), draw(dice, 6, "defender")
        attack, defence = self.attack + pair[0].face, self.defence + pair[1].face
        return Result(attack - defence, pair, working=(f"{attack} to {defence}",))

    def chances(self) -> dict[int, Fraction]:
        lead = self.attack - self.defence
        return self.tally((lead + mine - theirs, 1) for mine, theirs in product(FACES, FACES))

    def is_favourable(self, outcome: str | int) -> bool:
        return int(outcome) > 0


def beaten_by(margin: int) -> str:
    return _BEATEN_BY.get(margin, "dead")
