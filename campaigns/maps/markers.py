"""What other apps show at a place. Each declares its sources in its markers.py."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from campaigns.core.audience import Audience
from campaigns.models import Campaign, Content


class Marker(NamedTuple):
    place: int
    label: str
    url: str = ""
    detail: str = ""


# Without an audience, it is for the players.
Source = Callable[[Campaign, Audience | None], Iterable[Marker]]
SOURCES: dict[Source, tuple[type[Content], ...]] = {}


def marker_source(*watches: type[Content]) -> Callable[[Source], Source]:
    """A change to a row of one of these models renders the map again."""

    def register(source: Source) -> Source:
        SOURCES[source] = watches
        return source

    return register


def markers_by_place(campaign: Campaign, audience: Audience | None = None) -> dict[int, list[Marker]]:
    found = defaultdict(list)
    for source in SOURCES:
        for marker in source(campaign, audience):
            found[marker.place].append(marker)
    return found
