from fractions import Fraction
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.core.services import create_campaign
from campaigns.fights.attacks import aim, attacks_of
from campaigns.fights.commands.attacks import MakeAttack
from tests.fixtures import Player
from tests.pages import post, soup, words


def three_dice_at_most(score):
    return Fraction(sum(sum(dice) <= score for dice in product(range(1, 7), repeat=3)), 216)


def test_a_hit_only_offers_its_damage_which_is_less_armour(fighting, player):
    player("/attack Rat 3 [9 4]")  # 9 + 3 meets AC 12, and 4 + 1 − 1 is 4
    assert (fighting.life("Rat 3"), fighting.turn) == ("8/8", (1, "Mara"))

    player("/damage")

    assert (fighting.life("Rat 3"), fighting.turn) == ("4/8", (1, "Rat 1"))
    assert fighting.told[-2:] == ["Mara hits Rat 3 with Sword", "Rat 3 is badly wounded"]


@pytest.mark.parametrize("lines", [["/attack Rat 3 [8]"], ["/attack Rat 3 [9 4]", "/next"]])
def test_no_damage_is_on_offer_after_a_miss_or_once_the_turn_has_passed(fighting, player, lines):
    for line in lines:
        player(line)

    with pytest.raises(Refusal, match="No damage is on offer"):
        player("/damage")


def test_a_miss_points_to_next_unless_that_would_lose_damage(fighting, player):
    assert player("/attack Rat 1 [2]").notice == "Mara misses. Tap Next to end the turn."
    assert not player("/attack Rat 1 [15 3]").notice
    assert not player("/attack Rat 2 [2]").notice


def test_two_blows_are_both_dealt_before_the_turn_passes(fighting, player):
    for line in ("/attack Rat 1 [15 3]", "/attack Rat 2 [15 2]", "/damage"):
        player(line)
    assert fighting.turn == (1, "Mara")

    player("/damage 5")

    assert fighting.told[-2:] == ["Rat 1 falls", "Rat 2 falls"]
    assert fighting.turn == (1, "Rat 3")


def test_dice_alone_always_hit_and_armour_can_stop_all_of_it(fighting, player):
    for line in ("/next", "/attack [1]", "/damage", "/attack [3]", "/damage"):
        player(line)

    assert fighting.life("Mara") == "12/14"
    assert "Mara comes to no harm" in fighting.told


def test_undo_takes_back_the_damage_the_fall_and_the_turn_together(fighting, player):
    for line in ("/attack Rat 1 [15 8]", "/damage", "/undo"):
        player(line)
    assert (fighting.life("Rat 1"), fighting.turn, fighting.fighter("Rat 1").out) == ("3/3", (1, "Mara"), "")

    player("/damage")
    assert fighting.life("Rat 1") == "-5/3"


@pytest.mark.parametrize(
    ("roll", "modifier", "chance"),
    [
        ("d20+3 vs AC then d8", 0, Fraction(12, 20)),
        ("d20+3 vs AC then d8", 2, Fraction(14, 20)),
        ("d20+3 vs Parry then d8", 0, Fraction(14, 20)),  # the rat has none, so 10
        ("d20 vs 15 then d8", -1, Fraction(5, 20)),
        ("3d6 under DX then d6", 0, three_dice_at_most(12)),
        ("3d6 under DX then d6", -2, three_dice_at_most(10)),
        ("3d6<=11 then d6", 2, three_dice_at_most(13)),
        ("3d6<11 then d6", 2, three_dice_at_most(12)),
        ("2d6>=7 then d6", 2, Fraction(30, 36)),
        ("/attribute DX then d6", 1, three_dice_at_most(13)),
        ("/attribute DX then d6", 8, three_dice_at_most(15)),  # 16 always fails
        ("/graded-d20 modifier=3 vs AC then d8", 0, Fraction(12, 20)),
    ],
)
def test_the_chance_is_exact_and_a_plus_always_helps(fighting, player, roll, modifier, chance):
    fighting.equip("Mara", f"Axe: {roll}")
    sheet = fighting.sheet("Mara")

    attack = aim(Rules(player.campaign), sheet, sheet.find("Axe"), fighting.sheet("Rat 1"), modifier)

    assert attack.chance == chance


@pytest.mark.parametrize(
    ("roll", "target", "stopped"),
    [
        ("d6", "Armor 2", 2),
        ("d6", "Armour -1", 0),
        ("d6", "Armour 4, AC: =10+Armour", 0),
        ("d6", "Armour 4, AC: =Armour/2+10", 0),
        ("d6", "Armour 2, Armour bonus 1, AC: =10+Armour bonus", 2),
        ("d6", "Armour 2, Pace: =10-Armour", 2),
        ("d20 vs AC then d6", "Armour 2, AC 10", 0),
        ("d20 vs AC then d6", "Armour 2", 2),
        ("d20 vs AC then d6 less Armour", "Armor 2", 2),
        ("3d6 under 12 then d6", "Armour 2", 2),
        ("3d6 under 12 then d6 less Ward", "Armour 2, Ward 1", 1),
    ],
)
def test_armour_counts_once(table, player, roll, target, stopped):
    player(f"/foe Ogre: HP 9, Club: {roll}")
    player(f"/foe Knight: HP 9, {target}")
    ogre = table.sheet("Ogre")

    assert aim(Rules(player.campaign), ogre, ogre.find("Club"), table.sheet("Knight")).stopped == stopped


