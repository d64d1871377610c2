"""Reading the journal: a page of entries, or what has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery

from campaigns.models import Campaign
from campaigns.scenes import kinds
from campaigns.scenes.models import Adventure, Entry, Mention, Scene
from campaigns.scenes.parts import Part, from_facts

PAGE = 30


class EntryRef(NamedTuple):
    """Enough of an entry to page by, and to look up its cached HTML."""

    pk: int
    revision: int
    position: int


class Window(NamedTuple):
    refs: list[EntryRef]
    has_earlier: bool = False
    has_later: bool = False


def with_names(entries: Iterable[Entry]) -> list[Entry]:
    """The entries, with the elements that they mention loaded in one query."""
    by_id = {entry.pk: entry for entry in entries}
    for entry in by_id.values():
        entry.names = {}
    mentions = Mention.objects.filter(deleted=False)
    if any(entry.deleted for entry in by_id.values()):
        # Undo deletes an entry's mentions with it, and the bin should still show its names.
        mentions |= Mention.objects.filter(entry__deleted=True, revision=F("entry__revision"))
    for mention in mentions.filter(entry__in=by_id).select_related("element"):
        by_id[mention.entry_id].names[mention.key] = mention.element
    return list(by_id.values())


def load(refs: Iterable[EntryRef]) -> list[Entry]:
    """The entries at these refs in the journal's order, with all that rendering them needs."""
    entries = Entry.objects.filter(pk__in=[ref.pk for ref in refs])
    return with_names(entries.select_related("scene", "adventure").defer("folded").order_by("position"))


def before(campaign: Campaign, position: int | None = None, count: int = PAGE) -> Window:
    """The page that ends just before a position, or else the last one."""
    entries = Entry.of(campaign) if position is None else Entry.of(campaign).filter(position__lt=position)
    found = _refs(entries.order_by("-position"), count + 1)
    return Window(found[:count][::-1], has_earlier=len(found) > count)


def after(campaign: Campaign, position: int) -> Window:
    found = _refs(Entry.of(campaign).filter(position__gt=position).order_by("position"), PAGE + 1)
    return Window(found[:PAGE], has_later=len(found) > PAGE)


def around(campaign: Campaign, position: int) -> Window:
    earlier, later = before(campaign, position, count=5), after(campaign, position - 1)
    return Window(earlier.refs + later.refs, earlier.has_earlier, later.has_later)


def changed_since(
    campaign: Campaign, revision: int, limit: int, end: int | None = None
) -> dict[EntryRef, int | None]:
    """The entries changed after a revision, deleted ones too, each with the next one's id, up to `end`."""
    later = Entry.of(campaign).filter(
        position__gt=OuterRef("position"), position__lte=end or campaign.last_position
    )
    changed = Entry.objects.filter(campaign=campaign, revision__gt=revision)
    rows = changed.values_list(Subquery(later.order_by("position").values("pk")[:1]), *EntryRef._fields)
    return {EntryRef(*ref): following for following, *ref in rows[:limit]}


def last_actions(campaign: Campaign) -> list[Part]:
    """The player's latest action rolls, the newest first."""
    own = Entry.of(campaign).filter(kind=kinds.ACTION, author=campaign.seat_number)
    found = own.order_by("-pk").values_list("facts", flat=True)
    return [part for facts in found[:PAGE] for part in from_facts(facts)[:1]]


def last_scene(campaign: Campaign) -> Scene | None:
    return Scene.of(campaign).order_by("-number").first()


def open_scene(campaign: Campaign) -> Scene | None:
    scene = last_scene(campaign)
    return scene if scene and not scene.ended else None


def in_secret_scene(campaign: Campaign) -> bool:
    scene = open_scene(campaign)
    return bool(scene and scene.secret)


def current_adventure(campaign: Campaign) -> Adventure | None:
    return Adventure.of(campaign).select_related("main_thread").last()


def heading_positions(campaign: Campaign) -> dict[int, int]:
    """Where each adventure begins, by its id. Only the first may lack a heading."""
    headings = Entry.of(campaign).filter(kind=kinds.ADVENTURE)
    return dict(headings.values_list("adventure", "position"))


def positions_of(campaign: Campaign, adventure_id: int) -> tuple[int, int]:
    """An adventure's first and last position."""
    starts = heading_positions(campaign)
    start = starts.get(adventure_id, 0)
    return start, min((each for each in starts.values() if each > start), default=2**63) - 1


def _refs(entries: QuerySet[Entry], limit: int) -> list[EntryRef]:
    return list(map(EntryRef._make, entries.values_list(*EntryRef._fields)[:limit]))
