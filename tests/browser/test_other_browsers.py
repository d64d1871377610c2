"""The core game in Firefox, and in WebKit, which like Safari has no scroll anchoring and no field-sizing."""

import pytest
from selenium.webdriver import Keys

from campaigns.models import Campaign, Share
from campaigns.scenes import journal
from tests.browser.other_browsers import Page, firefox, webkit
from tests.browser.test_journal import fill, lines
from tests.fixtures import Player
from tests.servers import PASSWORD

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # within Selenium


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def page(other_browser, live_server, transactional_db, alice):
    """Alice, signed in."""
    page = Page(other_browser, live_server.url)
    page.goto("/")
    page.type("[name=username]", "alice")
    page.type("[name=password]", PASSWORD + Keys.ENTER)
    page.find("h1", "Campaigns")
    yield page
    other_browser.delete_all_cookies()
    other_browser.get("about:blank")


def test_an_evening_of_play(page):
    page.tap("a", "New campaign")
    page.type("[name=title]", "The Salt Road" + Keys.ENTER)
    page.tap("#next-scene")
    page.type("#dialog [name=title]", "The toll bridge" + Keys.ENTER)
    page.find(".where", "Scene 1")

    at_rest = page.box("#line")["height"]
    page.type("#line", "[[Corin]] will not meet my eye. " * 5)
    assert page.box("#line")["height"] > 2 * at_rest
    page.driver.refresh()
    page.until("document.getElementById('line').value.endsWith('my eye. ')")
    page.tap("#write")
    page.find(".entry.narration a", "Corin")

    page.tap(".tools summary")
    page.tap(".tools label", "My dice")
    page.type("#line", "Is he in the baron's pay?")
    page.tap(".odds .usual")
    page.type("#keypad [name=face]", "37" + Keys.ENTER)
    # Even odds at chaos 5 say Yes up to 50.
    page.until("document.querySelector('.question .is-answer b')?.textContent === 'Yes'")
    assert page.is_in_view(".question")
    # A first answer comes with advice, which does not stay.
    assert page.box(".question")["height"] - page.box(".explanation")["height"] <= 80
    page.tap(".tools summary")
    page.tap(".tools label", "My dice")

    page.type("#line", "He always was.")
    page.tap("#interpret")
    page.find(".interpretation", "He always was.")
    page.tap("[aria-label=Undo]")
    page.until("!document.querySelector('.interpretation')")

    page.tap(".narration")  # with a mouse, its link shows on hovering
    page.tap(".narration .edit")
    page.type(".editor [name=text]", " Nor I his.")
    page.tap(".editor .primary")
    page.find(".narration .prose", "Nor I his.")

    page.tap(".drawer-toggle")
    page.find("#side", "Chaos")
    page.tap(".drawer-close")
    page.tap("#next-scene")
    page.type("#dialog [name=title]", "The inn")
    page.tap("#dialog .primary")
    page.find(".where", "Scene 2")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    campaign = Campaign.objects.get()
    page.goto(Share.objects.create(campaign=campaign).get_absolute_url())
    page.find(".entry", "Nor I his.")
    Player(campaign)("The door shuts.")
    page.find(".entry", "The door shuts.")


def test_scrolling_from_an_old_entry_loads_one_page_and_keeps_the_place(page, campaign):
    opened = fill(campaign, journal.PAGE * 9, lines)[journal.PAGE * 4]
    page.goto(opened.get_absolute_url())
    page.settle()
    assert page.is_in_view(f"#entry-{opened.pk}")
    entries = "document.querySelectorAll('.entry').length"
    assert page.evaluate(entries) <= 5 + 2 * journal.PAGE

    for link in (".more.later", ".more.earlier"):
        count = page.evaluate(entries)
        neighbour, was_at = page.driver.execute_script(
            """const link = document.querySelector(arguments[0]);
            link.scrollIntoView();
            const entry = link.nextElementSibling ?? link.previousElementSibling;
            return [entry.id, entry.getBoundingClientRect().top];""",
            link,
        )
        page.until(f"{entries} > {count}")
        page.settle()

        assert page.evaluate(entries) == count + journal.PAGE
        assert page.box(f"#{neighbour}")["top"] == pytest.approx(was_at, abs=1.5)
