"""For the player's eyes, before they share: what is secret, and where their own prose gives it away."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.text import Truncator

from campaigns.memory.models import Note
from campaigns.models import Campaign, Element, Level
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry
from campaigns.scenes.names import PlainText, all_names
from campaigns.sharing.edition import Edition
from campaigns.tracks.models import Track
from oracles.folding import fold

# Of each sort, the newest.
SHOWN = 20
# The search for slips stops at so many names, and so many of the newest entries that may hold one.
MOST_NAMES, MOST_SUSPECTS = 50, 500


class Secret(NamedTuple):
    sort: str
    name: str
    url: str


def secrets(campaign: Campaign) -> list[Secret]:
    entries = Entry.of(campaign).order_by("-position")
    headings = entries.filter(kind=kinds.SCENE, scene__secret=True).select_related("scene")
    elements = Element.of(campaign).filter(secret=True).reverse()[:SHOWN]
    notes = Note.of(campaign).filter(secret=True).reverse()[:SHOWN]
    tracks = Track.of(campaign).filter(secret=True).select_related("thread").reverse()[:SHOWN]
    return [
        *(Secret("Scene", str(each.scene), each.get_absolute_url()) for each in headings[:SHOWN]),
        *(Secret(each.get_kind_display(), each.name, _card(each)) for each in elements),
        *(Secret("Notes page", each.title, each.get_absolute_url()) for each in notes),
        *(Secret(each.get_kind_display(), str(each), campaign.get_absolute_url()) for each in tracks),
        *(_entry(each, each.kind_details.label, each.words) for each in entries.filter(secret=True)[:SHOWN]),
    ]


def slips(campaign: Campaign) -> list[Secret]:
    """Open entries that spell out a secret name without its [[brackets]], which readers get as written."""
    names = [name for each in Element.of(campaign).filter(secret=True) for name in all_names(each)]
    if not names:
        return []
    edition = Edition(campaign, Level.EVERYTHING)
    has_the_letters = reduce(or_, (Q(folded__contains=fold(name)) for name in names[:MOST_NAMES]))
    suspects = (
        edition.entries().filter(has_the_letters | Q(kind__in=kinds.HEADINGS)).reverse()[:MOST_SUSPECTS]
    )
    found = {}
    for passage in edition.passages(suspects):
        title = "" if passage.kind == kinds.SCENE_END else passage.title
        read = "\n".join(filter(None, (title, passage.text, passage.interpretation)))
        if name := next(filter(PlainText(read).has, names), None):
            found[passage.position] = name, read
    entries = Entry.of(campaign).filter(position__in=list(found)[:SHOWN]).order_by("-position")
    return [_entry(entry, *found[entry.position]) for entry in entries]


def _card(element: Element) -> str:
    return reverse("element-sheet", args=[element.campaign_id, element.pk])


def _entry(entry: Entry, sort: str, words: str) -> Secret:
    return Secret(sort, Truncator(words).chars(70) or entry.kind_details.label, entry.get_absolute_url())
