import re

import pytest
from playwright.sync_api import expect

from campaigns.scenes import journal
from campaigns.scenes.commands.entries import DeleteEntry, EditEntry, MoveEntry
from tests.browser.play import button, newest, odds, pin_odds, say, switch_my_dice, tap_faces


def test_a_whole_game(page, assert_accessible):
    dialog, side = page.locator("#dialog"), page.locator("#side")
    page.goto("/")
    button(page, "New campaign").click()
    page.get_by_label("Title").fill("The Salt Road")
    page.get_by_label("Player characters").fill("Mara")
    with page.expect_navigation():
        button(page, "Begin").click()

    button(page, "Set the first scene").click()
    dialog.get_by_label("How does it begin?").fill("The toll bridge")
    page.keyboard.press("Enter")
    expect(page.locator(".where")).to_contain_text("Scene 1: The toll bridge")
    expect(page.locator("#line")).to_be_focused()

    for label, name in (("Add a thread", "Find Ysolde"), ("Add a character", "Corin")):
        side.get_by_label(label).fill(name)
        page.keyboard.press("Enter")
        expect(side.get_by_role("listitem").filter(has_text=name)).to_contain_text("100%")

    say(page, "The ferryman will *not* meet my eye.")
    page.fill("#line", "Is he in the baron's pay? [44 10]")
    odds(page, "Likely").click()
    expect(newest(page)).to_contain_text("NPC action")
    expect(newest(page).locator(".is-pick")).to_contain_text("Corin")
    expect(page.locator("#announcer")).to_contain_text("Yes")
    page.fill("#line", "Corin fakes a fall.")
    button(page, "Interpret").click()
    expect(newest(page).locator(".interpretation")).to_have_text("Corin fakes a fall.")

    say(page, "/event [54]")
    button(page, "Close this thread").click()
    expect(side).not_to_contain_text("Find Ysolde")
    page.get_by_role("button", name="Undo").click()
    expect(side).to_contain_text("Find Ysolde")

    page.get_by_label("Edit narration").click()
    page.locator(".editor").get_by_label("Text").fill("The ferryman stares.")
    button(page, "Save").click()
    expect(page.locator(".entry.narration")).to_contain_text("The ferryman stares.")
    page.get_by_label("Edit narration").click()
    button(page, "↓ Move down").click()
    expect(page.locator(".entry.question + .entry")).to_contain_text("The ferryman stares.")

    say(page, "/end +1 We crossed.")
    expect(page.locator("#chaos")).to_have_text("6")
    pin_odds(page)
    expect(odds(page, "Likely")).to_contain_text("85%")
    say(page, "/scene The inn [3]")
    button(page, "Roll what has changed").click()
    expect(newest(page)).to_contain_text("Scene adjustment")
    assert_accessible(page)

    told = page.locator("#journal :is(.gist, .prose, .run, h2)")
    before = told.all_inner_texts()
    page.reload()
    expect(told).to_have_text(before, use_inner_text=True)


def test_a_question_is_one_tap_and_the_next_scene_three_actions(phone, player):
    player("/scene The bridge")
    phone.goto(player.campaign.get_absolute_url())

    phone.fill("#line", "Is it guarded?")
    odds(phone, "Likely").tap()
    expect(phone.locator(".question .is-answer")).to_be_in_viewport()

    button(phone, "End scene").tap()
    phone.get_by_label("What scene do you expect next?").fill("The inn")
    button(phone, "Next scene").tap()
    expect(phone.locator(".where")).to_contain_text("Scene 2")
    assert "The inn" in (player.scene.title, player.scene.expected)


def test_real_dice_on_a_phone(phone, player, assert_accessible):
    player.uses("chartless")
    phone.goto(player.campaign.get_absolute_url())
    switch_my_dice(phone)
    expect(button(phone, "Roll…")).to_be_focused()
    expect(button(phone, "Roll…")).to_have_accessible_name(re.compile("my dice"))

    phone.fill("#line", "Is the bridge out?")
    odds(phone, "Slightly likely").tap()
    expect(phone.locator("#keypad [data-sides]")).to_have_count(6)
    assert_accessible(phone)
    box = phone.locator("#keypad").bounding_box()
    assert round(box["y"] + box["height"]) == phone.viewport_size["height"], "it belongs under the thumb"
    tap_faces(phone, [1, 9, 8, 7, 6, 2])
    expect(phone.locator("#keypad")).to_contain_text("Event focus")
    tap_faces(phone, [0, 3])
    expect(phone.locator("#keypad")).to_contain_text("Action word")
    button(phone, "Roll the rest for me").tap()

    expect(newest(phone)).to_contain_text("Remote event")
    newest(phone).get_by_label("Details").tap()
    expect(newest(phone).get_by_role("img", name="off-colour d10: 1, dropped")).to_be_visible()
    expect(phone.locator("#line")).to_have_value("")
    assert (player.last.text, player.last.parts[0].outcome) == ("Is the bridge out?", "yes")


