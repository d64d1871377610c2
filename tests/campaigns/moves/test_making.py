import re
from fractions import Fraction

import pytest

from campaigns.core.play import play
from campaigns.core.refusals import DiceWanted, Refusal
from campaigns.moves.commands import FitSheet, MakeMove, RerollMove, RollLinkedTable
from campaigns.scenes.line import TypedLine
from campaigns.tracks.models import Track
from oracles.engines import PlayerDice
from tests.campaigns.moves.conftest import start
from tests.games import TOLL, install, undercroft, wickfall

BRAVE = "move:wickfall/venture/brave_the_dark"
WOUND = "move:wickfall/suffer/bear_a_wound"


def test_the_game_gives_a_character_its_stats_meters_and_momentum(player):
    shown = {field.name: field.shown for field in player.element("Mara").fields.all()}
    assert shown == {
        **{"Edge": "2", "Iron": "1", "Wits": "3", "Health": "5/5", "Supply": "5/5", "Momentum": "2/10"},
        **{
            "Reset": "2",
            "Wounded": "no",
            "Scarred": "no",
            "Haunted": "no",
            "Renown": "0/40",
            "Debts": "0/40",
        },
    }


def test_a_typed_move_takes_the_action_die_and_then_both_challenge_dice(player):
    player("/move Brave the Dark +edge +1: I leap [3 5 6]")
    roll, quoted = player.last.parts
    # 3 + 2 + 1 beats the 5 and not the 6. Scores of 4 to 9 miss 49 + 36 + 25 + 16 + 9 + 4 times in 600.
    assert (roll.outcome, roll.element.name, player.last.text) == ("weak-hit", "Mara", "I leap")
    assert Fraction(roll.chance) == 1 - Fraction(139, 600)
    assert quoted.text == "Brave the Dark +Edge +1"
    assert "• Skin: *Bear a Wound* (3 harm)." in quoted.detail
    assert quoted.credit.startswith("Lonefire, Wickfall, https://example.com; CC BY 4.0")


