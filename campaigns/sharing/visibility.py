"""A campaign as one reader may see it. The declarations say what is shown, and this arranges it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

from django.db.models import QuerySet

from campaigns.cast.content import CAST
from campaigns.core.audience import BATCH, Audience
from campaigns.core.content import Declaration, Depth, Figure, Item, Record, declarations
from campaigns.core.prose import picture_keys
from campaigns.core.rules import Rules
from campaigns.links import unbracketed
from campaigns.memory.models import Picture
from campaigns.models import Campaign, Element, Level, Share
from campaigns.scenes import kinds
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.scenes.parts import from_facts
from campaigns.sharing.passages import OPENING, Chapter, Passage
from campaigns.sharing.redaction import Redactor

CHAPTER_KINDS = (kinds.SCENE, kinds.ADVENTURE)


class Visibility(Audience):
    """It remembers what it has read, so make one for each use."""

    def __init__(
        self,
        campaign: Campaign,
        level: str = Level.ANSWERS,
        *,
        finished_only: bool = False,
        keeps_secrets: bool = False,
        adventure_id: int | None = None,
    ) -> None:
        deepest = Depth.MECHANICS if finished_only else Depth.PRIVATE if keeps_secrets else Depth.CURRENT
        depth = {Level.STORY.value: Depth.STORY, Level.ANSWERS.value: Depth.ANSWERS}.get(level, deepest)
        redactor = Redactor(campaign, keeps_secrets=keeps_secrets)
        super().__init__(campaign, depth, redactor, keeps_secrets, finished_only, adventure_id)

    @classmethod
    def of(cls, share: Share) -> Self:
        return cls(share.campaign, share.level, finished_only=share.finished_only)

    @cached_property
    def front(self) -> Record:
        """The campaign's own record: its title and setting, and what else this depth shows."""
        return next(self.records(self.rows(Campaign)))

    @cached_property
    def cover(self) -> Picture | None:
        return self.rows(Picture).filter(is_cover=True).first()

    @property
    def chaos(self) -> int | None:
        return self.front["chaos"] if "chaos" in self.front and Rules(self.campaign).uses_chaos else None

    def entries(self) -> QuerySet[Entry]:
        return self.rows(Entry)

    def passages(self, entries: QuerySet[Entry] | None = None) -> Iterator[Passage]:
        """All of `entries()`, or a narrowing of them, in batches of a few queries each."""
        records = self.records(self.entries() if entries is None else entries)
        while batch := list(islice(records, BATCH)):
            headings = [record for record in batch if record["kind"] in kinds.HEADINGS]
            scenes = self._by_id(Scene, [record["scene"] for record in headings])
            adventures = self._by_id(Adventure, [record["adventure"] for record in headings])
            for record in batch:
                passage = self._passage(record)
                if adventure := adventures.get(record["adventure"]):
                    yield replace(
                        passage, title=adventure["title"] or "A new adventure", text=adventure["arc"]
                    )
                elif passage.kind in kinds.HEADINGS and record["scene"] in scenes:
                    yield _with_scene(passage, scenes[record["scene"]])
                else:
                    yield passage

    def _by_id(self, model: Any, ids: list[int]) -> dict[int, Record]:
        """For ids that come from visible entries."""
        records = self.records(model.objects.filter(pk__in=ids)) if any(ids) else ()
        return {record["id"]: record for record in records}

    def _passage(self, record: Record) -> Passage:
        # What was rolled within a text stands in that text.
        parts = [part for part in from_facts(record["facts"]) if not part.role.is_aside]
        for part in parts:
            part.source, part.working = unbracketed(part.source), tuple(map(unbracketed, part.working))
            part.name = self.redactor.name(record["mentions"].get(part.mention)) if part.mention else ""
        return Passage(
            position=record["position"],
            kind=record["kind"],
            created_at=record["created_at"],
            text=record["text"],
            parts=tuple(parts),
            interpretation=record["interpretation"],
            secret=record["secret"] or record["scene"] in self._secret_scenes,
            author=self.authors.get(record["author"], "") if kinds.KINDS[record["kind"]].has_byline else "",
        )

    @cached_property
    def authors(self) -> dict[int, str]:
        """By seat, if there is more than one. Only the players know each other's usernames."""
        seats = self.campaign.seats if self.campaign.has_several_authors else []
        return {seat.number: str(seat) if self.keeps_secrets else seat.public_name for seat in seats}

    @cached_property
    def _secret_scenes(self) -> set[int]:
        secret = (
            self.rows(Scene).filter(secret=True).values_list("pk", flat=True) if self.keeps_secrets else ()
        )
        return set(secret)

    def headings(self) -> QuerySet[Entry]:
        """The entries that open a chapter, in order. Narrow them at will, for `chapters`."""
        headings = self.entries().filter(kind__in=CHAPTER_KINDS)
        return headings if self._has_headings else headings.none()

    @cached_property
    def _has_headings(self) -> bool:
        # Where there is none, looking for the nearest would read the whole story.
        return Entry.of(self.campaign).filter(kind__in=CHAPTER_KINDS).exists()

    def chapters(self, headings: QuerySet[Entry]) -> list[Chapter]:
        """A chapter has its summary only where its scene's end is among the headings."""
        chapters: list[Chapter] = []
        for each in self.passages(headings):
            if each.kind != kinds.SCENE_END:
                chapters.append(Chapter.under(each))
            elif chapters:
                chapters[-1] = replace(chapters[-1], summary=each.text, ended_at=each.created_at)
        return chapters

    @cached_property
    def opening(self) -> list[Chapter]:
        """The chapter of what comes before the first heading, if anything does."""
        first = self.entries().values_list("position", "kind").first()
        if first is None or first[1] in CHAPTER_KINDS:
            return []
        return [Chapter(first[0], OPENING, "Prologue" if self.headings().exists() else "The story")]

    def contents(self) -> list[Chapter]:
        """Every visible entry lies in one of these. What follows a scene's end stays in its chapter."""
        return self.opening + self.chapters(self.entries().filter(kind__in=kinds.HEADINGS))

    def cast(self) -> list[Item]:
        """The people, factions, places and items."""
        return [item for item in self.items(Element) if item.record["kind"] in CAST]

    @cached_property
    def appendices(self) -> dict[Declaration, list[Item]]:
        """All that is listed outside the story, by model."""
        found = {declared: self.items(declared.model) for declared in declarations() if declared.appendix}
        return {declared: items for declared, items in found.items() if items}

    @cached_property
    def has_figures(self) -> bool:
        return any(declared.has_figures(self) for declared in declarations())

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for each in declarations() if each.has_figures(self) for figure in each.figures(self)]

    @property
    def has_notes_page(self) -> bool:
        """Whether this depth lists anything besides the cast, which has a page of its own."""
        listed = (each for each in declarations() if each.appendix and each.model is not Element)
        return any(each.shown_at(self.depth) for each in listed)

    def picture(self, key: str, position: int | None = None) -> Picture | None:
        """A picture that stands in the entry at `position`; without one, in what surrounds the story."""
        if position is None:
            if self.cover and self.cover.key == key:
                return self.cover
            items = [item for items in self.appendices.values() for item in items]
            texts, keys = (
                [self.front["setting"], *(item.text for item in items)],
                [item.picture for item in items] + [figure.picture for figure in self.figures],
            )
        else:
            passages = self.passages(self.entries().filter(position=position))
            texts, keys = [text for each in passages for text in (each.text, each.interpretation)], []
        is_shown = key in keys or any(key in picture_keys(text) for text in texts)
        return self.rows(Picture).filter(key=key).first() if is_shown else None


def _with_scene(passage: Passage, scene: Record) -> Passage:
    title = scene["title"] or ("An interruption" if scene["outcome"] == Scene.Outcome.INTERRUPTED else "")
    if passage.kind == kinds.SCENE_END:
        return replace(passage, title=title, number=scene["number"], text=scene["summary"])
    expected = scene.get("expected", "")
    return replace(passage, title=title, number=scene["number"], expected=expected, date=scene["date"])
