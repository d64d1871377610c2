"""For the player's eyes, before they share: what is secret, and where their own prose gives it away."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.text import Truncator

from campaigns.memory.models import Note
from campaigns.models import Campaign, Element, Level
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry, Mention
from campaigns.sharing.edition import Edition
from campaigns.tracks.models import Track

# Of each sort, the newest.
SHOWN = 20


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
        *(_entry(each, each.kind_details.label) for each in entries.filter(secret=True)[:SHOWN]),
    ]


def slips(campaign: Campaign) -> list[Secret]:
    """Open entries that spell out a secret name without its [[brackets]], which readers get as written."""
    mentions = Mention.of(campaign).filter(
        key__startswith="plain:",
        element__in=Element.of(campaign).filter(secret=True),
        entry__in=Edition(campaign, Level.EVERYTHING).entries(),
    )
    found = mentions.select_related("entry", "element").order_by("-pk")[:SHOWN]
    return [_entry(mention.entry, mention.element.name) for mention in found]


def _card(element: Element) -> str:
    return reverse("element-sheet", args=[element.campaign_id, element.pk])


def _entry(entry: Entry, sort: str) -> Secret:
    return Secret(
        sort, Truncator(entry.words).chars(70) or entry.kind_details.label, entry.get_absolute_url()
    )
