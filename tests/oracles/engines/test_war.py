from collections import Counter
from itertools import product

import pytest

from oracles.engines import ScriptedDice
from oracles.engines.war import check_morale, count_units, move_marker, see_marker, unit_sizes


@pytest.mark.parametrize(
    ("section", "faces", "to"),
    [
        (2, (1, 4), 5),  # the rules' examples
        (2, (5, 5), 2),
        (9, (1, 1), 9),
        (4, (6, 2), 5),
        (3, (3, 5), 2),
        (5, (3, 6), 4),
        (5, (6, 4), 6),
    ],
)
def test_a_marker_comes_nearer_on_two_passes_and_sidesteps_on_one(section, faces, to):
    assert move_marker(section, 4, ScriptedDice(faces)).outcome == to


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (2, {"troops": 4 * 4, "warning": 2 * 4 * 2, "nothing": 2 * 2}),
        (3, {"troops": 4**3 + 3 * 4 * 4 * 2, "warning": 3 * 4 * 2 * 2, "nothing": 2**3}),
    ],
)
def test_a_warning_makes_troops_likelier(count, expected):
    rolls = product(range(1, 7), repeat=count)
    assert Counter(see_marker(4, count == 3, ScriptedDice(faces)).outcome for faces in rolls) == expected


@pytest.mark.parametrize(
    ("one", "other", "after"),
    [
        ((4, 2, 4, 6), (3, 4, 5), (5, 2)),  # the rules' examples
        ((4, 1, 5), (3, 3, 4), (4, 3)),
        ((4, 5, 5, 6), (3, 3, 4), (3, 3)),  # a winner can lose heart, and a lead of one gains nothing
        ((6, 6, 6), (1, 1, 2), (5, 1)),  # a 6 always fails
        ((6, 1, 1, 1), (1, 2, 2), (6, 0)),
        ((4, 1, 2, 3), (3, 4, 5), (5, 2)),  # a lead of three gains as much as one of two
    ],
)
def test_the_side_with_fewer_passes_loses_morale_and_a_lead_of_two_gains_it(one, other, after):
    first, second = (check_morale(at, len(faces) == 3, ScriptedDice(faces)) for at, *faces in (one, other))
    assert (first.against(second), second.against(first)) == after


def test_an_enemy_is_within_half_a_figure_of_the_strength_that_was_rolled():
    assert [count_units(figures) for figures in (1, 6, 7, 18, 500)] == [1, 1, 2, 3, 5]
    for percent, reps in product((60, 100, 150), product((3, 4, 5), repeat=3)):
        sizes = unit_sizes(73, percent, reps, limit=100)
        total = sum(size * rep for size, rep in zip(sizes, reps, strict=True))
        assert abs(total - 73 * percent / 100) <= reps[-1] / 2
    assert unit_sizes(1, 10, [5], limit=100) == [1]
    assert unit_sizes(3000, 400, [1], limit=100) == [100]
