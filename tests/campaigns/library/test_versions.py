"""A package changes to another file, and travels with its owner."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.rules import Rules
from campaigns.exchange.exporting import export_everything
from campaigns.library import installing, removing
from campaigns.library.installing import install, install_file
from campaigns.moves.models import Move
from campaigns.sheets.models import SheetTemplate
from campaigns.tables.commands import PinTable
from oracles.models import Package, Table
from oracles.tables.importing import ImportFile
from tests import games
from tests.campaigns.exchange.files import import_all
from tests.datasworn import SALT, package, table
from tests.oracles.tables import filled_in, texts, words_of

pytestmark = pytest.mark.django_db
NEWER = package(
    table("salt/core/tide", "Low", "High"),
    table("salt/core/catch", "Pike", "Perch"),
    table("salt/core/wind", "Calm", "Gale"),
)


def replace(content):
    return install([ImportFile("x", content)], None, replace=True).package


def contents(owner=None):
    return {each.name: texts(each) for each in Table.with_unready.filter(key=None, owner=owner)}


def test_another_version_is_taken_only_when_asked_and_keeps_pins_and_edits(salt, player, admin_client):
    player(PinTable(table=salt.tables.get(name="Tide").pk))
    salt.tables.get(name="Catch").rows.filter(text="Crab").update(text="Boot")

    def upload(**more):
        data = {"files": SimpleUploadedFile("salt.json", NEWER), **more}
        return words_of(admin_client.post("/admin/oracles/package/upload/", data, follow=True))

    assert "from a different file. To change over, tick “Replace”" in upload()
    assert "Replaced “Salt”, with 3 tables." in upload(replace="on")
    assert contents() == {
        "Tide": ["Low", "High"],
        "Catch": ["Eel at {{Tide}}", "Boot"],
        "Wind": ["Calm", "Gale"],
    }
    assert [link.table.name for link in Rules(player.campaign).links] == ["Tide"]
    assert [each.name for each in removing.kept_tables(Package.with_unready.get())] == ["Catch"]


def test_a_replacement_that_fails_at_the_last_step_leaves_the_old_version_whole(salt, player, monkeypatch):
    player(PinTable(table=salt.tables.get(name="Tide").pk))
    before = contents()
    monkeypatch.setattr(installing, "carry_over", lambda old, new: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        replace(NEWER)

    assert (Package.with_unready.get(), contents()) == (salt, before)


def test_an_admins_edit_to_a_move_outlives_a_replacement_and_is_named_before_a_removal(admin_client):
    games.install(games.wickfall())
    template = SheetTemplate.objects.get(package__isnull=False)
    page = f"/admin/moves/move/{Move.objects.get(name='Pay the Toll').pk}/change/"
    form = filled_in(admin_client.get(page), "#move_form")
    assert admin_client.post(page, form | {"name": "Pay Up"}).status_code == 302

    newer = json.dumps(games.wickfall()).replace("Brave the Dark", "Dare the Dark")
    game = replace(newer.encode())

    names = set(Move.objects.values_list("name", flat=True))
    assert names & {"Pay Up", "Pay the Toll", "Brave the Dark", "Dare the Dark"} == {
        "Pay Up",
        "Dare the Dark",
    }
    assert Package.objects.get().rules["sheet"] == SheetTemplate.objects.get(package=game).reference
    assert SheetTemplate.objects.get(package=game) == template
    asked = words_of(admin_client.get(f"/admin/oracles/package/{game.pk}/remove/"))
    assert "Your edits to these are lost: Pay Up." in asked


def everything(user):
    return b"".join(export_everything(user).chunks)


def test_a_download_of_everything_brings_a_players_own_games_with_their_edits(alice, bob):
    games.install(games.undercroft(), alice)
    games.install(games.wickfall(), alice)
    salt = install_file("salt.json", SALT, alice).package
    salt.tables.get(name="Tide").rows.filter(text="Ebb").update(text="Slack")

    for _ in range(2):
        import_all(bob, everything(alice))

    assert [each.key for each in bob.packages.all()] == ["salt", "wickfall", "undercroft"]
    assert Move.objects.filter(package__owner=bob, name="Brave the Deep").exists()
    assert contents(bob) == contents(alice)
    assert bob.tables.count() == bob.tables.exclude(package=None).count() == alice.tables.count()


def test_an_import_that_fails_takes_its_packages_away_again(alice, bob, monkeypatch):
    install_file("salt.json", SALT, alice)
    monkeypatch.setattr(SheetTemplate.objects, "add_missing", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        import_all(bob, everything(alice))

    assert not Package.with_unready.filter(owner=bob).exists()
    assert contents(bob) == {}
