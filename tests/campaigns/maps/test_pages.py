from io import BytesIO

import pytest
from PIL import Image

from campaigns.bin.commands import Restore
from campaigns.exchange.exporting import export
from campaigns.maps import stays
from campaigns.maps.commands.editing import AddPin, DeleteMap, EditMap, JoinPlaces, MovePin
from campaigns.maps.models import Map, Pin, Visit, Way
from campaigns.memory.models import Picture
from campaigns.models import Share
from campaigns.scenes.commands.lists import DeleteElement
from campaigns.sharing.visibility import Visibility
from tests.campaigns.exchange.files import exported, imported
from tests.fixtures import Player


def pin(name):
    return Pin.objects.get(place__name=name, deleted=False)


def drawn(player, level="story", **terms):
    return [
        (each.title, each.lines, each.svg) for each in Visibility(player.campaign, level, **terms).figures
    ]


@pytest.mark.parametrize("level", ["story", "everything"])
def test_nothing_secret_or_unvisited_changes_what_readers_see(player, level):
    for line in ("/scene One", "/go Ash", "/explore [1 1 1 6]", "/go Birch", "/go Cedar"):
        player(line)
    before = drawn(player, level)

    player(AddPin(name="Unseen"))
    assert "Unseen" not in [each.title for each in Visibility(player.campaign, level).cast()]
    player(JoinPlaces(pin=pin("Ash").pk, to_pin=pin("Unseen").pk))
    player(JoinPlaces(pin=pin("Ash").pk, to_pin=pin("Birch").pk, secret=True))
    player("/secret /go Lair")
    player("/secret /explore inside")
    for line in ("/secret /scene Two", "/go Cedar", "/go Ash", "/go Unseen", "/explore"):
        player(line)
    player(f"/go {Pin.objects.all()[1]}")
    player("/explore")  # by a way that was untaken

    assert drawn(player, level) == before
    assert [len(lines) for _, lines, _ in before] == [4]
    assert [len(lines) for _, lines, _ in drawn(player, "everything", keeps_secrets=True)] == [8, 1]


def test_a_readers_visit_does_not_come_from_a_secret_place(player):
    for line in ("/go Ash", "/secret /go Lair", "/go Birch", "/go Ash"):
        player(line)
    readers = Visibility(player.campaign, "everything")

    origins = [visit["origin"] for visit in readers.records(readers.rows(Visit))]

    assert origins == [None, None, player.element("Birch").pk]


def test_a_reader_of_finished_scenes_gets_the_map_when_the_scene_ends(player, client):
    for line in ("/scene One", "/go Ash", "/go Birch", "/go Cedar", "/end"):
        player(line)
    before = drawn(player, finished_only=True)
    for line in ("/scene Two", "/go Ash", "/go Dell"):
        player(line)
    assert drawn(player, finished_only=True) == before
    player("/end")

    page = client.get(
        f"{Share.objects.create(campaign=player.campaign, finished_only=True).get_absolute_url()}maps/"
    )
    assert "Dell: you are here; ways to Ash" in page.text
    html, markdown = (
        b"".join(export(player.campaign, each).chunks).decode() for each in ("html", "markdown")
    )
    assert "<title>Dell</title>" in html
    assert "- Ash: ways to Birch, Cedar, Dell" in markdown


def test_readers_get_a_picture_only_when_the_player_says_so(player, as_alice, client):
    def upload():
        Image.new("RGB", (40, 30)).save(file := BytesIO(), "PNG")
        file.seek(0)
        as_alice.post(f"{shown.get_absolute_url()}picture/", {"picture": file})
        player.campaign.refresh_from_db()

    def reaches_readers():
        file = b"".join(export(player.campaign, "json", secrets=False).chunks)
        key = Picture.objects.last().key
        served = client.get(f"{share}pictures/{key}")
        served.getvalue()  # which closes its file
        return {key.encode() in file, "<image" in drawn(player)[0][2], served.status_code == 200}

    player("/go Ash")
    shown, share = Map.objects.get(), Share.objects.create(campaign=player.campaign).get_absolute_url()
    upload()
    assert "<image" in as_alice.get(shown.get_absolute_url()).text
    assert reaches_readers() == {False}
    player(EditMap(map=shown.pk, terrain="country", ground="picture", shows_picture=True))
    assert reaches_readers() == {True}
    upload()
    assert reaches_readers() == {False}


