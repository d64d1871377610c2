from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from oracles.built_ins import is_edited, load_built_ins
from oracles.engines import ScriptedDice
from oracles.models import Oracle

ADMIN = "/admin/oracles/oracle/"


@pytest.fixture(autouse=True)
def _built_ins(db):
    load_built_ins()


def built_in(key):
    return Oracle.objects.get(key=key)


def as_shown(client, url):
    """What a browser would send from the page, untouched."""
    form = BeautifulSoup(client.get(url).content, "html.parser").select_one("#oracle_form")
    values = {
        field["name"]: field.get("value", "on" if field.has_attr("checked") else "")
        for field in form.select("input[name]:not([type=submit])")
    }
    return values | {
        each["name"]: each.select_one("[selected]").get("value", "5") for each in form.select("select")
    }


def submit(client, url, changes):
    response = client.post(url, as_shown(client, url) | changes)
    return BeautifulSoup(response.content, "html.parser")


def test_a_house_oracle_is_made_without_code(admin_client):
    maybe = {"answers-4-label": "Maybe", "answers-4-low": "7", "answers-4-high": "7", "answers-1-low": "8"}
    submit(admin_client, f"{ADMIN}add/", {"name": "Bones", "trigger": "doubles", **maybe})
    oracle = Oracle.objects.get(name="Bones")
    result = oracle.ask(ScriptedDice([3, 3]), odds="likely")
    assert (result.outcome, result.event) == ("yes", True)
    assert oracle.chances()["maybe"] == Fraction(1, 6)


def test_a_house_oracle_survives_being_saved_again_and_an_emptied_row_goes(admin_client):
    submit(admin_client, f"{ADMIN}add/", {"name": "Bones"})
    oracle = Oracle.objects.get(name="Bones")
    submit(admin_client, f"{ADMIN}{oracle.pk}/change/", {"steps-0-label": "", "steps-0-modifier": ""})
    saved = Oracle.objects.get(name="Bones")
    assert saved.parameters["answers"] == oracle.parameters["answers"]
    assert list(saved.build().steps()) == ["even", "likely"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"answers-1-low": "8"}, "No answer covers a total of 7."),
        ({"answers-1-low": "6"}, "“No” and “Yes” overlap at 6."),
        ({"answers-1-low": "x"}, "Answers, row 2, From: Enter a whole number."),
        ({"answers-1-label": ""}, "Give this row a name"),
        ({"answers-TOTAL_FORMS": ""}, "Answers: "),
        ({"dice": "2d"}, "column 3"),
        ({"event_totals": "2"}, "On certain totals"),
        ({"trigger": "totals", "event_totals": "two"}, "whole numbers"),
    ],
)
def test_a_fault_is_named_and_nothing_is_saved_or_lost(admin_client, changes, message):
    page = submit(admin_client, f"{ADMIN}add/", {"name": "Bones", **changes})
    assert message in page.select_one("#odds").text
    assert page.select_one("#id_name")["value"] == "Bones"
    assert not Oracle.objects.filter(name="Bones").exists()


def test_a_house_chart_is_a_copy_that_keeps_only_its_changes(admin_client):
    url = f"{ADMIN}add/?copy={built_in('fate-chart-extreme').pk}"
    submit(
        admin_client,
        url,
        {"name": "Ours", "likely-5": "10/70/95", "very-unlikely-5": "", "exceptional-no": ""},
    )
    chart = Oracle.objects.get(name="Ours")
    assert not chart.is_built_in
    assert chart.parameters == {
        "edition": "1e",
        "cells": {"likely": {"5": [10, 70, 95]}},
        "labels": {"exceptional-yes": "Extreme Yes"},
    }


@pytest.mark.parametrize(
    ("cell", "message"), [("5 90 86", "overlaps"), ("5 25", "three"), ("a b c", "three")]
)
def test_a_bad_cell_is_refused_by_name(admin_client, cell, message):
    page = submit(admin_client, f"{ADMIN}{built_in('fate-chart-1e').pk}/change/", {"no-way-3": cell})
    fault = page.select_one(".oracle-chart .errorlist").text
    assert fault.startswith("No way at chaos 3")
    assert message in fault
    assert not is_edited(built_in("fate-chart-1e"))


@pytest.mark.parametrize("key", ["fate-chart-extreme", "fate-check-mid", "fu-evens", "fu-high", "graded-d20"])
def test_saving_a_built_in_untouched_does_not_edit_it(admin_client, key):
    url = f"{ADMIN}{built_in(key).pk}/change/"
    assert admin_client.post(url, as_shown(admin_client, url)).status_code == 302
    assert not is_edited(built_in(key))


def test_an_edit_shows_in_the_next_roll_until_the_built_in_is_reset(admin_client):
    pk = built_in("fate-chart-1e").pk
    submit(admin_client, f"{ADMIN}{pk}/change/", {"50-50-5": "10 60 91"})
    load_built_ins()
    assert built_in("fate-chart-1e").ask(ScriptedDice([60])).outcome == "yes"
    admin_client.post(ADMIN, {"action": "reset_built_ins", "_selected_action": pk, "confirmed": "yes"})
    assert built_in("fate-chart-1e").ask(ScriptedDice([60])).outcome == "no"


def test_a_built_in_cannot_be_deleted(admin_client):
    assert admin_client.post(f"{ADMIN}{built_in('miso').pk}/delete/", {"post": "yes"}).status_code == 403


def test_the_odds_show_before_the_oracle_has_a_name(admin_client, as_alice):
    typed = as_shown(admin_client, f"{ADMIN}add/") | {"steps-2-modifier": "3"}
    page = BeautifulSoup(admin_client.post(f"{ADMIN}preview/", typed).content, "html.parser")
    # 2d6 + 3 reaches 7 on all but three throws in 36.
    assert [cell.text for cell in page.select("tr")[-1].select("th, td")[:2]] == ["Likely", "91.7%"]
    assert as_alice.post(f"{ADMIN}preview/", typed).status_code == 302


def row(prefix, **fields):
    return {f"{prefix}-{name}": value for name, value in fields.items()}


def saved_order(client, changes):
    submit(client, f"{ADMIN}add/", {"name": "Bones", **changes})
    engine = Oracle.objects.get(name="Bones").build()
    return list(engine.outcomes.values()), list(engine.steps().values())


def test_an_added_answer_and_an_added_step_take_their_places(admin_client):
    changes = row("answers-4", label="Yes, but", low=7, high=7, yes="on") | row("answers-1", low=8)
    assert saved_order(admin_client, changes | row("steps-3", label="No way", modifier=-4)) == (
        ["Yes, and", "Yes", "Yes, but", "No", "No, and"],
        ["No way", "Unlikely", "Even", "Likely"],
    )


def test_where_low_rolls_are_good_the_lowest_answer_is_the_best(admin_client):
    ranges = [(2, 3), (4, 6), (8, 10), (11, 12)]
    changes = row("answers-4", label="No, but", low=7, high=7)
    for number, (low, high) in enumerate(ranges):
        changes |= row(f"answers-{number}", low=low, high=high)
    assert saved_order(admin_client, changes | {"steps-0-modifier": 2, "steps-2-modifier": -2}) == (
        ["Yes, and", "Yes", "No, but", "No", "No, and"],
        ["Unlikely", "Even", "Likely"],
    )