def test_checks_and_initiative_are_no_attacks(table, player):
    player("/foe Ogre: HP 9, Initiative d6, Save d20+1, Sneak 2d6 vs 9, Club 2d6")
    table.equip("Ogre", "Force 5d6t4, Stomp 2d6!")

    assert [field.name for field in attacks_of(table.sheet("Ogre"))] == ["Club", "Stomp"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/attack", "Say which target: “Rat 1”, “Rat 2”, “Rat 3”"),
        ("/attack Mara", "Mara is the attacker here"),
        ("/attack Bat 1", "No target here is called “Bat 1”"),
        ("/attack Rat 1 with Bow", "No attack here is called “Bow”"),
        ("/attack Rat 1 +99", "must be 20 or less"),
        ("/damage lots", "must be a whole number"),
        ("/fight Mara is DX", "is no condition"),
        ("/fight", "has begun already"),
    ],
)
def test_a_bad_line_in_a_fight_names_its_cause(fighting, player, line, cause):
    with pytest.raises(Refusal, match=cause):
        player(line)


@pytest.mark.parametrize("who", ["Mara", "Rat 1"])
def test_nobody_attacks_or_is_attacked_once_they_have_fled(fighting, player, who):
    player(f"/fight {who} flees")

    with pytest.raises(Refusal, match=f"{who} is out of the fight"):
        player("/attack Mara: Rat 1")


def test_an_attack_cannot_be_made_from_another_campaign(fighting, charlie):
    mara, sword, rat = (
        fighting.fighter("Mara"),
        fighting.sheet("Mara").find("Sword"),
        fighting.fighter("Rat 1"),
    )
    stranger = Player(create_campaign(charlie, "His own"))

    with pytest.raises(Refusal, match="no longer in this fight"):
        stranger(MakeAttack(fighter=mara.pk, field=sword.pk, opponent=rat.pk))


def test_an_attack_and_its_damage_cost_no_more_queries_with_40_in_the_fight_than_with_4(
    fighting, player, as_alice
):
    mara, sword, rat = (
        fighting.fighter("Mara"),
        fighting.sheet("Mara").find("Sword"),
        fighting.fighter("Rat 3"),
    )
    attack = {"do": f"attack?fighter={mara.pk}&field={sword.pk}&opponent={rat.pk}", "face": [15, 2]}

    def queries():
        player("Again.")
        counts = []
        for data in (attack, {"do": "deal-damage"}):
            with CaptureQueriesContext(connection) as captured:
                response = post(as_alice, player.campaign, revision=player.campaign.revision, **data)
            assert "Rat 3" in response.text
            counts.append(len(captured))
            player.campaign.refresh_from_db()
        assert fighting.life("Rat 3") == "6/8"
        player("/undo"), player("/undo")
        return counts

    queries()  # fills the caches
    with_four = queries()
    player("/foe 36 Bat: HP 1, Bite d2")
    player("/undo"), player("/redo")
    with_forty = queries()

    assert len(fighting.order) == 40
    assert all(many <= few for many, few in zip(with_forty, with_four, strict=True)), (with_forty, with_four)


def test_harm_without_an_attack_ignores_armour_and_healing_raises_the_fallen(fighting, do):
    rat = fighting.fighter("Rat 1")
    do("wound", fighter=rat, amount="4")
    do("wound", fighter=rat, amount="2", heals=True)

    assert fighting.life("Rat 1") == "1/3"
    assert fighting.told[-3:] == ["Rat 1 falls", "Rat 1 is healed", "Rat 1 is back in the fight"]


def test_a_tab_gets_the_grown_round_in_place_of_the_one_that_it_shows(fighting, player, as_alice):
    player("/attack Rat 1 [2]")

    page = soup(post(as_alice, player.campaign, line="/attack Rat 2 [3]", revision=player.campaign.revision))

    assert f"#entry-{player.last.pk}" in page.select_one("[hx-swap-oob^=delete]")["hx-swap-oob"]
    told = [words(each) for each in page.select(".report-deed")]
    assert told == ["Mara misses Rat 1 with Sword.", "Mara misses Rat 2 with Sword."]


def test_a_round_follows_a_rename(fighting, player, do, get_page):
    for line in ("/attack Rat 1 [2]", "/attack Rat 1 [3]"):
        player(line)
    get_page("campaign")
    do("edit-element", element=player.element("Rat 1"), name="<b>Scab</b>")

    told = [words(each) for each in get_page("campaign").select(".fight-round .report-deed")]
    assert told == ["Mara misses <b>Scab</b> with Sword."] * 2
