import socket
import time
from io import StringIO

import pytest
from django.conf import settings as django_settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from campaigns.library import downloads, fetching
from campaigns.library.models import Download
from config import environment
from oracles import keepers
from oracles.models import Package, Table
from tests.conftest import signed_in
from tests.oracles.tables import page_of, words_of
from tests.servers import Server

pytestmark = pytest.mark.django_db
ADMIN = "/admin/oracles/package/"


def library(*arguments):
    output = StringIO()
    call_command("library", *map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as refused:
        library(*arguments)
    assert not Package.with_unready.exists()
    assert not Table.with_unready.filter(key=None).exists()
    return str(refused.value)


def test_tests_and_their_servers_cannot_download_unless_they_set_a_mirror(tmp_path):
    assert django_settings.LIBRARY_MIRROR == Server(tmp_path).env["LONEFIRE_LIBRARY_MIRROR"] == "off"


def test_with_downloads_off_it_only_names_the_files(mirror, settings):
    settings.LIBRARY_MIRROR = "off"

    assert "switched off" in refusal("add", "salt")
    assert mirror.asked == []


@pytest.mark.parametrize(
    "value", ["mirror.example", "ftp://mirror.example", "http://", "http://a:b", "http://a?b"]
)
def test_a_mistyped_mirror_stops_the_start_and_never_means_the_default(monkeypatch, value):
    monkeypatch.setenv("LONEFIRE_LIBRARY_MIRROR", value)

    with pytest.raises(ImproperlyConfigured, match="LONEFIRE_LIBRARY_MIRROR"):
        environment.library_mirror()


def test_only_adding_asks_for_anything_and_only_once_for_each_file(mirror, admin_client):
    listed = library("list")
    admin_client.get(ADMIN)
    assert "words           available  Words" in listed
    assert "Ann Author; CC BY-NC 4.0 (non-commercial use only)" in listed
    assert mirror.asked == []

    assert "Added “Words”, with 3 tables" in library("add", "words")
    assert "already, and nothing was changed" in library("add", "words")
    assert mirror.asked == ["/ann/files/deeds.json", "/ann/files/moods.json"]
    assert "words           installed" in library("list")


def test_one_changed_file_keeps_the_whole_item_out(mirror):
    changed = mirror.folder / "moods.json"
    changed.write_bytes(changed.read_bytes().replace(b"Grey", b"Gray"))

    assert "moods.json from 127.0.0.1 is damaged or was changed" in refusal("add", "words")


def test_a_missing_file_is_named(mirror):
    (mirror.folder / "moods.json").unlink()

    assert "answered 404 for moods.json" in refusal("add", "words")


def endless(status, pause, piece):
    def answer(handler):
        handler.send_response(status)
        handler.send_header("Location", "/elsewhere")
        handler.end_headers()
        for _ in range(400):
            handler.wfile.write(piece)
            time.sleep(pause)

    return answer


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (endless(302, 0, b"x" * 9999), "follows none"),
        (endless(200, 0, b"x" * 9999), "larger than"),
        (endless(200, 0.01, b"x"), "took more than 1 seconds"),
        (lambda handler: time.sleep(0.8), "did not answer"),
    ],
)
def test_a_download_is_bounded_and_goes_nowhere_else(mirror, monkeypatch, answer, cause):
    monkeypatch.setattr(fetching, "TOTAL_SECONDS", 1)
    monkeypatch.setattr(fetching, "SILENT_SECONDS", 0.5)
    mirror.answer = answer

    assert cause in refusal("add", "salt")
    assert mirror.asked == ["/ann/files/salt.json"]


def test_with_no_connection_it_names_the_files_and_takes_them_as_an_upload(mirror, settings, admin_client):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and not listening
        settings.LIBRARY_MIRROR = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert refusal("add", "words").endswith("/ann/files/moods.json")
        page = admin_client.post(f"{ADMIN}fetch/words/", follow=True)
    assert "There is no connection to 127.0.0.1" in words_of(page)
    assert [link.text for link in page_of(page).select("#item-words .files a")] == [
        "deeds.json",
        "moods.json",
    ]

    def upload(*names):
        with (mirror.folder / names[0]).open("rb") as first, (mirror.folder / names[-1]).open("rb") as last:
            return words_of(admin_client.post(f"{ADMIN}upload/", {"files": [first, last]}, follow=True))

    assert "Missing or changed: moods.json" in upload("deeds.json")
    uploaded = upload("moods.json", "deeds.json")
    assert "Added “Words”, with 3 tables." in uploaded
    assert "no connection" not in uploaded


def test_the_page_shows_progress_and_says_when_the_server_stopped_halfway(mirror, admin_client):
    Download.objects.create(key="salt", step="Downloading", percent=40)
    page = page_of(admin_client.post(f"{ADMIN}fetch/salt/", follow=True))
    assert page.select_one("#item-salt[hx-get] progress")["value"] == "40"
    assert mirror.asked == []

    downloads.sweep()
    assert "The server stopped" in words_of(admin_client.get(ADMIN))

    page = page_of(admin_client.post(f"{ADMIN}fetch/salt/", follow=True))
    assert page.select_one("#item-salt .badge").text == "Installed"
    assert not page.select("[hx-get]")


def test_a_player_or_a_table_keeper_cannot_change_the_servers_library(mirror, salt, as_alice, bob):
    keepers.appoint(bob)

    assert as_alice.post(f"{ADMIN}fetch/words/").status_code == 302
    assert as_alice.post(f"/library/{salt.pk}/remove/").status_code == 404
    for action in ("fetch/words/", "upload/", f"{salt.pk}/remove/"):
        assert signed_in(bob).post(ADMIN + action).status_code == 403
    assert signed_in(bob).get(ADMIN).status_code == 403
    assert mirror.asked == []


def test_the_command_names_what_it_does_not_know(tmp_path):
    assert "The keys are ironsworn, delve, starforged, mythic-meaning, cairn." in refusal("add", "ironswron")
    assert "cannot be read" in refusal("add", tmp_path)
    assert "“cairn” is not installed" in refusal("remove", "cairn")


def test_at_a_terminal_the_command_says_who_uses_an_item_and_asks_first(salt, player, monkeypatch):
    player.uses("salt")
    output = StringIO()
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "")

    with pytest.raises(CommandError, match="Nothing was removed"):
        call_command("library", "remove", "salt", stdout=output)

    assert "in use by alice (1 campaign)" in output.getvalue()
    assert library("remove", "salt", "--yes").endswith("Removed “Salt”.\n")
