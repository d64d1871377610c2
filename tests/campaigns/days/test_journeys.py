"""Journeys, and what is tied to a day."""

from dataclasses import replace

import pytest

from campaigns.bin.commands import Restore
from campaigns.core.commands import COMMANDS
from campaigns.core.refusals import Refusal
from campaigns.days.models import Deadline, Journey, Routine
from campaigns.exchange.exporting import export
from campaigns.generators.models import Generator
from campaigns.maps.party import place_of
from campaigns.models import Level
from campaigns.scenes.commands.entries import DeleteEntry
from oracles.tables.references import save_with_references
from tests.oracles.tables import make_table


def kinds(player, since=0):
    return [entry.kind for entry in player.entries[since:]]


def test_a_day_rolls_with_the_players_dice_but_only_offers_to_change_a_sheet(player, offers):
    player("/item Rations 2\n/daily weather\n/daily ration")
    player("/day +1 [1 1 3 3]")
    assert player.last.parts[0].text.startswith("Violent storm")
    ((label, take),) = offers()
    assert (label, player.field("Rations").value) == ("Spend a ration", 2)

    player(take)
    assert (offers(), player.field("Rations").value) == ([], 1)
    with pytest.raises(Refusal, match="already been taken"):
        player(take)


def test_each_who_carries_food_is_offered_a_ration_even_after_a_rename(player, offers):
    player("/item Food 3\n/player Odo\n/item Odo Iron rations 5\n/player Pim\n/daily ration")
    player(COMMANDS["edit-element"](element=player.element("Odo").pk, name="Otho"))
    player("/day +1")
    assert [label for label, _ in offers()] == ["Spend a ration: Mara, Otho"]

    player(offers()[0][1])
    assert (player.field("Food").value, player.field("Iron rations", of="Otho").value) == (2, 4)


def test_an_open_offer_follows_a_renamed_character_and_a_renamed_item(player, offers, do):
    player("/item Food 3\n/player Odo\n/item Odo Food 5\n/daily ration\n/day +1")

    do("edit-element", element=player.element("Odo"), name="Otho")
    do("edit-field", field=player.field("Food", of="Otho"), name="Bread", kind="item", value=5)
    ((label, take),) = offers()
    player(take)

    assert label == "Spend a ration: Mara, Otho"
    assert (player.field("Food").value, player.field("Bread", of="Otho").value) == (2, 4)


@pytest.mark.parametrize(
    ("line", "followed"),
    [
        ("/item food -1d4", "/item Bread -1d4"),
        ("/stat Mara HP +1, Food -1", "/stat Mara HP +1, Bread -1"),
        ("/item Food basket -1", "/item Food basket -1"),
    ],
)
def test_a_tied_line_follows_only_its_own_fields_rename(player, do, line, followed):
    player(f"/item Food 3\n/daily Eat => {line}")

    do("edit-field", field=player.field("Food"), name="Bread", kind="item", value=3)

    assert Routine.objects.get().line == followed


@pytest.mark.parametrize("leaving", ["close", "delete-element"])
def test_whoever_has_left_the_story_is_offered_no_ration(player, offers, do, leaving):
    player("/item Food 3\n/player Odo\n/item Odo Food 5\n/daily ration")
    do(leaving, element=player.element("Odo"))
    player("/day +1")

    assert [label for label, _ in offers()] == ["Spend a ration: Mara"]


def test_the_others_eat_when_one_has_run_out(player, offers):
    player("/item Food 0\n/player Odo\n/item Odo Food 5\n/daily ration\n/day +1")

    assert "Mara has no “Food” left" in player(offers()[0][1]).notice
    ((label, take),) = offers()
    assert (label, player.field("Food", of="Odo").value) == ("Spend a ration: Mara", 4)
    with pytest.raises(Refusal, match="Mara has no “Food” left"):
        player(take)


