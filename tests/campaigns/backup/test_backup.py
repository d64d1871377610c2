import errno
import json
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.accounts.models import User
from campaigns.backup import copies, db_tables, writing
from campaigns.backup.archive import MANIFEST
from campaigns.core.services import create_campaign
from campaigns.memory.models import Note, Picture
from campaigns.models import Campaign, Content
from campaigns.scenes.models import Entry
from tests import specimen
from tests.conftest import signed_in
from tests.fixtures import Player
from tests.servers import Server

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def campaign():
    return specimen.populate()


@pytest.fixture
def backup(campaign, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def altered(path, change):
    """A copy that is a sound zip, after `change(members, manifest)`."""
    with ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    manifest = json.loads(members.pop(MANIFEST))
    change(members, manifest)
    with ZipFile(path.with_name("altered.zip"), "w") as file:
        for name, content in {MANIFEST: json.dumps(manifest), **members}.items():
            file.writestr(name, content)
    return path.with_name("altered.zip")


def test_the_specimen_has_campaign_content_of_every_kind(campaign):
    kinds = [model for model in apps.get_models() if issubclass(model, Content)]

    assert [model for model in kinds if not model.objects.exists()] == []


def test_no_backed_up_row_refers_to_an_excluded_one():
    kept = writing.kept_tables().values()

    assert {f.related_model for model in kept for f in model._meta.fields if f.is_relation} <= set(kept)


@pytest.mark.both_databases
def test_a_backup_moves_to_another_database_and_back_unchanged(server, tmp_path):
    """From SQLite to the database that the tests are running on, which may be Postgres, and back."""
    show = "from tests import specimen; print(specimen.contents())"
    first, last = Server(tmp_path / "first"), Server(tmp_path / "last")
    before = json.loads(first.shell(f"from tests import specimen; specimen.populate_for_release(); {show}"))

    first.run("backup", tmp_path / "out.zip")
    server.run("restore", tmp_path / "out.zip")
    server.run("backup", tmp_path / "back.zip")
    last.run("restore", tmp_path / "back.zip")

    assert json.loads(last.shell(show)) == before
    assert len(before["files"]) == 1
    assert specimen.salt_road.PROSE in [entry["text"] for entry in before["scenes.entry"]]


def test_force_replaces_everything_keeps_what_was_there_and_play_goes_on(campaign, tmp_path):
    gone = create_campaign(campaign.owner, "Erased").pk
    Campaign.objects.filter(pk=gone).delete()
    signed_in(campaign.owner)
    before = json.loads(specimen.contents())
    call_command("backup", tmp_path / "backup.zip")
    Picture.objects.get().delete()
    Player(campaign)("Written after the backup.")

    call_command("restore", tmp_path / "backup.zip", force=True)

    assert json.loads(specimen.contents()) == before
    assert not apps.get_model("sessions.Session").objects.exists()
    with ZipFile(*copies.folder().glob("before-restore-*.zip")) as kept:
        assert b"Written after the backup." in kept.read("tables/scenes_entry.jsonl")
    assert create_campaign(campaign.owner, "New").pk > gone
    player = Player(campaign)
    player("/undo")
    player("? Does play go on?")
    assert "The last line." not in [entry.text for entry in player.entries]


def test_backup_and_restore_say_what_they_worked_on(alice, bob, tmp_path, capsys):
    create_campaign(alice, "The Salt Road")

    call_command("backup", tmp_path / "backup.zip")
    backed_up = capsys.readouterr().out
    call_command("restore", tmp_path / "backup.zip", force=True)
    restored = capsys.readouterr().out

    for said in (backed_up, restored):
        assert "2 accounts and 1 campaign " in said
        assert str(connection.settings_dict["NAME"]) in said
    assert "Passwords" in restored


def test_restore_refuses_to_overwrite_users_unless_told_to(backup):
    User.objects.create_user("newcomer")

    with pytest.raises(CommandError, match="--force"):
        call_command("restore", backup)

    assert User.objects.filter(username="newcomer").exists()


def test_a_backup_of_an_older_schema_is_restored_as_it_was_and_then_upgraded(backup, later_version):
    def as_made_then(members, manifest):
        manifest["migrations"].append(["memory", "9001_then"])
        columns = manifest["tables"]["memory_note"]["columns"]
        columns[columns.index("title")] = "heading"

    later_version()
    Note.objects.update(title="Changed since")

    call_command("restore", altered(backup, as_made_then), force=True)

    assert Note.objects.get().title == "The map"
    assert ("memory", "9002_now") in MigrationRecorder(connection).applied_migrations()


def test_a_file_that_is_no_whole_backup_is_refused_by_name_and_changes_nothing(backup, tmp_path):
    def written(content):
        (tmp_path / "other").write_bytes(content)
        return tmp_path / "other"

    def escaping(members, manifest):
        manifest["files"].append("../outside")
        members["media/../outside"] = b"x"

    def without_users(members, manifest):
        members["tables/accounts_user.jsonl"], manifest["tables"]["accounts_user"]["rows"] = b"", 0

    whole, entries = backup.read_bytes(), "tables/scenes_entry.jsonl"
    with ZipFile(backup) as file:
        middle = file.getinfo(entries).header_offset + 400
    before = specimen.contents()
    for make, cause in [
        (lambda: tmp_path / "absent.zip", "No such file"),
        (lambda: tmp_path, "Cannot read"),
        (lambda: written(b""), "not a Lonefire backup"),
        (lambda: written(b'{"title": "An export"}'), "not a Lonefire backup"),
        (lambda: written(whole[:-200]), "cut short"),
        (lambda: written(whole[:middle] + bytes(8) + whole[middle + 8 :]), "damaged"),
        (lambda: altered(backup, lambda _, m: m.update(format=2, tables=None)), "newer Lonefire"),
        (lambda: altered(backup, lambda _, m: m["migrations"].append(["scenes", "9999_x"])), "scenes.9999_x"),
        (lambda: altered(backup, lambda _, m: m.pop("tables")), "manifest"),
        (lambda: altered(backup, lambda members, _: members.pop(entries)), "lacks tables/scenes_entry"),
        (lambda: altered(backup, escaping), "outside"),
        # These are found out only part of the way through.
        (lambda: altered(backup, lambda members, _: members.update({entries: b"[1]\n"})), "scenes_entry"),
        (lambda: altered(backup, without_users), "refers to one that it lacks"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("restore", make(), force=True)
    assert specimen.contents() == before


def test_a_backup_is_of_one_moment_and_nobody_waits_for_it(campaign, tmp_path, monkeypatch):
    def write():
        Player(campaign)("Written meanwhile.")
        connection.close()

    def dump_while_alice_plays(model, dump=db_tables.dump):
        if model in (Entry, Campaign):
            pool.submit(write).result(timeout=10)
        return dump(model)

    monkeypatch.setattr(db_tables, "dump", dump_while_alice_plays)
    with ThreadPoolExecutor(1) as pool:
        call_command("backup", tmp_path / "backup.zip")

    assert Entry.objects.filter(text="Written meanwhile.").count() == 2
    with ZipFile(tmp_path / "backup.zip") as file:
        assert not any(b"Written meanwhile." in file.read(name) for name in file.namelist())


def test_a_failed_backup_leaves_the_earlier_file_and_nothing_else(backup, monkeypatch):
    def disk_full(model):
        yield b"[]\n"
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = backup.read_bytes()
    monkeypatch.setattr(db_tables, "dump", disk_full)

    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)

    assert list(backup.parent.iterdir()) == [backup]
    assert backup.read_bytes() == earlier
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_goes_nowhere_that_it_would_do_harm(settings, tmp_path):
    for path, cause in [
        (tmp_path, "not a file"),
        (tmp_path / "absent" / "backup.zip", "No such file"),
        (settings.DATA_DIR / "secret_key", "own files"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", path)


def test_a_lost_picture_does_not_stop_the_backup(campaign, tmp_path, capsys):
    file = Picture.objects.get().file
    file.storage.delete(file.name)

    assert writing.write_backup(tmp_path / "backup.zip").files == []
    assert file.name in capsys.readouterr().err


def test_rows_are_streamed_both_ways(campaign, tmp_path):
    columns, text = list(db_tables.fields(Note)), "x" * 10_000
    Note.objects.bulk_create([Note(campaign=campaign, text=text) for _ in range(3000)], 100)  # 30 MB
    tracemalloc.start()
    try:
        writing.write_backup(tmp_path / "backup.zip")
        with connection.cursor() as cursor, ZipFile(tmp_path / "backup.zip") as file:
            cursor.execute("DELETE FROM memory_note")
            assert db_tables.load(Note, columns, file.open("tables/memory_note.jsonl")) == 3001
        assert tracemalloc.get_traced_memory()[1] < 12 * 2**20
    finally:
        tracemalloc.stop()


def test_a_backup_goes_to_standard_output_and_comes_back_from_standard_input(campaign, tmp_path, monkeypatch):
    def restore(content):
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(content)))
        call_command("restore", "-", force=True)

    before, path = specimen.contents(), tmp_path / "out.zip"
    with path.open("a") as appended, redirect_stdout(appended):
        call_command("backup", "-")
    Entry.objects.update(text="Written over.")

    with pytest.raises(CommandError, match="Nothing came"):
        restore(b"")
    with pytest.raises(CommandError, match="cut short"):
        restore(path.read_bytes()[:-100])
    restore(path.read_bytes())

    assert specimen.contents() == before
    assert [path.name[:14] for path in copies.folder().iterdir()] == ["before-restore"]


@pytest.mark.parametrize(("command", "stream"), [("backup", "stdout"), ("restore", "stdin")])
def test_a_terminal_is_not_taken_for_a_pipe(monkeypatch, command, stream):
    monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: True)

    with pytest.raises(CommandError, match="-T"):
        call_command(command, "-")
