from playwright.sync_api import expect

from tests.conftest import PASSWORD


def test_a_wrong_password_is_explained(open_page, alice, assert_accessible):
    page = open_page(phone=True)
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password").fill(PASSWORD + "?")
    page.get_by_role("button", name="Sign in").click()

    expect(page.get_by_role("alert")).to_contain_text("password")
    assert_accessible(page)
