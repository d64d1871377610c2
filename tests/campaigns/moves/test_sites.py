import pytest
from django.core.management import call_command
from django.urls import reverse

from campaigns.core.refusals import Refusal
from campaigns.models import Campaign
from campaigns.moves.models import Move
from campaigns.sites.models import Site
from tests.campaigns.moves.conftest import Mover
from tests.campaigns.moves.test_pages import exported
from tests.games import DANGER, wickfall_in_full


@pytest.fixture
def game_file():
    return wickfall_in_full()


def result(player, line):
    player(line)
    return player.last.parts[0].text


def test_a_site_is_a_track_whose_features_and_dangers_come_from_its_two_cards(player):
    player("/site formidable damp cellar: The Pit")
    track = Site.objects.get().track
    assert (track.name, track.rank, track.purpose) == ("The Pit", "formidable", "Descent")
    assert [result(player, f"/site feature [{n}]") for n in (20, 21)] == ["A drip", "Barrels"]
    dangers = [result(player, f"/site danger [{n}]") for n in (30, 31, 45, 46)]
    assert dangers == ["A slick step", "A rotten stair", "A rotten stair", "Your lamp dims."]

    player.do("roll-linked-table", 7, table=DANGER)  # from the move's own text
    assert player.last.parts[0].text == "A slick step"
    player.do("close-track", track=track.pk)
    player.do("roll-linked-table", 7, table=DANGER)
    assert player.last.parts[0].text == "Check the theme card."
    with pytest.raises(Refusal, match="No site is in play"):
        player("/site feature")


def test_a_ready_made_site_brings_its_rank_and_denizens_and_travels(player, tmp_path, capsys):
    player("/site the vintry")
    assert Site.objects.get().track.rank == "troublesome"
    (tmp_path / "night.json").write_text(exported(player.campaign, "json", secrets=True))
    call_command("import_campaign", tmp_path / "night.json", user="alice")
    copy = Mover(Campaign.objects.get(pk=capsys.readouterr().out.split()[-1]))
    assert (result(copy, "/site denizen"), copy.offers) == ("Snuffer", ["Snuffer"])


def test_the_player_fills_the_denizens_of_their_own_site(player):
    player("/site")
    site = Site.objects.get()
    cards = {"theme": site.theme, "domain": site.domain}
    player.do(
        "edit-site", track=site.track_id, seen=site.fingerprint, **cards, denizens=["Rats", "", "A cooper"]
    )
    found = [result(player, f"/site denizen [{n}]") for n in (27, 28, 42, 55, 100)]
    assert found == ["Rats", "Someone new", "A cooper", "A cooper", "Someone new"]
    with pytest.raises(Refusal, match="“attic” is no rank, theme, domain or site"):
        player("/site damp attic")


def test_all_that_is_rolled_in_a_secret_site_is_secret(player):
    for line in (
        "/secret /site damp: xhidden",
        "/site feature",
        "/site denizen",
        "/site danger [9]",
        "/site danger [90]",
    ):
        player(line)
        assert player.last.secret
    assert "xhidden" not in exported(player.campaign, "json", secrets=False)


def test_what_was_undone_comes_back_from_the_bin_with_its_parts(player):
    player("/site formidable damp cellar: The Pit")
    player("/undo")
    player.do("restore", section="tracks", row=Site.objects.get().track_id)
    assert [str(each) for each in Site.in_play(player.campaign)] == ["The Pit"]

    player("/player Odo")
    odo, sheet = player.element("Odo"), player.sheet("Odo")
    player("/undo")
    player.do("restore", section="elements", row=odo.pk)
    assert player.sheet("Odo") == sheet != {}


def test_denizens_follow_a_rename_as_a_link_or_as_a_whole_name(player):
    player("/site")
    site = Site.objects.get()
    denizens = ["Mara", "The ghost of [[Mara]]", "Marauders"]
    cards = {"theme": site.theme, "domain": site.domain}
    player.do("edit-site", track=site.track_id, seen=site.fingerprint, **cards, denizens=denizens)
    player.do("edit-element", element=player.element("Mara").pk, name="Ysolde")
    assert Site.objects.get().denizens == ["Ysolde", "The ghost of [[Ysolde]]", "Marauders"]


def test_a_track_whose_move_has_gone_leads_to_a_plain_progress_roll(player, as_alice):
    player("/site")
    query = {"track": "Descent", "on": Site.objects.get().track_id}
    Move.objects.filter(track="Descent").delete()
    page = as_alice.get(reverse("item-dialog", args=[player.campaign.pk], query=query), follow=True)
    assert "Progress roll" in page.text
