"""The stretches of the journal that the party spent at each place. They say what happened where."""

from dataclasses import dataclass

from django.db.models import Exists, Max, Min, OuterRef, Q

from campaigns.fights import report
from campaigns.maps.models import Visit, has_maps
from campaigns.maps.party import ARRIVAL
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, kinds
from campaigns.scenes.models import Entry, Mention, Scene

STAYS, ENTRIES, SCENES, PEOPLE = 10, 4, 10, 12
# A fight's end stands for all of it.
UNTOLD = (*kinds.HEADINGS, kinds.RECORD, ARRIVAL, report.START, report.ROUND)


@dataclass
class History:
    """Of the last few stays, the newest first."""

    people: list[Element]
    scenes: list[Entry]  # their headings
    entries: list[Entry]


def history(campaign: Campaign, place: Element) -> History:
    arrivals = list(
        Visit.standing(campaign).order_by("entry__position").values_list("entry__position", "place")
    )
    ends = [*(position for position, _ in arrivals[1:]), campaign.last_position + 1]
    stays = [(start, end - 1) for (start, at), end in zip(arrivals, ends, strict=False) if at == place.pk]
    if not stays:
        return History([], [], [])
    during = Entry.of(campaign).filter(
        Q(*(("position__range", stay) for stay in stays[-STAYS:]), _connector=Q.OR)
    )
    told = during.exclude(kind__in=UNTOLD).select_related("scene")
    scenes = during.exclude(kind__in=kinds.HEADINGS).values("scene")
    headings = Entry.of(campaign).filter(kind=kinds.SCENE, scene__in=scenes).select_related("scene")
    # Someone is where the journal last named them.
    mentions = Mention.of(campaign).filter(entry__deleted=False)
    later = mentions.filter(element=OuterRef("element"), entry__position__gt=OuterRef("entry__position"))
    last_here = mentions.filter(~Exists(later), entry__in=during.values("pk")).values("element")
    people = Element.of(campaign).filter(kind=Element.Kind.CHARACTER, closed=False, pk__in=last_here)
    return History(
        list(people.order_by("-pk")[:PEOPLE]),
        list(headings.order_by("-position")[:SCENES]),
        journal.with_names(told.order_by("-position")[:ENTRIES]),
    )


def places_of(campaign: Campaign, scene: Scene) -> list[Element]:
    """Where it began, unless the party left at once, and then each place that it came to."""
    if not has_maps(campaign):
        return []
    visits = Visit.standing(campaign).select_related("place", "entry").order_by("entry__position")
    entries = Entry.of(campaign).filter(scene=scene)
    span = entries.aggregate(
        first=Min("position", filter=~Q(kind__in=kinds.HEADINGS)), last=Max("position", default=0)
    )
    start = span["first"] or span["last"]
    opening = visits.filter(entry__position__lte=start).last()
    found = [opening, *visits.filter(entry__position__gt=start, entry__position__lte=span["last"])]
    return list(dict.fromkeys(visit.place for visit in found if visit))


def route_of(campaign: Campaign, heading: Entry) -> list[Element]:
    """Where the party was when this scene began, and where it came to last. `rules.py` keeps it fresh."""
    if not has_maps(campaign):
        return []
    visits = Visit.standing(campaign).select_related("place").order_by("entry__position")
    ends = visits.filter(entry__position__lt=heading.position), visits.filter(entry__scene=heading.scene_id)
    return list(dict.fromkeys(visit.place for each in ends if (visit := each.last())))
