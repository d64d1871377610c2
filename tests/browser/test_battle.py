"""A whole battle on a phone, with the player's own dice wherever the result matters."""

import re

from playwright.sync_api import expect

from campaigns.core.commands import COMMANDS
from campaigns.models import Share
from campaigns.skirmish.models import Figure, Force, ReactionSet
from tests.browser.play import switch_my_dice


def give_dice(page, *faces):
    keypad = page.locator("#keypad[open]")
    expect(keypad.locator("[data-sides]")).to_have_count(len(faces))
    for face in faces:
        keypad.locator(".keys").get_by_role("button", name=str(face), exact=True).tap()


def test_a_whole_battle_on_a_phone(phone, campaign, assert_accessible):
    dialog, table, journal = (
        phone.locator("#dialog"),
        phone.locator("#battle-panel"),
        phone.locator("#journal"),
    )
    latest = journal.locator(".report-act").last

    def tap(within, name, role="button"):
        within.get_by_role(role, name=name).first.tap()

    def figure(name):
        return table.locator(".figure", has_text=name)

    phone.goto(f"{campaign.get_absolute_url()}forces/")
    tap(phone, "Add the two sample forces")
    expect(phone.get_by_role("link", name="Hill Clans")).to_be_visible()
    assert_accessible(phone)
    phone.goto(campaign.get_absolute_url())
    phone.get_by_label("Menu", exact=True).tap()
    tap(phone, "Start a battle", "link")
    dialog.get_by_label("The new scene’s name").fill("The ford")
    tap(dialog, "Start the battle")
    expect(table.get_by_role("heading")).to_have_text("Deploy")
    expect(phone.locator("#panel-ask")).to_be_hidden()

    switch_my_dice(phone)
    tap(table, "First turn")
    give_dice(phone, 3, 5)
    expect(latest).to_contain_text("Hill Clans first")
    expect(figure("Old Maruk")).to_be_visible()
    assert_accessible(phone)

    # A test is three taps: who, what happened, and the circumstances.
    tap(table, "River Column", "radio")
    figure("Dace").tap()
    tap(table, "Takes fire")
    in_cover = dialog.get_by_role("button", name=re.compile("^In cover"))
    expect(in_cover).to_contain_text(re.compile(r"Rep 4\s+44.4%\s+44.4%\s+11.1%"))
    assert_accessible(phone)
    assert in_cover.bounding_box()["y"] > phone.viewport_size["height"] / 2, "out of the thumb's reach"
    in_cover.tap()
    give_dice(phone, 2, 4)
    expect(latest).to_contain_text("Returns fire: Dace")
    expect(latest).to_be_in_viewport(ratio=1)
    expect(figure("Dace")).to_be_visible()

    # The outcome offers the shot, and the shot the enemy's test.
    tap(table, "Fire Dace", "link")
    dialog.locator(".figure", has_text="Besh").tap()
    expect(dialog.locator("#battle-odds")).to_contain_text("1 shot on 4+")
    dialog.get_by_label("Long range").tap()
    expect(dialog.locator("#battle-odds")).to_contain_text("1 shot on 5+")
    expect(dialog.get_by_role("button", name="Fire")).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    tap(dialog, "Fire")
    give_dice(phone, 5)
    expect(phone.locator("#keypad")).to_contain_text("The harm done")
    give_dice(phone, 2)
    expect(latest).to_contain_text("Out of the fight: Besh")
    tap(table, "Comrade down Old Maruk and 10 more", "link")
    expect(dialog).to_contain_text("None of these")
    tap(dialog, "None of these")
    give_dice(phone, 4, 6)
    expect(latest).to_contain_text("Falls back: Jorun, Lorn, Osk, Tull")

    figure("Pask").tap()
    tap(table.locator(".action-buttons"), "Comrade down")
    tap(dialog, "None of these")
    give_dice(phone, 1, 1)
    expect(latest).to_contain_text("Carries on: Pask")
    expect(figure("Pask").locator("input")).not_to_be_checked()

    # The oracle is one tap off, and the turn goes on below its answer.
    switch_my_dice(phone)
    phone.locator("#line").tap()
    phone.locator("#line").fill("Do the clans have more men hidden?")
    phone.locator("#panel-ask .usual").first.tap()
    expect(journal.locator(".entry.question")).to_be_in_viewport()
    expect(table.locator("#selection")).to_be_hidden()
    phone.locator("#line").fill("Nothing stirs on the ridge.")
    phone.locator("#write").tap()
    expect(table.locator("#selection")).to_be_visible()
    phone.locator("#line").tap()
    tap(table, "Back to the battle")
    switch_my_dice(phone)

    tap(table, "Hill Clans", "radio")
    tap(table, "Order Hearth Guard", "link")
    dialog.get_by_label("Under fire").tap()
    assert_accessible(phone)
    expect(dialog).to_contain_text("Training 3 − stress 1 = 2")
    tap(dialog, "Charge")
    give_dice(phone, 1, 2)
    expect(latest).to_contain_text("Obeys")
    tap(table, "Is charged River Column", "link")
    dialog.locator(".figure", has_text="Lt Averill").tap()
    expect(dialog).to_contain_text("or choose")
    dialog.get_by_role("group", name="Choose: none of these").get_by_role(
        "button", name="Stands", exact=True
    ).tap()
    expect(latest).to_contain_text("Stands: Lt Averill")

    figure("Old Maruk").tap()
    tap(table.locator(".action-buttons"), "Melee")
    dialog.locator(".figure", has_text="Lt Averill").tap()
    expect(dialog).to_contain_text("Old Maruk (8) against Lt Averill (6)")
    tap(dialog, "Fight")
    give_dice(phone, 1, 6)
    expect(latest).to_contain_text("Out of the fight: Old Maruk")
    phone.get_by_role("button", name="Undo").tap()
    expect(figure("Old Maruk")).to_contain_text("Charging")
    tap(phone.locator("#notice"), "Redo")
    expect(figure("Old Maruk")).to_contain_text("Out")

    phone.locator("#line").fill("/turn [1 2]")
    phone.keyboard.press("Enter")
    expect(table.get_by_role("heading")).to_have_text("Turn 2")
    expect(table.locator("#selection")).to_be_visible()
    first_turn = journal.locator(".battle-turn").first
    expect(first_turn.get_by_text("Returns fire")).to_be_hidden()
    table.get_by_role("checkbox", name="Hunters").tap()
    tap(table, "Mark as")
    tap(dialog, "Fled")
    expect(table).to_contain_text("10/22")

    switch_my_dice(phone)
    tap(table, "End battle", "link")
    dialog.get_by_label("River Column").tap()
    assert_accessible(phone)
    tap(dialog, "End the battle")
    expect(journal.locator(".battle-end")).to_contain_text("12 of 22 lost")
    tap(phone, "Recovery rolls for 12", "link")
    expect(dialog).to_contain_text("Old Maruk")
    assert_accessible(phone)
    tap(dialog, "Roll for them all")
    expect(journal.locator(".battle-recovery")).to_contain_text("Old Maruk")
    tap(phone, "End the scene", "link")
    tap(dialog, "Just end")
    expect(journal.locator(".scene-end")).to_be_visible()
    expect(phone.locator(".aftermath")).to_have_count(0)

    phone.reload()
    first_turn.locator("summary").tap()
    expect(first_turn.get_by_text("Returns fire")).to_be_visible()
    assert_accessible(phone)
    assert not Figure.objects.filter(fielded=True).exists()