def test_a_move_stores_one_row_and_only_what_changes_the_map_sends_it(player, as_alice):
    def sends_map(line, **fields):
        data = {"line": line, "revision": player.campaign.revision, **fields}
        answer = as_alice.post(
            f"{player.campaign.get_absolute_url()}play/", data, headers={"HX-Request": "true"}
        )
        player.campaign.refresh_from_db()
        assert answer.status_code == 200
        return "<map-view" in answer.text

    lines = ["/go Ash", "? Is [[Corin]] here?", "/thread Find him", "/go Birch", "/undo"]
    assert list(map(sends_map, lines)) == [True, False, False, True, True]
    assert len(player(MovePin(pin=pin("Ash").pk, x=500, y=-70)).changes) == 1
    assert pin("Ash").point == (500, -70)
    # The browser must put back a pin that ends where it began.
    assert sends_map("", command="move-pin", pin=pin("Ash").pk, x=500, y=-70)


def test_the_cached_page_follows_a_rename_and_an_undo_and_keeps_names_as_text(player, do, get_page):
    def listed():
        return [link.text for link in get_page("maps").select(".places a")]

    player("/go Ash")
    assert listed() == ["Ash"]
    do("edit-element", element=player.element("Ash"), name="<b>Elm</b>", kind="place")
    assert listed() == ["<b>Elm</b>"]
    player("/undo")
    assert listed() == ["Ash"]


def test_no_place_lands_on_another_and_none_gets_two_pins(player):
    player("/go Ash\n/go Birch")
    player(DeleteElement(element=player.element("Ash").pk))
    player(MovePin(pin=pin("Birch").pk, x=0, y=0))
    player(Restore(section="elements", row=pin("Ash").place_id))
    assert abs(pin("Ash").x) >= 124 or abs(pin("Ash").y) >= 92

    first = Map.objects.get()
    player(DeleteMap(map=first.pk))
    player("/go Birch")
    player(Restore(section="maps", row=first.pk))
    assert [each.map == first for each in Pin.standing(player.campaign)] == [True, False]


def test_a_card_says_who_is_there_and_what_happened_and_a_scene_where_it_was(player, as_alice):
    for line in ("/scene One", "/go Ash", "[[Corin]] and [[Vey]] wait.", "/scene Two", "Rain.", "/go Birch"):
        player(line)
    player("[[Vey]] has followed.")
    player("/scene Three\n/go Cedar")
    ash = player.element("Ash")

    history = stays.history(player.campaign, ash)
    assert list(map(str, history.people)) == ["Corin"]
    assert [heading.scene.title for heading in history.scenes] == ["Two", "One"]
    scenes = type(player.scene).objects.all()
    assert [list(map(str, stays.places_of(player.campaign, each))) for each in scenes] == [
        ["Ash"],
        ["Ash", "Birch"],
        ["Cedar"],
    ]
    card = as_alice.get(f"{player.campaign.get_absolute_url()}dialogs/elements/{ash.pk}/").text
    assert "Rain." in card
    assert "has followed" not in card


def test_a_file_carries_what_readers_see_and_the_copy_plays_on(player, guest, bob):
    player("/go Ash\n/go Birch\n/explore rooms")
    player(AddPin(name="Zzunseen"))
    player("/secret /scene Two")
    guest("/go Zzlair\n/explore inside")
    player("/scene Three")
    guest("/go Ash")
    player.campaign.refresh_from_db()

    for format in ("json", "html", "markdown"):
        assert "Zz" not in exported(player.campaign, format, secrets=False)
    for secrets in (True, False):
        copy = Player(imported(bob, exported(player.campaign, secrets=secrets)))
        assert drawn(copy) == drawn(player) != []
        copy("/explore")
        assert Way.of(copy.campaign).last().source.name == "Ash"


def test_a_file_of_the_story_alone_imports_as_a_map_that_can_be_played_on(player, bob):
    player("/scene One\n/go Ash\n/go Birch")

    copy = Player(imported(bob, exported(player.campaign, level="story", secrets=False)))
    for line in ("/go Birch", "/go Ash", "/explore"):
        copy(line)

    assert [each.objects.filter(campaign=copy.campaign).count() for each in (Map, Pin, Way)] == [1, 3, 2]


def test_a_wide_map_has_a_key_in_a_book_and_names_on_the_screen(player):
    player("/go Ash\n/go Birch")
    assert "2. Birch" not in drawn(player)[0][2]

    player(MovePin(pin=pin("Birch").pk, x=2000, y=0))

    (figure,) = Visibility(player.campaign, "story").figures
    assert ">2</tspan>" in figure.svg
    assert "2. Birch" in figure.svg
    assert ">Birch </tspan>" in figure.draw("/pictures/")
