"""A real server, started as a newcomer starts it."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.servers import PASSWORD, ROOT, Server, free_port, has_ended, new_server, scratch_postgres, wait_for


def refusal(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_the_first_start_leads_to_an_admin_and_the_second_keeps_them_signed_in(fresh_server):
    server = fresh_server
    after_migrating = server.start().processes()[0].memory_info().rss
    link = re.search(r"http://\S+/welcome/\S+", server.log)[0]
    ada = server.visitor()
    ada.get(link)
    ada.post(link, data={"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert server.stop() == 0

    assert after_migrating < server.start().processes()[0].memory_info().rss + 20e6
    assert "/welcome/" not in server.log
    assert ada.get("/admin/").status_code == 200
    assert ada.get("/healthz").text == "ok\n"

    css = ada.get(re.search(r"/static/css/base\.\w+\.css", ada.get("/accounts/profile/").text)[0])
    assert css.headers["Content-Encoding"] == "gzip"
    assert "immutable" in css.headers["Cache-Control"]

    assert ada.get("/healthz", headers={"Host": "192.168.1.20:8000"}).status_code == 200
    assert ada.get("/healthz", headers={"Host": "other.example"}).status_code == 400
    assert "already in use" in refusal(server.run("--port", server.port, check=False))


def test_commands_work_on_a_fresh_folder_and_refuse_a_newer_database(fresh_server):
    server = fresh_server
    assert server.shell("from oracles.models import Table; print(Table.objects.exists())") == "True"
    assert refusal(server.run("api_token", "zed", check=False)) == "There is no user named “zed”."

    recorder = "from django.db.migrations.recorder import MigrationRecorder as R"
    server.shell(f"{recorder}; R.Migration.objects.create(app='accounts', name='9999_from_the_future')")
    for command in [["serve", "--port", server.port], ["migrate"]]:
        assert "newer Lonefire" in refusal(server.run(*command, check=False))


def test_what_only_some_requests_need_is_not_loaded_at_the_start(tmp_path):
    start = "import config.wsgi, config.urls, campaigns.hosting.server, sys; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", start], env=Server(tmp_path).env, text=True)

    assert "waitress" in loaded.split()
    assert not {"PIL", "chardet", "openpyxl", "psycopg", "segno", "yaml"}.intersection(loaded.split())


def test_a_command_prints_any_script_in_a_locale_that_knows_only_ascii(server):
    printed = server.run("shell", "--no-imports", "--command", "print(chr(0x96E8))", PYTHONIOENCODING="ascii")

    assert printed.stdout == "雨\n"


def test_two_servers_start_together_on_one_database_and_share_their_sessions(fresh_server):
    server = fresh_server
    twin = Server(server.folder, server.database_url)
    with closing(twin), ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, [server, twin]))
        alice = server.player("alice")
        session = {"Cookie": f"lonefire_session={alice.cookies['lonefire_session']}"}
        assert twin.visitor().get("/accounts/profile/", headers=session).status_code == 200

        alice.post("/accounts/logout/")
        assert twin.visitor().get("/accounts/profile/", headers=session).status_code == 302


def test_however_the_server_is_ended_nothing_is_left_running(tmp_path, prepared):
    with new_server(tmp_path, copy_of=prepared) as server:
        for ending in [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]:
            processes = server.start().processes()
            server.process.send_signal(ending)

            assert server.process.wait(30) == (-9 if ending == signal.SIGKILL else 0)
            wait_for(lambda: all(map(has_ended, processes)), "the server to end")  # noqa: B023
            assert "Traceback" not in server.log


def test_behind_a_tls_proxy_cookies_are_secure_and_the_link_is_public(tmp_path, prepared):
    env = {"LONEFIRE_URL": "https://fire.example", "LONEFIRE_PROXY": "127.0.0.1"}
    with new_server(tmp_path, copy_of=prepared, **env) as server:
        server.start()
        headers = {"Host": "fire.example", "X-Forwarded-Proto": "https"}
        response = server.visitor().get("/accounts/login/", headers=headers)

        assert "https://fire.example/accounts/welcome/" in server.log
        assert "Secure" in response.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in response.headers


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--port", "eighty"], {}, "--port"),
        (["--port", "80000"], {}, "from 1 to 65535"),
        ([], {"DATABASE_URL": "nonsense"}, "DATABASE_URL must look like"),
        # psycopg fails to load with this as it does with no libpq.
        ([], {"DATABASE_URL": "postgres:///lonefire", "PSYCOPG_IMPL": "none"}, "apt install libpq5"),
        ([], {"LONEFIRE_DATA_DIR": f"{__file__}/data"}, "Cannot write to the data folder"),
    ],
)
def test_a_bad_start_gets_one_plain_line(tmp_path, arguments, env, message):
    assert message in refusal(Server(tmp_path).run("serve", *arguments, check=False, **env))


def test_a_database_that_does_not_answer_gets_one_plain_line_with_no_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = Server(tmp_path, f"postgres://ada:hunter2@127.0.0.1:{closed.getsockname()[1]}/lonefire")
        line = refusal(server.run("serve", "--port", free_port(), check=False))

    assert "DATABASE_URL" in line
    assert "refused" in line
    assert "hunter2" not in line


def test_a_migration_that_fails_stops_the_start_and_says_why(tmp_path):
    server = Server(tmp_path)
    server.data_dir.mkdir()
    with closing(sqlite3.connect(server.data_dir / "lonefire.sqlite3")) as database:
        database.execute("CREATE TABLE django_content_type (id)")

    result = server.run("--port", server.port, check=False)

    assert (result.returncode, '"django_content_type" already exists' in result.stderr) == (1, True)


def test_a_start_on_a_full_disk_says_so(tmp_path):
    no_room = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, ROOT / "manage.py"]
    server = Server(tmp_path, command=no_room, LONEFIRE_SECRET_KEY="a key")

    assert "may be full" in refusal(server.run("--port", server.port, check=False))


def test_in_a_container_the_addresses_are_those_of_the_machine_outside(server):
    server.start("--published-on", "192.168.1.20")

    assert set(re.findall(r"http://[^/]+", server.log)) == {f"http://192.168.1.20:{server.port}"}


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    server = Server(tmp_path)
    server.data_dir.mkdir()
    file = server.data_dir / "lonefire.sqlite3"
    file.write_text("a shopping list " * 100)

    assert str(file) in refusal(server.run("serve", "--port", server.port, check=False))
    assert file.read_text() == "a shopping list " * 100


@pytest.mark.both_databases
def test_a_folder_that_is_served_from_postgres_is_not_taken_for_an_empty_one(fresh_server, tmp_path):
    """On SQLite, this checks that a fresh installation is backed up and nothing is refused."""
    server = fresh_server
    assert "0 accounts and 0 campaigns" in server.run("backup", tmp_path / "fresh.zip").stdout
    if server.database_url:
        for command in [["backup", "astray.zip"], ["serve", "--port", server.port], ["showmigrations"]]:
            assert "set DATABASE_URL" in refusal(server.run(*command, check=False, DATABASE_URL=""))
        assert not list(server.data_dir.glob("*.sqlite3*"))

    assert "into the SQLite database" in server.run("restore", "fresh.zip", DATABASE_URL="").stdout
    assert "from the SQLite database" in server.run("backup", "moved.zip", DATABASE_URL="").stdout

    if server.database_url:
        server.start()  # which outdates the SQLite file
        assert "set DATABASE_URL" in refusal(server.run("backup", "old.zip", check=False, DATABASE_URL=""))


def test_help_leads_with_our_own_commands_and_sets_nothing_up(tmp_path):
    server = Server(tmp_path)
    listed = server.run("help").stdout

    assert re.findall(r"(?m)^  (\w+) +\w", listed)[:3] == ["serve", "api_token", "backup"]
    assert "flush" not in listed
    assert server.run("--help").stdout == listed
    assert "flush" in server.run("help", "--commands").stdout
    assert server.run("help", "backup").stdout.startswith("usage: lonefire backup")
    assert server.run("--version").stdout.startswith("Lonefire ")
    assert "Did you mean backup?" in refusal(server.run("bakup", check=False))
    assert not list(server.data_dir.glob("*.sqlite3*"))


if os.environ.get("DATABASE_URL"):

    @pytest.mark.parametrize("encoding", ["SQL_ASCII", "WIN1252"])
    def test_a_new_database_that_cannot_hold_every_character_is_refused_untouched(fresh_server, encoding):
        options = f"TEMPLATE template0 ENCODING {encoding} LOCALE 'C'"
        with scratch_postgres(fresh_server.database_url, options) as url, psycopg.connect(url) as database:
            line = refusal(fresh_server.run("--port", fresh_server.port, check=False, DATABASE_URL=url))

            assert f"encoding {encoding}" in line
            assert database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)

    def test_a_database_in_another_encoding_that_is_in_use_can_be_backed_up(fresh_server):
        options = "TEMPLATE template0 ENCODING WIN1252 LOCALE 'C'"
        with scratch_postgres(fresh_server.database_url, options) as url:
            # Django's own command checks no encoding, like 0.1.0.
            migrate = [sys.executable, "-m", "django", "migrate", "--settings", "config.settings"]
            env = fresh_server.env | {"DATABASE_URL": url}
            subprocess.run(migrate, cwd=ROOT, env=env, check=True, capture_output=True)

            result = fresh_server.run("backup", "moving.zip", DATABASE_URL=url)

        assert result.stdout.startswith("Backed up")
        assert "restore it into another" in result.stderr
