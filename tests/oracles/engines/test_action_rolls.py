from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oracles.engines import ENGINES
from tests.oracles.engines.counting import brute_force, possible, roll

GradedD20 = ENGINES["graded-d20"]
LADDER = [
    *(f"{grade}-failure" for grade in ("abysmal", "miserable", "serious", "complete", "partial")),
    *(f"{grade}-success" for grade in ("partial", "complete", "superior", "outstanding", "mythic")),
]
MARGINS = [
    (-60, -31),
    (-30, -26),
    (-25, -16),
    (-15, -2),
    (-1, -1),
    (0, 0),
    (1, 15),
    (16, 25),
    (26, 30),
    (31, 60),
]


def test_every_margin_has_its_grade():
    for grade, (low, high) in zip(LADDER, MARGINS, strict=True):
        for margin in range(low, high + 1):
            assert roll("graded-d20", [10], target=12, modifier=margin + 2).outcome == grade
    assert set(GradedD20.meanings) == set(LADDER)


@pytest.mark.parametrize(
    ("faces", "parameters", "grade"),
    [
        ([1, 1, 4], {"target": 10}, "miserable-failure"),
        ([20] * 7, {"target": 25}, "mythic-success"),
        ([1, 10], {"target": 10}, "complete-failure"),
        pytest.param([1, 20], {"target": 10}, "complete-failure", id="a chain keeps its direction, down"),
        pytest.param([20, 1], {"target": 10}, "complete-success", id="a chain keeps its direction, up"),
        pytest.param([1, 1, 5], {"target": 0}, "partial-success", id="a 1 always fails a re-roll"),
        pytest.param([19, 19, 20, 2], {"target": 25, "threat": 19}, "partial-failure", id="a failed threat"),
        pytest.param([1], {"target": 40}, "abysmal-failure", id="no die at the foot of the ladder"),
        pytest.param([20], {"target": 0, "modifier": 11}, "mythic-success", id="no die at its top"),
    ],
)
def test_chains_of_re_rolls(faces, parameters, grade):
    assert roll("graded-d20", faces, **parameters).outcome == grade


def test_a_chain_is_shown_step_by_step():
    result = roll("graded-d20", [1, 1, 4], target=10)
    assert result.trail == ("complete-failure", "serious-failure", "miserable-failure")
    assert result.working == (
        "1 against 10 is a margin of −9: Complete failure",
        "Rolled again, 1 fails: down to Serious failure",
        "Rolled again, 4 fails: down to Miserable failure",
    )


@pytest.mark.parametrize("target", [-15, -5, 1, 2, 10, 20, 21, 28, 35, 55])
def test_the_graded_d20s_chances_match_every_chain(target):
    assert possible(GradedD20(target)) == brute_force(GradedD20(target))


def test_a_threat_range_matches_every_chain():
    assert possible(GradedD20(10, threat=17)) == brute_force(GradedD20(10, threat=17))


def test_a_chain_with_no_end_is_summed_exactly():
    # A 19 fails against 25 and rolls again, so only the longest chains can be left out.
    engine = GradedD20(25, threat=19)
    counted = Counter(brute_force(engine, rarest=Fraction(1, 20**8)))
    left_out = 1 - counted.total()
    assert 0 < left_out < Fraction(1, 10**7)
    assert all(0 <= chance - counted[grade] <= left_out for grade, chance in engine.chances().items())


@pytest.mark.parametrize(
    ("score", "faces", "outcome"),
    [
        (10, [4, 3, 3], "success"),
        (10, [4, 4, 3], "failure"),
        (1, [1, 2, 2], "success"),
        (1, [2, 2, 2], "failure"),
        (30, [5, 5, 5], "success"),
        (30, [6, 5, 5], "failure"),
        (1, [2, 2, 2, 2], "success"),
        (30, [5, 5, 5, 5], "failure"),
        (1, [1, 1], "failure"),
        (12, [6, 6], "success"),
    ],
)
def test_an_attribute_roll_and_its_automatic_results(score, faces, outcome):
    assert roll("attribute", faces, score=score, dice=len(faces)).outcome == outcome


def test_a_reaction_counts_dice_at_or_under_rep():
    assert roll("reaction", [4, 6], rep=4).outcome == "pass-1"
    assert roll("reaction", [5, 6], rep=4).outcome == "pass-0"
    assert roll("reaction", [1, 2, 3], rep=4, dice=3).outcome == "pass-2"


def test_ironsworns_worked_examples():
    action = roll("ironsworn-action", [5, 8, 3], stat=2, adds=1)
    progress = roll("ironsworn-progress", [6, 6], boxes=6)
    assert [(r.outcome, r.event) for r in (action, progress)] == [("weak-hit", False), ("miss", True)]
    assert progress.working == ("Progress 6 against 6 and 6, a match",)


def test_a_challenge_die_of_ten_is_never_beaten():
    assert roll("ironsworn-action", [6, 10, 9], stat=5, adds=3).outcome == "weak-hit"


@pytest.mark.parametrize(
    ("slug", "values"),
    [
        ("attribute", [(0, 5, 10, 16, 25), (1, 2, 3, 4)]),
        ("reaction", [range(1, 7), (1, 2, 3)]),
        ("ironsworn-action", [(0, 2, 5), (-3, 0, 4)]),
        ("ironsworn-progress", [range(11)]),
    ],
)
def test_chances_match_brute_force(slug, values):
    for parameters in product(*values):
        assert possible(ENGINES[slug](*parameters)) == brute_force(ENGINES[slug](*parameters))
