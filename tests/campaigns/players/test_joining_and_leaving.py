from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.accounts.models import ApiToken, OneTimeLink, User
from campaigns.core import seating
from campaigns.core.refusals import Refusal
from campaigns.core.services import create_campaign
from campaigns.models import Campaign
from campaigns.players.handing_over import hand_over
from campaigns.players.models import Invitation
from tests.campaigns.test_quotas import PAGE_OF_TEXT
from tests.pages import post, soup, words
from tests.servers import PASSWORD


def players_page(campaign):
    return f"/campaigns/{campaign.pk}/players/"


def new_link(client, campaign, **options):
    url = soup(client.post(f"{players_page(campaign)}links/", options)).select_one("#shown-once")["value"]
    return url.removeprefix("http://testserver")


def may_play(client, campaign):
    return post(client, campaign, line="Hello.").status_code == 200


def test_the_owner_adds_a_player_by_name_who_can_leave_be_removed_and_come_back(
    campaign, as_alice, as_bob, charlie, monkeypatch
):
    def add(name):
        return as_alice.post(players_page(campaign), {"username": name})

    assert add("BOB").status_code == 302
    assert may_play(as_bob, campaign)
    monkeypatch.setattr(seating, "MAX_PLAYERS", 2)
    faults = {
        "bob": "already",
        "alice": "already",
        "dora": "Nobody here",
        "": "required",
        "charlie": "at most 2",
    }
    assert [name for name, fault in faults.items() if fault not in add(name).text] == []

    for leave in (
        lambda: as_bob.post(f"{players_page(campaign)}leave/"),
        lambda: as_alice.post(f"{players_page(campaign)}1/remove/"),
    ):
        leave()
        assert not may_play(as_bob, campaign)
        assert not soup(as_bob.get("/")).select(".campaign")
        assert as_alice.post(f"{players_page(campaign)}1/hand-over/").status_code == 404
        page = soup(as_alice.get(campaign.get_absolute_url()))
        assert (words(page.select_one(".author")), page.select_one("#company")) == ("bob", None)
        add("bob")
    assert as_alice.post(f"{players_page(campaign)}0/remove/").status_code == 404
    as_alice.post(f"{players_page(campaign)}leave/")
    campaign.refresh_from_db()
    assert [(seat.number, seat.playing) for seat in campaign.seats] == [(0, True), (1, True)]


def test_a_link_says_what_a_player_sees_and_seats_only_the_first_to_accept(
    campaign, client, as_alice, as_bob, as_charlie
):
    link = new_link(as_alice, campaign, with_account="on")

    assert not OneTimeLink.objects.exists()  # Alice is no admin
    assert "sees its secrets" in client.get(link).text
    assert soup(as_alice.get(campaign.get_absolute_url())).select_one("#company[data-poll]")
    for unseated in (client.post(link), as_alice.post(link), as_bob.get(link)):
        assert unseated.status_code == 200
    assert not may_play(as_bob, campaign)
    assert as_bob.post(link).url == campaign.get_absolute_url()
    assert as_charlie.post(link).status_code == 404
    assert (may_play(as_bob, campaign), may_play(as_charlie, campaign)) == (True, False)

    expired = new_link(as_alice, campaign)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert as_charlie.post(expired).status_code == 404


def test_a_link_is_dead_while_its_campaign_is_deleted_or_its_owner_switched_off(campaign, as_alice, as_bob):
    link, statuses = new_link(as_alice, campaign), []

    for deleted, is_active in ((True, True), (False, False), (False, True)):
        Campaign.objects.update(deleted=deleted)
        User.objects.filter(username="alice").update(is_active=is_active)
        statuses.append(as_bob.get(link).status_code)

    assert statuses == [404, 404, 200]


def test_a_link_gives_away_no_secret_name_in_the_title(player, campaign, client, as_alice):
    player("/secret /character Zorn")
    Campaign.objects.update(title="The fall of [[Zorn]]")

    page = client.get(new_link(as_alice, campaign)).text

    assert ("The fall of" in page, "Zorn" in page) == (True, False)


def test_nobody_withdraws_a_link_by_way_of_a_campaign_of_their_own(campaign, as_alice, as_charlie, charlie):
    new_link(as_alice, campaign)
    his = create_campaign(charlie, "His own")

    as_charlie.post(f"{players_page(his)}links/{Invitation.objects.get().pk}/withdraw/")

    assert Invitation.objects.exists()


