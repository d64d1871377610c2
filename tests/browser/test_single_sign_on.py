"""Lonefire is at localhost and the provider at 127.0.0.1, so the browser takes them for two sites."""

import pytest
from playwright.sync_api import expect

from campaigns.accounts.models import OneTimeLink, User
from tests.conftest import PASSWORD


@pytest.fixture(autouse=True)
def _registered(sso, real_provider, live_server):
    real_provider.allow(live_server.url)


def at_provider(page, name):
    page.wait_for_url("http://127.0.0.1:*/accounts/login/**")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Go").click()
    page.get_by_role("button", name="Authorize").click()


def test_an_invited_friend_joins_on_a_phone(open_page, alice, assert_accessible):
    page = open_page(phone=True, timezone_id="Pacific/Auckland")
    page.goto(OneTimeLink.issue(OneTimeLink.Purpose.INVITATION))
    assert_accessible(page)

    page.get_by_role("button", name="Join with Gatehouse").click()
    at_provider(page, "dora")
    expect(page.get_by_label("Username")).to_have_value("dora")
    assert_accessible(page)
    page.get_by_role("button", name="Make my account").click()
    page.wait_for_url("/")

    assert User.objects.get(identities__subject="2").time_zone == "Pacific/Auckland"
    page.goto("/accounts/sso/")
    expect(page.get_by_text("You have no password here")).to_be_visible()
    assert_accessible(page)


def test_a_player_links_and_signs_in_without_javascript(open_page, alice):
    page = open_page(alice, java_script_enabled=False)
    page.goto("/accounts/profile/")
    page.get_by_role("link", name="Sign-in").click()
    page.get_by_label("Your Lonefire password").fill(PASSWORD)
    page.get_by_role("button", name="Link Gatehouse").click()
    at_provider(page, "erin")
    expect(page.get_by_role("status")).to_contain_text("Gatehouse is linked")

    page.context.clear_cookies()
    page.goto("/accounts/tokens/")
    page.get_by_role("button", name="Sign in with Gatehouse").click()
    at_provider(page, "erin")

    page.wait_for_url("/accounts/tokens/")
    expect(page.get_by_text("Your username is")).to_contain_text("alice")
