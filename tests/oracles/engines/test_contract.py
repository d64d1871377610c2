"""What every registered engine promises."""

from dataclasses import FrozenInstanceError, replace
from fractions import Fraction

import pytest

from oracles.engines import ENGINES, BadFace, OutOfFaces, PlayerDice, RandomDice, ScriptedDice
from tests.oracles.engines.counting import every_roll, possible, roll


@pytest.fixture(params=ENGINES)
def engine(request):
    return ENGINES[request.param](**ENGINES[request.param].starting_values())


def variations(engine):
    """The engine, with each parameter in turn at each of its ends or choices."""
    yield engine
    for name, declared in engine.parameters().items():
        if name == "trigger":  # It depends on other parameters, and has tests of its own.
            continue
        values = engine.steps() if name == engine.ladder else declared.choices or ()
        for value in values if declared.low is None else (declared.low, declared.high):
            yield replace(engine, **{name: value})


def test_chances_are_fractions_that_sum_to_one_in_the_order_of_the_outcomes(engine):
    for each in variations(engine):
        chances = each.chances()
        assert all(isinstance(chance, Fraction) and chance >= 0 for chance in chances.values())
        assert sum(chances.values()) == 1
        assert not each.outcomes or list(chances) == list(each.outcomes)


def test_a_roll_is_possible_records_its_dice_and_replays_from_them(engine):
    dice = RandomDice(seed=1)
    for each in variations(engine):
        outcomes = possible(each)
        for result in (each.roll(dice) for _ in range(10)):
            assert result.outcome in outcomes
            assert each.label(result.outcome)
            assert each.roll(ScriptedDice([*result.faces, 999])) == result
            replace(each, **result.state)


def test_the_chance_of_an_event_is_what_the_dice_give(engine):
    if len(engine.roll(RandomDice(seed=1)).dice) > 3:
        # Too many throws to try. Of these pools only the first die can matter.
        events = [engine.roll(ScriptedDice([face], RandomDice(seed=face))).event for face in range(1, 11)]
        assert engine.event_chance() == Fraction(sum(events), 10)
    else:
        rolls = every_roll(engine, rarest=Fraction(1, 1000))
        assert engine.event_chance() == sum(chance for result, chance in rolls if result.event)


def test_what_is_declared_about_outcomes_names_real_ones(engine):
    assert {*engine.favourable, *engine.meanings} <= set(engine.outcomes)
    assert {engine.ladder, engine.stat_parameter} <= {"", *engine.parameters()}
    assert not engine.ladder or getattr(engine, engine.ladder) in engine.steps()


def test_a_bad_parameter_is_refused_by_name(engine):
    for name, declared in engine.parameters().items():
        bad = ["nonsense", 3] if declared.choices or name == engine.ladder else []
        if declared.low is not None:
            bad = [declared.low - 1, declared.high + 1, str(declared.low), float(declared.low), True, None]
        for value in bad:
            with pytest.raises(ValueError, match=name):
                replace(engine, **{name: value})


def test_an_impossible_face_and_a_short_script_are_refused(engine):
    with pytest.raises(BadFace, match="101"):
        engine.roll(ScriptedDice([101]))
    with pytest.raises(OutOfFaces):
        engine.roll(ScriptedDice([]))


def test_an_engine_cannot_be_changed(engine):
    with pytest.raises(FrozenInstanceError):
        engine.chaos = 1


def test_a_players_zero_is_the_top_face_of_a_d10_or_d100_only():
    assert ENGINES["dice"]("d10+d100+dF").roll(PlayerDice([0, 0, 0])).outcome == 110
    with pytest.raises(BadFace):
        ENGINES["dice"]("d6").roll(PlayerDice([0]))
    with pytest.raises(BadFace):
        roll("dice", [0], expression="d10")
