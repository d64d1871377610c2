"""An edition cut into pages. A page goes by the position of its first entry, so its address keeps."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.db.models import Max

from campaigns.models import Campaign
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry
from campaigns.sharing.edition import Edition
from campaigns.sharing.pieces import Chapter, Passage

PAGE = 100
# A page that has reached the story's end grows as the story does, and this far.
GROWN_PAGE = 300


@dataclass(frozen=True)
class Turn:
    """The way to another page."""

    position: int
    chapter: Chapter | None

    @property
    def is_continued(self) -> bool:
        return self.chapter is None or self.chapter.position < self.position

    @property
    def label(self) -> str:
        return f"{self.chapter or 'The story'}{', continued' if self.is_continued else ''}"


@dataclass(frozen=True)
class Page:
    start: int
    passages: list[Passage]
    chapter: Chapter | None
    previous: Turn | None
    next: Turn | None

    @property
    def is_continued(self) -> bool:
        return self.chapter is not None and self.chapter.position < self.start


class Book:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._positions = edition.entries().values_list("position", flat=True)

    @cached_property
    def chapters(self) -> list[Chapter]:
        campaign = self.edition.campaign
        headings = Entry.objects.filter(campaign=campaign, kind__in=kinds.HEADINGS)
        # All that the contents rest on: scenes, adventures and names; their headings; and the first entry.
        shape = (
            campaign.panels_revision,
            headings.aggregate(at=Max("revision"))["at"],
            self._positions.first(),
        )
        return _contents(
            campaign, self.edition.level, self.edition.finished_only, (campaign.created_at, *shape)
        )

    def chapter_at(self, position: int) -> Chapter | None:
        count = self._chapters_up_to(position)
        return self.chapters[count - 1] if count else None

    def page(self, start: int) -> Page:
        """From `start` to the end of its chapter, or as much of that as fits."""
        following = self.chapters[self._chapters_up_to(start) :]
        return self._page(start, PAGE, end=following[0].position if following else None)

    def run(self, start: int, length: int = GROWN_PAGE) -> Page:
        """From `start` on, through the chapters that follow."""
        return self._page(start, length, end=None)

    def start_of_last(self, count: int) -> int:
        """Where the last so many entries begin: 0 where they are the whole story."""
        last = list(self._positions.reverse()[: count + 1])
        return last[count - 1] if len(last) > count else 0

    def nearest(self, position: int) -> int | None:
        """The entry at or after a position, or else the last. An old link leads on, whatever has gone."""
        return self._positions.filter(position__gte=position).first() or self._positions.last()

    def start_of_page_with(self, position: int) -> int:
        return self._back_from(position, PAGE // 2, self.chapter_at(position))

    def _page(self, start: int, length: int, end: int | None) -> Page:
        entries = self.edition.entries().filter(position__gte=start)
        if end is not None:
            entries = entries.filter(position__lt=end)
        passages = list(self.edition.passages(entries[: length + 1]))
        if len(passages) > length:
            end = passages.pop().position
        chapter = self.chapter_at(start)
        return Page(start, passages, chapter, self._previous(start), self._turn(end) if end else None)

    def _previous(self, start: int) -> Turn | None:
        chapter = self.chapter_at(start - 1)
        if chapter is None:
            return None
        is_same_chapter = chapter == self.chapter_at(start)
        return self._turn(self._back_from(start, PAGE, chapter) if is_same_chapter else chapter.position)

    def _back_from(self, position: int, count: int, chapter: Chapter | None) -> int:
        earlier = self._positions.filter(
            position__lt=position, position__gte=chapter.position if chapter else 0
        )
        return min(earlier.reverse()[:count], default=position)

    def _turn(self, position: int) -> Turn:
        return Turn(position, self.chapter_at(position))

    def _chapters_up_to(self, position: int) -> int:
        return bisect_right(self.chapters, position, key=lambda chapter: chapter.position)


@lru_cache(maxsize=16)
def _contents(campaign: Campaign, level: str, finished_only: bool, shape: object) -> list[Chapter]:
    """Thousands of scenes are too slow to list anew for each entry that is written."""
    return Edition(campaign, level, finished_only=finished_only).contents()
