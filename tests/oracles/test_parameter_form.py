import pytest

from oracles.built_ins import shipped_oracles
from oracles.forms import parameter_form
from oracles.models import Oracle


@pytest.mark.parametrize("key", shipped_oracles())
def test_every_built_in_oracle_can_be_rolled_from_an_untouched_form(key):
    form = parameter_form(Oracle(**shipped_oracles()[key]))({})
    assert form.is_valid()
    assert 0 < form.engine.chance() < 1


def test_a_player_is_asked_only_what_the_oracle_and_the_campaign_leave_open():
    assert list(parameter_form(Oracle(engine="fate-chart")).base_fields) == ["odds"]
    assert list(parameter_form(Oracle(engine="graded-d20", parameters={"threat": 19})).base_fields) == [
        "target",
        "modifier",
    ]
    assert not parameter_form(Oracle(engine="ranges")).base_fields


def test_a_blank_takes_its_starting_value_and_a_zero_is_kept():
    form = parameter_form(Oracle(engine="graded-d20"))({"target": "0", "threat": ""})
    assert form.is_valid()
    assert form.cleaned_data == {"target": 0, "modifier": 0, "threat": 20}


def test_an_engines_refusal_shows_on_the_field():
    assert "column 3" in parameter_form(Oracle(engine="dice"))({"expression": "2d"}).errors["expression"][0]
