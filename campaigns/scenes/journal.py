"""Reading the journal: a page of entries, or what has changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.scenes.models import Adventure, Entry, Mention, Scene

PAGE = 30


@dataclass(frozen=True)
class Window:
    entries: list[Entry]
    has_earlier: bool = False
    has_later: bool = False


def with_names(entries: Iterable[Entry]) -> list[Entry]:
    """The entries, with the elements that they mention loaded in one query."""
    by_id = {entry.pk: entry for entry in entries}
    for entry in by_id.values():
        entry.names = {}
    for mention in Mention.objects.filter(entry__in=by_id, deleted=False).select_related("element"):
        by_id[mention.entry_id].names[mention.key] = mention.element
    return list(by_id.values())


def before(campaign: Campaign, position: int | None = None, count: int = PAGE) -> Window:
    """The page that ends just before a position, or else the last one."""
    entries = Entry.of(campaign) if position is None else Entry.of(campaign).filter(position__lt=position)
    found = list(_for_display(entries).order_by("-position")[: count + 1])
    return Window(with_names(reversed(found[:count])), has_earlier=len(found) > count)


def after(campaign: Campaign, position: int) -> Window:
    found = list(
        _for_display(Entry.of(campaign).filter(position__gt=position)).order_by("position")[: PAGE + 1]
    )
    return Window(with_names(found[:PAGE]), has_later=len(found) > PAGE)


def around(campaign: Campaign, position: int) -> Window:
    earlier, later = before(campaign, position, count=5), after(campaign, position - 1)
    return Window(earlier.entries + later.entries, earlier.has_earlier, later.has_later)


def changed_since(campaign: Campaign, revision: int, limit: int) -> list[Entry]:
    """Up to `limit` entries that changed after a revision, deleted ones too, in the journal's order."""
    changed = _for_display(Entry.objects.filter(campaign=campaign, revision__gt=revision))[:limit]
    return with_names(sorted(changed, key=lambda entry: entry.position))


def last_scene(campaign: Campaign) -> Scene | None:
    return Scene.of(campaign).order_by("-number").first()


def open_scene(campaign: Campaign) -> Scene | None:
    scene = last_scene(campaign)
    return scene if scene and not scene.ended else None


def current_adventure(campaign: Campaign) -> Adventure | None:
    return Adventure.of(campaign).select_related("main_thread").last()


def _for_display(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related("scene", "adventure").defer("folded")