def test_a_dungeon_by_keyboard_alone(page, player):
    player.uses("three-d6", action="graded-d20")
    player("/stat Sword +3")
    page.goto(player.campaign.get_absolute_url())
    keys = page.keyboard

    keys.type("/sce")
    expect(page.get_by_role("option")).to_have_count(1)
    keys.press("Tab")
    keys.type("The well [6 6 6]\n")
    expect(newest(page)).to_contain_text("Conflict")

    keys.type("A troll.\nIt grins.")
    expect(page.locator("#line")).to_have_value("A troll.\nIt grins.")
    keys.press("Control+Enter")
    expect(newest(page)).to_contain_text("It grins.")
    keys.type("/act 10 Sword: I strike [20 15]\n")
    expect(newest(page).locator(".ladder .final")).to_have_attribute("title", "Superior success")

    keys.press("Escape")
    keys.press("a")
    expect(page.get_by_label("What do you try?")).to_be_focused()
    keys.type("Again")
    keys.press("Tab")
    keys.type("21")
    expect(page.locator("#chances dl")).to_contain_text("Partial failure")
    expect(page.locator("#chances button")).to_have_text("Roll · 15%")  # 18 or more, with the +3 kept
    keys.press("Enter")
    expect(newest(page)).to_contain_text("Again")
    assert player.last.parts[0].given["target"] == 21

    keys.press("Escape")
    keys.press("u")
    expect(newest(page)).to_contain_text("I strike")


def test_typing_after_a_button_goes_to_the_box_and_presses_no_shortcut(page, player):
    page.goto(player.campaign.get_absolute_url())
    page.get_by_label("Raise chaos").click()
    expect(page.locator("#chaos")).to_have_text("6")

    page.keyboard.type("under the eaves")

    expect(page.locator("#line")).to_have_value("under the eaves")


def test_the_dice_tray_builds_rolls_and_keeps_favourites(page, player):
    page.goto(player.campaign.get_absolute_url())
    button(page, "Roll…").click()
    button(page, "Dice tray…").click()

    for die in ("d6", "d6", "d8"):
        button(page, die).click()
    expect(page.locator("#dice-odds")).to_contain_text("3 to 20, on average 11.5")
    page.get_by_label("What for").fill("Axe")
    button(page, "Keep as a favourite").click()
    page.locator("#panel-dice").get_by_role("button", name="Axe").click()

    expect(newest(page)).to_contain_text("Axe: 2d6+d8")


def test_older_entries_load_on_scrolling_and_playing_after_a_jump_returns_to_the_end(page, player):
    player("/scene The first")
    for number in range(journal.PAGE * 3):
        player(f"Line {number}.")
    page.goto(player.campaign.get_absolute_url())
    expect(newest(page)).to_be_in_viewport()

    top = page.locator(f"#{page.locator('.entry').first.get_attribute('id')}")
    page.locator(".earlier").evaluate("link => link.scrollIntoView()")
    expect(page.locator(".entry")).to_have_count(journal.PAGE * 2)
    expect(top).to_be_in_viewport()

    page.get_by_label("Menu").click()
    button(page, "Jump to a scene").click()
    button(page, "1. The first").click()
    expect(page.get_by_role("heading", name="The first")).to_be_in_viewport()
    say(page, "Back to the present.")
    expect(newest(page)).to_contain_text("Back to the present.")
    expect(newest(page)).to_be_in_viewport()


@pytest.mark.parametrize("at", [None, 20])
def test_a_stale_tab_puts_every_change_in_its_place(page, player, at):
    for number in range(journal.PAGE * 2):
        player(f"Line {number}.")
    entries = player.entries
    player(DeleteEntry(entry=entries[40].pk))
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")  # no loading on scroll
    page.goto(player.campaign.get_absolute_url() + (f"?at={entries[at].pk}" if at else ""))
    first, last = (15, 50) if at else (29, 59)

    player("/undo")  # restores 40
    for number in (2, 35, 58):
        player(DeleteEntry(entry=entries[number].pk))
    for number in (1, 36, last):
        player(EditEntry(entry=entries[number].pk, text=f"Line {number}, edited."))
    player(MoveEntry(entry=entries[31].pk, direction="down"))
    page.locator(f"#entry-{entries[33].pk} .edit").click()
    button(page, "Save").click()

    shown = [number for number in range(first, last + 1) if number not in (35, 58)]
    swapped = [{31: 32, 32: 31}.get(number, number) for number in shown]
    expect(page.locator(".entry .prose")).to_have_text(
        [f"Line {number}{', edited' if number in (36, last) else ''}." for number in swapped]
    )
    expect(page.locator("#journal > :last-child")).to_contain_text("Later entries" if at else "Line 59")