def test_on_a_wide_screen_the_side_ticked_first_acts_against_the_other(page, player, assert_accessible):
    player(COMMANDS["add-sample-forces"]())
    first, second = Force.of(player.campaign)
    player(COMMANDS["start-battle"](first=first.pk, second=second.pk))
    page.goto(player.campaign.get_absolute_url())
    dialog, table = page.locator("#dialog"), page.locator("#battle-panel")

    table.get_by_role("button", name="In sight").click()
    expect(dialog).to_contain_text("Tick who takes the test")
    dialog.get_by_role("link", name="Switch to Hill Clans").click()
    expect(dialog).to_contain_text("Old Maruk")
    assert_accessible(page)
    page.keyboard.press("Escape")

    for name in ("Besh", "Dace"):
        table.locator(".figure", has_text=name).click()
    table.get_by_role("button", name="Melee").click()
    expect(dialog.locator(".picker summary")).to_have_text(["Who: Besh", "Against: Dace"])
    expect(dialog.get_by_role("button", name="Fight")).to_be_focused()
    assert_accessible(page)


def test_a_phone_shows_a_long_name_eleven_tests_and_a_turns_event_whole(phone, player):
    rules = ReactionSet.objects.get().copy_for(player.campaign.owner)
    rules.content["tests"] += [rules.content["tests"][0] | {"name": f"Test {n}"} for n in range(8, 12)]
    rules.save()
    player("/thread Learn why the heliograph went dark")
    player(COMMANDS["add-sample-forces"]())
    Figure.objects.filter(name="Dace").update(name="Corporal Mahmoud Effendi")
    first, second = Force.of(player.campaign)
    player(COMMANDS["start-battle"](first=first.pk, second=second.pk, reaction_set=rules.pk))
    phone.goto(player.campaign.get_absolute_url())
    for label in ("Fire", "Melee", "Mark as", "Test 11"):
        expect(phone.get_by_role("button", name=label, exact=True)).to_be_in_viewport(ratio=1)
    name = phone.locator(".figure b", has_text="Effendi")
    assert name.evaluate("b => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.clientHeight + 2")

    phone.locator("#line").fill("/turn [4 4 39]")
    phone.keyboard.press("Enter")
    expect(phone.locator(".entry.event .is-event-subject").last).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Write")).to_be_visible()
    phone.get_by_role("button", name="Back to the battle").tap()
    expect(phone.locator("#selection")).to_be_visible()

    phone.goto(Share.objects.create(campaign=player.campaign, level="answers").get_absolute_url())
    pick, action, subject = (
        phone.locator(f".part.{role}").first.bounding_box()
        for role in ("pick", "event-action", "event-subject")
    )
    assert pick["y"] < action["y"] == subject["y"]
    assert action["x"] < subject["x"]


