"""A new player's first minutes, on a phone."""

from playwright.sync_api import expect

from tests.browser.play import button, newest, say

MOST_CONTROLS = 14
CONTROLS = "a, button, summary, input, textarea, select"
# How many are in view. The names within the story's text are links, and are left out,
# as is the skip link, which only a keyboard shows.
IN_VIEW = """(all) => all.filter((each) => {
  const { width, top, right, bottom, left } = each.getBoundingClientRect();
  const isInView = width && bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
  return isInView && each.checkVisibility({ visibilityProperty: true }) && !each.closest(".prose, .skip");
}).length"""


def test_two_taps_lead_from_the_empty_list_to_a_scene_and_one_more_to_a_way_on(phone, assert_accessible):
    phone.goto("/")
    button(phone, "Deal me a story").tap()
    expect(button(phone, "Begin")).to_be_in_viewport()
    assert_accessible(phone)
    goal, question = (phone.locator(f"#part-{part}").input_value() for part in ("goal", "question"))
    button(phone, "Begin").tap()

    expect(phone.locator(".entry.scene")).to_contain_text(f"Your goal: {goal}.")
    expect(button(phone, "Ask it")).to_be_in_viewport()
    # With so tall a screen, none is left out because it has scrolled away.
    phone.set_viewport_size({"width": 360, "height": 1500})
    assert phone.locator(CONTROLS).evaluate_all(IN_VIEW) <= MOST_CONTROLS
    button(phone, "Ask it").tap()
    expect(phone.locator(".entry.question")).to_contain_text(question)
    expect(phone.locator(".entry.prompt")).not_to_contain_text(question)
    expect(phone.locator(".entry.question .explanation")).to_be_visible()
    button(phone, "I’m stuck").tap()
    expect(phone.locator(".entry.prompt")).to_have_count(2)

    say(phone, "/meaning [14 21]")
    button(newest(phone), "What could it mean?").tap()
    expect(phone.locator(".readings a")).to_have_count(3)
    phone.locator(".readings a").first.tap()
    button(phone.locator("#dialog"), "Interpret").tap()
    expect(newest(phone).locator(".interpretation")).to_contain_text("bury the truth about an old debt")
