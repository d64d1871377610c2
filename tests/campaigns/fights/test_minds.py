from fractions import Fraction
from itertools import product

import pytest

from campaigns.core.rules import Rules
from campaigns.fights import minds
from tests.oracles.tables import make_table


@pytest.fixture
def party(table, player):
    """Mara has 14 HP and Corin 6. It is the first rat's turn."""
    player("/player Corin")
    table.equip("Corin", "HP 6/6, Knife d4")
    player("/fight side [2 5]")
    return table


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ("9", "Rat 1 sees a weak spot and presses Corin"),
        ("11", "Rat 1 squares up to Mara"),
        ("4 1", "Rat 1 rushes headlong at Mara"),
        ("4 2", "Rat 1 rushes headlong at Corin"),
        ("1", "Rat 1 hangs back and looks for an opening"),
    ],
)
def test_a_mind_says_whom_a_foe_goes_for_and_how(party, player, faces, told):
    player(f"/fight mind [{faces}]")

    assert party.told[-1] == told


def test_a_foe_remembers_who_hurt_it_and_attacks_whom_its_mind_chose(party, player):
    for line in ("/attack Corin: Rat 1 [2]", "/damage", "/fight mind [7]", "/attack [2]"):
        player(line)

    assert party.told[-2:] == ["Rat 1 rounds angrily on Corin", "Rat 1 hits Corin with Bite"]


def test_the_field_mind_names_a_table_and_the_players_own_stands_in(party, player, alice):
    party.equip("Rat 1", "Mind: Beast")
    party.equip("Rat 2", "Mind: Poet")
    player("/fight mind [3]")
    assert party.told[-1] == "Rat 1 smells blood and springs at Corin"
    assert "No table is called “Poet mind”" in player("/fight mind Rat 2").notice
    make_table("Beast mind", "plays dead", "squeaks", owner=alice)
    player("/fight mind [1]")

    assert party.told[-1] == "Rat 1 plays dead"


def test_morale_is_due_at_the_first_loss_and_at_half_and_at_no_other_time(fighting, player):
    player("/foe 3 Rat")
    due = []
    for number in range(1, 6):
        player(f"/fight Rat {number} is beaten")
        due.append(minds.is_check_due(fighting.arena))
        player("/fight morale [6 6]")

    assert due == [True, False, True, False, False]


def test_a_lone_foe_checks_at_its_first_wound_and_at_half_its_life_unless_it_is_fearless(table, player, do):
    player("/fight end")
    player("/foe Ogre: HP 10")
    player("/fight")
    due = []
    for _ in range(3):
        do("adjust-field", field=table.sheet("Ogre").life, by=-2)
        due.append(minds.is_check_due(table.arena))
        if len(due) < 3:
            player("/fight morale [6 6]")
    table.equip("Ogre", "Morale 12")

    assert due == [True, False, True]
    assert not minds.is_check_due(table.arena)


def test_the_foes_check_against_the_best_morale_of_those_who_stand(fighting, player):
    fighting.equip("Rat 1", "Morale 11")
    fighting.equip("Rat 2", "Morale 9")

    player("/fight Rat 1 is beaten")

    assert minds.morale_of(fighting.arena) == 9


def test_broken_morale_only_offers_the_flight(fighting, player, get_page, do):
    player("/fight morale [2 3]")
    assert not any(each.out for each in fighting.arena.fighters)
    assert "Let all 3 flee" in get_page("campaign").select_one("#fight").text

    do("leave-fight", fighters=[each.pk for each in fighting.arena.side("foes")], out="fled")
    player("/fight end")

    assert [(part.source, part.text) for part in player.last.parts[:2]] == [
        ("", "The party wins the fight"),
        ("Fled", ""),
    ]


@pytest.mark.parametrize("morale", [2, 7, 9, 12])
def test_the_foes_hold_as_often_as_two_dice_come_to_their_morale_or_less(player, morale):
    expected = Fraction(sum(a + b <= morale for a, b in product(range(1, 7), repeat=2)), 36)

    assert minds.chance_to_hold(minds.morale_table(Rules(player.campaign)), morale - 7) == expected