def test_the_focus_keeps_its_place_while_forces_are_raised(page, campaign):
    page.goto(f"{campaign.get_absolute_url()}forces/")
    box = page.get_by_label("A new force")
    for name in ("Reds", "Blues", "Greens"):
        box.fill(name)
        box.press("Enter")
        expect(page.get_by_role("link", name=name)).to_be_visible()
        expect(box).to_be_focused()
    blues = page.locator(".card", has_text="Blues")
    blues.get_by_role("link", name="Raise its first unit").click()
    page.get_by_label("Unit’s name").fill("Band")
    page.keyboard.press("Enter")
    expect(blues.get_by_role("link", name="Raise another unit")).to_be_focused()


def test_a_unit_is_raised_in_one_form_and_an_impossible_rep_loses_nothing(
    phone, campaign, console, assert_accessible
):
    console.expect("422")
    dialog = phone.locator("#dialog")
    phone.goto(f"{campaign.get_absolute_url()}forces/")
    phone.get_by_label("A new force").fill("The Garrison")
    phone.get_by_role("button", name="Add", exact=True).tap()
    phone.get_by_role("link", name="The Garrison").tap()
    phone.get_by_role("link", name="New unit").tap()
    dialog.get_by_label("Unit’s name").fill("Gate Watch")
    dialog.get_by_label("Rep, 1–6").fill("9")
    dialog.get_by_role("button", name="Raise the unit").tap()
    expect(dialog).to_contain_text("Rep runs from 1 to 6, so it cannot be 9.")
    dialog.get_by_label("Rep, 1–6").fill("")
    dialog.get_by_role("button", name="Raise the unit").tap()
    expect(phone.locator("tbody tr")).to_have_count(12)

    phone.locator("tbody a").first.tap()
    dialog.get_by_label("One of the campaign’s characters").select_option("Mara")
    dialog.get_by_label("A star").tap()
    dialog.get_by_label("Further").fill("Willpower 5")
    dialog.get_by_role("button", name="Save").tap()
    expect(phone.locator("tbody tr").first).to_contain_text("Mara ⚑ Leader ★ Star")
    assert_accessible(phone)


def test_a_player_copies_the_reaction_set_and_changes_a_row(phone, campaign, assert_accessible):
    phone.goto(f"{campaign.get_absolute_url()}forces/")
    phone.get_by_role("link", name="Powder and Nerve").tap()
    phone.get_by_role("button", name="Copy and edit").tap()
    rally = phone.locator(".set-editor > details", has=phone.locator("summary", has_text="Rally")).first
    rally.locator("summary").first.tap()
    rally.get_by_label("No pass").first.select_option("Runs")
    assert_accessible(phone)
    phone.get_by_role("button", name="Save and close").tap()
    expect(phone.get_by_role("row", name="In cover Rallies Rallies Runs")).to_be_visible()
    phone.get_by_role("link", name=f"Forces of {campaign}").tap()
    expect(phone.get_by_role("link", name="Powder and Nerve (copy)")).to_be_visible()


def test_the_set_editor_keeps_its_choices_as_a_draft_until_they_are_saved(page, campaign):
    page.goto(f"{campaign.get_absolute_url()}forces/")
    page.get_by_role("link", name="Powder and Nerve").click()
    page.get_by_role("button", name="Copy and edit").click()
    rally = page.locator(".set-editor > details", has=page.locator("summary", has_text="Rally")).first
    choice, draft = rally.get_by_label("No pass").first, page.get_by_text("This is your unsaved draft")
    rally.locator("summary").first.click()
    choice.select_option("Runs")

    page.reload()
    expect(draft).to_be_visible()
    expect(choice.locator("option:checked")).to_have_text("Runs")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("(copy)” is saved")).to_be_visible()
    page.wait_for_load_state()
    expect(draft).to_have_count(0)
    expect(choice.locator("option:checked")).to_have_text("Runs")
