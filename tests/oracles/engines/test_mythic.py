from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracles.engines import ENGINES, ScriptedDice
from oracles.engines.charts import CHARTS
from oracles.engines.lists import lay_out
from tests.oracles.engines.counting import brute_force, possible, roll

FateChart = ENGINES["fate-chart"]
CHAOS = range(1, 10)


@pytest.mark.parametrize("edition", CHARTS)
def test_every_face_of_every_cell_reads_as_the_rules_say(edition):
    for (odds, row), chaos in product(CHARTS[edition].items(), CHAOS):
        a, b, c = row[chaos - 1]
        chart = FateChart(odds=odds, chaos=chaos, edition=edition)
        answers = [
            "exceptional-yes" if n <= a else "yes" if n <= b else "exceptional-no" if n >= c else "no"
            for n in range(1, 101)
        ]
        results = [chart.roll(ScriptedDice([face])) for face in range(1, 101)]
        assert [result.outcome for result in results] == answers
        assert [r.faces[0] for r in results if r.event] == [11, 22, 33, 44, 55, 66, 77, 88, 99][:chaos]
        assert possible(chart) == {answer: Fraction(answers.count(answer), 100) for answer in answers}


def test_the_second_edition_chart_is_one_ladder_slid_along_by_chaos():
    ladder = [1] * 3 + [5, 10, 15, 25, 35, 50, 65, 75, 85, 90, 95] + [99] * 3
    assert [[cell[1] for cell in row] for row in CHARTS["2e"].values()] == [
        ladder[n : n + 9] for n in range(9)
    ]


def test_very_unlikely_at_chaos_five_is_as_published():
    result = roll("fate-chart", [44], odds="very-unlikely", chaos=5)
    assert (result.outcome, result.event) == ("no", True)
    assert result.working == ("Exceptional Yes 1–5 · Yes 6–25 · No 26–85 · Exceptional No 86–100",)


@pytest.mark.parametrize("house", [{"cell": (5, 25, 67)}, {"cells": {"very-unlikely": {"5": [5, 25, 67]}}}])
def test_a_house_cell_is_played(house):
    answers = [roll("fate-chart", [face], odds="very-unlikely", **house).outcome for face in (5, 25, 66, 67)]
    assert answers == ["exceptional-yes", "yes", "no", "exceptional-no"]


def test_a_house_chart_leaves_other_cells_alone_and_renames_answers():
    house = {"cells": {"very-unlikely": {"5": [5, 25, 67]}}, "labels": {"exceptional-no": "Extreme No"}}
    result = roll("fate-chart", [67], odds="very-unlikely", chaos=4, **house)
    assert result.outcome == "no"
    assert result.working[0].endswith("Extreme No 84–100")


def test_an_answer_that_cannot_come_up_has_no_threshold():
    assert roll("fate-chart", [1], odds="impossible", chaos=1).working == ("No 1–76 · Exceptional No 77–100",)
    assert roll("fate-chart", [1], odds="has-to-be", chaos=9).working == (
        "Exceptional Yes 1–26 · Yes 27–100",
    )


@pytest.mark.parametrize("cell", [(30, 25, 86), (5, 90, 86), (5, 25), (5, 25, 102), (-1, 25, 86), "abc", 5])
def test_an_unsound_cell_is_refused(cell):
    with pytest.raises(ValueError, match="cell"):
        FateChart(cell=cell)


def test_odds_belong_to_their_edition():
    with pytest.raises(ValueError, match="no-way"):
        FateChart(odds="no-way", edition="2e")


def test_the_fate_checks_worked_examples():
    first = roll("fate-check", [4, 4], odds="likely", chaos=6)
    second = roll("fate-check", [9, 6], odds="very-likely", chaos=7)
    assert [(r.outcome, r.event) for r in (first, second)] == [("no", True), ("exceptional-yes", False)]
    assert first.working == ("4 + 4 + 1 for the odds + 1 for chaos = 10; Yes needs 11",)


