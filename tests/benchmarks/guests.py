"""Several players in one campaign. Every loop stops after a fixed time."""

import json
import re
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

from tests.benchmarks.client import Client, text_of
from tests.benchmarks.fixtures import SHORT
from tests.benchmarks.timing import Times, budget, ratio, seconds

PLAYERS = 6
SECONDS = 30
POLL_SECONDS = 1  # as static/js/players/polling.js has it
# Not a whole part of that, so that the asks meet the polls at every moment of their round.
THINKING_SECONDS = 0.37
SIGN_IN_QUERIES = 2  # the session and the user

ADD_GUESTS = """
import json
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from campaigns.accounts.models import User
from campaigns.core.seating import add_player
from campaigns.models import Campaign
sessions = []
for number in range({guests}):
    user, client = User.objects.create_user(f"guest{{number}}"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    add_player({campaign}, user)
    sessions.append(client.cookies["lonefire_session"].value)
revision, counts = Campaign.objects.get(pk={campaign}).revision, []
for _ in range(3):
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/campaigns/{campaign}/poll/", {{"revision": revision}}).status_code == 204
    counts.append(len(queries))
print(json.dumps([sessions, revision, max(counts)]))
"""


def six_players(fixtures):
    alice, port = fixtures.alice, fixtures.server.port
    alone, shared = fixtures.demo(SHORT), fixtures.demo(SHORT)
    made = fixtures.server.shell(ADD_GUESTS.format(guests=PLAYERS - 1, campaign=shared))
    sessions, revision, queries = json.loads(made)
    yield budget("A player's idle poll, beyond the sign-in", queries - SIGN_IN_QUERIES, 2, "queries")

    # Half before and half after, so that whatever else the machine does affects both cases.
    base = _paced_asks(alice, alone, SECONDS / 2)
    sessions.append(fixtures.cookies["lonefire_session"])
    # In a process of their own, so that they do not hold up the asking client.
    with ProcessPoolExecutor(1) as process:
        watching = process.submit(_watch, port, shared, revision, sessions)
        time.sleep(2 * POLL_SECONDS)
        together = _paced_asks(alice, shared, SECONDS - 2 * POLL_SECONDS)
    base += _paced_asks(alice, alone, SECONDS / 2)
    what = f"An ask among {PLAYERS} players ({watching.result()} screens updated) against one alone"
    yield ratio(what, together, base, 1.5)


def _paced_asks(client, campaign, duration):
    times, end = Times(), time.monotonic() + duration
    while time.monotonic() < end:
        times.append(seconds(lambda: client.ask(campaign)))
        time.sleep(THINKING_SECONDS)
    return times


def _watch(port, campaign, first, sessions):
    """Each polls as an open play screen does. Returns how many polls brought changes."""
    end = time.monotonic() + SECONDS

    def watch(session):
        client, revision, updates = (
            Client(port, {"lonefire_session": session, "csrftoken": "x" * 32}),
            first,
            0,
        )
        time.sleep(POLL_SECONDS * sessions.index(session) / len(sessions))
        while time.monotonic() < end:
            response = client.get(f"/campaigns/{campaign}/poll/?revision={revision}")
            if response.status == 200:
                revision, updates = (
                    re.search(r'name="revision" value="(\d+)"', text_of(response))[1],
                    updates + 1,
                )
            time.sleep(POLL_SECONDS)
        return updates

    with ThreadPoolExecutor(len(sessions)) as threads:
        return sum(threads.map(watch, sessions))