@pytest.mark.parametrize(("face", "entries"), [(1, 2), (2, 1)])
def test_an_encounter_comes_on_a_one_and_only_on_a_journey(player, face, entries):
    player("/daily encounter\n/day +1 [1]")
    assert kinds(player) == ["day", "day"]

    player(f"/journey 2 [{face}]")
    assert len(kinds(player, since=2)) == entries


def test_a_weekly_line_comes_on_each_seventh_day_and_once_for_a_skip(player, offers):
    player("/daily every 7: Rent => The rent is due.")
    counts = []
    for line in ("/day 6", "/day +1", "/day +6", "/day +999000", "/day -30"):
        player(line)
        counts.append(len(offers()))

    assert counts == [0, 1, 1, 2, 2]


def test_a_deleted_table_holds_up_no_day(player, alice, offers, today):
    table = make_table("Omens", "Crows", owner=alice)
    player("/daily Omens")
    table.delete()

    assert "no table called “Omens”" in player("/day +1").notice
    assert (today(), offers()[0][0]) == (2, "Omens")


def test_a_guest_leaves_a_table_that_is_not_lent_to_its_owner(player, guest, alice, offers):
    make_table("Omens", "Crows", owner=alice)
    player("/daily Omens")
    guest("/day +1")
    player(offers()[0][1])

    assert player.last.parts[0].text == "Crows"


def test_a_guest_cannot_take_an_offer_that_is_the_owners_to_play(player, guest, offers):
    player("/daily /prepared 1/2\n/day +1")

    with pytest.raises(Refusal, match="who owns"):
        guest(offers()[0][1])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/daily /undo", "cannot be tied"),
        ("/daily More => /day +1", "cannot be tied"),
        ("/daily /table Nothing here", "no table"),
        ("/daily ration", "Nobody carries"),
        ("/daily every 0: Rain", "every 1 to 1,000 days"),
        ("/daily 1 in 101: Rain", "to 1 in 100"),
        ("/daily /roll d6 [3]", "leave out the faces"),
        ("/journey", "No journey"),
        ("/journey 366", "1 to 365"),
        ("/journey The mill", "how many days"),
    ],
)
def test_a_bad_line_is_refused_with_the_cause(player, line, message):
    with pytest.raises(Refusal, match=message):
        player(line)


def test_a_namesake_is_replaced_and_twelve_is_the_most(player, campaign):
    player("\n".join(f"/daily Note {number} => Hm" for number in (*range(12), 0)))
    with pytest.raises(Refusal, match="12 things"):
        player("/daily One more")

    player("/daily off note 3")
    assert Routine.of(campaign).count() == 11


@pytest.mark.parametrize(
    "line", ["/journey 3 The mill", "/journey to The mill, 3 days", "/journey 1d4: The mill [3]"]
)
def test_a_journey_arrives_on_its_last_day_and_waits_on_a_day_in_camp(player, campaign, today, line):
    player("/go The quay")
    player(line)
    player("/day +1\n/journey")
    assert (today(), str(place_of(campaign))) == (4, "The quay")

    player("/journey")
    assert (today(), str(place_of(campaign)), Journey.under_way(campaign)) == (5, "The mill", None)
    player("/undo")
    assert (str(place_of(campaign)), Journey.under_way(campaign).left) == ("The quay", 1)


def test_a_journey_whose_dice_come_to_nothing_takes_one_day(player, campaign, today):
    player("/journey 1d4-2: The mill [1]")

    assert (today(), str(place_of(campaign))) == (2, "The mill")


def test_going_all_the_way_halts_when_something_falls_due_and_after_thirty_days(player, today):
    player("/clock Tide\n/due 5: Tide\n/journey 40\n/journey all")
    assert today() == 5
    player("/journey all")
    assert today() == 35
    player("/journey all")
    assert today() == 41


def test_a_journey_goes_with_its_only_day_and_outlasts_its_goal(player, campaign):
    player("/journey 2 The mill")
    player(DeleteEntry(entry=player.last.pk))
    assert Journey.under_way(campaign) is None

    player("/undo")
    player(COMMANDS["delete-element"](element=player.element("The mill").pk))
    player("/journey")
    assert (place_of(campaign), kinds(player)[-1]) == (None, "day")


