from playwright.sync_api import expect

from tests.browser.play import button, delivered, newest, switch_my_dice, tap_faces
from tests.campaigns.moves.conftest import start
from tests.games import install, wickfall


def test_a_move_is_three_taps_from_the_sheet_and_all_that_follows_is_one(phone, alice, assert_accessible):
    player = start(alice, install(wickfall()).key)
    player.has(Edge=2, Momentum=7)
    dialog, move = phone.locator("#dialog"), phone.locator(".entry.move").last
    phone.goto(player.campaign.get_absolute_url())
    switch_my_dice(phone)
    phone.locator("header [data-tab=party]").click()

    button(phone, "Make a move").click()
    button(dialog, "Brave the Dark").click()
    edge = dialog.locator("#ways button").first
    expect(edge).to_contain_text("23.2%")  # 139 of 600 falls beat both dice at +2, and 199 at +3
    dialog.get_by_label("+1").check()
    expect(edge.locator(".strong-hit").first).to_contain_text("33.2%")
    assert_accessible(phone)
    edge.click()
    tap_faces(phone, [1, 6, 9])
    expect(move).to_contain_text("the flame gutters")
    phone.keyboard.press("Escape")

    button(move, "Burn 7 momentum for a weak hit").click()
    button(move, "−1 Supply").click()
    expect(move.locator(".offers button")).to_have_count(0)
    assert player.values("Momentum", "Supply") == [2, 4]

    move.get_by_role("link", name="Bear a Wound").click()
    button(dialog, "All moves").click()
    dialog.get_by_label("Find a move").fill("toll")
    phone.keyboard.press("Enter")
    button(dialog, "Roll: Toll").click()
    button(phone, "Roll the rest for me").click()
    delivered(phone)
    expect(newest(phone)).to_contain_text("Toll")
    assert_accessible(phone)
