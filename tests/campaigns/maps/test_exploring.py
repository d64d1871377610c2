import pytest

from campaigns.core.play import play
from campaigns.core.refusals import DiceWanted, Refusal
from campaigns.maps import party
from campaigns.maps.commands.exploring import Explore
from campaigns.maps.commands.travel import Go
from campaigns.maps.models import Map, Pin, Way
from campaigns.models import Element, TableLink
from oracles.engines import PlayerDice
from oracles.models import Table
from tests.campaigns.exchange.files import exported
from tests.oracles.tables import make_table


def told(player):
    return {part.source: part.text for part in player.last.parts}


def rows(key):
    return set(Table.objects.get(key=key).rows.values_list("text", flat=True))


def test_each_step_makes_one_place_until_the_region_ends_and_another_begins(player, alice):
    table = make_table("Halls", "A damp hall. Water runs down every wall.", "a damp hall", owner=alice)
    TableLink.objects.create(campaign=player.campaign, table=table, role="room")
    for _ in range(4):
        player("/explore rooms [1 1 1 6 1]")
    assert Pin.objects.exclude(exits=[]).exists()
    player("/explore [10 1 1 6]")

    assert "region ends" in told(player)["Ways on"]
    assert not Pin.objects.exclude(exits=[]).exists()
    player("/explore [10 1 1 1]")  # a new region's progress is 0, and its only room is no dead end

    places = Element.objects.filter(kind="place")
    assert len({place.name.lower() for place in places}) == len(places) == Pin.objects.count() == 6
    assert (places[0].name, places[0].notes) == ("A damp hall", "A damp hall. Water runs down every wall.")
    assert (Way.objects.count(), len(Pin.objects.last().exits)) == (5, 1)
    assert Map.objects.get().progress == [1, 1, 1]


@pytest.mark.parametrize(("size", "ends"), [("small", True), ("large", False)])
def test_a_region_keeps_its_size_and_only_a_small_one_ends_on_twelve(player, size, ends):
    for line in (f"/explore {size} [1 1 1 2]", "/explore [1 1 1 2]", "/explore [10 1 1 2]"):
        player(line)

    assert Map.objects.get().complete is ends


def test_what_is_there_comes_from_the_genre_and_the_campaigns_own_names(player):
    player.uses(genre="space")
    player("/character Corin")
    player("/explore [1 6 6 2]")
    assert str(party.place_of(player.campaign)) in rows("space-country")
    assert told(player)["Encounter"] in rows("space-creature")
    assert told(player)["Found"] in rows("space-find")

    player("/explore [1 10 1 2 4 2 1]")  # 11 is known, and Corin is the first on the list

    assert player.element("Corin") in player.last.names.values()
    assert "Found" not in told(player)


def test_an_untaken_way_is_taken_once_and_a_dead_end_leads_back_to_one(player):
    player("/explore rooms [1 1 1 4]")
    first = Pin.objects.get()
    taken, left = first.exits
    player(Explore(pin=first.pk, direction=taken), 1, 1, 1, 1)
    with pytest.raises(Refusal, match="no longer has an untaken way"):
        player(Explore(pin=first.pk, direction=taken))
    with pytest.raises(Refusal, match="No new way can lead north-east"):
        player("/explore NE")

    assert "went back" in player("/explore").notice
    last = Pin.objects.last()
    sides = {"north": last.y < 0, "south": last.y > 0, "east": last.x > 0, "west": last.x < 0}
    assert [side for side, is_there in sides.items() if is_there] == [left]
    player(f"/go {Pin.objects.all()[1]}")
    assert Way.objects.count() == 2  # going back through known rooms digs no passage


def test_rooms_lie_within_a_place_and_the_country_outside_it(player):
    player("/go Saltcombe")
    player("/explore dungeon")
    player("/explore outside")

    assert [(str(pin.map), pin.map.terrain) for pin in Pin.objects.all()] == [
        ("The map", "country"),
        ("Saltcombe", "rooms"),
        ("The map", "country"),
    ]
    assert Way.objects.get().source.name == "Saltcombe"

    player(Explore(map=Map.objects.last().pk))
    player("/go Saltcombe")
    player(Go(name="The well", map=Map.objects.last().pk))
    assert Map.objects.last().pins.count() == 3


def test_real_dice_are_asked_for_and_a_stray_word_is_refused(player):
    with pytest.raises(DiceWanted, match="d10, d10, d10, d6"):
        play(player.campaign.pk, Explore(), PlayerDice([]))
    with pytest.raises(Refusal, match="Did you mean “/explore rooms”"):
        player("/explore roms")


def test_a_place_that_the_player_named_is_no_dead_end(player, get_page):
    player("/explore [1 1 1 6]")
    assert get_page("campaign").select(".ways-on")
    player("/go The mill")
    assert not get_page("campaign").select(".ways-on")

    assert not player("/explore").notice
    assert Way.objects.last().source.name == "The mill"


@pytest.mark.parametrize(("terrain", "stay"), [("rooms", True), ("country", False)])
def test_only_among_rooms_do_the_ways_on_outlast_the_scene(player, get_page, terrain, stay):
    player(f"/scene Dawn [10]\n/go Ash\n/explore {terrain} [1 1 1 6]\n/scene Noon [10]")

    assert bool(get_page("campaign").select(".ways-on")) == stay


def test_the_country_outside_deep_rooms_is_around_their_entrance(player):
    player("/go Ash\n/go Birch\n/explore rooms\n/explore inside\n/explore outside")

    assert Way.objects.last().source.name == "Birch"


def test_a_rows_secret_and_a_planned_place_stay_with_the_player(player, do, alice):
    table = make_table("Wilds", "A pool /secret It is bottomless.", owner=alice)
    TableLink.objects.create(campaign=player.campaign, table=table, role="country")
    do("add-pin", name="Zzyzx")
    player("/explore [1 1 1 2]")
    player("/explore [10 1 1 2 1 1 1]")  # 11 is known, and a 1 would be the first on the list

    assert "bottomless" in player.element("A pool").notes
    shared = exported(player.campaign, secrets=False)
    assert "bottomless" not in shared
    assert "Zzyzx" not in shared
