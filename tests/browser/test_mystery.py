"""Clues, lists, checks and cards, by their buttons."""

from playwright.sync_api import expect

from tests.browser.play import button, delivered, newest


def test_a_mystery_is_played_with_buttons(page, player, assert_accessible):
    player("/character Corin\n/seek The will\n/draw [AS]")
    page.goto(player.campaign.get_absolute_url())
    dialog, clues = page.locator("dialog[open]"), page.locator("#panel-clues")

    button(clues, "The will").click()
    button(dialog, "Points to…").click()
    dialog.get_by_label("It points to").select_option(label="Corin")
    button(dialog, "Point there").click()
    button(clues, "Found").click()
    expect(clues).to_contain_text("1 clue")

    button(clues, "Corin").click()
    button(dialog, "Roll for them…").click()
    button(dialog, "Statistic").click()
    dialog.get_by_label("Which statistic?").fill("HP")
    dialog.get_by_label("You expect").fill("40")
    assert_accessible(page)
    dialog.get_by_label("You expect").press("Enter")
    button(newest(page), "Put it on the sheet").click()
    expect(page.locator("#notice")).to_contain_text("on the sheet of Corin")

    button(page, "53 left…").click()
    dialog.get_by_label("Or your own cards").fill("KH")
    button(dialog, "Topic").click()
    expect(newest(page)).to_contain_text("Those in charge")

    characters = page.locator("#panel-characters")
    button(characters, "Past…").click()
    button(dialog, "Keep several lists…").click()
    dialog.get_by_label("A new list").fill("The coast")
    button(dialog, "Make it and put it in play").click()
    delivered(page)
    expect(characters).to_contain_text("The coast")
    expect(characters).not_to_contain_text("Corin")
