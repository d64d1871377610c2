"""A parsed dice expression, and how it rolls."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..dice import Dice, Die

OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# Explosions have no end. Bounds stop at this many, which no roll will ever reach.
ENDLESS = 1000


@dataclass(frozen=True, slots=True)
class Comparison:
    sign: str
    value: int

    def matches(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.value)


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def roll(self, dice: Dice, thrown: list[Die]) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind, with what is done to them: re-roll, explode, keep, count."""

    count: int
    sides: int
    lowest: int = 1
    # A d66 is two six-sided dice read as digits.
    digits: int = 1
    reroll: Comparison | None = None
    reroll_once: bool = False
    explodes: bool = False
    # Each is "kh", "kl", "dh" or "dl", with a number of dice.
    keeps: tuple[tuple[str, int], ...] = ()
    counts: Comparison | None = None

    @property
    def faces(self) -> Sequence[int]:
        faces: Sequence[int] = range(self.lowest, self.lowest + self.sides)
        for _ in range(self.digits - 1):
            faces = [10 * face + digit for face in faces for digit in range(1, self.sides + 1)]
        return faces

    @property
    def standing_faces(self) -> Sequence[int]:
        """The faces that are not rolled again."""
        if self.reroll is None:
            return self.faces
        return [face for face in self.faces if not self.reroll.matches(face)]

    def kept_ranks(self, size: int) -> range:
        """Which of `size` dice are kept, the highest being rank 0."""
        ranks = range(size)
        for kind, n in self.keeps:
            rest = max(len(ranks) - n, 0)
            ranks = {"kh": ranks[:n], "dh": ranks[n:], "kl": ranks[rest:], "dl": ranks[:rest]}[kind]
        return ranks

    def score(self, face: int) -> int:
        return int(self.counts.matches(face)) if self.counts else face

    def roll(self, dice: Dice, thrown: list[Die]) -> int:
        """The pool's total. Every die that it draws is added to `thrown`."""
        throws: list[list[Die]] = []
        values: list[int] = []

        def throw(role: str = "") -> int:
            faces = [dice.roll(self.sides, self.lowest) for _ in range(self.digits)]
            throws.append([Die(self.sides, face, role, lowest=self.lowest) for face in faces])
            values.append(sum(face * 10**place for place, face in enumerate(reversed(faces))))
            return len(values) - 1

        live = [throw() for _ in range(self.count)]
        for place in range(self.count):
            while self.reroll and self.reroll.matches(values[live[place]]):
                live[place] = throw("re-roll")
                if self.reroll_once:
                    break
        if self.explodes:
            top = self.faces[-1]
            for index in live:  # An added die joins the loop, and may explode in its turn.
                if values[index] == top:
                    live.append(throw("extra"))
        live.sort(key=lambda index: -values[index])
        kept = {live[rank] for rank in self.kept_ranks(len(live))}
        for index, group in enumerate(throws):
            thrown += group if index in kept else [replace(die, kept=False) for die in group]
        return sum(self.score(values[index]) for index in kept)

    def bounds(self) -> tuple[int, int]:
        faces = self.faces if self.reroll_once or self.explodes else self.standing_faces
        scores = [self.score(faces[0]), self.score(faces[-1])]
        if self.counts:
            scores = [self.score(face) for face in faces]
        sizes = (self.count, self.count + ENDLESS * self.explodes)
        totals = [len(self.kept_ranks(size)) * s for size in sizes for s in (min(scores), max(scores))]
        return min(totals), max(totals)


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"

    def roll(self, dice: Dice, thrown: list[Die]) -> int:
        return OPERATORS[self.sign](self.left.roll(dice, thrown), self.right.roll(dice, thrown))

    def bounds(self) -> tuple[int, int]:
        """No total lies outside these, though not every one between them need come up."""
        lefts, (low, high) = self.left.bounds(), self.right.bounds()
        rights = {low, high}
        if self.sign == "/":
            rights = {right for right in (low, high, -1, 1) if right and low <= right <= high}
        corners = [OPERATORS[self.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)


Node = Number | Pool | Operation


def pools(node: Node) -> list[Pool]:
    if isinstance(node, Operation):
        return pools(node.left) + pools(node.right)
    return [node] if isinstance(node, Pool) else []
