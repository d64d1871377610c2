from playwright.sync_api import expect

from campaigns.accounts.models import ApiToken


def test_the_apis_page_makes_a_call_under_the_content_security_policy(open_page, alice, campaign):
    page = open_page(alice)
    page.goto("/accounts/tokens/")
    page.get_by_role("link", name="The API's page").click()

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(ApiToken.issue(alice, "The page"))
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("List Campaigns", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("The Salt Road")
