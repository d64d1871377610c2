"""Drawing by hand: maps, their pins and the ways between them."""

from typing import Annotated

from pydantic import Field

from campaigns.core.commands import Command, Id, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.maps import party, pins
from campaigns.maps.layout import Layout, Point
from campaigns.maps.models import MAX_COORDINATE, WATCHED, Map, Pin, Way
from campaigns.memory.models import Picture
from campaigns.models import Element
from campaigns.scenes.commands.secrecy import plays_in_secret

Coordinate = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


@command("add-map", "the new map")
class AddMap(Command):
    name: ShortText = ""
    place: Id | None = None
    terrain: Map.Terrain = Map.Terrain.COUNTRY
    ground: Map.Ground = Map.Ground.BLANK

    def apply(self, game: Game) -> None:
        place = game.get(Element, self.place, kind=Element.Kind.PLACE) if self.place else None
        if place and pins.inner_map(game.campaign, place):
            raise Refusal(f"“{place}” has a map of its own already.")
        if not (place or self.name) and Map.of(game.campaign).filter(place=None).exists():
            raise Refusal("Give the map a name, or choose the place that opens onto it.")
        game.add(Map(name=self.name, place=place, terrain=self.terrain.value, ground=self.ground.value))


@command("edit-map", "the change to the map")
class EditMap(Command):
    map: Id
    seen: str = ""
    name: ShortText = ""
    terrain: Map.Terrain
    ground: Map.Ground
    shows_picture: bool = False
    small: bool = False

    def apply(self, game: Game) -> None:
        _edit(
            game, game.get(Map, self.map), self.seen, **self.model_dump(mode="json", exclude={"map", "seen"})
        )


class SetMapPicture(Command):
    """Not registered for buttons: the upload that stores the picture plays it."""

    label = "the map’s picture"

    map: Id
    picture: Id

    def apply(self, game: Game) -> None:
        address = f"picture:{game.get(Picture, self.picture).key}"
        # Leave to show the last picture does not cover this one.
        values = {"picture": address, "ground": Map.Ground.PICTURE.value, "shows_picture": False}
        _edit(game, game.get(Map, self.map), "", **values)


def _edit(game: Game, edited: Map, seen: str, **values: object) -> None:
    """On another grid, the pins move to its cells, and untaken ways that it lacks are closed."""
    before = edited.grid
    game.edit(edited, seen, **values)
    if (grid := edited.grid) is before:
        return
    layout = Layout(grid, ())
    for pin in Pin.standing(game.campaign).filter(map=edited):
        layout.taken.add(spot := layout.nearest_free(pin.point))
        game.change(pin, x=spot.x, y=spot.y, exits=[each for each in pin.exits if each in grid.steps])


@command("delete-map", "the deletion", quota_exempt=True)
class DeleteMap(Command):
    map: Id

    def apply(self, game: Game) -> None:
        game.remove(game.get(Map, self.map))
        game.notice = "The map is deleted, and its places stay in the cast. Undo brings it back."


@command("add-pin", "putting the place on the map")
class AddPin(Command):
    """Without going there. A place that is on another map moves to this one."""

    place: Id | None = None
    name: ShortText = ""
    map: Id | None = None

    def apply(self, game: Game) -> None:
        place, near = party.get_or_add(game, self.place, self.name), pins.last_pin(game.campaign)
        on = game.get(Map, self.map) if self.map else near.map if near else pins.first_map(game)
        old = pins.pin_of(game.campaign, place)
        if old and old.map == on:
            raise Refusal(f"“{place}” is on this map already.")
        if on.place == place:
            raise Refusal(f"This map lies within “{place}”, so that place cannot be on it.")
        if place in game.added:
            game.change(place, holder_erased=True)  # so that readers meet it only once the story does
        pin = pins.add(game, place, on, near)
        game.change(pin, mark=(old or pin).mark)
        game.notice = game.notice or f"“{place}” is on the map. Readers see it once you have been there."


@command("move-pin", "moving the place")
class MovePin(Command):
    pin: Id
    x: Coordinate
    y: Coordinate

    def apply(self, game: Game) -> None:
        pins.settle(game, pins.get(game, self.pin), Point(self.x, self.y))
        # The browser shows the pin where it was dropped, so it needs the map even if the pin snapped back.
        game.campaign.changed_in[WATCHED] = game.campaign.revision


@command("mark-pin", "the mark")
class MarkPin(Command):
    pin: Id
    mark: Pin.Mark | None = None

    def apply(self, game: Game) -> None:
        game.change(pins.get(game, self.pin), mark=self.mark.value if self.mark else "")


@command("remove-pin", "taking the place off the map", quota_exempt=True)
class RemovePin(Command):
    pin: Id

    def apply(self, game: Game) -> None:
        game.remove(pin := pins.get(game, self.pin))
        game.notice = f"“{pin}” is off the map, and stays in the cast."


@command("join-places", "the new way")
class JoinPlaces(Command):
    pin: Id
    to_pin: Id
    secret: bool = False

    def apply(self, game: Game) -> None:
        one, other = pins.get(game, self.pin), pins.get(game, self.to_pin)
        if one == other or one.map != other.map:
            raise Refusal("A way joins two different places on one map.")
        if pins.ways_between(game.campaign, one.place, other.place).exists():
            raise Refusal(f"“{one}” and “{other}” are joined already.")
        is_secret = self.secret or plays_in_secret(game)
        game.add(Way(source=one.place, target=other.place, open=not is_secret))


@command("remove-way", "removing the way", quota_exempt=True)
class RemoveWay(Command):
    way: Id

    def apply(self, game: Game) -> None:
        game.remove(game.get(Way, self.way))
