"""A war of two battles on a phone."""

from playwright.sync_api import expect

from campaigns.core.commands import COMMANDS
from campaigns.war.models import War
from tests.browser.play import delivered, newest, say


def test_a_war_of_two_battles_on_a_phone(phone, player, assert_accessible):
    dialog, table, hidden = (phone.locator(name) for name in ("#dialog", "#battle-panel", "#hidden-enemies"))

    def tap(within, name, role="button"):
        within.get_by_role(role, name=name).last.tap()
        delivered(phone)

    def win():
        tap(table, "End battle", "link")
        dialog.get_by_label("River Column").tap()
        tap(dialog, "End the battle")
        expect(phone.get_by_role("button", name="Roll the aftermath")).to_be_in_viewport()

    player(COMMANDS["add-sample-forces"]())
    phone.goto(f"{player.campaign.get_absolute_url()}forces/")
    tap(phone, "Wage a war", "link")
    dialog.get_by_label("Their morale").fill("2")
    tap(dialog, "Start the war")
    tap(phone, "Move River Column", "link")
    dialog.get_by_label("March to").fill("The mill")
    tap(dialog, "March")
    expect(phone.get_by_role("link", name="The mill")).to_be_visible()
    tap(phone, "Deal a battle", "link")
    tap(dialog, "Deal")
    tap(newest(phone), "Roll again: Ground")
    expect(newest(phone)).to_contain_text("against the 18 of River Column")
    tap(newest(phone), "Start the battle")
    expect(hidden.get_by_role("button")).to_have_count(3)

    say(phone, "/turn [1 2 1 1 6 6 6 6]")
    expect(newest(phone)).to_contain_text("Marker A: comes nearer")
    expect(table.get_by_role("button", name="Melee")).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    hidden.get_by_role("button", name="Marker A").press("Enter")
    expect(hidden.get_by_role("button")).to_have_count(2)
    tap(table, "River Column", "radio")
    table.locator(".figure", has_text="Dace").tap()
    tap(table, "Mark as")
    tap(dialog, "Dead")
    win()
    tap(phone, "Roll the aftermath")
    expect(phone.locator(".war-aftermath")).to_contain_text("Campaign morale")
    tap(phone, "Undo")
    expect(phone.locator(".war-aftermath")).to_have_count(0)
    # Two passes against one, and then the best result of every other die.
    say(phone, f"/aftermath [1 1 6 1 6 {'6 ' * 100}]")
    expect(newest(phone)).to_contain_text("Hill Clans: falls to 1")
    tap(phone, "Change the Reps")
    # It has slid under the finger, where a tap this soon is taken for half of a double tap.
    phone.get_by_role("button", name="Replace your losses").press("Enter")
    expect(newest(phone)).to_contain_text("for Line Section")

    say(phone, "/battle River against Hill Clans detachment")
    tap(newest(phone), "Start the battle")
    win()
    say(phone, "/aftermath [1 1 1 6 6]")
    expect(newest(phone)).to_contain_text("The war is won by River Column")
    assert_accessible(phone)
    tap(newest(phone), "Add it as a thread")
    expect(newest(phone)).to_contain_text("New thread")
    assert War.objects.get().ended
