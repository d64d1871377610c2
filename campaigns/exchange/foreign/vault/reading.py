"""Reads a vault's notes into one draft."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from campaigns.core import secret_text
from campaigns.exchange.foreign import lonelog
from campaigns.exchange.foreign.blocks import blocks_of
from campaigns.exchange.foreign.draft import (
    Draft,
    DraftAdventure,
    DraftEntry,
    DraftNote,
    DraftPart,
    DraftScene,
    StoryItem,
)
from campaigns.exchange.foreign.extensions import Note
from campaigns.exchange.foreign.folders import LEFT_OUT, SCENE, SEPARATE, SESSION
from campaigns.exchange.foreign.links import PICTURES
from campaigns.exchange.foreign.markup import Markup
from campaigns.exchange.foreign.story import NUMBERED_SCENE, Story, extensions_for
from campaigns.exchange.markers import MARK
from campaigns.models import Element
from campaigns.scenes.parts import Role
from oracles.formats import TooLarge
from oracles.formats.archives import Archive
from oracles.formats.draft import megabytes

from . import pages, secrecy, sorting
from .files import NOTES, Files
from .links import VaultLinks
from .own import OwnVault

TEXTS = (*NOTES, ".txt")
# The characters that these link go on the list, so that random events have someone to fall on.
RECENT_SESSIONS = 3


class Limits(NamedTuple):
    size: int  # of its notes and the pictures that they show
    lines: int


class Vault:
    """`chosen` gives the kind that the player chose for some folders."""

    def __init__(
        self, archive: Archive, name: str, encoding: str, chosen: Mapping[str, str], limits: Limits
    ) -> None:
        self.files, self.limits, self._size = Files(archive), limits, 0
        self.draft = Draft(self.files.root.name or name, "Obsidian vault")
        self.notes = self._notes(encoding)
        self.links = VaultLinks(self.draft, self.files, self.notes)
        self.own = OwnVault(self.draft, self.links)
        self.extensions = [*[self.own] * self.own.is_present, *extensions_for(self.draft)]
        self.folders = sorting.sort(self.notes, self.files, self.extensions, chosen)

    @property
    def separate(self) -> list[str]:
        """The members of the zip that are to be campaigns of their own."""
        return [
            self.files.members[note.path]
            for note in self.notes
            if note.kind == SEPARATE and note.body.strip()
        ]

    def read(self) -> Draft:
        """The cast is named first, so that every link finds it."""
        draft, links = self.draft, self.links
        notes = [note for note in self.notes if self._is_wanted(note)]
        self._mark_secrets()
        for note in notes:
            if note.kind in Element.Kind.values and not self.own.is_present:
                pages.take_fields(note)
            if note.kind != SCENE:
                pages.name_page(note, links.markup(note))
            if note.kind in Element.Kind.values:
                note.element = pages.add_element(draft, note)
        self.own.read_secret_names()
        notes = [
            note for note in notes if not any(e.claim(note, links.markup(note)) for e in self.extensions)
        ]
        sessions = sorting.in_order([note for note in notes if note.kind == SCENE])
        recent = sorting.linked_from(sessions[-RECENT_SESSIONS:], self.files)
        for note in notes:
            if note.kind == Element.Kind.CHARACTER and note.path in recent:
                note.properties.setdefault("weight", "1")
            if note.element:
                pages.fill_element(note, note.element, links)
            elif note.kind != SCENE:
                draft.notes.append(
                    DraftNote(note.name, pages.page_text(note, links.markup(note)), note.secret)
                )
        draft.unread = self._story(sessions)
        self._check_size(links.size_of_pictures())
        draft.pictures = links.pictures()
        self._name_the_rest()
        return draft

    def _mark_secrets(self) -> None:
        """In our own vault, a note that its contents do not list was added by the player."""
        fronts = [note for note in self.notes if MARK in note.properties]
        own = sorting.linked_from(fronts, self.files) | {note.path for note in fronts}
        for note in self.notes:
            if (remark := secrecy.mark(note, is_own=note.path in own)) and note.kind != LEFT_OUT:
                self.draft.leave_out(remark, note.name)

    def _notes(self, encoding: str) -> list[Note]:
        paths = [path for path in self.files.members if path.suffix.lower() in TEXTS]
        self._check_size(sum(map(self.files.size, paths)))
        notes, lines = [], 0
        for path in sorted(paths, key=sorting.natural):
            if note := self.files.note(path, encoding, self.draft):
                notes.append(note)
                lines += note.body.count("\n")
            if lines > self.limits.lines:
                raise TooLarge(f"The notes have too many lines: the limit is {self.limits.lines:,}.")
        return notes

    def _check_size(self, more: int) -> None:
        self._size += more
        if self._size > self.limits.size:
            size, limit = megabytes(self._size), megabytes(self.limits.size)
            raise TooLarge(f"The zip is too large: it unpacks to {size}, past the limit of {limit}.")

    def _is_wanted(self, note: Note) -> bool:
        """An empty note about someone still gives a name to link to."""
        is_name = note.kind in Element.Kind.values and not note.name.startswith("Untitled")
        if note.kind == LEFT_OUT:
            self.draft.leave_out("Templates and other notes that are left out", note.name)
        elif not (note.body.strip() or any(note.properties.values()) or is_name):
            self.draft.leave_out("Empty notes are left out", note.name)
        else:
            return note.kind != SEPARATE
        return False

    def _story(self, sessions: list[Note]) -> list[StoryItem]:
        tags, story = lonelog.Tags(self.draft), []
        for note in sessions:
            day = _date(note)
            items = list(self._session(note, tags, is_only=len(sessions) == 1))
            has_scene = any(isinstance(item, DraftScene) for item in items)
            for item in items:
                if isinstance(item, DraftScene | DraftEntry):
                    item.at = item.at or day
                    item.secret |= note.secret and (isinstance(item, DraftScene) or not has_scene)
                elif isinstance(item, DraftAdventure) and note.secret:
                    item.title = f"{secret_text.WORD} {item.title}"
            story += items
        tags.finish()
        for each in self.extensions:
            each.finish()
        if not (sessions or self.own.is_present):
            self.draft.remarks.append(
                "No session notes were found. Choose the folder that holds your scenes."
            )
        return story

    def _session(self, note: Note, tags: lonelog.Tags, *, is_only: bool) -> Iterator[StoryItem]:
        """A note is one scene, unless its headings count scenes, or it is the whole journal."""
        markup = self.links.markup(note)
        if self.own.wrote(note):
            return self.own.story(note, Story(markup, self.extensions, lambda heading: False))
        title = _title(note, pages.take_title(note, markup) or markup.title(note.text("title")))
        is_log = lonelog.matches(note.body)
        blocks = lonelog.read_note(tags, note.body, markup) if is_log else blocks_of(note.body.split("\n"))
        story = Story(markup, self.extensions, (lambda heading: True) if is_only else NUMBERED_SCENE.match)
        return _with_properties(list(story.tell(blocks, title)), note, markup)

    def _name_the_rest(self) -> None:
        for path in self.files.members:
            if path in self.links.used or path.suffix.lower() in TEXTS:
                continue
            if path.suffix.lower() in PICTURES:
                self.draft.leave_out("Pictures that no note shows are left out", path.name)
            else:
                self.draft.leave_out("Files that are neither notes nor pictures are left out", path.name)


def _with_properties(items: list[StoryItem], note: Note, markup: Markup) -> Iterator[StoryItem]:
    """Records after the first scene's heading, apart from a date and a number that are kept anyway."""
    if (day := _date(note)) and note.text("date") == day.date().isoformat():
        del note.properties["date"]
    if note.text("session") in re.findall(r"\d+", note.name):
        del note.properties["session"]
    first = next((at + 1 for at, item in enumerate(items) if isinstance(item, DraftScene)), len(items))
    yield from items[:first]
    for lines, is_hidden in zip(pages.properties_of(note), (False, True), strict=True):
        if lines and items:
            parts = [DraftPart(Role.RECORD, "Properties")]
            yield DraftEntry("record", markup.page(" · ".join(lines)), parts, secret=is_hidden)
    yield from items[first:]


def _title(note: Note, heading: str) -> str:
    """The file "Session 3" with the heading "The ford" is "Session 3: The ford"."""
    is_counted = SESSION.match(note.name) and note.name[:1].isalpha() and note.name[-1:].isdigit()
    if heading and is_counted and not any(map(str.isdigit, heading)):
        return f"{note.name}: {heading}"
    return heading or note.name


def _date(note: Note) -> datetime | None:
    for written in (note.text("played"), note.text("date"), note.name):
        with suppress(ValueError):
            day = datetime.strptime(written[:10], "%Y-%m-%d").replace(hour=12, tzinfo=UTC)
            # Any other is a date within the story.
            return day if datetime(2000, 1, 1, tzinfo=UTC) < day < datetime.now(UTC) else None
    return None