@pytest.mark.parametrize(
    "line", ["brave +EDGE", "btd + ed", "brave edge", "Mara brave dark +2 +edge -2", "Mara, Brave +edge:"]
)
def test_a_few_letters_find_a_move_and_its_option(player, line):
    player(f"/move {line} [4 5 6]")
    assert (player.made.quoted.text, player.made.outcome) == ("Brave the Dark +Edge", "weak-hit")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Say which move, such as"),
        ("b", "Say which move: Brave the Dark, Bind Wounds, Be Remembered, Bear a Wound"),
        ("Brave teh Dark", "no move called “Brave teh Dark”. Did you mean “Brave the Dark”"),
        ("Brave", r"Say which: Brave the Dark is rolled \+Edge, \+Iron, \+Wits"),
        ("Brave +supply", "“supply” is not one of its options"),
        ("Brave +edge +wits", "rolled with one value"),
        ("Brave +edge +11", "adds must be 10 or less"),
        ("Brave +edge [7 1 1]", "A d6 has no face 7"),
        ("Reach the Lamp", "needs a ranked track"),
        ("Be Remembered +1", "takes no adds"),
        ("Tend the Beast", "Mara has no health for Tend the Beast"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_the_reason(player, line, message):
    with pytest.raises(Refusal, match=message):
        player(f"/move {line}")


def test_a_campaign_without_a_game_or_a_character_says_so(alice, player):
    with pytest.raises(Refusal, match="Add a player character first"):
        start(alice, "wickfall", players=())("/move Brave +edge")
    player.uses("mythic-1e")
    with pytest.raises(Refusal, match="has no moves"):
        player("/move Brave +edge")


def test_real_dice_are_asked_for(player):
    with pytest.raises(DiceWanted, match="needs d6, d10, d10"):
        play(player.campaign.pk, TypedLine(text="/move Brave +edge"), PlayerDice([]))


@pytest.mark.parametrize(
    ("line", "stat"), [("Bind Wounds", 1), ("Bear a Wound", 5), ("Whistle +far", 1), ("Tend +4", 4)]
)
def test_an_option_rolls_the_lowest_the_highest_a_fixed_or_a_given_value(player, line, stat):
    player(f"/move {line}")
    assert player.made.roll.given["stat"] == stat


def test_an_assets_meter_is_rolled_and_changed_by_its_name(player):
    mara = player.element("Mara")
    mara.fields.create(
        campaign=player.campaign, name="Hound health", kind="meter", value=2, maximum=3, floor=0
    )
    player(MakeMove(move="move:wickfall/suffer/tend_the_beast", loss=1), 6, 1, 2)
    assert (player.made.roll.given["stat"], player.offers) == (1, ["+1 Hound health"])


def test_a_move_on_all_special_tracks_rolls_each_by_its_full_boxes(player):
    player.has(Renown=23, Debts=3)
    player("/move Be Remembered [4 5 4 5]")
    assert [entry.parts[0].outcome for entry in player.entries[-2:]] == ["weak-hit", "miss"]


def test_an_outcomes_offers_change_nothing_until_one_is_taken_and_then_the_others_go(player):
    player("/move Brave +edge [3 1 9]")
    assert player.offers == ["−1 Momentum", "−3 Health", "−1 Supply"]
    assert player.values("Momentum", "Health", "Supply") == [2, 5, 5]
    player.take("−1 Supply")
    assert (player.values("Supply"), player.offers) == ([4], [])
    with pytest.raises(Refusal, match="already been taken"):
        player.take("−1 Momentum")
    player("/undo")
    assert (player.values("Supply"), len(player.offers)) == ([5], 3)


def test_harm_beyond_no_health_comes_off_momentum(player):
    player.has(Health=1)
    player("/move Brave +edge [3 1 9]")
    player.take("−3 Health")
    assert player.values("Health", "Momentum") == [0, 0]


def test_a_suffer_move_takes_its_loss_before_it_rolls(player):
    player.has(Health=1, Momentum=-1)
    player(MakeMove(move=WOUND, loss=3), 3, 1, 2)
    # Momentum is now −3, which cancels the 3, and iron's 1 is the higher value.
    assert (player.made.outcome, player.values("Health", "Momentum")) == ("miss", [0, -3])
    assert player.offers == ["Mark Wounded", "Mark Scarred"]


def test_an_impact_blocks_recovery_until_the_offer_that_clears_it(player):
    player.has(Health=2, Wounded=1)
    player("/move Bind Wounds [3 1 9]")
    with pytest.raises(Refusal, match="cannot rise while Mara is Wounded"):
        player.take("+1 Health, +1 tick of Renown")
    player("/move Bind Wounds [6 1 2]")
    assert player.offers == ["Clear Wounded, +1 Health"]
    player.take("Clear Wounded, +1 Health")
    assert player.values("Health", "Wounded") == [3, 0]
    player("/move Bind Wounds [6 1 2]")
    assert player.offers == ["+2 Health"]


def test_the_party_shares_its_supply(alice, package):
    party = start(alice, "wickfall", players=("Mara", "Old Tam"))
    party("/move Old Spill Oil")
    assert (party.made.mover.name, party.offers) == ("Old Tam", ["−1 Supply", "−2 Supply", "−3 Supply"])
    party.take("−2 Supply")
    party("/move Brave +edge")
    assert party.made.mover.name == "Old Tam"
    party("/player Wren")
    assert [party.field("Supply", of).value for of in ("Mara", "Old Tam", "Wren")] == [3, 3, 3]


def test_a_journey_is_started_marked_and_finished_on_a_ranked_track(player, get_page, as_alice):
    player("/move Walk the Road [6 1 2]")
    player.take("Mark progress", name="To the mill", rank="troublesome")
    player("/track epic: An unrelated vow")
    player("/move Walk the Road [6 2 2]")
    assert (player.offers, player.made.state.track) == (["Mark progress twice"], "To the mill")
    player.take("Mark progress twice")
    player.has(Momentum=10)
    ending = as_alice.get(get_page("campaign").find("a", string=re.compile("Progress move"))["href"]).text
    assert [each in ending for each in ("Reach the Lamp", "To the mill", "unrelated")] == [True, True, False]
    player("/move Reach the Lamp: the mill [8 9]")
    # Three marks of three boxes beat the 8 and not the 9, and momentum has no part in it.
    assert (player.made.outcome, player.made.state.burn, player.offers) == ("weak-hit", "", ["Finish"])
    player.take("Finish")
    assert [str(track) for track in Track.in_play(player.campaign)] == ["An unrelated vow"]


@pytest.mark.parametrize(("rank", "raised"), [("dangerous", "formidable"), ("epic", "epic")])
def test_recommitting_keeps_one_box_and_raises_the_rank(player, rank, raised):
    player(f"/track {rank}: The ford")
    player("/mark The ford +4")
    player("/move Reach the Lamp [9 10]")
    player.take("Recommit")
    assert Track.objects.values_list("progress", "rank").get() == (4, raised)


def test_a_linked_table_is_rolled_and_its_row_read_for_offers_and_moves(player):
    player(RollLinkedTable(table=TOLL), 10)
    player.take("−1 Supply")
    player(RollLinkedTable(table=TOLL), 90)
    assert (player.values("Supply"), player.made.state.offers[0].opens) == ([4], WOUND)


def test_an_expansions_move_takes_the_place_of_the_one_that_it_replaces(player, get_page):
    install(undercroft())
    player(MakeMove(move=BRAVE))
    assert player.made.quoted.text == "Brave the Deep +Iron"
    venture = get_page("moves-dialog").find("h3", string="Venture Moves").find_next("div").text
    assert ("Brave the Deep" in venture, "Brave the Dark" in venture) == (True, False)
    player.uses(games=["wickfall"])
    player(MakeMove(move=BRAVE, way="Edge"))
    assert player.made.quoted.text == "Brave the Dark +Edge"


def test_moves_mix_with_mythics_scenes_chaos_and_lists(alice, package):
    player = start(alice, "mythic-1e")
    player.uses(games=["wickfall"])
    with pytest.raises(Refusal, match="To add them, open Brave the Dark under Move"):
        player("/move Brave +wits")
    player("/stat Wits 3")
    player(FitSheet(element=player.element("Mara").pk))
    player("/thread Find the sun")
    player("/scene The gate [9]")
    player("/move Brave +wits [6 1 2]")
    moved = player.made
    player("? likely: Is it guarded? [11 40]")
    assert [part.element.name for part in player.last.parts if part.role == "pick"] == ["Find the sun"]
    player("/end +1")
    player.take("+1 Momentum", moved)
    assert (moved.entry.scene.title, player.campaign.chaos, player.values("Momentum")) == ("The gate", 6, [3])


def test_an_entry_stays_whole_when_its_game_is_removed(player, package, get_page):
    player("/move Brave +edge [3 1 9]")
    package.delete()
    entry = get_page("campaign").select(".entry.move")[-1]
    assert "Suffer -1 momentum" in entry.text
    assert "not in the library" in get_page("item-dialog", id=WOUND).text
    player.take("−3 Health")
    assert player.values("Health") == [2]
    install(wickfall())
    assert get_page("item-dialog", id=WOUND).select("#ways button")


def test_another_players_private_game_is_out_of_reach(player, bob, get_page):
    install(undercroft(), owner=bob)
    assert "not in the library" in get_page("item-dialog", id="delve_site:undercroft/vintry").text
    with pytest.raises(Refusal, match="no longer in the library"):
        player(MakeMove(move="move:undercroft/venture/brave_the_deep"))


def test_some_dice_can_be_rolled_again_until_the_outcome_is_applied(player):
    player.has(Momentum=-4)
    player("/move Brave +edge [4 3 9]")
    player(RerollMove(entry=player.last.pk, dice=[0, 2]), 2, 3)
    made = player.made
    assert ([die.face for die in made.roll.dice], made.outcome) == ([2, 3, 3], "strong-hit")
    assert ([part.role for part in made.parts], made.mover.name) == (["answer", "twist", "move"], "Mara")
    player.take("+1 Momentum")
    with pytest.raises(Refusal, match="stands as it fell"):
        player(RerollMove(entry=made.entry.pk, dice=[1]))
