"""Walks the URL map, so that a new route is covered the day it is added."""

import re

import pytest

from campaigns.accounts.models import User
from campaigns.core.refusals import Refusal
from campaigns.core.seating import remove_player
from campaigns.core.services import create_campaign
from campaigns.generators.models import Generator
from campaigns.models import Campaign, Element, TableLink
from campaigns.scenes.commands.rerolls import Choose
from campaigns.scenes.commands.scenes import EndScene
from campaigns.scenes.models import Entry
from campaigns.sheets.models import SheetTemplate
from campaigns.skirmish.models import Force, ReactionSet
from tests.campaigns.test_quotas import picture
from tests.fixtures import Player
from tests.oracles.tables import make_table
from tests.pages import post, routes, soup

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


CAMPAIGN_ROUTES = sorted({r for r, _ in routes() if "campaign_id>" in r and not r.startswith("/api/")})

DIALOGS = {route.partition("campaign_id>/")[2] for route in CAMPAIGN_ROUTES if "/dialogs/" in route}


@pytest.fixture
def ids(player):
    for line in (
        "/adventure One",
        "/scene The bridge",
        "/thread Find Ysolde",
        "/stat HP 9/14",
        "/event [30]",
    ):
        player(line)
    return {
        "campaign_id": player.campaign.pk,
        "entry_id": player.last.pk,
        "scene_id": player.scene.pk,
        "adventure_id": player.scene.adventure_id,
        "element_id": player.element("Find Ysolde").pk,
        "field_id": player.field("HP").pk,
        "index": 0,
        "number": 0,
    }


def filled(route, ids):
    return ARGUMENT.sub(lambda match: str(ids.get(match[1], 1)), route)


def statuses(client, url):
    """The status codes of a GET and a POST, where the route accepts them."""
    return {client.get(url).status_code, client.post(url, {"line": "x"}).status_code} - {405}


def test_every_route_about_a_campaign_names_it_campaign_id():
    about_one = [route for route, _ in routes() if re.search(r"campaigns/<", route)]

    assert len(about_one) > 20
    assert [route for route in about_one if "campaign_id>" not in route] == []


@pytest.mark.parametrize("deleted", [False, True])
def test_a_stranger_gets_404_on_every_route_of_a_campaign(ids, as_charlie, charlie, deleted):
    charlie.is_staff = charlie.is_superuser = True  # even an admin may not read it
    charlie.save()
    Campaign.objects.update(deleted=deleted)
    before = list(Campaign.objects.values())

    found = {route: statuses(as_charlie, filled(route, ids)) for route in CAMPAIGN_ROUTES}

    assert {route: codes for route, codes in found.items() if codes != {404}} == {}
    assert list(Campaign.objects.values()) == before


# All that only the owner may do. A guest may use every other route of the campaign, so a new one is a choice.
OWNER_ONLY = {
    *("settings/", "delete/", "sheets/empty-bin/", "dialogs/empty-bin/"),
    *("shares/", "shares/<int:share_id>/", "shares/<int:share_id>/revoke/"),
    *("players/links/", "players/links/<int:invitation_id>/withdraw/", "POST players/"),
    *("players/<int:number>/remove/", "players/<int:number>/hand-over/"),
}
PRIVATE = "xprivatex"


def test_a_guest_gets_all_but_what_is_the_owners_and_sees_nothing_else_of_theirs(
    ids, guest, alice, as_alice, as_bob, bob
):
    for user in (alice, bob):
        name = f"{PRIVATE} name of {user}"
        table = make_table(name, name, owner=user)
        TableLink.objects.create(campaign=guest.campaign, table=table, exclusive=True)
        for use in SheetTemplate.Use:
            SheetTemplate.objects.create(owner=user, name=name, use=use, fields=[])
        Generator.objects.create(owner=user, name=name, parts=f"Name: {name}")
        ReactionSet.objects.create(owner=user, name=name, content=ReactionSet.objects.first().content)
        Force.objects.create(campaign=create_campaign(user, name), name=name)
    before, refused = list(Campaign.objects.values()), set()
    asked = {"q": PRIVATE, "typed": f"/table {PRIVATE}", "format": "json"}

    for route in (each for each in CAMPAIGN_ROUTES if not each.endswith("/leave/")):
        url, short = filled(route, ids), route.partition("campaign_id>/")[2]
        if short.startswith("sheets/") and short.replace("sheets/", "dialogs/", 1) in DIALOGS - OWNER_ONLY:
            continue  # a dialog's old address
        got, posted = as_bob.get(url, asked), as_bob.post(url, {"line": "/help"})
        owners = as_alice.get(url, asked)
        assert "name of alice" not in got.getvalue().decode(errors="replace"), route
        assert "name of bob" not in owners.getvalue().decode(errors="replace"), route
        assert got.status_code in (403, owners.status_code), route
        if 403 in (got.status_code, posted.status_code):
            refused.add(short if got.status_code in (403, 405) else f"POST {short}")

    assert refused == OWNER_ONLY
    assert list(Campaign.objects.values()) == before