def test_the_former_owners_links_die_with_the_handing_over(guest, campaign, as_alice, as_charlie):
    link = new_link(as_alice, campaign)

    as_alice.post(f"{players_page(campaign)}1/hand-over/")

    assert as_charlie.post(link).status_code == 404


def test_an_admins_link_also_makes_one_account_and_is_used_up_or_withdrawn_whole(campaign, as_alice, as_bob):
    User.objects.filter(username="alice").update(is_superuser=True)
    link, newcomer = new_link(as_alice, campaign, with_account="on"), Client()

    sign_up = soup(newcomer.get(link)).find("a", string="Make an account")["href"]
    assert (
        newcomer.post(sign_up, {"username": "dora", "password1": PASSWORD, "password2": PASSWORD}).url == link
    )
    newcomer.post(link)
    assert may_play(newcomer, campaign)

    as_bob.post(new_link(as_alice, campaign, with_account="on"))
    withdrawn = new_link(as_alice, campaign, with_account="on")
    as_alice.post(f"{players_page(campaign)}links/{Invitation.objects.get().pk}/withdraw/")
    assert newcomer.get(withdrawn).status_code == 404
    assert not OneTimeLink.objects.exists()


def test_an_owner_is_asked_to_hand_over_before_deleting_their_account(guest, campaign, as_alice):
    asked = as_alice.post("/accounts/delete/", {"password": PASSWORD})

    assert soup(asked).find("a", string="Hand over “The Salt Road”")["href"] == players_page(campaign)
    assert Campaign.objects.exists()
    as_alice.post("/accounts/delete/", {"password": PASSWORD, "for_everyone": "on"})
    assert not Campaign.objects.exists()


def test_adding_the_wrong_name_and_removing_it_leaves_no_bylines(player, campaign, as_alice, bob):
    player("Alone.")
    as_alice.post(players_page(campaign), {"username": "bob"})
    as_alice.post(f"{players_page(campaign)}1/remove/")

    assert not soup(as_alice.get(campaign.get_absolute_url())).select(".author, #company")
    assert "Earlier players" not in as_alice.get(players_page(campaign)).text


def test_a_removed_players_token_and_waiting_commands_reach_nothing(guest, campaign, bob, as_bob):
    bot = Client(headers={"Authorization": f"Bearer {ApiToken.issue(bob, 'A bot')}"})
    address, key = f"/api/v1/campaigns/{campaign.pk}", uuid4()

    def statuses():
        played = bot.post(f"{address}/play", {"line": "By the bot."}, content_type="application/json")
        read = [bot.get(address + path) for path in ("", "/entries", "/odds", "/export")]
        return {each.status_code for each in (played, *read, post(as_bob, campaign, line="Once.", key=key))}

    assert statuses() == {200}
    seating.remove_player(campaign.pk, bob.pk)
    assert statuses() == {404}
    assert bot.get("/api/v1/campaigns").json()["campaigns"] == []


def test_a_campaign_is_not_handed_to_an_account_that_is_switched_off(guest, campaign, as_alice, alice):
    User.objects.filter(username="bob").update(is_active=False)

    assert "switched off" in as_alice.post(f"{players_page(campaign)}1/hand-over/", follow=True).text
    assert Campaign.objects.get().owner == alice


def test_a_campaign_is_not_handed_to_an_account_with_no_room_for_it(
    player, guest, campaign, as_alice, alice, settings
):
    for _ in range(12):
        player(PAGE_OF_TEXT)
    settings.QUOTA_MB = 1

    assert "bob has no room" in as_alice.post(f"{players_page(campaign)}1/hand-over/", follow=True).text
    assert Campaign.objects.get().owner == alice


def test_the_admin_is_told_of_the_guests_before_deleting_an_owner(guest, alice, charlie, as_charlie):
    User.objects.filter(pk=charlie.pk).update(is_staff=True, is_superuser=True)

    assert "others play too: 1" in as_charlie.get(f"/admin/accounts/user/{alice.pk}/delete/").text


def test_of_two_handings_over_at_once_the_second_is_refused(guest, campaign, bob, charlie):
    seating.add_player(campaign.pk, charlie)
    first, second = (Campaign.objects.get() for _ in range(2))
    hand_over(first, bob)

    with pytest.raises(Refusal, match="left to bob"):
        hand_over(second, charlie)
