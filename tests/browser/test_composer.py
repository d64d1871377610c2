from playwright.sync_api import expect

from campaigns.memory.commands import AddNote
from campaigns.memory.history import versions_of
from campaigns.scenes.commands.entries import EditEntry
from tests.browser.play import button, delivered, newest, odds, pin_odds, say, switch_my_dice, tap_faces

# As iOS does it: the page keeps its size, and only the visual viewport tells of the keyboard.
RAISE_KEYBOARD = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
}"""
SMALLEST_LABEL = """Math.min(...[...document.querySelectorAll(".composer *")]
  .filter((each) => each.offsetHeight).map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
# What is cut off at the side, or spills out of its button.
SPILLING = """[...document.querySelectorAll(".composer :is(button, .button, textarea, .menu-items)")]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    return left < 0 || right > 360 || each.scrollWidth > each.clientWidth + 1;
  }).map((each) => each.outerHTML.slice(0, 80))"""


def height(locator):
    return locator.bounding_box()["height"]


def select(page, words):
    page.evaluate(
        """(words) => {
          const box = document.activeElement, start = box.value.indexOf(words);
          box.setSelectionRange(start, start + words.length);
        }""",
        words,
    )


def test_on_a_phone_it_is_small_at_rest_and_follows_what_is_typed(phone, player, assert_accessible):
    player.uses(rule_questions=True)
    player("/chaos 9")
    phone.goto(player.campaign.get_absolute_url())
    composer, likely, bold = phone.locator(".composer"), odds(phone, "Likely"), phone.get_by_label("Bold")
    assert height(composer) <= 740 / 5
    box_at_rest = phone.locator("#line").bounding_box()

    for text in (
        "Is it lock",
        "Locked?",
        "Rain.\nLocked? [44]",
        "/secret Locked?",
        "Locked? /secret",
        "? Locked",
    ):
        phone.fill("#line", text)
        expect(likely).to_be_in_viewport(ratio=1)
        expect(bold).to_be_hidden()
    assert phone.locator("#line").bounding_box() == box_at_rest
    assert phone.evaluate(SMALLEST_LABEL) >= 12
    assert phone.evaluate(SPILLING) == []
    expect(phone.get_by_text("game rule").locator("visible=true")).to_have_count(0)
    assert_accessible(phone)
    for text in ("Will waits.", "“Locked?” she asks.", "/roll d6"):
        phone.fill("#line", text)
        expect(likely).to_be_hidden()
        expect(bold).to_be_visible(visible=not text.startswith("/"))

    phone.fill("#line", "Does it hit? [45]")
    button(phone, "Roll…").tap()
    phone.get_by_text("Ask as a game rule").tap()
    expect(odds(phone, "50/50")).to_contain_text("50%")
    likely.tap()
    expect(newest(phone)).to_contain_text("Does it hit?")
    assert player.last.parts[0].given["chaos"] == 5
    phone.locator("label.rule").tap()
    assert height(composer) <= 740 / 5

    pin_odds(phone)
    phone.reload()
    expect(likely).to_be_visible()

    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    for text in ("Rain falls. " * 30, "Rain falls. " * 30 + "Is it locked?"):
        phone.fill("#line", text)
        expect(button(phone, "Roll…")).to_be_in_viewport(ratio=1)
        assert phone.evaluate(SPILLING) == []
    button(phone, "Roll…").tap()
    assert phone.evaluate(SPILLING) == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_keyboard_over_the_page_covers_neither_the_buttons_nor_a_dialog(phone, player):
    phone.goto(player.campaign.get_absolute_url())
    phone.fill("#line", "Is it locked?")

    def lies_in_view(locator):
        box = locator.bounding_box()
        return box["y"] >= 100 and box["y"] + box["height"] <= 501

    phone.evaluate(RAISE_KEYBOARD, [400, 100])
    assert all(map(lies_in_view, (phone.locator("#write"), odds(phone, "50/50"), phone.get_by_label("Menu"))))
    button(phone, "First scene").tap()
    expect(button(phone, "Start")).to_be_visible()
    assert lies_in_view(phone.locator("#dialog"))

    phone.evaluate(RAISE_KEYBOARD, [740, 0])
    assert phone.locator("#write").bounding_box()["y"] > 680


def test_writing_at_length(playing, player, assert_accessible):
    page, keys, line = playing, playing.keyboard, playing.locator("#line")
    small = height(line)

    keys.type("The ")
    for press in ("Control+b", "o", "l", "d", "Control+b"):
        keys.press(press)
    keys.type(" mill — by the ford.")
    select(page, "mill ")
    keys.press("Control+i")
    select(page, "ford")
    keys.press("Control+k")
    keys.type("/map")
    expect(line).to_have_value("The **old** *mill* — by the [ford](/map).")
    expect(page.locator("dialog[open]")).to_have_count(0)
    select(page, "**old**")
    keys.press("Control+b")
    expect(line).to_have_value("The old *mill* — by the [ford](/map).")
    keys.press("Control+z")
    expect(page.locator(".word-count")).to_have_text("6 words")

    page.get_by_label("Preview").click()
    expect(page.locator(".preview strong")).to_have_text("old")
    assert_accessible(page)
    page.get_by_label("Preview").click()
    expect(line).to_be_focused()

    line.fill("Rain.\n" * 6)
    assert small * 2 < height(line) == line.evaluate("box => box.scrollHeight + 2")
    line.fill("Rain.\n" * 60)
    assert height(line) <= 400
    page.get_by_label("Focus mode").click()
    assert height(line) > 650
    assert_accessible(page)
    keys.press("Escape")
    assert height(line) <= 400
    page.get_by_label("Focus mode").click()
    keys.press("Control+Enter")
    expect(newest(page)).to_contain_text("Rain.")
    assert height(line) == small

    keys.type("Is it wet? very likely\n")
    expect(newest(page)).to_contain_text("Is it wet?")
    assert (player.last.text, player.last.parts[0].odds) == ("Is it wet?", "Very likely")


def test_an_entry_is_edited_where_it_stands(phone, player, console, assert_accessible):
    console.expect("409")
    page = phone
    player("Rain.")
    player("Fog.")
    first = player.entries[0]
    page.goto(player.campaign.get_absolute_url())
    entry = page.locator(f"#entry-{first.pk}")
    box = entry.get_by_label("Text", exact=True)

    entry.get_by_label("Edit narration").click()
    expect(box).to_be_focused()
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert_accessible(page)
    page.keyboard.type(" Thunder.")
    page.keyboard.press("Escape")
    expect(entry.locator(".prose")).to_have_text("Rain.")
    page.reload()
    entry.get_by_label("Edit narration").click()
    expect(box).to_have_value("Rain. Thunder.")

    player(EditEntry(entry=first.pk, text="Sleet."))
    button(entry, "Save").click()
    expect(page.locator("#notice")).to_contain_text("Sleet.")
    expect(box).to_have_value("Rain. Thunder.")
    button(entry, "Save").click()

    expect(page.locator(".entry .prose")).to_have_text(["Rain. Thunder.", "Fog."])
    expect(page.locator("#line")).to_be_visible()
    assert [version.text for version in versions_of(first)] == ["Sleet.", "Rain."]

    say(page, "Mile after mile. " * 200)
    newest(page).get_by_label("Edit narration").click()
    expect(page.locator(".editor textarea")).to_be_in_viewport(ratio=1)
    expect(button(page, "Save")).to_be_in_viewport(ratio=1)


def test_tasks_and_dice_within_a_text(playing, player, assert_accessible):
    page = playing
    switch_my_dice(page)
    page.fill("#line", "{{d6}} wolves bite for [[1d8+2]].\n\n- [ ] Run\n- [ ] Hide")
    button(page, "Write").click()
    tap_faces(page, [4])
    button(page, "Roll 1d8+2").click()
    tap_faces(page, [5])
    expect(newest(page)).to_contain_text("4 wolves bite for 7.")

    page.get_by_role("checkbox", name="Hide").press("Space")
    expect(page.get_by_role("checkbox", name="Hide")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Hide")).to_be_focused()
    assert_accessible(page)
    say(page, "/undo")
    expect(page.get_by_role("checkbox", name="Hide")).not_to_be_checked()

    page.goto(player(AddNote(title="Gear", text="- [ ] Rope")).added[0].get_absolute_url())
    page.get_by_role("checkbox", name="Rope").click()
    expect(page.get_by_role("checkbox", name="Rope")).to_be_checked()
    delivered(page)
