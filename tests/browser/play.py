"""Playing in the browser, as a person does."""

from playwright.sync_api import expect


def say(page, line):
    """Type a line and send it."""
    page.fill("#line", line)
    page.press("#line", "Control+Enter")
    expect(page.locator("#line")).to_have_value("")


def button(within, name):
    """A button, or a link that looks like one."""
    return within.locator("button, a, summary").get_by_text(name, exact=True).locator("visible=true")


def odds(page, label):
    return (
        page.locator(".odds button").filter(has=page.get_by_text(label, exact=True)).locator("visible=true")
    )


def newest(page):
    return page.locator("#journal .entry").last


def tap_faces(page, faces):
    for face in faces:
        page.locator("#keypad .keys").get_by_role("button", name=str(face), exact=True).click()
