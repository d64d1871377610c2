"""Playing in the browser, as a person does."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# The headless shell comes first: it opens a window with a sixth of the work of the full browser.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def send(page, line):
    page.fill("#line", line)
    page.press("#line", "Control+Enter")


def say(page, line):
    """Send a line, and wait until it has been played."""
    send(page, line)
    delivered(page)
    expect(page.locator("#line")).to_have_value("")


def delivered(page):
    """Wait until the server has answered all that this tab sent."""
    expect(page.locator("#outbox")).to_have_attribute("aria-busy", "false")


def button(within, name):
    """A button, or a link that looks like one."""
    return within.locator("button, a, summary").get_by_text(name, exact=True).locator("visible=true")


def odds(page, label):
    return (
        page.locator(".odds button").filter(has=page.get_by_text(label, exact=True)).locator("visible=true")
    )


def pin_odds(page):
    """They come up by themselves only for a question."""
    button(page, "Roll…").click()
    page.get_by_label("Keep the odds open").check()


def switch_my_dice(page):
    button(page, "Roll…").click()
    page.get_by_label("My dice").click()


def newest(page):
    return page.locator("#journal .entry").last


def tap_faces(page, faces):
    for face in faces:
        page.locator("#keypad .keys").get_by_role("button", name=str(face), exact=True).click()


def another_tab(page):
    """In the same browser, at the same address."""
    other = page.context.new_page()
    other.goto(page.url)
    return other
