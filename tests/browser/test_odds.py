from playwright.sync_api import expect

from oracles.built_ins import load_built_ins
from oracles.models import Oracle


def test_the_explorer_follows_every_change(phone, assert_accessible):
    load_built_ins()
    phone.goto("/odds/")
    results = phone.locator("#results")
    phone.get_by_label("Compare with").select_option(label="Chartless Mythic")
    expect(results).to_contain_text("Chartless Mythic: 50/50")
    phone.get_by_label("Chaos Factor", exact=True).select_option("7")
    expect(results).to_contain_text("Any yes: 83.7%")
    assert_accessible(phone)

    phone.get_by_label("Oracle or dice").select_option(label="A dice expression")
    phone.get_by_label("Dice", exact=True).fill("4d6kh3")
    expect(results).to_contain_text("The mean is 12.24")
    expect(phone.get_by_label("Dice", exact=True)).to_be_focused()
    assert_accessible(phone)


def test_an_admin_sees_a_house_oracles_odds_while_typing(open_page, admin_user):
    page = open_page(admin_user)
    page.goto("/admin/oracles/oracle/add/")
    page.locator("#id_name").fill("Bones")
    page.locator("#id_dice").fill("3d6")
    expect(page.locator("#odds")).to_contain_text("No answer covers a total of 13")

    page.get_by_role("button", name="Add an answer").click()
    page.keyboard.type("Wild")
    page.keyboard.press("Tab")
    page.keyboard.type("13")
    # 56 throws in 216 reach 13.
    expect(page.locator("#odds")).to_contain_text("25.9%")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("added")
    assert "wild" in Oracle.objects.get(name="Bones").chances()
