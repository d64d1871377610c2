from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oracles.engines import ScriptedDice
from oracles.engines.activation import may_act, roll_activation
from oracles.engines.combat import Clash, Shot, beaten_by
from oracles.engines.unit_order import UnitOrder, causes_of_stress


def counted(engine, dice):
    ways = Counter(engine.roll(ScriptedDice(faces)).outcome for faces in product(range(1, 7), repeat=dice))
    return {outcome: Fraction(count, 6**dice) for outcome, count in ways.items()}


@pytest.mark.parametrize(
    ("stress", "faces", "outcome"),
    [
        (0, [4, 4], "obeys"),
        (0, [4, 5], "obeys"),
        (1, [3, 3], "obeys"),
        (1, [3, 4], "hesitates"),
        (1, [4, 4, 3, 3], "holds"),
        (1, [4, 4, 3, 4], "falls-back"),
        (0, [5, 5, 4, 4], "routs"),
        (5, [1, 1], "obeys"),
        (5, [1, 2], "hesitates"),
    ],
)
def test_training_less_stress_decides_an_order_and_then_morale(stress, faces, outcome):
    result = UnitOrder(training=4, morale=3, stress=stress).roll(ScriptedDice(faces))
    assert (result.outcome, list(result.faces)) == (outcome, faces)


@pytest.mark.parametrize(
    ("lost", "causes"),
    [(2, []), (3, ["a quarter lost"]), (5, ["a quarter lost"]), (6, ["a quarter lost", "half lost"])],
)
def test_losses_add_stress_at_a_quarter_and_again_at_half(lost, causes):
    assert causes_of_stress(12, lost) == causes


@pytest.mark.parametrize(
    ("engine", "dice"),
    [
        (UnitOrder(4, 3, 0), 4),
        (UnitOrder(3, 5, 1), 4),
        (UnitOrder(2, 6, 5), 4),
        (Shot(4, 3, -2), 2),
        (Clash(5, 3), 2),
    ],
)
def test_the_odds_are_those_of_every_possible_throw(engine, dice):
    assert {outcome: p for outcome, p in engine.chances().items() if p} == counted(engine, dice)


def test_a_musket_at_rep_four_hits_half_the_time():
    # 4, 5 and 6 hit. Then 1 kills, 2 and 3 put out, and 4 to 6 knock down.
    assert list(Shot(rep=4, impact=3).chances().values()) == [Fraction(n, 12) for n in (1, 2, 3, 6)]


def test_a_one_always_misses_and_a_six_always_hits():
    assert Shot(rep=6, modifier=3).chance() == Fraction(5, 6)
    assert Shot(rep=1, modifier=-4).chance() == Fraction(1, 6)


def test_a_melee_is_worse_the_wider_it_is_lost():
    assert [beaten_by(margin) for margin in range(1, 7)] == [
        "falling-back",
        "down",
        "out",
        "out",
        "dead",
        "dead",
    ]


def test_the_higher_die_goes_first_and_doubles_are_an_event():
    rolls = [roll_activation(ScriptedDice(faces)) for faces in ([5, 3], [3, 5], [2, 2])]
    assert [roll.outcome for roll in rolls[:2]] == [0, 1]
    assert [roll.event for roll in rolls] == [False, False, True]


def test_a_figure_acts_on_its_own_rep_or_its_leaders():
    assert (may_act(5, 4), may_act(5, 5), may_act(5, 3, leaders_rep=5)) == (False, True, True)
