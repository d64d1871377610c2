"""What each release wrote, which scripts/make-fixtures keeps in releases/, opens in every later one."""

import gzip
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command

from campaigns.accounts.models import User
from campaigns.memory.models import Note, Picture
from campaigns.models import Campaign, Share, SheetField
from campaigns.scenes.kinds import KINDS
from campaigns.scenes.models import Entry
from campaigns.skirmish.models import Figure
from campaigns.tracks.models import Track
from campaigns.war.models import War
from tests import specimen
from tests.conftest import signed_in
from tests.fixtures import Player
from tests.games import install, wickfall_in_full
from tests.servers import Server
from tests.specimen.checks import check_house, check_lamp_road

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
STATS = '[["HP", "14/14"], ["Luck", "-2"], ["Clan", "Nosferatu"]]'
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def has_lamp_road(release):
    return release.name != "0.1.0"


def check_story(campaign):
    page = signed_in(campaign.owner).get(campaign.get_absolute_url()).text
    for words in ("will not meet my eye. 雨 🔥", "He fakes a fall.", "Find Ysolde", "The last line."):
        assert words in page
    assert "A line for the bin." not in page
    assert (campaign.title, campaign.chaos) == ("The Salt Road", 6)
    assert [model.of(campaign).count() for model in (Note, Track, Figure)] == [1, 1, 2]
    assert all(map(campaign.has_used, (Note, Track, Figure, SheetField)))
    assert not campaign.has_used(War)
    with Picture.of(campaign).get().file.open() as picture:
        assert picture.read(4) == b"\x89PNG"
    player = Player(campaign)
    player("/stat DX -1")
    assert player.sheet() == {"DX": "11"}
    player("/table Weather [1]")
    assert player.last.parts[0].text == "Rain"


def test_the_next_release_would_keep_a_row_of_every_model_and_pass_these_checks(db):
    salt_road, _ = specimen.populate_for_release()

    ours = [model for model in apps.get_models() if model.__module__.startswith(("campaigns.", "oracles."))]
    assert [model._meta.label for model in ours if not model._base_manager.exists()] == []
    assert KINDS.keys() - set(Entry.objects.values_list("kind", flat=True)) == set()
    check_story(salt_road)
    check_house()
    check_lamp_road()


@each_release
@pytest.mark.django_db(transaction=True)
def test_its_backup_restores(release, client):
    call_command("restore", release / "backup.zip")

    assert Campaign.objects.count() == (2 if has_lamp_road(release) else 1)
    check_story(campaign := Campaign.objects.get(pk=1))
    assert User.objects.get(username="bob").has_perm("oracles.change_table")
    link = Share.objects.get(campaign=campaign, user=None).get_absolute_url()
    assert "will not meet my eye" in client.get(link, follow=True).text
    if has_lamp_road(release):
        check_house()
        check_lamp_road()


@each_release
def test_its_export_imports(release, alice):
    call_command("import_campaign", release / "export.json", user="alice")

    check_story(Campaign.objects.get())
    if has_lamp_road(release):
        install(wickfall_in_full())
        call_command("import_campaign", release / "lamp-road.json", user="alice")
        check_lamp_road()


@each_release
def test_its_database_is_upgraded_and_played_on(release, tmp_path, prepared):
    server = Server(tmp_path)
    shutil.copytree(prepared.data_dir / "static", server.data_dir / "static", copy_function=os.link)
    database = gzip.decompress((release / "lonefire.sqlite3.gz").read_bytes())
    (server.data_dir / "lonefire.sqlite3").write_bytes(database)
    if has_lamp_road(release):
        line, expected = "/stat DX -5", ["DX 12 → 7"]
    else:
        line, expected = "/stat HP -5, Luck -1", ["HP 14 → 9, Luck -2 → -3", "Nosferatu"]
        with closing(sqlite3.connect(server.data_dir / "lonefire.sqlite3")) as old, old:
            old.execute("UPDATE campaigns_element SET stats = ? WHERE name = 'Mara'", [STATS])

    with server:
        alice = server.sign_in("alice")
        assert alice.post("/campaigns/1/play/", data={"line": "? Years later?"}).status_code == 302
        alice.post("/campaigns/1/play/", data={"line": line})
        page = alice.get("/campaigns/1/").text

    assert [words for words in ("He fakes a fall.", "Years later?", *expected) if words not in page] == []
    if has_lamp_road(release):
        server.shell("from tests.specimen.checks import *; check_house(); check_lamp_road()")
