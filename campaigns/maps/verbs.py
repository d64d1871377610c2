"""/go and /explore."""

import re

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.maps import pins
from campaigns.maps.commands.exploring import Explore
from campaigns.maps.commands.travel import Go
from campaigns.maps.layout import COMPASS
from campaigns.models import Campaign, Element
from campaigns.scenes.line import verb

EXPLORING: dict[str, dict[str, object]] = {
    "rooms": {"terrain": "rooms"},
    "country": {"terrain": "country"},
    "inside": {"inside": True},
    "small": {"size": "small"},
    "large": {"size": "large"},
}
SYNONYMS = {
    **{"room": "rooms", "dungeon": "rooms", "wilderness": "country", "outside": "country"},
    **{"".join(word[0] for word in direction.split("-")): direction for direction in COMPASS},
}


def _places(rules: Rules) -> list[str]:
    return [str(each) for each in Element.of(rules.campaign).filter(kind=Element.Kind.PLACE).only("name")]


@verb("go", "place", "Go to a place, and put it on the map", arguments=_places)
def go(rules: Rules, rest: str) -> Command:
    if not rest:
        raise Refusal("Say where to go, as in “/go The mill”.")
    return _heading(rules.campaign, rest) or Go(name=rest)


def _heading(campaign: Campaign, name: str) -> Command | None:
    """“/go north” follows the way north, or explores it. A place of that name comes first."""
    direction = _hyphenated(name)
    here = pins.last_pin(campaign) if direction in COMPASS else None
    if here is None or find_element(campaign, name, [Element.Kind.PLACE]):
        return None
    ahead = None if direction in here.exits else pins.neighbour(campaign, here, direction)
    return Go(place=ahead.place_id) if ahead else Explore(direction=direction)


def _hyphenated(words: str) -> str:
    return re.sub(r"(north|south)[ -]?(east|west)", r"\1-\2", words.lower())


@verb(
    "explore",
    "rooms, country, inside, or a direction",
    "Roll the next place, and go there",
    rolls=True,
    arguments=lambda rules: [*EXPLORING, *COMPASS],
)
def explore(rules: Rules, rest: str) -> Command:
    values: dict[str, object] = {}
    for word in _hyphenated(rest).replace(",", " ").split():
        word = SYNONYMS.get(word, word)
        if word in COMPASS:
            values["direction"] = word
        elif word in EXPLORING:
            values |= EXPLORING[word]
        elif word not in ("the", "a", "to", "on"):
            hint = suggestion(word, [*EXPLORING, *COMPASS], "/explore ")
            raise Refusal(
                f"“{word[:40]}” is no direction, and none of {', '.join(EXPLORING)}.{hint} "
                "For a place that you name, use /go."
            )
    return Explore(**values)
