"""Any roll that dice notation can write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from .base import Engine, Result, TooCostly, parameter
from .dice import Dice, Die
from .notation.odds import Calculator
from .notation.parser import BadExpression, parse
from .notation.tree import Node, Pool, pools


@lru_cache(maxsize=32)
def ways_to_roll(expression: str) -> Mapping[int, int]:
    """Each total of an oracle's dice, with the number of ways it comes about."""
    return Calculator().ways(parse(expression))


@dataclass(frozen=True)
class Expression(Engine):
    slug = "dice"
    name = "Dice"

    expression: str = parameter("Dice", example="2d6", hint="Such as 3d6+2, 4d6kh3 or d66.")
    # A table's "1dN" has a face for each of its rows: it may be huge, and 1d66 is not read as digits.
    for_table: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.expression, str):
            raise BadExpression(f"expression must be text such as 2d6+1, not {self.expression!r}.")
        parse(self.expression, self.for_table)

    @property
    def _tree(self) -> Node:
        return parse(self.expression, self.for_table)

    def roll(self, dice: Dice) -> Result:
        thrown: list[Die] = []
        total = self._tree.roll(dice, thrown)
        return Result(total, tuple(thrown))

    def chances(self) -> Mapping[int, Fraction]:
        return Calculator().chances(self._tree)

    @property
    def explodes(self) -> bool:
        return any(pool.explodes for pool in pools(self._tree))

    @property
    def caveat(self) -> str:
        if not self.explodes:
            return ""
        return "Exploding dice have no limit, so these odds are cut off at runs rarer than one in a billion."

    def totals(self) -> Sequence[int]:
        """The totals that can come up, lowest first, cut off like `chances()`.

        Where those are too costly to find, it is the whole range that they lie in, which may be vast.
        """
        tree = self._tree
        if isinstance(tree, Pool) and tree == Pool(tree.count, tree.sides):
            return range(tree.count, tree.count * tree.sides + 1)
        try:
            return sorted(Calculator().ways(tree))
        except TooCostly:
            low, high = tree.bounds()
            return range(low, high + 1)
