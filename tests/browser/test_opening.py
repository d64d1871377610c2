"""An opening session on a phone: of our own game, and of each published one where its files are at hand."""

from playwright.sync_api import expect

from tests.browser.play import button, newest, say, switch_my_dice, tap_faces
from tests.campaigns.moves.conftest import start
from tests.campaigns.moves.test_samples import document
from tests.campaigns.moves.test_samples import pytestmark as with_samples
from tests.games import install, wickfall_in_full


def set_up(phone, player):
    phone.goto(player.campaign.get_absolute_url())
    phone.get_by_role("link", name="Set up").click()
    return phone.locator("#dialog")


def take(dialog, name):
    dialog.get_by_label("Find an asset").fill(name)
    button(dialog.locator("#found-assets details[open]"), name).click()
    button(dialog, "Take it").click()
    expect(dialog.locator(".held")).to_contain_text(name)


def make_character(dialog, *assets):
    button(dialog, "Next: stats").click()
    button(dialog, "Keep these").click()
    for name in assets:
        take(dialog, name)
    button(dialog, "Next: vow").click()
    dialog.get_by_label("I vow to").fill("Find my brother")
    button(dialog, "Add the vow").click()
    expect(dialog.locator(".chosen")).to_contain_text("Find my brother")


def offer(phone, label):
    taken = button(phone.locator(".entry.move").last, label)
    taken.click()
    expect(taken).to_have_count(0)


def test_a_world_and_a_character_are_made_in_one_dialog(phone, alice, assert_accessible, console):
    console.expect("422")
    player = start(alice, install(wickfall_in_full()).key)
    dialog = set_up(phone, player)
    button(dialog, "The Night").click()
    button(dialog, "This is true").first.click()
    button(dialog, "Choose another detail").click()
    assert_accessible(phone)
    button(dialog, "The king").click()
    expect(dialog.locator(".chosen > .game-text").first).to_contain_text("The king")
    phone.keyboard.press("Escape")
    phone.get_by_role("link", name="Set up").click()

    button(dialog, "Next: stats").click()
    dialog.get_by_role("radiogroup", name="Wits").get_by_label("3").check()
    button(dialog, "Keep these").click()
    expect(dialog).to_contain_text("in any order, and these are 3, 3, 2, 1, 1")
    dialog.get_by_role("radiogroup", name="Edge").get_by_label("2").check()
    assert_accessible(phone)
    button(dialog, "Keep these").click()
    take(dialog, "Owl")
    dialog.get_by_role("link", name="Owl").click()
    expect(dialog.locator(".ability.marked")).to_contain_text("It sees.")
    assert_accessible(phone)
    assert player.values("Edge", "Wits") == [2, 3]

    phone.keyboard.press("Escape")
    say(phone, "/site damp cellar")
    switch_my_dice(phone)
    phone.locator("header [data-tab=story]").click()
    phone.locator("#side a[href*='/site/']").click()
    dialog.get_by_label("very common").fill("Rats")
    assert_accessible(phone)
    button(dialog, "Save").click()
    phone.locator("header [data-tab=story]").click()
    button(phone.locator("#side"), "Denizen").click()
    tap_faces(phone, [2, 7])
    expect(newest(phone)).to_contain_text("Rats")


@with_samples
def test_ironsworn_opens_with_a_vow_and_goes_on_into_a_delve(phone, alice):
    game, _ = (install(document(name)) for name in ("classic", "delve"))
    player = start(alice, game.key)
    dialog = set_up(phone, player)
    button(dialog, "Roll them all").click()
    expect(dialog.locator(".truths .hint")).to_have_count(11)
    make_character(dialog, "Hawk")
    phone.keyboard.press("Escape")

    button(phone, "Move").click()
    button(dialog, "Discover a Site").click()
    button(dialog, "Choose the site…").click()
    dialog.get_by_role("link", name="Bonewilds").click()
    button(dialog, "Enter this site").click()
    expect(dialog).to_be_hidden()
    say(phone, "/move Delve the Depths +edge [6 1 2]")
    offer(phone, "Mark progress: Bonewilds")
    say(phone, "/move Mark Your Failure")
    offer(phone, "+1 tick of Failure track")
    say(phone, "/site danger [12]")
    expect(newest(phone)).not_to_contain_text("Check the")

    say(phone, "/mark Find my brother +10")
    say(phone, "/move Fulfill Your Vow: brother [1 2]")
    offer(phone, "Finish, +4 XP")
    button(phone, "Move").click()
    button(dialog, "Advance").click()
    dialog.get_by_role("link", name="Choose an asset").click()
    dialog.get_by_role("link", name="Hawk").click()
    button(dialog, "Upgrade for 2 XP").first.click()
    expect(dialog.locator(".ability.marked")).to_have_count(2)
    assert player.xp == 2


@with_samples
def test_starforged_opens_with_a_ship_and_earns_a_legacy(phone, alice):
    player = start(alice, install(document("starforged")).key)
    dialog = set_up(phone, player)
    button(dialog, "Roll them all").click()
    expect(dialog.locator(".truths .hint")).to_have_count(14)
    make_character(dialog, "Starship", "Shields")
    button(dialog, "Swear an Iron Vow").click()
    dialog.locator("#ways button").first.click()
    expect(newest(phone)).to_contain_text("Swear an Iron Vow")

    say(phone, "/move Raise Shields +integrity [1 1 10]")
    offer(phone, "Set Shields to 3")

    # The rest is rules, which need no browser.
    player("/move Withstand Damage [1 9 10]")
    assert player.offers == ["−1 Starship integrity", "−2 Momentum"]
    player("/stat Starship integrity -5")
    player("/move Withstand Damage [1 9 10]")
    player.take("Mark Starship battered")
    player("/mark Find my brother +10")
    player("/move Fulfill Your Vow: brother [1 10]")
    player.take("Finish, +4 ticks of Quests")
    assert (player.xp, player.field("Momentum").maximum) == (2, 9)
