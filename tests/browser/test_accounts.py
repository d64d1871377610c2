import pytest
from playwright.sync_api import expect

from campaigns.accounts.models import ApiToken, OneTimeLink, User
from tests.conftest import PASSWORD


def make_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.wait_for_url("/")


def test_the_first_admin_invites_a_friend(open_page, assert_accessible):
    ada = open_page(permissions=["clipboard-read", "clipboard-write"])
    make_account(ada, OneTimeLink.issue(OneTimeLink.Purpose.FIRST_ADMIN), "ada")
    ada.goto("/accounts/people/")
    ada.get_by_role("button", name="Make an invitation").click()
    ada.get_by_role("button", name="Copy").click()
    expect(ada.get_by_role("button", name="Copied")).to_be_visible()
    assert_accessible(ada)

    friend = open_page(phone=True, timezone_id="Pacific/Auckland")
    make_account(friend, ada.evaluate("navigator.clipboard.readText()"), "dora")

    assert User.objects.get(username="dora").time_zone == "Pacific/Auckland"


def test_a_wrong_password_is_explained(open_page, alice, assert_accessible):
    page = open_page(phone=True)
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password").fill(PASSWORD + "?")
    page.get_by_role("button", name="Sign in").click()

    expect(page.get_by_role("alert")).to_contain_text("do not match")
    assert_accessible(page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_account_pages_are_accessible_on_a_phone(phone, alice, bob, theme, assert_accessible):
    User.objects.filter(pk=alice.pk).update(is_superuser=True, theme=theme)
    ApiToken.issue(alice, "W" * 60, read_only=True)
    OneTimeLink.issue(OneTimeLink.Purpose.RESET, user=bob)

    for path in ["profile", "password", "tokens", "delete", "people"]:
        assert phone.goto(f"/accounts/{path}/").ok
        assert_accessible(phone)


def test_the_pages_that_no_link_leads_to_are_accessible(open_page, alice, assert_accessible, console):
    console.expect("status of (404|429)")
    page = open_page(phone=True)
    for path in [
        OneTimeLink.issue(OneTimeLink.Purpose.INVITATION),
        OneTimeLink.issue(OneTimeLink.Purpose.RESET, user=alice),
        "/accounts/welcome/spent/",
        "/read/nothing/",
        "/offline/",
        "/admin/",
    ]:
        page.goto(path)
        assert_accessible(page)

    for _ in range(5):
        page.get_by_label("Username").fill("alice")
        page.get_by_label("Password").fill("a guess")
        with page.expect_navigation():
            page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Too many tries")).to_be_visible()
    assert_accessible(page)