@pytest.mark.parametrize(
    "opening", ["/secret /journey 3 Hushmill", "/secret /scene Hush\n/journey 3 Hushmill"]
)
def test_a_secret_journey_and_a_secret_routine_stay_secret(player, campaign, offers, opening):
    player("/daily Hush watch => Hush, they follow. /secret")
    player("/secret /daily 1 in 2: Hush roll => ? Hush?")
    player(opening)
    player("/scene In the open")
    player("/journey all [1 50 1 50]")
    player("/day +1 [1]")
    for _, take in offers():
        player(take)

    for name in ("json", "markdown"):
        file = b"".join(export(campaign, name, Level.EVERYTHING, secrets=False).chunks).decode()
        assert "Day 5" in file
        assert "Hush" not in file
        assert "Journey" not in file


@pytest.mark.parametrize(
    ("line", "followed"),
    [
        ("Dark omens", "/table Signs"),
        ("/table omens +1", "/table Signs +1"),
        ("/meaning dark omens", "/meaning Signs"),
        ("/roll 1d6: Dark omens", "/roll 1d6: Dark omens"),
    ],
)
def test_a_tied_line_follows_its_tables_rename(player, alice, offers, line, followed):
    table = make_table("Dark omens", "Crows", "Smoke", owner=alice)
    player(f"/daily {line}")

    save_with_references(table, replace(table.as_draft(), name="Signs"))
    player("/day +1")

    assert (Routine.objects.get().line, offers()) == (followed, [])


@pytest.mark.parametrize(
    ("line", "followed"),
    [("/generate Dark omen", "/generate Sign"), ("/generate dark omen: at dawn", "/generate Sign: at dawn")],
)
def test_a_tied_line_follows_its_generators_rename(player, alice, offers, line, followed):
    generator = Generator.objects.create(owner=alice, name="Dark omen", parts="Crows: {{2d6}}")
    player(f"/daily Omen => {line}")

    generator.name = "Sign"
    generator.save()
    player("/day +1")

    assert (Routine.objects.get().line, offers()) == (followed, [])


def test_a_tied_line_is_edited_in_its_place(player, get_page):
    player("/daily every 7: Rent => /roll 1d6\n/daily weather")
    rent = Routine.objects.first()

    with pytest.raises(Refusal, match="cannot be tied"):
        player(COMMANDS["edit-routine"](routine=rent.pk, name="Rent", line="/day"))
    player(COMMANDS["edit-routine"](routine=rent.pk, name="Toll", line="/roll 2d6", every=3))

    assert [str(each) for each in Routine.of(player.campaign)] == ["Toll", "Weather"]
    assert (Routine.objects.first().line, Routine.objects.first().every) == ("/roll 2d6", 3)


def test_a_journey_goes_on_when_its_last_day_is_deleted(player):
    player("/journey 2\n/journey")
    last = player.last

    player(DeleteEntry(entry=last.pk))
    assert Journey.under_way(player.campaign).left == 1
    player("/undo")
    assert Journey.under_way(player.campaign) is None
    player("/redo")
    player(Restore(section="entries", row=last.pk))
    assert Journey.under_way(player.campaign) is None


@pytest.mark.parametrize("lines", ["/journey 3\n/journey\n/journey stop", "/journey 2\n/journey\n/day +1"])
def test_a_journey_that_was_broken_off_or_lies_behind_stays_ended(player, lines):
    player(lines)
    player(DeleteEntry(entry=Journey.objects.get().days.last().entry_id))
    assert Journey.under_way(player.campaign) is None


def test_a_rolled_due_date_keeps_its_dice_from_readers(player):
    player("/clock The tide\n/day")
    player("/due +1d6: tide [4]")

    assert [die.face for die in player.last.parts[0].dice] == [4]
    assert (Deadline.objects.get().day, player.last.secret) == (5, True)
