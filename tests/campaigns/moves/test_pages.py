"""The dialogs, the admin, and moves where they meet secrets, readers and files."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.core.commands import COMMANDS
from campaigns.core.refusals import Refusal
from campaigns.exchange.exporting import export
from campaigns.models import Campaign, Share
from campaigns.moves.commands import BurnMomentum, RerollMove, TakeMoveOffer
from campaigns.moves.models import Article, Asset, Move, Rulebook, Truth
from campaigns.scenes.models import Entry
from tests.campaigns.moves.conftest import Mover, start
from tests.campaigns.sharing.reader import crawl
from tests.games import TOLL, install, undercroft

BRAVE = "move:wickfall/venture/brave_the_dark"


def texts(elements):
    return [" ".join(element.text.split()) for element in elements]


def exported(campaign, format, **options):
    campaign.refresh_from_db()
    return b"".join(export(campaign, format, **options).chunks).decode()


def test_moves_are_listed_by_kind_with_the_latest_first_and_found_by_a_few_letters(player, get_page):
    player("/move Bind")
    page = get_page("moves-dialog")
    assert texts(page.select("#found-moves h3")) == ["Lately", "Venture Moves", "Suffer Moves", "Fate Moves"]
    assert texts(page.select("#found-moves a"))[:2] == ["Bind Wounds", "Brave the Dark"]
    assert texts(get_page("moves-dialog", q="wou").select("#found-moves a")) == [
        "Bind Wounds",
        "Bear a Wound",
    ]
    assert texts(get_page("moves-dialog", q="whi").select("#found-moves a")) == ["Whistle Moth Hound"]


def test_the_finder_has_moves_only_where_a_game_is_in_play(player, get_page):
    assert "Brave the Dark" in get_page("finder", q="brave").text
    player.uses("mythic-1e")
    assert "Brave the Dark" not in get_page("finder", q="brave").text


def test_every_item_opens_with_its_own_credit(player, get_page):
    install(undercroft())
    for model in (Move, Asset, Truth, Article):
        for row in model.objects.exclude(source_id=BRAVE):
            page = get_page("item-dialog", id=row.source_id)
            assert row.name in texts(page.select("h2"))
            assert ("Non-commercial" in page.select_one(".credit").text) == ("NC" in row.licence)


def test_a_texts_links_open_moves_and_roll_tables_and_its_html_stays_text(player, get_page, as_alice):
    Move.objects.filter(source_id=BRAVE).update(
        miss='<b>x</b> [Pay](item:move:wickfall/fate/pay_the_toll) [y](table:"><img>) [z](javascript:go())'
    )
    player("/move Brave +edge [1 9 10]")
    text = get_page("campaign").select_one(".entry.move .game-text")
    assert (text.select("b, img"), texts(text.select("a"))) == ([], ["Pay"])
    toll = BeautifulSoup(as_alice.get(text.a["href"]).content, "html.parser").select_one("button.rolls")
    as_alice.post(f"{player.campaign.get_absolute_url()}play/", {"do": toll["value"], "face": "7"})
    assert (player.last.parts[0].text, TOLL.split(":")[1] in toll["value"].replace("%2F", "/")) == (
        "Your flask cracks. Suffer -1 supply.",
        True,
    )


def test_readers_and_books_get_the_outcome_and_its_credit_without_links_or_offers(player, client, package):
    player("/move Brave +edge: I leap [3 1 9]")
    package.delete()
    pages = crawl(client, Share.objects.create(campaign=player.campaign, level="answers")).values()
    books = [exported(player.campaign, each) for each in ("markdown", "html")]
    assert any(re.search(r"(?s)Brave the Dark \+Edge.*I leap.*Weak hit.*An hour: ", each) for each in pages)
    assert all(re.search(r"Weak hit.*Brave the Dark \+Edge.*An hour: ", each, re.DOTALL) for each in books)
    for text in ("".join(pages), *books):
        assert "An hour: Suffer -1 momentum" in text
        assert "creativecommons.org/licenses/by/4.0" in text
        assert "item:move" not in text
        assert "−3 Health" not in text


def test_what_follows_a_secret_move_is_secret(player):
    player.has(Momentum=9)
    player("/secret /move Walk the Road: xhidden [1 7 8]")
    player("/burn")
    player.take("Mark progress", name="xhidden road")
    assert all(entry.secret for entry in player.entries)
    assert "xhidden" not in exported(player.campaign, "json", secrets=False)


def test_a_roll_on_a_secret_track_is_secret_and_an_offer_does_not_name_one(player):
    player("/secret /track dangerous: xhidden road")
    player("/move Reach the Lamp")
    assert player.last.secret
    player("/move Walk the Road [6 1 2]")
    player.take("Mark progress")
    assert "xhidden" not in exported(player.campaign, "json", secrets=False)


def test_an_offer_follows_a_renamed_character_track_and_field(player):
    player("/track dangerous: The ford")
    track = player.last.traces.get().track
    player("/move Walk the Road [1 1 9]")
    player(COMMANDS["edit-element"](element=player.element("Mara").pk, name="Marit"))
    player(COMMANDS["edit-track"](track=track.pk, name="The bridge"))
    supply = player.field("Supply", of="Marit")
    player.do("edit-field", field=supply.pk, name="Oil", kind="meter", value="5", maximum="5")
    assert player.made.state.track == "The bridge"
    player.take("Mark progress, −1 Oil")
    track.refresh_from_db()
    assert (track.progress, player.values("Oil", of="Marit")) == (8, [4])


@pytest.mark.parametrize(
    "state",
    [
        {"offers": 7},
        {"offers": [{"label": "x", "effects": [["melt", "", 1]]}]},
        {"offers": [{"label": "x", "effects": [["impact", "", 1]]}], "move": BRAVE},
        {"offers": [{"label": "x", "effects": [["meter", "Gone", 10**30]]}]},
    ],
)
def test_whatever_a_file_put_in_an_entry_it_shows_and_its_buttons_are_refused(player, get_page, state):
    player("/move Brave +edge [3 1 9]")
    entry = player.last
    entry.facts["parts"][0]["given"] = {"stat": "x", "momentum": [], "self": 1}
    entry.facts["parts"][-1]["given"] = {"move": state}
    Entry.objects.filter(pk=entry.pk).update(facts=entry.facts)
    assert "An hour" in get_page("campaign").select_one(".entry.move").text
    offer = TakeMoveOffer(entry=entry.pk, offer=0, outcome="weak-hit")
    for command in (offer, BurnMomentum(), RerollMove(entry=entry.pk, dice=[0])):
        with pytest.raises(Refusal):
            player(command)


def test_a_move_costs_no_more_queries_in_a_longer_game(player):
    def count():
        with CaptureQueriesContext(connection) as queries:
            player("/move Brave +edge [6 1 2]")
        return len(queries)

    first = count()
    install(undercroft() | {"moves": {}})
    for number in range(5):
        player(f"/track dangerous: Road {number}")
        count()
    assert count() == first


def test_an_admin_edits_a_move_and_is_told_what_is_wrong_with_its_options(player, admin_client):
    move = Move.objects.get(source_id=BRAVE)
    url = reverse("admin:moves_move_change", args=[move.pk])
    values = {name: value or "" for name, value in Move.objects.values().get(pk=move.pk).items()}
    values |= {"package": move.package_id, "miss": "It all goes out. Suffer -2 supply."}
    for options, message in (('[{"method": "best"}]', "At “0.method”"), ("[{", "valid JSON")):
        page = BeautifulSoup(admin_client.post(url, values | {"options": options}).content, "html.parser")
        assert (message in page.text, page.select_one("#id_options").text.count("\\")) == (True, 0)
    options = json.dumps([{"sources": [{"using": "condition_meter", "key": "health"}]}])
    assert admin_client.post(url, values | {"options": options}).status_code == 302
    player("/move Brave [1 9 10]")
    assert (player.made.quoted.text, player.offers) == ("Brave the Dark +Health", ["−2 Supply"])


def test_the_admin_shows_the_servers_games_and_not_a_players_own(package, bob, admin_client):
    install(undercroft(), owner=bob)
    for model in (Move, Asset, Truth, Article, Rulebook):
        route = f"admin:moves_{model._meta.model_name}"
        assert "Undercroft" not in admin_client.get(reverse(f"{route}_changelist")).text
        page = admin_client.get(reverse(f"{route}_change", args=[model.objects.first().pk]))
        assert (page.status_code, "Undercroft" in page.text) == (200, False)


def test_the_settings_add_a_games_moves_to_any_ruleset_and_switch_an_expansion_off(
    player, as_alice, get_page
):
    install(undercroft())

    def save(ruleset, games=None):
        page = get_page("campaign-settings")
        ticked = [box["value"] for box in page.select("[name=games][checked]")] if games is None else games
        seen = page.select_one("[name=seen]")["value"]
        form = {"title": "Night", "ruleset": ruleset, "games": ["", *ticked], "seen": seen}
        assert as_alice.post(reverse("campaign-settings", args=[player.campaign.pk]), form).status_code == 302
        player.campaign.refresh_from_db()
        return player.campaign.overrides

    assert save("wickfall") == {}
    assert save("wickfall", ["wickfall"]) == {"games": ["wickfall"]}
    assert save("mythic-1e") == save("mythic-1e") == {"games": ["wickfall"]}
    assert save("wickfall") == save("mythic-1e") == {}
    assert save("mythic-1e", ["wickfall"]) == {"games": ["wickfall"]}
    assert save("mythic-1e", []) == {}


def test_a_stat_on_the_sheet_opens_the_moves_that_roll_it(player, get_page, as_alice):
    iron = next(tile for tile in get_page("campaign").select("#side .tile") if "Iron" in tile.text)
    page = BeautifulSoup(as_alice.get(iron["href"]).content, "html.parser")
    assert texts(page.select("#found-moves a")) == ["Brave the Dark", "Bind Wounds", "Bear a Wound"]


def test_the_secret_end_of_a_name_stays_out_of_a_moves_entry(player):
    player(COMMANDS["add-track"](kind="ranked", name="The ford /secret xhidden"))
    player("/move Reach the Lamp: At last")
    assert "xhidden" not in exported(player.campaign, "json", secrets=False)


def test_a_move_can_still_be_burnt_and_applied_after_export_and_import(player, tmp_path, capsys):
    player.has(Momentum=9)
    player("/track dangerous: The ford")
    player("/move Walk the Road [1 7 8]")
    (tmp_path / "night.json").write_text(exported(player.campaign, "json", secrets=True))
    call_command("import_campaign", tmp_path / "night.json", user="alice")
    copy = Mover(Campaign.objects.get(pk=capsys.readouterr().out.split()[-1]))
    copy("/burn")
    copy.take("Mark progress")
    assert (copy.values("Momentum"), copy.last.parts[0].detail) == ([2], "2 of 10 boxes")
    assert player.values("Momentum") == [9]


def test_burning_secret_momentum_does_not_tell_its_value(player):
    player.has(Momentum=9)
    player.element("Mara").fields.filter(name="Momentum").update(secret=True)
    player("/move Brave +edge [1 7 8]")
    player("/burn")
    assert not re.search("momentum 9", exported(player.campaign, "json", secrets=False), re.IGNORECASE)


def test_an_offer_does_not_mark_a_track_of_another_campaign(player, bob):
    other = start(bob, "wickfall")
    other("/track dangerous: The ford")
    player("/move Walk the Road [6 1 2]")
    with pytest.raises(Refusal, match="no longer in play"):
        player.take("Mark progress", track=other.last.traces.get().track_id)


def test_a_rolls_line_shows_what_stood_against_the_challenge_dice(player, get_page):
    player("/move Brave +edge +1 [3 5 6]")
    player("/track formidable: The ford")
    player("/mark ford +4")
    player("/resolve ford [2 9]")
    assert texts(get_page("campaign").select(".gist small")) == ["3+3 vs 5, 6", "4 vs 2, 9"]
