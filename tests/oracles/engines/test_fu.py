from fractions import Fraction
from itertools import product

import icepool
import pytest

from oracles.engines import ENGINES
from oracles.percent import percent
from tests.oracles.engines.counting import brute_force, possible, roll

Chartless = ENGINES["chartless"]
BY_COUNT = ["no-and", "no", "no-but", "yes-but", "yes", "yes-and"]


def counted_by_icepool(extra, target):
    pool = icepool.d10.pool(5 + abs(extra))
    counts = (
        (pool.highest(5) if extra > 0 else pool.lowest(5)).keep_outcomes(lambda face: face > target).size()
    )
    return {BY_COUNT[count]: counts.probability(count) for count in counts}


def test_the_chartless_check_figures():
    assert [chance * 32 for chance in Chartless("50-50", 5).chances().values()] == [1, 5, 10, 10, 5, 1]
    assert [percent(Chartless(odds, 5).chance()) for odds in Chartless().steps()] == [
        f"{figure}%" for figure in (5.5, 9, 14.5, 22.7, 34.4, 50, 65.6, 77.3, 85.5, 91, 94.5)
    ]
    assert [percent(Chartless("50-50", chaos).chance()) for chaos in (3, 7)] == ["16.3%", "83.7%"]


def test_the_pools_chances_match_an_independent_count():
    for extra, odds in enumerate(Chartless().steps(), -5):
        assert ENGINES["fu-pool"](extra).chances() == counted_by_icepool(extra, 5)
        for chaos in range(1, 10):
            assert Chartless(odds, chaos).chances() == counted_by_icepool(extra, 10 - chaos)


def test_a_die_must_be_above_the_order_rank():
    assert roll("chartless", [3, 3, 4, 4, 10], chaos=7).outcome == "yes-but"


def test_a_one_on_the_off_colour_die_brings_an_event_even_when_dropped():
    result = roll("chartless", [1, 6, 7, 2, 8, 9, 5], odds="likely")
    assert (result.outcome, result.event) == ("yes", True)
    assert [die.face for die in result.dice if not die.kept] == [1, 2]
    assert [die.role for die in result.dice] == ["off-colour", *[""] * 6]
    assert not roll("chartless", [2, 1, 1, 1, 1]).event


def test_penalty_dice_drop_the_highest_and_an_action_brings_no_event():
    result = roll("fu-pool", [1, 10, 6, 5, 9, 7, 2], bonus=-2)
    assert (result.outcome, result.event) == ("no-but", False)
    assert [die.face for die in result.dice if not die.kept] == [10, 9]


def test_evens_are_counted():
    assert roll("fu-evens", [2, 3, 3, 8, 8]).outcome == "yes-but"
    for sides in (2, 4):
        assert ENGINES["fu-evens"](sides).chances() == brute_force(ENGINES["fu-evens"](sides))
    with pytest.raises(ValueError, match="sides"):
        ENGINES["fu-evens"](5)


@pytest.mark.parametrize(("order", "faces"), [("even", [1, 3, 5, 2, 4, 6]), ("high", [1, 2, 3, 4, 5, 6])])
def test_the_original_d6(order, faces):
    assert [roll("fu", [face], order=order).outcome for face in faces] == BY_COUNT


@pytest.mark.parametrize(
    ("bonus", "faces", "order", "kept", "outcome"),
    [
        (1, [5, 2], "even", 2, "yes-but"),
        (1, [5, 2], "high", 5, "yes"),
        (-2, [6, 3, 2], "even", 3, "no"),
        (-2, [6, 3, 2], "high", 2, "no"),
    ],
)
def test_extra_d6s_are_ranked_by_result(bonus, faces, order, kept, outcome):
    result = roll("fu", faces, bonus=bonus, order=order)
    assert (result.outcome, [die.face for die in result.dice if die.kept]) == (outcome, [kept])


def test_the_d6s_chances():
    for bonus, order in product(range(-3, 4), ("even", "high")):
        assert possible(ENGINES["fu"](bonus, order)) == brute_force(ENGINES["fu"](bonus, order))
    assert ENGINES["fu"](5).chance() == Fraction(63, 64)
