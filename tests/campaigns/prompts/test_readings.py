"""Three readings under an event or a pair of words."""

import re

import pytest

from campaigns.core.refusals import Refusal
from campaigns.exchange.exporting import export
from campaigns.prompts.readings import readings_in
from oracles.built_ins import shipped_tables
from tests.oracles.tables import make_table


def test_readings_join_the_focus_the_words_and_the_name_and_write_no_story(player, do, get_page):
    player("/character Corin")
    # NPC action, the list's first line, "bury" and "debt".
    player("/event [10 1 1 14 21]")

    player("/readings [1]")
    first = readings_in(player.last.parts)
    player("/readings")
    second = readings_in(player.last.parts)

    assert first[0] == "Corin decides to *bury* the truth about an old *debt*, without asking anyone."
    assert "vows" in second[0]
    assert len({*first, *second}) == 6
    assert all(word in each for each in first + second for word in ("Corin", "*bury*", "*debt*"))
    assert player.last.interpretation == ""
    assert get_page("reading-dialog", player.last.pk, 0).textarea.text == second[0].replace("*", "")
    for format, secrets in (("json", False), ("markdown", True)):
        assert "vows" not in b"".join(export(player.campaign, format, secrets=secrets).chunks).decode()

    do("reroll", entry=player.last, part=2)
    assert readings_in(player.last.parts) == []


@pytest.mark.parametrize("line", ["/meaning", "/describe", "/meaning Moods", "/interrupt"])
def test_any_pair_of_words_can_be_read_until_it_is_interpreted(player, alice, get_page, line):
    make_table("Moods", "Grim", "Glad", owner=alice)
    player("/secret /character Zzyzx")
    player("/scene One")
    player(line, *[3, 1] * (line == "/interrupt"))
    words = [part.text.lower() for part in player.last.parts[-2:]]

    player("/readings")
    readings = [each.text for each in get_page("campaign").select(".readings a")]
    player("=> So it goes.")

    assert len(readings) == 3
    assert all(word in each and not re.search("[A-Z]{3}|Zzyzx", each) for each in readings for word in words)
    assert not get_page("campaign").select(".readings")
    with pytest.raises(Refusal, match="already said"):
        player("/readings")


def test_a_reading_of_an_event_that_picked_a_secret_name_does_not_give_it_away(player, do, get_page):
    player("/character Zzyzx")
    player("/event [10 1 1 14 21]")
    do("edit-element", element=player.element("Zzyzx"), name="Zzyzx", secret=True)
    event = next(each for each in player.entries if each.kind == "event")
    do("readings", entry=event)

    do("edit-entry", entry=event, interpretation=get_page("reading-dialog", event.pk, 0).textarea.text)

    told = b"".join(export(player.campaign, "json", secrets=False).chunks).decode()
    assert "an old debt" in told
    assert "Zzyzx" not in told


def test_what_an_explored_place_holds_is_no_pair_of_words(player, get_page):
    player("/explore [1 6 6 2]")  # an encounter and a find

    assert "What could it mean?" not in get_page("campaign").text


def test_without_a_pair_of_words_there_is_nothing_to_read(player):
    player("/roll 2d6")

    with pytest.raises(Refusal, match="no pair of words"):
        player("/readings")


@pytest.mark.parametrize(
    ("words", "ways"), [("event-action", "reading-verb"), ("event-subject", "reading-noun")]
)
def test_every_built_in_word_has_a_way_into_a_sentence(words, ways):
    tables = shipped_tables()
    senses = [sense for row in tables[ways].rows for sense in row.cells[0].split("/")]

    assert {each.split("*")[1] for each in senses} >= {row.cells[0] for row in tables[words].rows}


def test_readings_follow_a_rename_and_its_undo(player, do):
    player("/character Corin")
    player("/event [10 1 1 14 21]")
    player("/readings [1]")
    before = readings_in(player.last.parts)

    do("edit-element", element=player.element("Corin"), name="Odo")
    assert readings_in(player.last.parts) == [each.replace("Corin", "Odo") for each in before] != before
    player("/undo")
    assert readings_in(player.last.parts) == before
