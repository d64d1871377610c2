"""What is sent arrives once and in order, whatever the network does."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.scenes.commands.entries import EditEntry
from tests.browser.play import (
    another_tab,
    button,
    delivered,
    newest,
    odds,
    pin_odds,
    say,
    send,
    switch_my_dice,
)
from tests.conftest import PASSWORD


class Network:
    """Stands between every tab and the play route. Pages still load."""

    def __init__(self, context):
        self.state = "up"
        context.route("**/play/", self.handle)

    def handle(self, route):
        match self.state:
            case "up":
                route.continue_()
            case "down":
                route.abort()
            case "loses answers":
                route.fetch()
                route.abort()
            case "hotel":
                route.fulfill(body="<h1>Accept our terms</h1>", content_type="text/html")
            case "proxy without a route":
                route.fulfill(status=404, body="404 page not found", content_type="text/plain")
            case "hangs":
                pass

    def mend(self, page):
        """The event only saves the test the wait for the next try."""
        self.state = "up"
        page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def network(playing, console):
    console.expect("ERR_FAILED", "404")
    return Network(playing.context)


def waiting(page):
    return page.locator("#scroller .waiting")


def texts(player):
    return [entry.text for entry in player.entries]


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_lines_wait_in_the_journal_and_go_after_a_reload(playing, network, player, assert_accessible):
    network.state = "down"
    send(playing, "In the tunnel.")
    pin_odds(playing)
    playing.fill("#line", "Is there a light? [45]")
    for _ in range(2):
        odds(playing, "Likely").click()
    for line in ("=> A lantern.", "A slip.", "/undo"):
        send(playing, line)
    expect(playing.locator("#line")).to_have_value("")
    expect(playing.locator("#notice")).to_contain_text("will go by itself")

    playing.reload()
    expect(waiting(playing)).to_contain_text(["In the tunnel.", "Likely", "A lantern.", "A slip.", "/undo"])
    key = waiting(playing).first.get_attribute("data-key")
    assert_accessible(playing)
    network.state = "up"

    expect(waiting(playing)).to_have_count(0)
    expect(newest(playing).locator(".interpretation")).to_have_text("A lantern.")
    assert texts(player) == ["In the tunnel.", "Is there a light?"]
    assert player.campaign.steps.get(key=key).revision == 1


@pytest.mark.parametrize("state", ["hangs", "hotel", "proxy without a route"])
def test_a_request_that_gets_no_real_answer_is_tried_again(playing, network, player, state):
    network.state = state
    with playing.expect_request("**/play/"):
        send(playing, "One.")
    expect(waiting(playing)).to_have_count(1)

    network.mend(playing)

    expect(newest(playing)).to_contain_text("One.")
    assert texts(player) == ["One."]


def test_after_lost_answers_nothing_counts_twice_and_undo_works(playing, network, player):
    playing.get_by_role("radio", name="Party").check()
    playing.locator("#side").get_by_role("link", name="Mara").click()
    playing.get_by_label("XP:").fill("50")
    network.state = "loses answers"
    button(playing, "Save").click()
    expect(waiting(playing)).to_contain_text("Mara: Save")
    playing.locator("#side").get_by_role("link", name="Mara").click()
    expect(playing.get_by_label("XP:")).to_have_value("")
    playing.keyboard.press("Escape")
    send(playing, "? Is it? [45]")
    send(playing, "A slip.")
    playing.get_by_role("button", name="Undo").click()

    network.mend(playing)

    expect(playing.locator("#line")).to_have_value("A slip.")
    assert player.element("Mara").xp == 50
    assert [entry.text for entry in player.entries[1:]] == ["Is it?"]


def test_a_refused_line_comes_back_and_the_rest_go_on(playing, network, player, console, assert_accessible):
    console.expect("422")
    network.state = "down"
    for line in ("One.", "? likly: Is it?", "Two."):
        send(playing, line)
    playing.fill("#line", "Half a sent")

    network.mend(playing)
    delivered(playing)
    playing.reload()

    expect(playing.locator("#outbox .refused")).to_contain_text("Did you mean")
    assert_accessible(playing)
    button(playing, "Edit").click()
    expect(playing.locator("#line")).to_have_value("? likly: Is it?\n\nHalf a sent")
    expect(playing.locator("#outbox li")).to_have_count(0)
    assert texts(player) == ["One.", "Two."]


def test_a_line_for_a_campaign_that_has_gone_comes_back(playing, network, player):
    network.state = "down"
    send(playing, "One.")
    player.campaign.delete()

    network.mend(playing)

    expect(playing.locator("#line")).to_have_value("One.")


def test_what_waited_behind_a_refused_secret_goes_only_when_the_player_says(
    playing, network, player, console, assert_accessible
):
    console.expect("422")
    network.state = "down"
    for line in ("/secret /scen The cellar", "Vex is the heir."):
        send(playing, line)

    network.mend(playing)
    delivered(playing)
    say(playing, "He knows it.")
    assert texts(player) == []
    playing.reload()
    assert_accessible(playing)
    button(playing, "Edit").first.click()
    network.state = "down"
    send(playing, "/secret /scene The cellar")
    button(playing, "Send all 2").click()
    network.mend(playing)

    expect(newest(playing)).to_contain_text("He knows it.")
    assert texts(player) == ["", "Vex is the heir.", "He knows it."]
    assert all(entry.is_secret for entry in player.entries)


def test_a_secret_scene_that_waits_for_dice_is_not_overtaken_by_another_tab(playing, network, player):
    player("/scene The gate")
    other = another_tab(playing)
    switch_my_dice(playing)
    send(playing, "/secret /scene The cellar")
    expect(playing.locator("#keypad")).to_be_visible()

    send(other, "Vex is the heir.")
    expect(other.locator("#notice")).to_contain_text("Another tab")
    playing.keyboard.press("Escape")

    expect(other.locator("#outbox")).to_contain_text("Held back")
    assert texts(player) == [""]


def test_a_closing_secret_still_hides_its_words_when_they_join_the_box(playing, network, player, console):
    console.expect("422")
    network.state = "down"
    send(playing, "=> Vex is the heir. /secret")
    playing.fill("#line", "He knows it.")

    network.mend(playing)
    button(playing, "Edit").click()

    expect(playing.locator("#line")).to_have_value("/secret => Vex is the heir.\n\nHe knows it.")


def test_the_keypad_takes_no_keys_from_a_sentence_that_is_being_typed(playing, network, player):
    switch_my_dice(playing)
    network.state = "down"
    send(playing, "? Is it?")
    expect(playing.locator("#notice")).to_contain_text("will go by itself")
    now = playing.evaluate("Date.now()") / 1000
    playing.clock.set_fixed_time(now)
    playing.keyboard.type("We wait")

    with playing.expect_response("**/play/"):
        network.mend(playing)
    playing.keyboard.type(" 45 days.", delay=50)

    expect(playing.locator("#line")).to_have_value("We wait 45 days.")
    playing.clock.set_system_time(now + 3)
    expect(playing.locator("#keypad")).to_contain_text("Is it?")


def test_a_roll_can_wait_twice_but_a_double_tap_counts_once(playing, network, player):
    network.state = "down"
    pin_odds(playing)
    for _ in range(2):
        odds(playing, "Likely").click()
    expect(waiting(playing)).to_have_count(1)
    playing.clock.set_system_time(playing.evaluate("Date.now()") / 1000 + 60)

    odds(playing, "Likely").click()

    expect(waiting(playing)).to_have_count(2)


def test_a_warning_in_the_queue_outlasts_a_flickering_connection(playing, network, player, console):
    console.expect("409")
    network.state = "down"
    for line in ("/secret /chaos 7", "A slip.", "/undo", "After."):
        send(playing, line)
    network.mend(playing)
    expect(button(playing, "Go ahead")).to_be_visible()

    playing.evaluate("['offline', 'online'].forEach((name) => dispatchEvent(new Event(name)))")
    button(playing, "Go ahead").click()

    expect(newest(playing)).to_contain_text("After.")
    expect(playing.locator("#line")).to_have_value("")
    assert texts(player) == ["", "After."]


def test_writing_on_past_a_secrets_warning_publishes_nothing(playing, player, console):
    console.expect("409")
    send(playing, "/secret /chaos 7")
    expect(button(playing, "Go ahead")).to_be_visible()

    say(playing, "One.")
    assert texts(player) == []
    button(playing, "Send").click()
    say(playing, "Two.")

    assert texts(player) == ["One.", "Two."]


def test_an_edit_that_waited_replaces_anothers_only_after_showing_it(page, player, console):
    console.expect("ERR_FAILED", "409")
    player("First.")
    page.goto(player.campaign.get_absolute_url())
    newest(page).locator("a[data-dialog]").click()
    page.get_by_label("Text").fill("Mine.")
    network = Network(page.context)
    network.state = "down"
    button(page, "Save").click()
    expect(waiting(page)).to_have_count(1)
    player(EditEntry(entry=player.last.pk, text="Theirs."))

    network.mend(page)
    expect(page.locator("#outbox .reason")).to_have_text(
        "This was changed somewhere else while you were editing it."
    )
    button(page, "Edit").click()
    button(page, "Save").click()
    expect(page.locator("#dialog .conflict")).to_contain_text("Theirs.")
    button(page, "Save").click()

    expect(newest(page)).to_contain_text("Mine.")


def test_a_refused_end_of_scene_loses_neither_its_summary_nor_its_secret(phone, player, as_alice, console):
    console.expect("ERR_INTERNET_DISCONNECTED", "422")
    player("/scene The gate")
    as_alice.post(f"{player.campaign.get_absolute_url()}shares/")
    phone.goto(player.campaign.get_absolute_url())
    button(phone, "End scene").click()
    phone.get_by_label("What happened").fill("We got in.")
    phone.get_by_label("What scene do you expect").fill("The cellar")
    phone.get_by_label("Secret").check()
    phone.context.set_offline(True)
    button(phone.locator("#dialog"), "Next scene").click()
    expect(waiting(phone)).to_have_count(1)
    send(phone, "Vex is the heir.")
    player("/end")

    phone.context.set_offline(False)
    expect(phone.locator("#outbox")).to_contain_text("Held back")
    button(phone, "Edit").first.click()

    expect(phone.get_by_label("What scene do you expect")).to_have_value("The cellar")
    expect(phone.get_by_label("Secret")).to_be_checked()
    expect(phone.locator("#outbox .words")).to_have_text(["We got in.", "Vex is the heir."])


def test_a_dialog_that_is_refused_later_opens_again_with_its_text(playing, network, player, console):
    console.expect("422")
    button(playing, "Roll…").click()
    button(playing, "Dice tray…").click()
    playing.locator("#expression").fill("2d")
    network.state = "down"
    playing.keyboard.press("Enter")
    expect(waiting(playing)).to_contain_text("2d")

    network.mend(playing)
    button(playing, "Edit").click()

    expect(playing.locator("#expression")).to_have_value("2d")
    expect(playing.locator("#dialog #notice .error")).to_be_visible()


def test_the_keypad_holds_back_later_lines_and_closing_it_lets_them_go(playing, network, player):
    switch_my_dice(playing)
    network.state = "down"
    for line in ("? First?", "? Second?", "After."):
        send(playing, line)

    network.mend(playing)
    expect(playing.locator("#keypad")).to_contain_text("First?")
    playing.keyboard.type("45\n")
    expect(playing.locator("#keypad")).to_contain_text("Second?")
    assert texts(player) == ["First?"]
    playing.keyboard.press("Escape")

    expect(newest(playing)).to_contain_text("After.")
    expect(playing.locator("#outbox .refused")).to_contain_text("Second?")
    assert player.entries[0].parts[0].dice[0].face == 45


def test_the_lines_of_two_tabs_arrive_once_and_in_order(playing, network, player):
    other = another_tab(playing)
    network.state = "down"
    send(playing, "One.")
    expect(waiting(other)).to_have_count(1)
    send(other, "Two.")
    expect(waiting(playing)).to_have_count(2)

    network.mend(playing)

    for tab in (playing, other):
        expect(tab.locator(".entry .prose")).to_have_text(["One.", "Two."])
    assert texts(player) == ["One.", "Two."]


def test_a_line_goes_from_any_page_that_is_open(playing, network, player):
    network.state = "down"
    send(playing, "One.")
    playing.goto("/")

    with playing.expect_response("**/play/"):
        network.mend(playing)

    assert texts(player) == ["One."]


def test_a_line_outlasts_the_sign_in_and_is_kept_from_another_account(playing, player, bob, console):
    console.expect("401")
    Session.objects.all().delete()
    send(playing, "Sent.")
    playing.fill("#line", "Half a sent")
    expect(playing.get_by_role("link", name="Sign in again")).to_be_visible()

    # Bob gets the campaign too, so that only the browser can be keeping Alice's words from him.
    type(player.campaign).objects.update(owner=bob)
    playing.get_by_role("link", name="Sign in again").click()
    sign_in(playing, "bob")
    expect(playing.locator("#line")).to_be_focused()
    expect(playing.locator("#line")).to_have_value("")
    expect(waiting(playing)).to_have_count(0)
    say(playing, "Bob's.")

    type(player.campaign).objects.update(owner=player.campaign.owner)
    playing.goto(f"/accounts/login/?next={player.campaign.get_absolute_url()}")
    sign_in(playing, "alice")
    expect(playing.locator(".entry .prose")).to_have_text(["Bob's.", "Sent."])
    expect(playing.locator("#line")).to_have_value("Half a sent")


def test_a_stale_tab_gets_its_interpretation_back_and_sees_the_roll(playing, player, console):
    console.expect("422")
    say(playing, "? Seen? [45]")
    player("? Unseen? [45]")
    playing.fill("#line", "So it is.")

    button(playing, "Interpret").click()

    expect(newest(playing)).to_contain_text("Unseen?")
    expect(playing.locator("#line")).to_have_value("So it is.")
    assert [entry.interpretation for entry in player.entries] == ["", ""]
