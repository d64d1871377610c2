"""Where the party is, and moving it."""

from campaigns.core import secret_text
from campaigns.core.choosing import find_element
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import NAME_LINK, unbracketed
from campaigns.maps import pins
from campaigns.maps.models import Map, Pin, Visit, has_maps
from campaigns.models import Campaign, Element
from campaigns.scenes.commands.lists import new_element
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write

ARRIVAL = "arrival"
# The caption of an arrival at a place that was rolled.
EXPLORED = "Explored"


def place_of(campaign: Campaign) -> Element | None:
    visit = Visit.standing(campaign).select_related("place").last() if has_maps(campaign) else None
    return visit.place if visit else None


def was_explored(campaign: Campaign, pin: Pin) -> bool:
    """Whether its ways on were rolled. Only such a place can be a dead end."""
    visits = Visit.standing(campaign).filter(place=pin.place_id)
    return visits.filter(entry__facts__parts__0__source=EXPLORED).exists()


def get_or_add(game: Game, place_id: int | None, name: str) -> Element:
    """A button sends the id, which outlasts a rename in another tab."""
    return game.get(Element, place_id, kind=Element.Kind.PLACE) if place_id else find_or_add(game, name)


def find_or_add(game: Game, name: str) -> Element:
    """By its name or an alias. Writes no entry."""
    if NAME_LINK.fullmatch(name):
        name = unbracketed(name)  # or the link would make a second of that name
    if not secret_text.unmarked(name)[0].strip():
        raise Refusal("Give the place a name.")
    place = find_element(game.campaign, name, [Element.Kind.PLACE])
    return place or new_element(game, Element.Kind.PLACE, name)


def go(game: Game, place: Element) -> Entry:
    if place == place_of(game.campaign) and pins.pin_of(game.campaign, place):
        raise Refusal(f"You are at “{place}” already.")
    entry = write(game, ARRIVAL, [Part(Role.RECORD, "Arrived at", element=place)])
    arrive(game, place, entry)
    return entry


def arrive(game: Game, place: Element, entry: Entry, origin: Pin | None = None) -> None:
    """`entry` tells of it. By default, the party comes from where it was."""
    origin = origin or pins.last_pin(game.campaign)
    pin = pins.ensure(game, place, origin)
    if origin and origin != pin and _makes_a_way(game.campaign, origin, pin):
        pins.join(game, origin.place, place)
    game.add(Visit(entry=entry, place=place, origin=origin.place if origin else None))


def _makes_a_way(campaign: Campaign, origin: Pin, pin: Pin) -> bool:
    """Going back through known rooms opens no new passage."""
    if origin.map_id != pin.map_id:
        return False
    return pin.map.terrain != Map.Terrain.ROOMS or pin.place_id not in pins.reachable(campaign, origin)
