"""What other features build on: reading sheets, and changing them within a command."""

import pytest

from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField, read_fields
from campaigns.sheets.sheet import sheet_of, sheets_of


@pytest.fixture
def within(player):
    """`within(change)` calls `change(game, sheet)` with Mara's sheet as a command, and returns the sheet."""

    def play(change, *faces):
        class Change(Command):
            label = "the change"

            def apply(self, game):
                change(game, sheet_of(player.element("Mara")))

        player(Change(), *faces)
        return sheet_of(player.element("Mara"))

    return play


def adding(*drafts):
    return lambda game, sheet: changes.add_fields(game, sheet, drafts)


def test_a_line_of_fields_is_read_by_the_shape_of_each_value():
    typed = "HP 9/14, AC 12, Str +2, Gold 1,200, Dodge: =max(1, AC), Sword d20+Str vs AC then d8 less Armour"

    *others, sword = read_fields(typed)

    assert [draft.kind for draft in others] == ["meter", "number", "modifier", "text", "formula"]
    assert (sword.formula, sword.against, sword.follow_up, sword.less) == ("d20+Str", "AC", "d8", "Armour")


def test_a_meter_follows_a_maximum_that_conditions_lower(player, within):
    drive = DraftField(name="Drive", kind="meter", floor=-6, formula="10 - Conditions")
    assert (
        within(adding(drive, DraftField(name="Hurt", kind="condition", group="Conditions"))).life.value == 10
    )

    assert within(lambda game, sheet: changes.tick(game, sheet, "Shaken")).life.shown == "9/9"
    assert [entry.parts[0].detail for entry in player.entries[-2:]] == ["Shaken", "Drive 10 → 9"]
    assert within(lambda game, sheet: changes.adjust(game, sheet.life, -20)).life.shown == "-6/9"

    player("/undo")
    player("/undo")
    assert sheet_of(player.element("Mara")).life.shown == "10/10"


@pytest.mark.parametrize(
    ("formula", "value"),
    [("(STR - 10) / 2", -2), ("max(0, 2 - str)", 0), ("-Sleight of hand * 2", 2), ("min(STR, 05) + 1", 6)],
)
def test_a_formula_is_worked_out_and_division_rounds_down(within, formula, value):
    sheet = within(adding(*read_fields(f"STR 7, Sleight of hand -1, Result: ={formula}")))

    assert sheet.number("Result") == value


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("A: =B+1, B: =A", "cannot be worked out from itself: A → B → A"),
        ("STR 7, A: =STRR+1", "names “STRR”, which is no number on this sheet. Did you mean"),
        ("A: =1/0", "divides by zero"),
        ("A: =1d6", "has dice in it"),
        ("A: =9**9**9", "is no formula"),
        ("A: =99999*99999", "too large"),
        (", ".join(f"F{n}x: =F{n + 1}x" for n in range(30)), "more than 20 other formulas"),
    ],
)
def test_a_faulty_formula_is_refused(within, typed, message):
    with pytest.raises(Refusal, match=message):
        within(adding(*read_fields(typed)))


def test_many_sheets_are_rolled_in_turn_and_read_in_one_query(player, within, django_assert_num_queries):
    life, bite = read_fields("HP 2d4, Bite d3")
    rats = [Element(kind="foe", name=f"Rat {number}") for number in (1, 2)]

    within(lambda game, _: changes.fill_sheets(game, game.add_all(rats), [life.as_life(), bite]), 1, 2, 4, 4)

    with django_assert_num_queries(1):
        assert [sheet.life.shown for sheet in sheets_of(rats).values()] == ["3/3", "8/8"]


def test_only_what_a_secret_scene_adds_to_a_known_sheet_starts_secret(player):
    player("/item Rope\n/secret /scene A dream")
    for line in ("/condition Marked", "/foe Hag: HP 3", "/end", "/item Lamp"):
        player(line)

    assert [player.field(name).secret for name in ("Rope", "Marked", "Lamp")] == [False, True, False]
    assert not player.field("HP", of="Hag").secret  # revealing her reveals it