def test_the_focus_stays_on_an_entry_that_is_rolled_again(phone, player):
    player("/meaning")
    phone.goto(player.campaign.get_absolute_url())
    newest(phone).get_by_label("Details").tap()
    again = newest(phone).get_by_title("Roll again").first
    revision = phone.input_value("#revision")

    again.press("Enter")

    expect(phone.locator("#revision")).not_to_have_value(revision)
    expect(again).to_be_focused()


def test_the_core_of_play_works_without_javascript(open_page, alice, player):
    page = open_page(alice, java_script_enabled=False)
    page.goto(player.campaign.get_absolute_url())

    button(page, "First scene").click()
    page.get_by_label("How does it begin?").fill("The bridge")
    button(page, "Start").click()
    page.fill("#line", "Is it guarded?")
    switch_my_dice(page)
    odds(page, "Likely").click()
    page.get_by_label("d100").fill("45")
    button(page, "Use these").click()
    expect(newest(page).locator(".is-answer b")).to_have_text("Yes")

    page.get_by_role("button", name="Undo").click()
    expect(newest(page)).to_contain_text("The bridge")


def test_the_whole_menu_is_visible_on_a_phone(phone, player):
    phone.goto(player.campaign.get_absolute_url())

    phone.get_by_label("Menu").tap()

    for name in ("← All campaigns", "Settings", "Help and shortcuts"):
        expect(button(phone, name)).to_be_in_viewport(ratio=1)


def test_above_a_phones_keyboard_even_odds_are_visible(phone, player):
    phone.goto(player.campaign.get_absolute_url())

    phone.set_viewport_size({"width": 360, "height": 420})
    phone.fill("#line", "Is it guarded?")

    for label in ("Unlikely", "50/50", "Somewhat likely"):
        expect(odds(phone, label)).to_be_in_viewport(ratio=1)


def test_tab_goes_from_a_question_to_its_odds_and_l_to_the_lists(page, player):
    page.goto(player.campaign.get_absolute_url())

    page.keyboard.type("Is it rusted shut?")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(newest(page)).to_contain_text("Somewhat likely")
    for key in ("Escape", "l", "Tab", "Tab"):
        page.keyboard.press(key)

    expect(page.get_by_label("Lower chaos")).to_be_focused()


def test_closing_the_keypad_says_that_nothing_was_kept(phone, player):
    phone.goto(player.campaign.get_absolute_url())
    switch_my_dice(phone)
    pin_odds(phone)
    odds(phone, "Likely").tap()
    expect(phone.locator("#keypad .keys button")).to_have_text([*"1234567890"])
    tap_faces(phone, [4, 4])
    expect(phone.locator("#keypad")).to_contain_text("A random event")

    phone.locator("#keypad").get_by_label("Close").tap()

    expect(phone.locator("#notice")).to_contain_text("called off")
    assert player.entries == []


def test_rubbing_out_goes_back_to_a_face_of_an_earlier_step(phone, player):
    phone.goto(player.campaign.get_absolute_url())
    switch_my_dice(phone)
    pin_odds(phone)
    odds(phone, "Likely").tap()
    expect(button(phone, "Use these")).to_have_count(0)
    tap_faces(phone, [4, 4])
    expect(phone.locator("#keypad")).to_contain_text("A random event")

    phone.get_by_label("Rub out the last face").tap()
    expect(phone.locator("#keypad")).not_to_contain_text("A random event")
    tap_faces(phone, [4, 5])

    expect(newest(phone).locator(".is-answer b")).to_have_text("Yes")
    assert [die.face for part in player.last.parts for die in part.dice] == [45]


def test_a_question_that_is_not_yes_or_no_is_offered_meaning_words(page, player):
    page.goto(player.campaign.get_absolute_url())

    page.keyboard.type("What is Marl afraid of?")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)

    expect(newest(page)).to_contain_text("Subject word")
    expect(newest(page)).to_contain_text("What is Marl afraid of?")


def test_after_escape_a_key_is_a_shortcut_even_on_a_button(page, player):
    page.goto(player.campaign.get_absolute_url())
    for key in ("Escape", "l", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#chaos")).to_have_text("4")

    page.keyboard.press("u")

    expect(page.locator("#chaos")).to_have_text("5")
    expect(page.locator("#line")).to_have_value("")


def test_the_roll_menu_respects_a_secret_in_the_box(page, player):
    page.goto(player.campaign.get_absolute_url())
    page.fill("#line", "/secret ")

    button(page, "Roll…").click()
    button(page, "Meaning words").click()
    expect(newest(page)).to_contain_text("Secret")
    button(page, "Roll…").click()
    button(page, "A table…").click()
    page.locator("#found-tables .label").first.click()
    expect(page.locator("#journal .entry")).to_have_count(2)

    assert [entry.secret for entry in player.entries] == [True, True]
