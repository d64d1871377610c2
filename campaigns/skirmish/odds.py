"""The exact odds that a dialog shows before the roll."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import Any

from campaigns.skirmish.commands.recovery import RECOVERY
from campaigns.skirmish.fighting import Fight
from campaigns.skirmish.models import Figure
from campaigns.skirmish.reactions import PASSES, Reactions, Test, TestRow
from config.plurals import counted
from oracles.engines.combat import Shot
from oracles.engines.reaction import Reaction


def of_test(reactions: Reactions, test: Test, figures: list[Figure]) -> dict[str, Any]:
    """With mixed values, the chance of each number of passes is given once, in a key above the rows."""
    values = sorted({figure.characteristic(test.characteristic) for figure in figures}, reverse=True)
    can_fire = any(reactions.can_fire(figure.weapon) for figure in figures)
    usual_dice = test.row_for([]).dice
    in_key = values if len(values) > 1 else []

    def chance(value: int, dice: int, passes: Iterable[str]) -> Fraction:
        chances = Reaction(value, dice).chances()
        return sum((chances[each] for each in passes), Fraction(0))

    def of_row(row: TestRow) -> tuple[TestRow, list[Any], list[Any]]:
        """Neighbouring numbers of passes that have the same outcome share a column."""
        outcomes = reactions.outcomes_of(row, can_fire=can_fire)
        columns = [(name, list(passes)) for name, passes in groupby(PASSES, lambda p: outcomes[p].name)]
        lines = [
            (f"{name} {value}", [(passes, chance(value, row.dice, passes)) for _, passes in columns])
            for name, value in ([] if in_key and row.dice == usual_dice else values)
        ]
        return row, columns, lines

    key = [(f"{name} {n}", [chance(n, usual_dice, [p]) for p in PASSES]) for name, n in in_key]
    return {"key": key, "rows": [of_row(row) for row in test.ranked_rows]}


def of_fire(volley: Fight, hindrances: Iterable[str]) -> dict[str, Any]:
    alike = defaultdict(list)
    for shot, _ in volley.shots(hindrances):
        alike[shot.needs, shot.impact].append(shot)
    impacts_differ = len({impact for _, impact in alike}) > 1
    lines = []
    for (needs, impact), shots in sorted(alike.items()):
        suffix = f", impact {impact}" if impacts_differ else ""
        lines.append((f"{counted(len(shots), 'shot')} on {needs}+{suffix}", shots[0].chances().values()))
    return {"headings": ["Each shot", *Shot.outcomes.values()], "lines": lines}


def of_melee(melee: Fight) -> dict[str, Any]:
    lines = []
    for clash, attacker, defender in melee.clashes():
        wins, ties = clash.chance(), clash.chances().get(0, Fraction(0))
        label = f"{attacker} ({clash.attack}) against {defender} ({clash.defence})"
        lines.append((label, [wins, ties, 1 - wins - ties]))
    return {"headings": ["Each pair", "Wins", "Fights on", "Loses"], "lines": lines}


def of_recovery(figure: Figure) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = {}
    for passes, chance in Reaction(figure.rep).chances().items():
        _, outcome = RECOVERY[figure.state][passes]
        chances[outcome] = chances.get(outcome, Fraction(0)) + chance
    return chances
