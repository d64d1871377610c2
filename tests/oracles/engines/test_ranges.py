from fractions import Fraction

import pytest

from oracles.engines import ENGINES
from tests.oracles.engines.counting import brute_force, every_roll, possible

STEPS = [
    {"label": "Long shot", "modifier": -3},
    {"label": "50/50", "modifier": 0},
    {"label": "Sure", "modifier": 3},
]


def answers(*rows):
    return [{"label": label, "low": low, "high": high, "yes": "Yes" in label} for label, low, high in rows]


def house(**changes):
    rows = answers(("Yes, and", 10, 12), ("Yes", 7, 9), ("No", 2, 6))
    return ENGINES["ranges"](**{"dice": "2d6", "answers": rows, "odds_steps": STEPS} | changes)


def test_a_house_oracle_declares_its_own_outcomes_and_starts_at_its_even_step():
    oracle = house()
    assert oracle.outcomes == {"yes-and": "Yes, and", "yes": "Yes", "no": "No"}
    assert (oracle.odds, oracle.chance()) == ("50-50", Fraction(21, 36))
    assert house(odds_steps=[]).ladder == ""


@pytest.mark.parametrize(("odds", "in_36"), [("long-shot", [0, 6, 30]), ("sure", [21, 12, 3])])
def test_a_total_pushed_past_an_end_reads_as_that_end(odds, in_36):
    oracle = house(odds=odds)
    assert [chance * 36 for chance in oracle.chances().values()] == in_36
    assert possible(oracle) == brute_force(oracle)


@pytest.mark.parametrize(
    ("changes", "throws"),
    [
        ({"trigger": "none"}, set()),
        ({"trigger": "doubles"}, {(n, n) for n in range(1, 7)}),
        ({"trigger": "doubles-within-chaos", "chaos": 2}, {(1, 1), (2, 2)}),
        ({"trigger": "totals", "event_totals": [3, 12], "odds": "sure"}, {(1, 2), (2, 1), (6, 6)}),
        (
            {"trigger": "doubles", "dice": "d100", "answers": answers(("Yes", None, 50), ("No", 51, None))},
            {(n,) for n in (11, 22, 33, 44, 55, 66, 77, 88, 99, 100)},
        ),
    ],
)
def test_what_brings_an_event(changes, throws):
    rolls = list(every_roll(house(**changes)))
    assert {result.faces for result, _ in rolls if result.event} == throws
    assert house(**changes).event_chance() == Fraction(len(throws), len(rolls))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"answers": answers(("Yes", 8, 12), ("No", 2, 6))}, "No answer covers a total of 7"),
        ({"answers": answers(("Yes", 7, 11), ("No", 2, 6))}, "No answer covers a total of 12"),
        ({"answers": answers(("Yes", 6, 12), ("No", 2, 6))}, "“No” and “Yes” overlap at 6"),
        ({"answers": answers(("Yes", 12, 7), ("No", 2, 6))}, "“Yes” runs backwards"),
        ({"answers": []}, "needs answers"),
        ({"dice": "d66", "answers": answers(("Yes", 41, 66), ("No", 11, 36))}, "covers a total of 37"),
        ({"dice": "1000d1000"}, "too many"),
        ({"dice": "2d"}, "column 3"),
        ({"dice": "d6+d1", "trigger": "totals", "event_totals": [9]}, "never gives 9"),
        ({"dice": "d6+1", "trigger": "doubles"}, "cannot show doubles"),
        ({"odds_steps": STEPS * 2}, "same name"),
        ({"odds": "likely"}, "long-shot, 50-50, sure"),
    ],
)
def test_a_fault_is_refused_by_name(changes, message):
    with pytest.raises(ValueError, match=message):
        house(**changes)
