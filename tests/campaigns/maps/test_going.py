import pytest

from campaigns.cast.commands import Merge
from campaigns.core.refusals import Refusal
from campaigns.maps import party, stays
from campaigns.maps.models import Pin, Way
from campaigns.scenes.commands.entries import DeleteEntry
from campaigns.scenes.commands.lists import DeleteElement


def ways(player):
    return {"".join(sorted((way.source.name, way.target.name))) for way in Way.of(player.campaign)}


def pinned(player):
    return sorted(map(str, Pin.standing(player.campaign)))


def where(player):
    return str(party.place_of(player.campaign))


def test_going_pins_a_place_once_and_joins_it_to_the_last(player):
    for name in "ABCab":
        player(f"/go {name}")

    assert (pinned(player), ways(player), where(player)) == (["A", "B", "C"], {"AB", "BC", "AC"}, "B")
    with pytest.raises(Refusal, match="at “B” already"):
        player("/go B")


def test_the_party_is_back_where_it_was_without_the_step_its_entry_or_its_place(player):
    player("/go A\n/go B")
    player("/go C")
    for taking_back in (DeleteEntry(entry=player.last.pk), DeleteElement(element=player.element("C").pk)):
        player(taking_back)
        assert where(player) == "B"
        player("/undo")
        assert where(player) == "C"
    player("/undo")

    assert (pinned(player), ways(player), where(player)) == (["A", "B"], {"AB"}, "B")


def test_merged_places_have_one_pin_and_the_ways_of_both(player):
    for name in "ABCDB":
        player(f"/go {name}")
    player(Merge(element=player.element("A").pk, other=player.element("B").pk))

    assert (pinned(player), ways(player), where(player)) == (["A", "C", "D"], {"AC", "CD", "AD"}, "A")


def test_a_direction_follows_a_known_way_or_explores_unless_a_place_has_that_name(player):
    player("/go A")
    player("/go north east")
    found = where(player)
    assert player.last.parts[0].source == "Explored"
    player("/go South-west")
    assert where(player) == "A"
    player("/go northeast")
    assert (where(player), len(pinned(player))) == (found, 2)

    player("/go [[North]]\n/go A\n/go north")
    assert (where(player), len(pinned(player))) == ("North", 3)


def test_a_stale_button_pins_a_renamed_place_and_no_place_lies_within_itself(player, do):
    player("/go A\n/explore rooms")
    player("They speak of [[place:B]].")
    place = player.element("B")
    do("edit-element", element=place, name="C", kind="place")
    do("add-pin", place=place)
    assert "C" in pinned(player)
    with pytest.raises(Refusal, match="lies within “A”"):
        do("add-pin", name="A")


def test_the_dialog_offers_the_ways_into_and_out_of_a_place(player, get_page):
    def offered():
        return [each.text for each in get_page("go-dialog").select("h3 ~ button")]

    player("/go Town\n/explore rooms")
    crypt = where(player)
    assert offered() == ["Out to Town"]
    player("/go Town")
    assert offered() == [f"In to {crypt}"]


def test_a_scenes_heading_says_where_it_began_and_ended(player, do, get_page):
    def headings():
        found = (" ".join(each.text.split()) for each in get_page("campaign").select("main .eyebrow"))
        return [text.partition(" · ")[2] for text in found if text.startswith("Scene ")]

    player("/scene Dawn [10]")
    player("/go Inn")
    assert headings() == ["Inn"]
    arrival = player.last
    player("/scene Noon [10]")
    assert headings() == ["Inn", "Inn"]
    player("/go Ford\n/go Mill")
    assert headings() == ["Inn", "Inn → Mill"]
    do("edit-element", element=player.element("Inn"), name="Tavern")
    assert headings() == ["Tavern", "Tavern → Mill"]
    player(DeleteEntry(entry=arrival.pk))
    assert headings() == ["", "Mill"]
    player("/undo")
    assert headings() == ["Tavern", "Tavern → Mill"]


def test_a_fight_is_one_line_of_what_happened_at_a_place(player):
    for line in ("/go Inn", "We bar the door.", "/foe Rat: HP 1", "/fight none", "/next", "/fight end"):
        player(line)

    told = stays.history(player.campaign, player.element("Inn")).entries
    assert [entry.kind for entry in told] == ["fight-end", "narration"]
