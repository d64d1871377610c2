import pytest

from campaigns.core.play import play
from campaigns.core.refusals import Refusal
from campaigns.decks.commands import Draw
from campaigns.decks.models import Deck
from oracles.engines import PlayerDice
from tests.campaigns.exchange.files import exported, imported
from tests.oracles.tables import make_table


def drawn(campaign):
    return Deck.in_use(campaign).drawn


def said(player):
    return [part.text for part in player.last.parts]


def test_no_card_comes_twice_until_the_deck_is_shuffled(player):
    player("/draw 50\n/draw 4")
    cards = [card for entry in player.entries for card in entry.parts[0].text.split(", ")]

    plain = [
        rank + suit
        for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
        for suit in "♣♦♥♠"
    ]
    assert sorted(cards) == sorted([*plain, "Joker", "Joker"])
    with pytest.raises(Refusal, match="The deck is empty"):
        player("/draw")
    player("/shuffle no jokers\n/draw 52")
    assert "Joker" not in said(player)[0]
    player("/draw action [AC]")
    assert said(player) == ["The deck is shuffled", "Begin", "Physical"]


def test_your_own_cards_leave_the_deck_and_undo_and_an_export_keep_count(player, alice):
    player("/draw: for [[Corin]] [qh, T♠ joker]")
    assert (player.last.text, said(player)) == ("for [[Corin]]", ["Q♥, 10♠, Joker"])
    player("/draw 5")
    player("/undo")

    assert drawn(imported(alice, exported(player.campaign))) == ["QH", "10S", "X1"]
    for line, cause in (
        ("/draw [QH]", "no Q♥ left"),
        ("/draw [joker joker]", "no Joker left"),
        ("/draw [1Z]", "not a card"),
        ("/draw [3]", "“3” is not a card. Give a rank and a suit"),
        ("/draw 52", "only 51 cards"),
        ("/draw acton", "Did you mean “action”"),
        ("/draw Weather", "not rolled on a d13"),
    ):
        with pytest.raises(Refusal, match=cause):
            player(line)


def test_a_card_is_read_by_rank_and_suit_and_a_joker_shuffles_and_adds_an_event(player, alice):
    player("/draw topic [KS]")
    assert said(player) == ["Those in charge", "Mystical"]

    player("/draw detail [joker 2D 3H 4C]")
    assert said(player) == [
        *("The deck is shuffled", "Frail", "Technical"),
        *("A random event comes with it", "Bargain", "Social", "A home", "Physical"),
    ]
    assert drawn(player.campaign) == ["2D", "3H", "4C"]

    make_table("Prompts", *"abcdefghijklm", owner=alice)
    player("/draw Prompts [JH]")
    assert said(player)[0] == "k"


def test_a_joker_among_an_events_own_cards_brings_no_second_event(player):
    player("/draw detail [joker 2D joker 3H 4C]")

    assert said(player).count("A random event comes with it") == 1
    assert drawn(player.campaign) == ["3H", "4C"]


def test_with_the_option_an_altered_scenes_event_is_two_cards(player):
    player.uses(scenes="one-page", card_events=True)
    player("/scene The mill [6 5 6 1 1]")

    assert [part.source for part in player.last.parts[-4:]] == ["Card action", "A♣", "Card topic", "2♣"]


def test_a_player_with_real_dice_is_not_asked_for_a_d54(player):
    play(player.campaign.pk, Draw(), PlayerDice([]))

    assert len(Deck.objects.get().drawn) == 1
