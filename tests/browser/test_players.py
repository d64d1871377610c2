"""Two players and a reader, each in a window of their own."""

import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.core.seating import remove_player
from campaigns.models import Share
from tests.browser.play import newest, say, send
from tests.pictures import picture_bytes

TOP = "entry => entry.getBoundingClientRect().top"
COUNT_POLLS = """{
  const send = fetch;
  window.started = 0;
  window.fetch = async (url, options) => {
    if (!String(url).includes("/poll/")) return send(url, options);
    started++;
    const response = await send(url, options);
    document.documentElement.dataset.polled = response.status;
    return response;
  };
}"""


def test_two_players_see_each_others_play_without_losing_their_place_or_their_words(
    playing, open_page, player, guest, bob, console
):
    console.expect("404", "409")
    campaign, hers = player.campaign, playing
    for number in range(16):
        player(f"Line {number}.\n\nAnd more of it.")
    his, reader = open_page(bob, phone=True), open_page()
    for page in (his, hers):
        page.goto(campaign.get_absolute_url())
    reader.goto(Share.objects.create(campaign=campaign).get_absolute_url())
    expect(hers.locator("#company .here")).to_contain_text("bob")

    # She has scrolled back, and is typing in the very panel that he changes.
    place = hers.locator(".entry").nth(3)
    place.scroll_into_view_if_needed()
    top = place.evaluate(TOP)
    hers.fill("#line", "Half a sen")
    hers.fill("#add-thread", "Pay the")
    say(his, "/thread Find Ysolde")
    say(his, "Corin spits in the river.")
    expect(newest(hers)).to_contain_text("Corin spits")
    expect(hers.locator("#panel-threads")).to_contain_text("Find Ysolde")
    expect(reader.locator("#passages .entry").last).to_have_text(re.compile(r"bob\s+Corin spits"))
    hers.keyboard.type(" toll")
    expect(hers.locator("#add-thread")).to_have_value("Pay the toll")
    expect(hers.locator("#line")).to_have_value("Half a sen")
    assert place.evaluate(TOP) == top
    hers.click("#to-news")
    expect(newest(hers)).to_be_in_viewport()

    # She is editing the entry that he takes back.
    newest(hers).locator(".edit").click()
    editor = hers.locator(".editor textarea").first
    expect(editor).to_be_focused()
    send(his, "/undo")
    expect(newest(hers)).to_have_class(re.compile("gone"))
    hers.keyboard.type(" Twice.")
    expect(editor).to_have_value("Corin spits in the river. Twice.")

    hers.keyboard.press("Escape")

    # He began his line in a secret scene, which she ends while he types.
    player("/scene The cellar /secret")
    expect(newest(his)).to_contain_text("The cellar")
    his.fill("#line", "Corin is the spy.")
    player("/end")
    expect(newest(his)).to_have_class(re.compile("scene.end"))
    his.click("#write")
    expect(his.locator("#notice")).to_contain_text("A secret scene has ended")
    his.click("#notice [data-dismiss]")

    remove_player(campaign.pk, bob.pk)
    expect(his.locator("#notice")).to_contain_text("no longer a player")
    expect(his.locator("#line")).to_have_value("Corin is the spy.")
    expect(hers.locator("#company")).to_have_count(0)


def test_the_maps_page_keeps_up_and_keeps_the_focus_and_its_upload(page, player, guest):
    player("/go The quay")
    page.goto(f"{player.campaign.get_absolute_url()}maps/")
    quay = page.locator("svg a.pin", has_text="The quay")
    quay.focus()

    guest("/go The mill")

    expect(page.locator("svg a.here")).to_contain_text("The mill")
    expect(quay).to_be_focused()
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.set_input_files("#picture-form [type=file]", picture)
    expect(page.get_by_text("Change the picture…")).to_be_visible()


@pytest.mark.parametrize("path", ["", "overview/"])
def test_a_tab_polls_only_while_its_player_is_let_in(open_page, player, guest, bob, console, path):
    console.expect("401", "404")
    page = open_page(bob)
    page.clock.install()
    page.add_init_script(COUNT_POLLS)
    page.goto(player.campaign.get_absolute_url() + path)

    def polls_after(status):
        expect(page.locator("html")).to_have_attribute("data-polled", str(status))
        before = page.evaluate("started")
        page.clock.run_for(5000)
        return page.evaluate("started") - before

    cookies = page.context.cookies()
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    assert polls_after(401) == 0

    # Signing in sets a new CSRF token.
    page.context.add_cookies([c | {"value": "x" * 32} if c["name"] == "csrftoken" else c for c in cookies])
    expect(page.locator("html")).to_have_attribute("data-polled", "204")

    remove_player(player.campaign.pk, bob.pk)
    assert polls_after(404) == 0


def test_a_names_page_and_the_overview_keep_up(page, player, guest):
    player("/character Corin")
    for path, line in (
        (player.element("Corin").get_absolute_url(), "[[Corin]] waves"),
        ("overview/", "/scene Dusk"),
    ):
        page.goto(urljoin(player.campaign.get_absolute_url(), path))
        guest(line)
        expect(page.locator("main")).to_contain_text(line.split()[-1])
