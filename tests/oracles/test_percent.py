from fractions import Fraction

import pytest

from oracles.percent import percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("17/20", "85%"), ("21/32", "65.6%"), ("1/16", "6.3%"), ("0", "0%"), ("1", "100%")],
)
def test_a_chance_is_shown_to_a_tenth(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_only_the_impossible_is_0_and_only_the_certain_100():
    assert percent(Fraction(1, 10**9)) == "<0.1%"
    assert percent(1 - Fraction(1, 10**9)) == ">99.9%"
