from itertools import product

import pytest

from campaigns.core.play import play
from campaigns.core.refusals import Refusal
from campaigns.core.seen import Seen
from campaigns.moves.commands import BurnMomentum, RollLinkedTable
from campaigns.moves.entries import MoveEntry
from campaigns.moves.models import Move
from tests.games import TOLL


def test_each_impact_lowers_the_maximum_and_the_reset(player):
    player("/stat Momentum +20")
    seen = []
    for impact in ("Wounded", "Scarred", "Haunted"):
        player(f"/stat {impact}=1")
        seen.append((player.field("Momentum").shown, player.field("Reset").value))
    assert seen == [("9/9", 1), ("8/8", 0), ("7/7", 0)]


def test_momentum_stops_at_minus_six_and_the_rest_is_the_players_to_pay(player):
    player.has(Momentum=-6)
    player("/move Brave +edge [3 1 9]")
    assert player.take("−1 Momentum").notice == "Momentum stops at −6. The rest must be paid in another way."


@pytest.mark.parametrize(("action", "outcome"), [(4, "weak-hit"), (5, "strong-hit")])
def test_negative_momentum_cancels_an_action_die_of_its_size(player, action, outcome):
    player.has(Momentum=-4)
    player(f"/move Brave +edge [{action} 1 5]")
    assert player.made.outcome == outcome


def test_burning_gives_the_better_outcome_and_resets_before_the_moves_own_gain(player):
    player.has(Momentum=8)
    player("/move Brave +edge [1 5 7]")
    assert (player.made.outcome, player.made.state.burn) == ("miss", "Burn 8 momentum for a strong hit")
    player("/burn")
    assert player.last.parts[0].detail == "Momentum 8 → 2, burnt for a strong hit"
    made = player.made
    assert (made.outcome, made.roll.tone, made.state.burn) == ("strong-hit", "yes", "")
    assert "the dark parts for you" in made.quoted.detail
    player.take("+1 Momentum")
    assert player.values("Momentum") == [3]
    player("/undo")
    player("/undo")
    assert (player.made.outcome, player.values("Momentum"), bool(player.made.state.burn)) == (
        "miss",
        [8],
        True,
    )


def test_burning_is_offered_and_accepted_exactly_when_it_helps(player):
    for momentum, faces in product((-3, 4, 5, 6, 10), ((3, 4), (4, 5), (5, 10))):
        player.has(Momentum=momentum)
        player("/move Brave +edge", 2, *faces)
        helps = sum(momentum > face for face in faces) > sum(face < 4 for face in faces)
        assert bool(player.made.state.burn) is helps
        if not helps:
            with pytest.raises(Refusal, match=r"would not help|no momentum"):
                player("/burn")


def test_the_offer_follows_what_happens_after_the_roll(player):
    player.has(Momentum=8)
    player("/move Brave +edge [1 5 7]")
    first = player.made.entry

    def offer():
        first.refresh_from_db()
        return MoveEntry.of(first).state.burn

    player("/stat Momentum -2")
    assert offer() == "Burn 6 momentum for a weak hit"
    player("/stat Momentum +4")
    player(RollLinkedTable(table=TOLL))
    assert offer() == "Burn 8 momentum for a strong hit"
    player("/move Brave +edge [6 1 2]")
    assert offer() == ""
    with pytest.raises(Refusal, match="Another move has been made since"):
        player(BurnMomentum(entry=first.pk))


def test_a_move_whose_outcome_was_applied_or_that_forbids_it_cannot_be_burnt(player):
    player.has(Momentum=9)
    player("/move Brave +edge [3 1 7]")
    weak = player.made
    player.take("−1 Supply")
    assert player.made.state.burn == ""
    with pytest.raises(Refusal, match="outcome has been applied"):
        player("/burn")
    player("/undo")
    player("/burn")
    with pytest.raises(Refusal, match="has changed since"):
        player.take("−1 Momentum", weak)
    Move.objects.update(allows_burn=False)
    player.has(Momentum=9)
    player("/move Brave +edge [3 1 7]")
    assert player.made.state.burn == ""
    with pytest.raises(Refusal, match="Brave the Dark does not allow burning"):
        player("/burn")


@pytest.mark.parametrize("meanwhile", ["/undo", "/move Brave +iron [1 7 8]"])
def test_a_burn_from_an_older_tab_does_not_fall_on_another_move(player, meanwhile):
    player.has(Momentum=9)
    player("/move Brave +wits [1 7 8]")
    player("/move Brave +edge [1 7 8]")
    meant, seen = player.made.entry.pk, Seen(player.campaign.revision)
    player(meanwhile)
    for burn in (BurnMomentum(), BurnMomentum(entry=meant)):
        with pytest.raises(Refusal):
            play(player.campaign.pk, burn, seen=seen)
    player("/burn")
    assert (player.made.outcome, player.values("Momentum")) == ("strong-hit", [2])


def test_the_dialog_gives_each_options_odds_and_what_a_burn_would_add(player, get_page):
    player.has(Momentum=7)
    edge = get_page("item-dialog", id="move:wickfall/venture/brave_the_dark", adds=1).select_one(
        "#ways button"
    )
    # Scores 4 to 9 beat both dice 9 + 16 + 25 + 36 + 49 + 64 = 199 times in 600, and neither 139 times.
    # With a burn they are 7, 7, 7, 7, 8 and 9: 257 and 77 times.
    assert " ".join(edge.text.split()) == (
        "+Edge 2 strong-hit 33.2% weak-hit 43.7% miss 23.2% "
        "with a burn strong-hit 42.8% weak-hit 44.3% miss 12.8% At a run"
    )


def test_the_odds_of_a_suffer_move_are_those_after_its_loss(player, get_page):
    player.has(Health=2, Momentum=0)
    page = get_page("item-dialog", id="move:wickfall/suffer/bear_a_wound", loss=5)
    # Iron 1, and momentum −3 cancels a 3: scores 2, 3, 1, 5, 6, 7 beat both 1 + 4 + 0 + 16 + 25 + 36 times.
    assert " ".join(page.select_one("#ways button").text.split()).startswith("+Iron 1 strong-hit 13.7%")
    assert player.values("Health") == [2]


@pytest.mark.parametrize("how", ["merge", "rename", "delete"])
def test_the_offer_to_burn_goes_with_the_momentum_of_whoever_moved(player, how):
    player("/player Odo")
    player.has("Odo", Momentum=8)
    player("/move Odo Brave +edge [1 5 7]")
    assert player.made.state.burn
    mara, odo = player.element("Mara").pk, player.element("Odo").pk
    if how == "merge":
        player.do("merge", element=mara, other=odo)
    elif how == "rename":
        player.do("edit-element", element=odo, name="Mara")
    else:
        player.do("delete-element", element=odo)
    assert player.made.state.burn == ""  # Mara's momentum of 2 beats neither die
