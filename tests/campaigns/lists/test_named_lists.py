import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.models import ApiToken
from campaigns.cast.commands import Merge
from campaigns.core.commands import COMMANDS
from campaigns.core.lists import listed
from campaigns.core.refusals import Refusal
from campaigns.lists.commands import AddList, DeleteList, WeighOn
from campaigns.lists.models import NamedList
from campaigns.models import Element
from oracles.formats import Unreadable
from tests.campaigns.exchange.files import exported, imported
from tests.fixtures import Player
from tests.oracles.tables import page_of


def in_play(campaign, kind="character"):
    return {each.name: each.weight for each in listed(campaign, kind)}


def list_id(player, name):
    return NamedList.of(player.campaign).get(name=name).pk


@pytest.fixture
def coast(player):
    """Main has Corin twice and Ada. The coast, which is in play, has Corin and Bram."""
    player("/thread Pay\n/character Corin\n/character Corin\n/character Ada")
    player("/list characters: The coast\n/character Corin\n/character Bram")
    return player


def test_each_list_keeps_its_own_weights_and_events_roll_on_the_one_in_play(coast):
    def picked():
        return {coast(f"/event [10 {face} 1]") and coast.last.parts[1].element.name for face in (1, 10)}

    assert (in_play(coast.campaign), in_play(coast.campaign, "thread")) == (
        {"Corin": 1, "Bram": 1},
        {"Pay": 1},
    )
    coast("/close Corin")
    assert picked() == {"Bram"}
    for _ in range(3):
        coast("/undo")
    coast("/list main")
    assert in_play(coast.campaign) == {"Corin": 2, "Ada": 1}
    coast("/undo")
    assert in_play(coast.campaign) == {"Corin": 1, "Bram": 1}
    coast(AddList(kind="character", name="The isles", as_copy=True))
    assert in_play(coast.campaign) == {"Corin": 1, "Bram": 1}


def test_a_waiting_list_follows_a_retirement_and_a_merge(coast):
    coast(WeighOn(named_list=list_id(coast, "Main"), element=coast.element("Bram").pk))
    coast(Merge(element=coast.element("Bram").pk, other=coast.element("Corin").pk))
    coast("/close Ada")
    coast("/list Main")

    assert in_play(coast.campaign) == {"Bram": 2}


def test_refusals_name_their_cause(coast):
    heavier = WeighOn(named_list=list_id(coast, "Main"), element=coast.element("Corin").pk)
    coast(heavier)
    for line, cause in (
        ("/list", "Say which list"),
        ("/list Mian", "Did you mean “Main”"),
        ("/list The coast", "already in play"),
        (AddList(kind="character", name="main"), "already a list"),
        (DeleteList(named_list=list_id(coast, "The coast")), "is in play"),
        (heavier, "already has 3"),
    ):
        with pytest.raises(Refusal, match=cause):
            coast(line)


def test_a_waiting_list_has_twenty_five_lines(player):
    Element.objects.bulk_create(
        Element(campaign=player.campaign, kind="character", name=f"Guard {n}", weight=3) for n in range(8)
    )
    player("/list characters: The coast\n/character Bram")
    one_more = WeighOn(named_list=list_id(player, "Main"), element=player.element("Bram").pk)

    player(one_more)
    with pytest.raises(Refusal, match="“Main” is full"):
        player(one_more)


def test_lists_survive_export_and_show_in_the_side_of_the_copy(coast, alice, client):
    client.force_login(alice)
    file = json.loads(exported(coast.campaign))
    copy = imported(alice, file)

    assert "The coast" in page_of(client.get(copy.get_absolute_url())).select_one("#panel-characters").text
    Player(copy)("/list Main")
    assert in_play(copy) == {"Corin": 2, "Ada": 1}
    file["lists"][0]["active"] = True
    with pytest.raises(Unreadable, match="two lists of characters are active"):
        imported(alice, file)


@pytest.mark.parametrize(("scene", "mark"), [("/scene Inn", "/secret "), ("/secret /scene Cellar", "")])
def test_a_first_list_that_is_made_in_secret_keeps_its_name_from_readers(player, scene, mark):
    player(scene)
    player(f"{mark}/list characters: Hush cell")
    player("/scene The quay\n/list Main\n/list Hush cell")

    assert "hush" not in exported(player.campaign, "markdown", secrets=False).lower()


def test_a_book_lists_them_without_secret_names_or_secret_lists(coast):
    coast("/secret /character Hushmaster")
    coast("/secret /list characters: Hush cell")
    coast("/list The coast")
    book = exported(coast.campaign, "markdown", secrets=False)

    assert "characters: Corin, Ada" in book
    assert "characters in play: Corin, Bram" in book
    assert "hush" not in book.lower()


def test_the_api_gives_the_lists_a_clues_finding_and_the_cards_left(coast, alice, client):
    coast("/seek A will\n/draw 53")
    token = ApiToken.issue(alice, "A bot")
    url = f"/api/v1/campaigns/{coast.campaign.pk}"
    found = client.get(url, headers={"Authorization": f"Bearer {token}"}).json()

    weights = {each["name"]: list(each["weights"].values()) for each in found["lists"]}
    assert weights == {"Main": [2, 1], "The coast": [1, 1]}
    assert (found["elements"][-1]["finding"], len(found["cards_left"])) == ("sought", 1)


def test_a_list_comes_back_from_the_bin_with_its_names(coast):
    main = list_id(coast, "Main")
    coast(DeleteList(named_list=main))
    coast("/list characters: Main")
    with pytest.raises(Refusal, match="already a list of characters called “Main”"):
        coast(COMMANDS["restore"](section="lists", row=main))
    coast("/undo")
    coast(COMMANDS["restore"](section="lists", row=main))
    coast("/list Main")

    assert in_play(coast.campaign) == {"Corin": 2, "Ada": 1}


def test_a_campaign_with_one_list_and_no_deck_asks_the_database_for_neither(player, alice, client):
    client.force_login(alice)
    player("/character Corin")
    with CaptureQueriesContext(connection) as queries:
        client.get(player.campaign.get_absolute_url())

    assert queries
    assert not [each for each in queries if "lists_" in each["sql"] or "decks_" in each["sql"]]
