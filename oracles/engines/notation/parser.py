"""Reads dice notation, and refuses what is malformed, endless or past the limits."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NoReturn

from ..base import TooCostly
from .odds import Calculator
from .tree import Comparison, Node, Number, Operation, Pool, pools

MAX_LENGTH = 200
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_TABLE_SIDES = 1_000_000
# On average, once re-rolls and explosions are counted.
MAX_THROWS = 5_000

_SPELLINGS = {"−": "-", "–": "-", "—": "-", "×": "*", "x": "*", "÷": "/", "≥": ">=", "≤": "<="}
_NUMBER = "[0-9]+"
_COMPARISON = "[<>]=?"
_NAMED_DICE: dict[str, dict[str, Any]] = {
    "%": {"sides": 100},
    "f": {"sides": 3, "lowest": -1},
    "66": {"sides": 6, "digits": 2},
    "666": {"sides": 6, "digits": 3},
}


class BadExpression(ValueError):
    """`column` counts from 1, and is None where no one place is at fault."""

    def __init__(self, message: str, column: int | None = None) -> None:
        super().__init__(message)
        self.column = column


@lru_cache(maxsize=512)
def parse(expression: str, for_table: bool = False) -> Node:
    plain = for_table and re.fullmatch("1d([1-9][0-9]{0,6})", expression)
    if plain and int(plain[1]) <= MAX_TABLE_SIDES:
        return Pool(1, int(plain[1]))
    if len(expression) > MAX_LENGTH:
        raise BadExpression(f"A dice expression may be {MAX_LENGTH} characters long at most.")
    if not expression.strip():
        raise BadExpression("The dice expression is empty. Try 2d6+1.")
    tree = _Parser(expression).whole()
    count = sum(pool.count * pool.digits for pool in pools(tree))
    if count > MAX_DICE:
        raise BadExpression(f"A dice expression may roll {MAX_DICE:,} dice at most, not {count:,}.")
    if sum(_average_throws(pool) for pool in pools(tree)) > MAX_THROWS:
        raise BadExpression(f"With its re-rolls, this expression would throw over {MAX_THROWS:,} dice.")
    return tree


def _average_throws(pool: Pool) -> float:
    rerolls = 1.0 if pool.reroll_once else len(pool.faces) / len(pool.standing_faces) - 1
    return pool.count * pool.digits * (1 + rerolls + pool.explodes)


class _Parser:
    """Recursive descent over this grammar:

    sum      = product (("+" | "-") product)*
    product  = factor (("*" | "/") factor)*
    factor   = ("+" | "-") factor | "(" sum ")" | pool | number
    pool     = [number] "d" (number | "%" | "f") modifier*
    """

    def __init__(self, source: str) -> None:
        self.source = source
        letters = [
            (letter, column)
            for column, typed in enumerate(source, 1)
            if not typed.isspace()
            for letter in _SPELLINGS.get(typed.lower(), typed.lower())
        ]
        self.text = "".join(letter for letter, _ in letters)
        self.columns = [column for _, column in letters] + [len(source.rstrip()) + 1]
        self.at = 0
        self.calculator = Calculator()

    def whole(self) -> Node:
        # Spaces mean nothing, but "2d6 3" is far likelier a slip than a d63.
        if gap := re.search(r"[0-9]\s+(?=[0-9])", self.source):
            self.at = self.columns.index(gap.end() + 1)
            self.expected("+, −, × or /")
        tree = self.sum(depth=0)
        if self.at < len(self.text):
            self.expected("+, −, × or /")
        return tree

    def sum(self, depth: int) -> Node:
        tree = self.product(depth)
        while sign := self.take("[-+]"):
            tree = Operation(sign, tree, self.product(depth))
        return tree

    def product(self, depth: int) -> Node:
        tree = self.factor(depth)
        while sign := self.take("[*/]"):
            start, right = self.at, self.factor(depth)
            if sign == "/" and self.may_be_zero(right):
                self.refuse("This could be a division by zero", start)
            tree = Operation(sign, tree, right)
        return tree

    def factor(self, depth: int) -> Node:
        start = self.at
        if signs := self.take("[-+]+"):
            factor = self.factor(depth)
            return Operation("-", Number(0), factor) if signs.count("-") % 2 else factor
        if self.take(r"\("):
            if depth == MAX_DEPTH:
                self.refuse(f"Brackets may go {MAX_DEPTH} levels deep at most", start)
            tree = self.sum(depth + 1)
            self.need(r"\)", "a closing bracket")
            return tree
        count = self.take(_NUMBER)
        if self.take("d"):
            return self.pool(int(count or 1), start)
        return Number(int(count)) if count else self.expected("a number or dice such as 2d6")

    def pool(self, count: int, start: int) -> Pool:
        kind = self.need(f"{_NUMBER}|%|f", "the number of sides")
        pool = Pool(count, **(_NAMED_DICE.get(kind) or {"sides": int(kind)}))
        if not 1 <= count <= MAX_DICE:
            self.refuse(f"Roll from 1 to {MAX_DICE:,} dice, not {count:,}", start)
        if not 1 <= pool.sides <= MAX_SIDES:
            self.refuse(f"A die has from 1 to {MAX_SIDES:,} sides, not {pool.sides:,}", start)
        while changes := self.modifier(pool):
            pool = replace(pool, **changes)
        if pool.explodes and pool.sides == 1:
            self.refuse("A d1 would explode for ever, so the roll could never end", start)
        if not pool.reroll_once and not pool.standing_faces:
            self.refuse("Every face would be rolled again, so the roll could never end", start)
        return pool

    def modifier(self, pool: Pool) -> dict[str, Any]:
        if keep := self.take("k[hl]?|d[hl]"):
            return {"keeps": (*pool.keeps, ("kh" if keep == "k" else keep, int(self.take(_NUMBER) or 1)))}
        if not pool.explodes and self.take("!"):
            return {"explodes": True}
        if not pool.reroll and (reroll := self.take("r[or]")):
            sign = self.take(f"{_COMPARISON}|=") or "="
            return {"reroll": self.comparison(sign), "reroll_once": reroll == "ro"}
        if not pool.counts and (sign := self.take(_COMPARISON)):
            return {"counts": self.comparison(sign)}
        return {}

    def comparison(self, sign: str) -> Comparison:
        return Comparison(sign, int(self.need(f"-?{_NUMBER}", "a face to compare with")))

    def may_be_zero(self, node: Node) -> bool:
        low, high = node.bounds()
        if not low <= 0 <= high:
            return False
        try:
            return any(pool.explodes for pool in pools(node)) or 0 in self.calculator.ways(node)
        except TooCostly:
            return True

    def take(self, pattern: str) -> str:
        match = re.compile(pattern).match(self.text, self.at)
        if match is None:
            return ""
        self.at = match.end()
        return match[0]

    def need(self, pattern: str, what: str) -> str:
        return self.take(pattern) or self.expected(what)

    def expected(self, what: str) -> NoReturn:
        column = self.columns[self.at]
        found = f"“{self.source[column - 1]}”" if self.at < len(self.text) else "nothing"
        raise BadExpression(
            f"The dice expression “{self.source}” has {found} at column {column}, where it needs {what}.",
            column,
        )

    def refuse(self, reason: str, at: int) -> NoReturn:
        column = self.columns[at]
        raise BadExpression(f"{reason}: see column {column} of the expression “{self.source}”.", column)
