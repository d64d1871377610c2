"""Alice and her guest Bob in one campaign."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.core import quotas
from campaigns.core.refusals import Refusal
from campaigns.core.seating import remove_player
from campaigns.core.services import EditCampaign
from campaigns.models import Campaign, Seat
from campaigns.moves.entries import RECENT
from campaigns.scenes.commands.entries import EditEntry
from campaigns.scenes.models import Scene
from tests.campaigns.test_quotas import PAGE_OF_TEXT, picture
from tests.games import install, wickfall
from tests.pages import post, soup, words


def refusal(player, line):
    with pytest.raises(Refusal) as refused:
        player(line)
    return str(refused.value)


def poll(client, campaign, revision, **window):
    return client.get(f"/campaigns/{campaign.pk}/poll/", {"revision": revision, **window})


def test_each_undoes_only_their_own_step_while_nobody_has_played_since(player, guest):
    player("One.")
    guest("Two.")

    assert refusal(player, "/undo").startswith("bob has played since")
    guest("/undo")
    assert refusal(guest, "/undo").startswith("alice has played since")
    assert refusal(player, "/redo").startswith("bob undid")
    guest("/redo")
    assert [(entry.text, entry.author) for entry in player.entries] == [("One.", 0), ("Two.", 1)]


def test_a_guest_neither_empties_the_bin_nor_changes_the_rules(guest, as_bob, campaign):
    for command in ("empty-bin?looked=99", "bind-tables?roles-event-action="):
        response = post(as_bob, campaign, do=command)
        assert (response.status_code, "left to alice" in response.text) == (422, True)
    # As when a campaign is handed over while its settings are being saved.
    change = EditCampaign(title="His", setting="", ruleset="fu", overrides={})
    assert "left to alice" in refusal(guest, change)
    menu = words(soup(as_bob.get(campaign.get_absolute_url())).select_one("#panel-menu"))
    assert [page in menu for page in ("Players", "Share", "Settings")] == [True, False, False]


@pytest.mark.parametrize("line", ["/prepared", "/secret /prepared", "/thread Ford\n/prepared"])
def test_a_guest_changes_no_rules_from_within_another_command(guest, line):
    assert "left to alice" in refusal(guest, line)


def test_a_bare_stat_or_roll_means_ones_own_character(player, guest, bob):
    player("/stat HP 14/14, DX 12, Knife d4+2")
    assert "no character here yet" in refusal(guest, "/stat HP -1")
    guest("/player Corin")
    guest("/stat HP 9/9, DX 7")

    guest("/stat HP -2")
    player("/stat HP -5")
    guest("/stat Mara HP -1")
    assert (player.sheet("Mara")["HP"], player.sheet("Corin")["HP"]) == ("8/14", "7/9")
    for each, total in ((player, "13"), (guest, "8")):
        each("/roll d6+DX [1]")
        assert each.last.parts[0].text == total
    assert "Knife" in refusal(guest, "/roll Knife")

    guest("/player Mara")
    assert "no character here yet" in refusal(player, "/stat HP -1")
    remove_player(player.campaign.pk, bob.pk)
    assert "Start with the character’s name" in refusal(player, "/stat HP -1")  # both are hers now


def test_a_move_and_a_burn_are_ones_own_characters(player, guest):
    player.uses(games=[install(wickfall()).key])
    guest("/player Corin")
    for each in (player, guest):
        each("/stat Edge 1, Momentum 5/10")
        each("/move Brave the Dark +edge [1 3 4]")
    for _ in range(RECENT):
        guest("/move Brave the Dark +edge [1 3 4]")

    player("/burn")

    assert (player.sheet("Mara")["Momentum"], player.sheet("Corin")["Momentum"]) == ("2/10", "5/10")


def test_what_two_players_do_at_the_same_moment_is_done_once_or_counted_twice(
    player, guest, as_alice, as_bob, campaign
):
    def both(**data):
        revision = campaign.revision
        answers = [post(client, campaign, revision=revision, **data) for client in (as_alice, as_bob)]
        campaign.refresh_from_db()
        return [answer.status_code for answer in answers], answers[1].text

    player("/stat HP 14/14")
    assert both(do=f"adjust-field?field={player.field('HP').pk}&by=-3")[0] == [200, 200]
    assert player.sheet()["HP"] == "8/14"

    assert "alice has just started scene 1" in both(line="/scene The bridge")[1]
    assert "alice has already ended" in both(do=f"end-scene?scene={player.scene.pk}&go_on=on")[1]
    assert both(line="/end")[0] == [200, 422]
    player("/scene The mill")
    # His screen has caught up, behind a form that he opened before.
    assert post(as_bob, campaign, do="start-scene?between_scenes=on").status_code == 422
    assert list(Scene.of(campaign).values_list("ended", flat=True)) == [True, True, False]

    entry = player("It rains.").added[0]
    player(EditEntry(entry=entry.pk, seen=entry.fingerprint, text="It pours."))
    clash = post(
        as_bob, campaign, command="edit-entry", entry=entry.pk, seen=entry.fingerprint, text="It snows."
    )
    assert (clash.status_code, "pours" in clash.text, "snows" in clash.text) == (409, True, True)


def test_a_poll_brings_the_others_play_and_when_idle_takes_two_queries_at_most(
    player, guest, as_alice, as_bob, campaign, django_assert_num_queries
):
    sign_in = 2  # the session and the user
    with django_assert_num_queries(sign_in + 2):
        assert poll(as_bob, campaign, campaign.revision)["Lonefire-Here"] == "1"
    with django_assert_num_queries(sign_in + 1):
        assert poll(as_bob, campaign, campaign.revision).status_code == 204

    seen = campaign.revision
    guest("/thread Find Ysolde")
    answer = poll(as_alice, campaign, seen)
    assert answer["Lonefire-Here"] == "0,1"
    assert words(soup(answer).select_one(".entry .author")) == "bob"
    assert "Find Ysolde" in soup(answer).select_one("#panel-threads").text
    # A tab that shows old entries stays where it is.
    assert "HX-Redirect" not in poll(as_alice, campaign, seen, window_end=1, journal_end=1)

    Seat.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert poll(as_alice, campaign, campaign.revision)["Lonefire-Here"] == "0"


def test_a_campaign_with_one_player_neither_polls_nor_reads_any_seat(player, as_alice, campaign):
    with CaptureQueriesContext(connection) as queries:
        post(as_alice, campaign, line="? Is it locked?")
        page = as_alice.get(campaign.get_absolute_url()).text
        as_alice.post(f"/campaigns/{campaign.pk}/shares/")

    reads = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
    assert [sql for sql in reads if "campaigns_seat" in sql] == []
    assert [each for each in ("/players", "/poll/", "author") if each in page] == []


def test_each_has_their_own_marks_recap_and_archive(player, guest, as_alice, as_bob, campaign):
    def card(client):
        return soup(client.get("/")).select_one(".campaign h2")

    def has_recap(client):
        return bool(soup(client.get(campaign.get_absolute_url())).select_one("#recap"))

    player("Before he came.")
    assert words(card(as_bob)) == "The Salt Road New to you"
    assert (has_recap(as_alice), has_recap(as_bob)) == (False, True)

    first = player("One.").added[0]
    guest("His own.")
    player("Two.")
    assert (words(card(as_bob)), card(as_bob).a["href"]) == ("The Salt Road 2 new", first.get_absolute_url())
    assert not has_recap(as_bob)
    assert (words(card(as_bob)), words(card(as_alice))) == ("The Salt Road", "The Salt Road 1 new")

    as_bob.post(f"/campaigns/{campaign.pk}/archive/")
    assert (card(as_bob), bool(card(as_alice))) == (None, True)
    assert "Unarchive" in as_bob.get("/").text


def test_storage_counts_against_the_owner_and_writes_against_whoever_makes_them(
    player, guest, as_bob, campaign, alice, bob, settings
):
    def counted(column):
        return dict(User.objects.values_list("username", column))

    guest(PAGE_OF_TEXT)
    assert as_bob.post(f"/campaigns/{campaign.pk}/pictures/", {"picture": picture()}).status_code == 201
    assert counted("stored_bytes")["bob"] == 0 < counted("stored_bytes")["alice"]

    player("Hers.")
    campaign.revision = quotas.BATCH - 1
    campaign.save()
    guest("His.")
    assert counted("writes") == {"alice": 1, "bob": 3}

    # The estimate is past the quota by now, and what is really stored is not.
    settings.QUOTA_MB = 1
    assert counted("stored_bytes")["alice"] > 2**20
    statuses = [post(as_bob, campaign, line=PAGE_OF_TEXT).status_code for _ in range(6)]
    assert (statuses[0], statuses[-1]) == (200, 422)
    assert (
        "account of alice" in as_bob.post(f"/campaigns/{campaign.pk}/pictures/", {"picture": picture()}).text
    )
    assert post(as_bob, campaign, line="/undo").status_code == 200


def test_an_interpretation_goes_to_ones_own_roll_while_that_waits_for_one(player, guest):
    for each, line in [
        *((player, "? Hers? [50]"), (guest, "? His? [50]"), (player, "=> One.")),
        *((player, "=> Two."), (guest, "? Passed over? [50]"), (guest, "He walks on.")),
        *((player, "? Her second? [50]"), (guest, "=> Three.")),
    ]:
        each(line)

    asked = {entry.text: entry.interpretation for entry in player.entries if entry.kind != "narration"}
    assert asked == {"Hers?": "One.", "His?": "Two.", "Passed over?": "", "Her second?": "Three."}


def test_a_guest_can_save_a_table_for_a_campaign_whose_owner_has_no_room(
    player, guest, as_bob, bob, campaign, settings
):
    for _ in range(12):
        player(PAGE_OF_TEXT)
    quotas.recount(campaign.owner)
    settings.QUOTA_MB = 1
    assert post(as_bob, campaign, line="More.").status_code == 422

    saved = as_bob.post(f"/campaigns/{campaign.pk}/tables/new/", {"name": "Bait", "rows": "Worm\nFly"})

    assert (saved.status_code, bob.tables.get().name) == (302, "Bait")


def test_a_batch_of_writes_locks_the_users_by_id_whoever_owns_the_campaign(
    guest, campaign, as_alice, alice, bob
):
    """In any other order, two campaigns with the same players can deadlock on Postgres."""
    as_alice.post(f"/campaigns/{campaign.pk}/players/1/hand-over/")
    Campaign.objects.update(revision=quotas.BATCH - 1)

    with CaptureQueriesContext(connection) as queries:
        post(as_alice, campaign, line="Hers.")

    updates = (each["sql"] for each in queries if each["sql"].startswith('UPDATE "accounts_user"'))
    assert [int(re.findall(r'"id" = (\d+)', sql)[-1]) for sql in updates] == [alice.pk, bob.pk]


def test_another_page_asks_only_for_the_revision_and_marks_nothing_as_read(player, guest, as_bob, campaign):
    guest("Read.")
    player("Unread.")

    answer = as_bob.head(f"/campaigns/{campaign.pk}/poll/")

    assert (answer.status_code, answer["Lonefire-Revision"]) == (204, str(campaign.revision))
    assert "1 new" in words(soup(as_bob.get("/")).select_one(".campaign h2"))
