"""Counting days, dating scenes, and what falls due."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.models import ApiToken
from campaigns.core.refusals import Refusal
from campaigns.days.commands.calendars import DateScene
from campaigns.days.commands.passing import PassDays
from campaigns.exchange.exporting import export
from campaigns.models import Level, Share
from campaigns.scenes.commands.entries import DeleteEntry
from campaigns.scenes.commands.scenes import DeleteScene, EndScene
from campaigns.scenes.models import Scene
from campaigns.scenes.screen import panels_changed_since
from campaigns.tracks.models import Track
from tests.campaigns.exchange.files import imported
from tests.fixtures import Player


def dates(campaign):
    return list(Scene.of(campaign).values_list("date", flat=True))


@pytest.mark.parametrize(
    ("line", "day"),
    [("/day +1", 2), ("/day", 1), ("/day 12", 12), ("/day +3 days: We wait", 4), ("/day +1d6+1 [4]", 6)],
)
def test_days_pass_from_day_one_and_the_entry_gives_the_new_day(player, today, line, day):
    player(line)

    assert (today(), player.last.parts[0].text) == (day, f"Day {day}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/day -5", "before day 1"),
        ("/day +999999", "after day 1,000,000"),
        (f"/day +{'9' * 150}", "after day 1,000,000"),
        ("/day 2", "day 2 already"),
        ("/day +soon", "no number of days"),
        ("/day 3 Thaw", "is no day"),
        ("/calendar months: Thaw /secret Doom", "no secret"),
        ("/due +0: Tide", "still to come"),
        ("/due Tide", "“Tide” is no day"),
    ],
)
def test_a_bad_day_is_refused_with_the_cause(player, today, line, message):
    player("/day +1\n/clock Tide")

    with pytest.raises(Refusal, match=message):
        player(line)
    assert today() == 2


def test_a_scene_has_the_day_on_which_it_began_even_in_a_new_adventure(player, campaign):
    player("/scene Before\n/scene One\n/day +2\n/scene Two")
    player(EndScene(go_on=True, ticked=["next-day"]))
    player("/adventure Next\n/scene Four\n/day -3\n/scene Five\n/day off\n/scene Six")

    assert dates(campaign) == ["", "Day 1", "Day 3", "Day 4", "Day 4", "Day 1", ""]


def test_a_day_goes_and_comes_back_with_its_entry(player, campaign, today):
    player("/day +1\n/day +4")
    before = campaign.revision
    player(DeleteEntry(entry=player.last.pk))
    assert today() == 2
    assert {"header", "days"} <= {panel.name for panel in panels_changed_since(campaign, before)}

    player("/undo")
    assert today() == 6
    player("/undo")
    assert today() is None


def test_of_two_taps_on_the_same_day_only_one_passes_it(player, guest, today):
    player(PassDays(from_day=0))
    with pytest.raises(Refusal, match="day 1 by now"):
        guest(PassDays(from_day=0))
    guest(PassDays(from_day=1))

    with pytest.raises(Refusal, match="day 2 by now"):
        player(PassDays(from_day=1))
    assert today() == 2

    guest("/day off")
    with pytest.raises(Refusal, match="no longer counted"):
        player(PassDays(from_day=2))


def test_a_new_calendar_dates_the_past_anew_but_leaves_the_players_own_words(player, campaign):
    player("/scene One\n/day +2")
    entry = player.last
    player("/scene A dream")
    player(DateScene(scene=player.scene.pk, date="Twenty years before"))
    player("/scene Binned")
    player(DeleteScene(scene=player.scene.pk))
    player("/calendar 1 March 1944")
    entry.refresh_from_db()

    assert dates(campaign) == ["Monday, 28 February 1944", "Twenty years before"]
    assert entry.parts[0].detail == Scene.objects.get(deleted=True).date == "Wednesday, 1 March 1944"
    player("/undo")
    assert dates(campaign) == ["Day 1", "Twenty years before"]


def test_a_scene_can_be_given_another_day(player):
    player("/scene One\n/calendar months: Thaw 28\n/day 9 Thaw")
    player(DateScene(scene=player.scene.pk, date="thaw 4"))

    assert (player.scene.day, player.scene.date) == (4, "4 Thaw")


def test_a_clock_fills_and_a_keyed_scene_comes_up_once_their_day_is_reached_or_skipped(player):
    player("/clock 6: The tide\n/keyed The hunters\n/due +2: tide\n/due 5: hunters\n/day +1")
    assert list(Track.objects.values_list("progress", "triggered")) == [(0, False), (0, False)]

    assert "“The tide” is due" in player("/day +1").notice
    assert player.last.parts[0].detail == "6 of 6 segments"
    player("/mark tide -2\n/day -1\n/day +1000\n/scene Next")
    assert player.last.parts[0].text == "The hunters"
    assert Track.objects.get(name="The tide").progress == 4


def test_a_due_date_can_be_taken_away(player):
    player("/clock Tide\n/due +1: Tide\n/due never: Tide\n/day +1")

    assert Track.objects.get().progress == 0


def test_readers_books_and_the_api_get_the_dates(player, campaign, alice, client):
    player("/calendar months: Thaw 28\n/day +1\n/scene The ford\n/day +1")
    share = Share.objects.create(campaign=campaign, level=Level.STORY)
    page = client.get(f"{share.get_absolute_url()}{player.entries[2].position}/").text
    assert "2 Thaw" in page
    assert "Day 3 · 3 Thaw" in " ".join(page.split())

    files = {
        name: b"".join(export(campaign, name, Level.STORY, secrets=False).chunks).decode()
        for name in ("markdown", "html", "lonelog", "json")
    }
    assert all(file.count("2 Thaw") == 2 for file in files.values())  # the day's entry, and the scene
    assert json.loads(files["json"])["scenes"][0]["day"] == 2

    headers = {"Authorization": f"Bearer {ApiToken.issue(alice, 'A bot')}"}
    answer = client.get(f"/api/v1/campaigns/{campaign.pk}", headers=headers).json()
    assert (answer["day"], answer["date"], answer["scene"]["date"]) == (3, "3 Thaw", "2 Thaw")


def test_an_imported_campaign_goes_on_where_it_was(player, campaign, alice):
    player(
        "/calendar months: Thaw 28\n/scene One\n/clock Tide\n/due 3: Tide\n/daily /roll d4\n/journey 2 Mill"
    )
    whole = b"".join(export(campaign, "json", Level.EVERYTHING, secrets=True).chunks)

    again = Player(imported(alice, whole))
    again("/journey")
    day, roll, clock, arrival = (entry.parts[0] for entry in again.entries[-4:])
    assert (day.detail, roll.dice[0].sides, clock.source) == ("3 Thaw", 4, "The clock is full")
    assert str(arrival.element) == "Mill"


@pytest.mark.parametrize(("name", "file"), [("markdown", "book.md"), ("obsidian", "vault.zip")])
def test_a_book_that_imports_again_keeps_the_dates_of_its_scenes(player, campaign, alice, name, file):
    player("/calendar months: Thaw 28\n/scene One\n/day +1\n/scene Two")
    book = b"".join(export(campaign, name, Level.EVERYTHING, secrets=True).chunks)

    assert dates(imported(alice, book, file)) == ["1 Thaw", "2 Thaw"]


def test_the_overview_becomes_a_timeline(player, campaign, alice, client):
    player("/scene One\n/journey 2 The mill\n/journey\n/day +7\n/scene Two\n/clock Tide\n/due +4: Tide")
    client.force_login(alice)
    page = client.get(f"{campaign.get_absolute_url()}overview/").text.partition("<h2>Timeline")[2]

    in_order = (
        "Day 1<",
        "1. One",
        "Day 2",
        "Journey to The mill",
        "Day 10",
        "8 days later",
        "2. Two",
        "Day 14",
    )
    places = [page.index(words) for words in (*in_order, "Tide falls due")]
    assert places == sorted(places)


def test_a_campaign_that_never_counts_days_pays_nothing(player, campaign, alice, client):
    client.force_login(alice)
    with CaptureQueriesContext(connection) as queries:
        player("/scene Day 3, at dawn\n/scene 14 June")
        pages = [client.get(campaign.get_absolute_url() + page).text for page in ("", "overview/")]

    assert not [query for query in queries if '"days_' in query["sql"]]
    assert not any("days.css" in page or "days/" in page for page in pages)
    assert dates(campaign) == ["", ""]
