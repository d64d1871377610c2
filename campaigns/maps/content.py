from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import Field

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Figure, Record, Summary, declare
from campaigns.core.game import Game
from campaigns.core.prose import PICTURE_KEY
from campaigns.maps import charts, pins
from campaigns.maps.layout import COMPASS, Direction
from campaigns.maps.models import MAX_COORDINATE, Map, Pin, Visit, Way, has_maps
from campaigns.maps.party import ARRIVAL
from campaigns.models import Element
from campaigns.scenes import kinds
from campaigns.scenes.visibility import entries_at_any_depth, positions

kinds.KINDS[ARRIVAL] = kinds.EntryKind("Arrival", Depth.ANSWERS, "scenes/entries/roll.html", style="roll")


def known_visits(audience: Audience) -> QuerySet[Visit]:
    """A reader of the story alone gets no arrival's entry, but still has the map that they made."""
    entries = entries_at_any_depth(audience)
    if audience.adventure_id:
        entries = entries.filter(position__range=positions(audience))
    visits = Visit.standing(audience.campaign).filter(Exists(entries.filter(pk=OuterRef("entry"))))
    return visits if audience.keeps_secrets else visits.filter(place__secret=False)


def known_pins(audience: Audience) -> QuerySet[Pin]:
    found = Pin.standing(audience.campaign)
    if audience.depth == Depth.PRIVATE and not audience.adventure_id:
        return found
    return found.filter(place__in=known_visits(audience).values("place"))


@declare
class Maps(Declaration):
    """A map: of the world, or of what lies within a place."""

    model = Map
    name = "maps"
    order = 55
    texts = searched = ("name",)
    labels = verbatim = ("picture",)
    shown = {Depth.STORY: ("name", "place", "terrain", "ground", "picture", "shows_picture")}
    search_heading = bin_heading = "Maps"
    bin_hint = "A map’s pins come back with it."
    is_counted = True

    def visible(self, audience: Audience) -> QuerySet[Map]:
        maps = super().visible(audience)
        return (
            maps
            if audience.depth == Depth.PRIVATE
            else maps.filter(pk__in=known_pins(audience).values("map"))
        )

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        if audience.depth == Depth.PRIVATE:
            return records
        known = set(audience.rows(Pin).values_list("place", flat=True))
        for record in records:
            record["place"] = record["place"] if record["place"] in known else None
            is_allowed = record["shows_picture"] or audience.keeps_secrets
            if not (is_allowed and record["ground"] == Map.Ground.PICTURE):
                record["picture"] = ""
        return records

    def has_figures(self, audience: Audience) -> bool:
        return has_maps(audience.campaign) and audience.rows(Map).exists()

    def figures(self, audience: Audience) -> list[Figure]:
        return list(charts.figures(audience))

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        place = kept if kept.kind == Element.Kind.PLACE else None
        game.change_all(self.stored(game.campaign).filter(place=other), place=place)

    def types(self) -> Mapping[str, Any]:
        return {
            "picture": Annotated[str, Field(pattern=f"^(picture:{PICTURE_KEY})?$")],
            "progress": tuple[()] | tuple[schema.Count, schema.Count, schema.Count],
        }


@declare
class Pins(Declaration):
    """Where a place lies on a map."""

    model = Pin
    name = "pins"
    order = 56
    # Untaken ways are private: one that vanished would tell of a place that was entered in secret.
    shown = {Depth.STORY: ("map", "place", "x", "y", "mark")}

    def visible(self, audience: Audience) -> QuerySet[Pin]:
        return known_pins(audience)

    def summary(self, row: Pin) -> Summary:
        return Summary(row.map.get_absolute_url(), "Pin", str(row))

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        """The place keeps its own pin, if it has one."""
        if self.live(game.campaign).filter(place=kept, map__deleted=False).exists():
            game.change_all(self.live(game.campaign).filter(place=other), deleted=True)
        elif self.live(game.campaign).filter(place=other).exists():
            game.change_all(self.live(game.campaign).filter(place=kept), deleted=True)
        super().merge(game, kept, other)

    def types(self) -> Mapping[str, Any]:
        coordinate = schema.between(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
        exits = Annotated[list[Direction], Field(max_length=len(COMPASS))]
        return {"x": coordinate, "y": coordinate, "exits": exits}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        placed: set[int] = set()
        for pin in records:
            if not pin.get("deleted"):
                if pin["place"] in placed:
                    raise ValueError("its place has another pin")
                placed.add(pin["place"])
            yield pin


@declare
class Ways(Declaration):
    """A way between two places."""

    model = Way
    name = "ways"
    order = 57
    shown = {Depth.STORY: ("source", "target", "open")}

    def visible(self, audience: Audience) -> QuerySet[Way]:
        places = known_pins(audience).values("place")
        ways = self.live(audience.campaign).filter(source__in=places, target__in=places)
        if audience.depth == Depth.PRIVATE:
            return ways
        walks = set(known_visits(audience).values_list("origin", "place"))
        known = (
            pk
            for pk, source, target, is_open in self.live(audience.campaign).values_list(
                "pk", "source", "target", "open"
            )
            # Nothing says in which scene a way was drawn.
            if {(source, target), (target, source)} & walks or (is_open and not audience.finished_only)
        )
        return ways.filter(pk__in=list(known))

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        for way in self.stored(game.campaign).filter(Q(source=other) | Q(target=other)):
            far = way.target if way.source == other else way.source
            if far in (kept, other) or pins.ways_between(game.campaign, kept, far).exists():
                game.remove(way)
            else:
                game.change(way, source=kept, target=far)


@declare
class Visits(Declaration):
    """The party’s coming to a place. It is at the place of the last one."""

    model = Visit
    name = "visits"
    order = 58
    shown = {Depth.STORY: ("entry", "place", "origin")}

    def visible(self, audience: Audience) -> QuerySet[Visit]:
        return known_visits(audience)

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        if audience.depth == Depth.PRIVATE:
            return records
        known = audience.once("visited", lambda: set(audience.rows(Visit).values_list("place", flat=True)))
        return [record if record["origin"] in known else record | {"origin": None} for record in records]
