from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracles.formats import DraftRow, DraftTable, faults, fitted


def table(dice, *spans):
    return DraftTable("Omens", dice, tuple(DraftRow(low, high, ("x",)) for low, high in spans))


@pytest.mark.parametrize(
    ("dice", "spans", "expected"),
    [
        ("d66", [(11, 16), (21, 66)], []),
        ("d66", [(11, 15), (23, 66)], ["“Omens” has a gap: no row for 16-22 on d66."]),
        ("4dF", [(0, 4)], ["“Omens” has a gap: no row for -4 to -1 on 4dF."]),
        ("2d6", [(None, 6), (7, None)], []),
        ("1d6", [(-3, 0), (1, 6), (9, 12)], []),
        ("1d6", [(1, None), (5, None)], ["“Omens” has an overlap: more than one row for 5+."]),
        (
            "1000d10000",
            [(1_000, 9_999_998)],
            ["“Omens” has a gap: no row for 9999999-10000000 on 1000d10000."],
        ),
        ("1d6", [(6, 1)], ["“Omens” has a range that runs backwards: 6-1."]),
        ("1d6", [], ["“Omens” has no rows."]),
    ],
)
def test_faults_name_the_table_and_the_rolls(dice, spans, expected):
    assert faults(table(dice, *spans)) == expected


def test_dice_that_cannot_be_rolled_are_a_fault():
    assert "cannot be rolled" in faults(table("banana", (1, 6)))[0]


@pytest.mark.parametrize(
    ("dice", "span", "expected"),
    [
        ("1d101", (1, 100), "1d100"),
        ("1d100", (0, 99), "1d100-1"),
        ("1d8", (1, 6), "1d8"),
        ("2d6", (2, 11), "2d6"),
    ],
)
def test_only_a_single_die_that_is_off_by_one_is_fitted(dice, span, expected):
    assert fitted(table(dice, span)).dice == expected


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)).map(sorted), min_size=1, max_size=4))
def test_faults_agree_with_trying_every_roll(spans):
    def rows_for(roll):
        return sum(low <= roll <= high for low, high in spans)

    found = " ".join(faults(table("2d4", *spans)))

    assert ("gap" in found) == any(rows_for(a + b) == 0 for a, b in product(range(1, 5), repeat=2))
    assert ("overlap" in found) == any(rows_for(roll) > 1 for roll in range(10))