@pytest.mark.parametrize(
    ("variant", "by_chaos"),
    [
        ("standard", [-5, -4, -2, -1, 0, 1, 2, 4, 5]),
        ("mid", [-2, -1, -1, 0, 0, 0, 1, 1, 2]),
        ("low", [-1, -1, 0, 0, 0, 0, 0, 1, 1]),
        ("none", [0] * 9),
    ],
)
def test_every_throw_of_the_fate_check(variant, by_chaos):
    by_odds = dict(zip(CHARTS["2e"], [-5, -4, -2, -1, 0, 1, 2, 4, 5], strict=True))
    for odds, chaos in product(by_odds, CHAOS):
        check, answers = ENGINES["fate-check"](odds, chaos, variant), []
        for a, b in product(range(1, 11), repeat=2):
            total = a + b + by_odds[odds] + by_chaos[chaos - 1]
            answers.append(("" if 4 < total < 18 else "exceptional-") + ("yes" if total > 10 else "no"))
            result = check.roll(ScriptedDice([a, b]))
            assert (result.outcome, result.event) == (answers[-1], a == b and a <= chaos)
        assert possible(check) == {answer: Fraction(answers.count(answer), 100) for answer in answers}


@pytest.mark.parametrize(
    ("chaos", "by_order", "initials"),
    [(1, False, "aeeeeeeeee"), (5, False, "aiaiaeeeee"), (9, False, "aiaiaiaiae"), (3, True, "eeeeeeeiai")],
)
def test_the_scene_check_face_by_face(chaos, by_order, initials):
    outcomes = [roll("scene-check", [face], chaos=chaos, by_order=by_order).outcome for face in range(1, 11)]
    assert "".join(outcome[0] for outcome in outcomes) == initials


def test_the_scene_checks_chances():
    for chaos, by_order in product(CHAOS, (False, True)):
        check = ENGINES["scene-check"](chaos, by_order)
        assert possible(check) == brute_force(check)


def slots(*names):
    return [*names, *[None] * (25 - len(names))]


def test_two_d10_pick_a_section_and_a_line():
    names = [f"{section}{line}" for section in "ABCDE" for line in "12345"]
    for a, b in product(range(1, 11), repeat=2):
        assert roll("list", [a, b], slots=names).outcome == "AABBCCDDEE"[a - 1] + "1122334455"[b - 1]


def test_filled_from_the_top_the_first_of_three_names_takes_92_per_cent():
    paper = ENGINES["list"](slots(*"ABC"))
    assert (
        paper.chances()
        == brute_force(paper)
        == {"A": Fraction(23, 25), "B": Fraction(1, 25), "C": Fraction(1, 25)}
    )
    assert lay_out([2, 1], spread=False) == slots(0, 0, 1)


@pytest.mark.parametrize("bad", [slots(), ["A"], None])
def test_a_list_needs_25_slots_and_an_entry(bad):
    with pytest.raises(ValueError, match="slots"):
        ENGINES["list"](bad)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 3), min_size=1, max_size=16).filter(lambda weights: sum(weights) <= 25))
def test_spreading_keeps_each_chance_within_a_25th_of_its_share(weights):
    laid_out = lay_out(weights, spread=True)
    chances = ENGINES["list"](laid_out).chances()
    for index, weight in enumerate(weights):
        assert laid_out.count(index) == weight
        assert abs(chances[index] - Fraction(weight, sum(weights))) < Fraction(1, 25)


def test_a_list_cannot_be_laid_out_with_26_entries():
    assert lay_out([1] * 25, spread=True) == list(range(25))
    with pytest.raises(ValueError, match="26"):
        lay_out([1] * 26, spread=True)


def test_the_second_edition_lists_worked_example():
    twelve = slots(*"ABCDEFGHIJKL")
    assert roll("list-2e", [5, 4], slots=twelve).outcome == "L"
    assert roll("list-2e", [5, 7], slots=twelve).outcome == ""


@pytest.mark.parametrize(
    ("lines", "sides"), [(5, [10]), (6, [4, 10]), (15, [6, 10]), (16, [8, 10]), (25, [10, 10])]
)
def test_the_section_die_grows_with_the_list(lines, sides):
    engine = ENGINES["list-2e"](slots(*map(str, range(lines))))
    assert [die.sides for die in engine.roll(ScriptedDice([1, 1])).dice] == sides
    assert engine.chances() == brute_force(engine)
