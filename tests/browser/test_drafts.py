"""A draft belongs to a tab and a field, and stays until it is sent."""

import re

from playwright.sync_api import expect

from campaigns.memory.models import Picture
from campaigns.models import Campaign
from tests.browser.play import another_tab, button, delivered, newest, say
from tests.pictures import picture_bytes


def test_each_tab_keeps_its_own_draft_and_a_closed_tabs_goes_to_the_next(playing):
    playing.fill("#line", "In the first")
    second = another_tab(playing)
    say(second, "Sent from the second.")
    second.fill("#line", "In the second")
    playing.reload()
    expect(playing.locator("#line")).to_have_value("In the first")

    playing.close()
    second.reload()
    expect(second.locator("#line")).to_have_value("In the second")
    expect(second.locator(".left-draft")).to_contain_text("In the first")

    expect(another_tab(second).locator("#line")).to_have_value("In the first")


def test_a_half_typed_name_outlasts_another_action_and_a_reload(playing):
    name = playing.get_by_label("Add a character")
    name.fill("Cor")

    say(playing, "/character Hild")
    expect(name).to_have_value("Cor")
    playing.reload()
    expect(name).to_have_value("Cor")
    expect(playing.get_by_label("Add a thread")).to_have_value("")

    name.press("Enter")
    delivered(playing)
    expect(name).to_have_value("")


def test_act_leaves_narration_in_the_box_and_keeps_its_own_draft(page, player):
    player.uses("three-d6", action="graded-d20")
    page.goto(player.campaign.get_absolute_url())
    attempt, line = page.get_by_label("What do you try?"), page.locator("#line")
    line.fill("The troll lifts its club.")
    button(page, "Act").click()
    expect(attempt).to_have_value("")
    attempt.fill("I duck")
    page.locator("[name=given-target]").fill("17")

    page.reload()
    button(page, "Act").click()
    expect(attempt).to_have_value("I duck")
    attempt.press("Enter")
    expect(newest(page)).to_contain_text("I duck")
    expect(line).to_have_value("The troll lifts its club.")
    assert player.last.parts[0].given["target"] == 17

    for typed, left in (("I run", "I leap"), ("I leap", "")):
        line.fill("I leap")
        button(page, "Act").click()
        expect(attempt).to_have_value("I leap")
        attempt.fill(typed)
        attempt.press("Enter")
        expect(newest(page)).to_contain_text(typed)
        expect(line).to_have_value(left)


def test_the_next_scenes_title_outlasts_the_end_of_this_one(playing, player):
    say(playing, "/scene The quay")
    playing.locator("#next-scene").click()
    playing.get_by_label("What scene do you expect next?").fill("The ferry")

    button(playing, "Just end").click()
    delivered(playing)
    playing.locator("#next-scene").click()

    expect(playing.get_by_label("What scene do you expect next?")).to_have_value("The ferry")


def test_moving_an_entry_saves_its_edit(page, player):
    for line in ("/scene The quay", "One.", "Two.", "/scene The ferry [9]"):
        player(line)
    page.goto(player.campaign.get_absolute_url())

    for old, new, move in (("One.", "Uno.", "↓ Move down"), ("Two.", "Dos.", "Go")):
        page.locator(".entry", has_text=old).locator(".edit").click()
        page.locator(".editor").get_by_label("Text").fill(new)
        page.get_by_label("Move to scene").fill("2")
        button(page, move).click()
        delivered(page)

    moved = [(entry.scene.number, entry.text) for entry in player.entries if entry.kind == "narration"]
    assert moved == [(1, "Uno."), (2, "Dos.")]


def test_emptying_the_bin_spares_a_picture_that_undo_put_back_in_the_box(playing, player):
    playing.click("#line")
    with playing.expect_file_chooser() as chooser:
        playing.get_by_role("button", name="Add a picture").click()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": picture_bytes()})
    expect(playing.locator("#line")).to_have_value(re.compile("picture:"))
    button(playing, "Write").click()
    playing.get_by_role("button", name="Undo").click()
    expect(playing.locator("#notice")).to_contain_text("Undid")

    playing.goto(f"{player.campaign.get_absolute_url()}bin/")
    button(playing, "Empty the bin…").click()
    button(playing, "Empty it for good").click()
    expect(playing.locator(".empty")).to_contain_text("The bin is empty")
    playing.goto(player.campaign.get_absolute_url())
    button(playing, "Write").click()

    expect(newest(playing).locator("img")).to_have_js_property("naturalWidth", Picture.objects.get().width)


def test_begin_makes_one_campaign_though_its_answer_is_lost_and_the_form_loaded_again(page, console):
    console.expect("502")
    page.goto("/campaigns/new/")
    page.get_by_label("Title").fill("The Drowned Bell")
    page.route("**/new/", lambda route: (route.fetch(), route.fulfill(status=502, body="Lost")), times=1)
    button(page, "Begin").click()
    expect(page.locator("body")).to_have_text("Lost")
    page.context.clear_cookies(name="lonefire_done")  # it came with the answer that was to be lost

    page.goto("/campaigns/new/")
    button(page, "Begin").click()

    expect(page.locator("#notice")).to_contain_text("done once")
    assert Campaign.objects.count() == 1


def test_a_draft_that_the_first_release_left_is_still_in_the_box(playing):
    playing.evaluate("""localStorage.setItem(`${location.pathname}draft:line`, '{"line": "Half a sent"}')""")

    for _ in range(2):
        playing.reload()
        expect(playing.locator("#line")).to_have_value("Half a sent")


def test_after_signing_out_the_offline_page_shows_no_draft(playing, console):
    console.expect("ERR_")
    address = playing.url
    playing.fill("#line", "/secret He is the heir")
    playing.goto("/")
    playing.evaluate("navigator.serviceWorker.ready")
    button(playing, "alice").click()
    with playing.expect_navigation():
        button(playing, "Sign out").click()

    playing.context.set_offline(True)
    playing.goto(address)

    expect(playing.get_by_role("heading")).to_have_text("No connection")
    expect(playing.get_by_label("Your draft")).to_be_hidden()
