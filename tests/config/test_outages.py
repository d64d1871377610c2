"""When the server cannot save, it says so, and it recovers with no restart."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest


@contextmanager
def full_disk(server):
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("Only Linux can limit the files of a running process")
    worker = server.processes()[-1]
    before = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    worker.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def postgres_away(server):
    name = urlsplit(server.database_url).path.strip("/")
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        yield
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def rename(client, name):
    form = {"display_name": name, "time_zone": "UTC"}
    return client.post("/accounts/profile/", data=form, headers={"HX-Request": "true"})


def test_an_outage_gets_a_plain_message_and_ends_by_itself(server):
    outage = postgres_away if server.database_url else full_disk
    alice = server.start().player("alice")

    with outage(server), ThreadPoolExecutor() as pool:
        health = pool.submit(server.visitor().get, "/healthz")
        refused = rename(alice, "Corin")
        assert health.result().status_code == refused.status_code == 503
        assert refused.headers["Content-Type"].startswith("text/plain")
        assert ("database" if server.database_url else "disk") in refused.text

    assert rename(alice, "Ysolde").status_code == 302
    assert alice.get("/healthz").status_code == 200
    assert "Ysolde" in alice.get("/accounts/profile/").text

    # A whole pool of connections that died while nobody was playing goes unnoticed.
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(alice.get, ["/accounts/tokens/"] * 40))
    with outage(server):
        pass
    assert rename(alice, "Corin").status_code == 302
