"""Sorts tests by what they need, so that scripts/test runs each no more often than it must."""

import os

import pytest

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "server"}


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium (set by itself)")
    config.addinivalue_line("markers", "database: worth running on both databases (set by itself)")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        elif item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")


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
