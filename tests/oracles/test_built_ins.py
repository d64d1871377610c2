from dataclasses import replace

import pytest
from django.db.models import ProtectedError

from oracles import built_ins
from oracles.engines import Expression, RandomDice, ScriptedDice
from oracles.formats.draft import DraftRow
from oracles.formats.markup import REFERENCE
from oracles.models import Effect, Oracle, Table
from oracles.models.rolling import dice_in
from tests.oracles.tables import texts

pytestmark = pytest.mark.django_db

ADJUSTMENTS = (
    "Remove a character|Add a character|Reduce or remove an activity|Increase an activity|"
    "Remove an object|Add an object"
)
# Each row's highest roll and its label, as the rules give them.
RULES = {
    "event-focus-1e": (
        [7, 28, 35, 45, 52, 55, 67, 75, 83, 92, 100],
        "Remote event|NPC action|New NPC|Move toward a thread|Move away from a thread|Close a thread|"
        "PC negative|PC positive|Ambiguous|NPC negative|NPC positive",
    ),
    "event-focus-2e": (
        [5, 10, 20, 40, 45, 50, 55, 65, 70, 80, 85, 100],
        "Remote event|Ambiguous event|New NPC|NPC action|NPC negative|NPC positive|Move toward a thread|"
        "Move away from a thread|Close a thread|PC negative|PC positive|Current Context",
    ),
    "scene-adjustment-1e": ([1, 2, 3, 4, 5, 6, 8, 10], f"{ADJUSTMENTS}|Two adjustments|Roll again"),
    "scene-adjustment-2e": ([1, 2, 3, 4, 5, 6, 10], f"{ADJUSTMENTS}|Two adjustments"),
    "scene-purpose": ([5, 7, 9, 11, 13, 15, 18], "Reward|Rest|Social|Travel|Exploration|Challenge|Conflict"),
    "interesting": (
        range(3, 19),
        "Close thread|To knowledge|Dramatic thread change|Next scene has a different thread|Open new thread|"
        "Move to next scene|Positive for NPC|Positive for PC|Negative for PC|Negative for NPC|"
        "Move scene to next location|New NPC|NPC becomes central to main thread|Big NPC change or move|"
        "To conflict|New threat",
    ),
    "reason-oracle": (
        range(1, 11),
        "Concept|Nature|Demeanor|Sire|Clan|Attribute|Ability|Background|Merit or Flaw|Humanity or Path",
    ),
    "crge-unexpectedly": (
        [*range(1, 18), 20],
        "Foreshadowing|Tying off|To conflict|Costume change|Key grip|To knowledge|Framing|Set change|"
        "Upstaged|Pattern change|Limelit|Entering the red|To endings|Montage|Enter stage left|Cross-stitch|"
        "Six degrees|Roll again",
    ),
}


def built_in(key):
    return Table.objects.get(key=key)


@pytest.fixture
def upgrade(monkeypatch):
    """A release in which the weather is always fine."""
    shipped = built_ins.shipped_tables()
    newer = shipped | {"weather": replace(shipped["weather"], rows=(DraftRow(2, 12, ("Fine",)),))}
    monkeypatch.setitem(built_ins.SHIPPED, Table, lambda: newer)


@pytest.mark.parametrize("key", RULES)
def test_rule_tables_have_the_rows_of_the_rules(key):
    tops, labels = RULES[key]

    assert list(built_in(key).rows.values_list("high", "text")) == list(
        zip(tops, labels.split("|"), strict=True)
    )


@pytest.mark.parametrize("key", built_ins.shipped_tables())
def test_every_roll_has_one_row_and_every_reference_a_table(key):
    table = built_in(key)
    rows = list(table.rows.all())

    covered = [roll for row in rows for roll in range(row.low, row.high + 1)]
    assert covered == list(Expression(table.dice).totals())
    assert {row.effect for row in rows} <= {"", *Effect.values}
    for reference in REFERENCE.findall(" ".join(cell for row in rows for cell in row.cells)):
        assert dice_in(reference) or Table.objects.house().find(reference)
    assert not set("[{") & set(table.roll(RandomDice(1)).text)


@pytest.mark.parametrize(("key", "word"), [("event-action", "imitate"), ("event-subject", "pain")])
def test_meaning_tables_hold_a_hundred_different_words(key, word):
    words = set(texts(built_in(key)))

    assert len(words) == 100
    assert word in words


@pytest.mark.parametrize(
    ("key", "faces", "adjustments"),
    [
        ("scene-adjustment-2e", [8, 9, 2, 5], ["Add a character", "Remove an object"]),
        ("scene-adjustment-1e", [7, 8, 1, 10, 6], ["Remove a character", "Add an object"]),
        ("scene-adjustment-1e", [9, 4], ["Increase an activity"]),
    ],
)
def test_adjustments_roll_twice_and_again(key, faces, adjustments):
    result = built_in(key).roll(ScriptedDice(faces))

    assert [row.text for row in result.rows] == adjustments
    assert [die.face for die in result.dice] == faces


def test_a_start_with_nothing_new_only_reads(django_assert_num_queries):
    with django_assert_num_queries(len(built_ins.SHIPPED)):
        built_ins.load_built_ins()


def test_an_upgrade_replaces_an_unedited_table_in_place(upgrade):
    before = built_in("weather")

    built_ins.load_built_ins()

    assert texts(before) == ["Fine"]
    assert not built_ins.is_edited(built_in("weather"))


def test_an_upgrade_leaves_an_edited_table_until_it_is_reset(upgrade):
    weather = built_in("weather")
    weather.rows.filter(low=2).update(text="Frogs")

    built_ins.load_built_ins()
    assert texts(weather)[0] == "Frogs"

    built_ins.reset(weather)
    assert texts(weather) == ["Fine"]


def test_an_edited_oracle_outlasts_a_start_and_can_be_reset():
    Oracle.objects.filter(key="fate-chart-1e").update(name="Ours", shipped_hash="of an older release")

    built_ins.load_built_ins()
    oracle = Oracle.objects.get(key="fate-chart-1e")
    assert oracle.name == "Ours"

    built_ins.reset(oracle)
    assert Oracle.objects.get(key="fate-chart-1e").name == "Fate Chart"


def test_a_new_built_in_oracle_gives_way_to_a_house_oracle_of_its_name():
    Oracle.objects.filter(key="fate-chart-1e").update(key=None)

    built_ins.load_built_ins()

    assert Oracle.objects.get(key="fate-chart-1e").name == "Fate Chart (built in)"


def test_a_built_in_cannot_be_deleted():
    with pytest.raises(ProtectedError, match="“Weather” is built in"):
        built_in("weather").delete()