def test_a_player_who_has_left_gets_404_on_every_route(ids, guest, bob, as_bob):
    guest("Farewell.")  # so that his seat stays
    remove_player(guest.campaign.pk, bob.pk)

    routes = [route for route in CAMPAIGN_ROUTES if not re.search("campaign_id>/(sheets|dialogs)/", route)]
    assert [route for route in routes if statuses(as_bob, filled(route, ids)) != {404}] == []
    assert as_bob.head(f"/campaigns/{guest.campaign.pk}/poll/").status_code == 404


def test_a_player_who_has_left_copies_no_force_from_there(guest, bob, as_bob):
    force = Force.objects.create(campaign=guest.campaign, name="Wardens")
    guest("Farewell.")
    remove_player(guest.campaign.pk, bob.pk)

    assert post(as_bob, create_campaign(bob, "His own"), do=f"copy-force?force={force.pk}").status_code == 422


def test_a_tab_left_open_on_a_deleted_campaign_neither_plays_nor_polls(guest, as_bob):
    Campaign.objects.update(deleted=True)

    assert post(as_bob, guest.campaign, line="Hello.").status_code == 404
    assert not Entry.objects.filter(text="Hello.").exists()
    assert as_bob.head(f"/campaigns/{guest.campaign.pk}/poll/").status_code == 404


def test_what_a_stranger_posts_to_a_campaign_takes_none_of_its_owners_room(guest, alice, as_charlie):
    before = User.objects.get(pk=alice.pk).stored_bytes

    as_charlie.post(f"/campaigns/{guest.campaign.pk}/pictures/", {"picture": picture()})

    assert User.objects.get(pk=alice.pk).stored_bytes == before


def test_a_visitor_is_sent_to_sign_in_from_every_route_of_a_campaign(ids, client):
    for route in CAMPAIGN_ROUTES:
        assert client.get(filled(route, ids)).url.startswith("/accounts/login/"), route


def test_the_owner_can_open_every_dialog(ids, as_alice):
    for route in (
        route
        for route in CAMPAIGN_ROUTES
        if re.search(r"/dialogs/(?!.*<int:(?!entry|scene|adv|elem|ind|num))", route)
    ):
        for headers in ({}, {"HX-Request": "true"}):
            assert as_alice.get(filled(route, ids), headers=headers).status_code == 200, route
        assert soup(as_alice.get(filled(route, ids))).select_one("main .stack").text.strip(), route


@pytest.mark.parametrize(
    "do",
    [
        "delete-entry?entry={entry_id}",
        "reroll?entry={entry_id}&part=0",
        "write?text=x&before={entry_id}",
        "delete-scene?scene={scene_id}",
        "close?element={element_id}",
        "adjust-field?field={field_id}&by=-1",
        "ask?player={element_id}",
        "edit-adventure?adventure={adventure_id}&title=x",
        "end-scene?came_up={element_id}",
    ],
)
def test_a_command_cannot_reach_into_anothers_campaign(ids, as_charlie, charlie, do):
    his = Player(create_campaign(charlie, "His own"))
    his("/scene His")
    before = list(Entry.objects.values()), list(Element.objects.values())

    response = post(as_charlie, his.campaign, do=do.format(**ids))

    assert response.status_code == 422
    assert (list(Entry.objects.values()), list(Element.objects.values())) == before


def test_nobody_rolls_anothers_private_table(as_alice, campaign, charlie):
    table = make_table("His secrets", "hidden", owner=charlie)

    assert post(as_alice, campaign, do=f"roll-table?table={table.pk}").status_code == 422
    refusal = post(as_alice, campaign, line="/table His secret")
    assert refusal.status_code == 422
    assert "His secrets" not in refusal.text


def test_a_campaign_that_is_still_being_imported_is_hidden(as_alice, campaign):
    Campaign.objects.update(ready=False)

    assert as_alice.get(campaign.get_absolute_url()).status_code == 404
    assert campaign.title not in as_alice.get("/").text


def test_ending_a_scene_closes_nobody_elses_thread(ids, player, charlie):
    his = Player(create_campaign(charlie, "His own"))
    his("/scene His")

    his(EndScene(finished=[ids["element_id"]]))

    assert not player.element("Find Ysolde").closed


def test_a_row_of_anothers_private_table_cannot_be_chosen(player, charlie):
    row = make_table("His secrets", "hidden", owner=charlie).rows.get()
    player("/event [1]")

    with pytest.raises(Refusal, match="no longer in the table"):
        player(Choose(entry=player.last.pk, part=0, choice=row.pk))


def test_a_jump_to_anothers_entry_opens_at_the_end_as_if_there_were_none(ids, as_charlie, charlie):
    his = Player(create_campaign(charlie, "His own"))
    for number in range(50):
        his(f"Line {number}.")

    assert "Line 49." in as_charlie.get(his.campaign.get_absolute_url(), {"at": ids["entry_id"]}).text
