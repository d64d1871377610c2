"""Marks each test by what it needs, so that scripts/test can select tests without listing files."""

import gc
import inspect
import os

import pytest
from hypothesis import is_hypothesis_test

# Each marker's description, and the fixtures or global names that give it to a test that uses them.
MARKERS = {
    "database": ("uses the database", {"db", "transactional_db", "server", "fresh_server"}),
    "browser": ("drives a browser", {"browser", "other_browser"}),
    "subprocess": ("starts a program", {"subprocess", "Server", "prepared", "fresh_server", "sso"}),
    "commits": ("commits to the database, which is then flushed", {"transactional_db", "live_server"}),
    "fuzz": ("tries many generated inputs", {"given", "Random"}),
    "crawl": ("follows every link under a share", {"crawl"}),
    "admin": ("uses Django's admin", {"admin_client", "keeper"}),
}
# What CI repeats on Postgres: every command, page and model once, and whatever locks, searches or moves data.
ON_POSTGRES = (
    "tests/campaigns/api/test_routes.py",
    "tests/campaigns/backup/test_backup.py::test_a_backup_is_of_one_moment",
    "tests/campaigns/backup/test_backup.py::test_a_backup_moves",
    "tests/campaigns/backup/test_backup.py::test_force_replaces",
    "tests/campaigns/backup/test_backup.py::test_rows_are_streamed",
    "tests/campaigns/backup/test_copies.py",
    "tests/campaigns/exchange/test_importing.py",
    "tests/campaigns/exchange/test_own_format.py::test_every_column_survives",
    "tests/campaigns/library/test_installing.py",
    "tests/campaigns/players/",
    "tests/campaigns/scenes/test_entries.py",
    "tests/campaigns/scenes/test_stale_tabs.py",
    "tests/campaigns/search/",
    "tests/campaigns/sharing/test_nothing_leaks.py",
    "tests/campaigns/tables/test_library.py",
    "tests/campaigns/test_access.py",
    "tests/campaigns/test_play.py",
    "tests/campaigns/test_random_play.py::test_every_command",
    "tests/campaigns/test_undo.py",
    "tests/config/test_serve.py::test_a_database_in_another_encoding",
    "tests/config/test_serve.py::test_a_folder_that_is_served_from_postgres",
    "tests/config/test_serve.py::test_a_new_database",
    "tests/config/test_serve.py::test_two_servers",
    "tests/faults/test_at_once.py",
    "tests/faults/test_killed.py",
    "tests/faults/test_outages.py",
    "tests/faults/test_stalled.py::test_an_unread_download",
    "tests/test_releases.py",
)


def pytest_configure(config):
    for marker, (description, _) in MARKERS.items():
        config.addinivalue_line("markers", f"{marker}: {description} (set automatically)")
    config.addinivalue_line("markers", "postgres: CI runs it on Postgres too (set automatically)")
    config.addinivalue_line("markers", "both_databases: on Postgres it tries SQLite too, so CI runs it once")
    # The ORM makes so many short-lived objects that collecting after every 700 takes much of the run.
    gc.set_threshold(50_000)


def pytest_ignore_collect(collection_path, config):
    # Every worker would otherwise import the whole suite, to run a twentieth of it.
    if config.option.markexpr == "postgres" and collection_path.match("test_*.py"):
        path = collection_path.relative_to(config.rootpath).as_posix()
        return not path.startswith(tuple(each.partition("::")[0] for each in ON_POSTGRES))
    return None


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        used = names_used(item)
        markers = {marker for marker, (_, names) in MARKERS.items() if names & used}
        if django_db := item.get_closest_marker("django_db"):
            markers |= {"database", "commits"} if django_db.kwargs.get("transaction") else {"database"}
        if is_hypothesis_test(item.function):
            markers.add("fuzz")
        if "browser" in markers:
            markers.discard("database")
        if "database" in markers and item.nodeid.startswith(ON_POSTGRES):
            markers.add("postgres")
        for marker in markers:
            item.add_marker(marker)


def names_used(item):
    """The test's fixtures, and the names in its code and in the helpers and fixtures of its own module."""
    used, pending = set(), [item.originalname, *item.fixturenames]
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            value = vars(item.module).get(name)
            function = inspect.unwrap(value) if callable(value) else None
            if inspect.isfunction(function) and function.__module__ == item.module.__name__:
                pending += names_in(function.__code__)
    return used


def names_in(code):
    nested = filter(inspect.iscode, code.co_consts)
    return [*code.co_names, *(name for each in nested for name in names_in(each))]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skipping_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skipping_in_ci((yield))


def _no_skipping_in_ci(report):
    # Only the tests that read other people's files, which are not ours to ship, may skip there.
    if os.environ.get("CI") == "true" and report.skipped and isinstance(report.longrepr, tuple):
        reason = report.longrepr[2]
        if "LONEFIRE_SAMPLES" not in reason:
            report.outcome = "failed"
            report.longrepr = f"Under CI=true a skip is a failure. {reason}"
    return report
