"""The story as a reader gets it: plain values, made from the records that `Visibility` shows.

In their Markdown, a [[name]] in double brackets is the name to show, and `prose()` renders it as such.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from campaigns.core.content import Depth
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role

# The kind of a chapter that holds what comes before the first heading.
OPENING = "opening"


@dataclass(frozen=True, slots=True)
class Passage:
    """An entry. If the reader may see only its interpretation, it has the kind of narration."""

    position: int
    kind: str
    created_at: datetime
    text: str = ""  # Markdown; an adventure's arc, and at a scene's end its summary
    parts: tuple[Part, ...] = ()
    interpretation: str = ""  # Markdown
    secret: bool = False  # only where secrets are kept
    # Empty in a campaign that has only one, and for a kind without a byline.
    author: str = ""
    # Only for headings.
    title: str = ""
    number: int | None = None
    expected: str = ""
    date: str = ""

    @property
    def kind_details(self) -> kinds.EntryKind:
        return kinds.KINDS[self.kind]

    @property
    def is_story(self) -> bool:
        return self.kind_details.depth == Depth.STORY

    @property
    def turn(self) -> Part | None:
        """The first part, if this is a turn of a report."""
        return self.parts[0] if self.parts and self.parts[0].role is Role.TURN else None

    @property
    def is_move(self) -> bool:
        """Whether it ends in a move's name and the text of its outcome."""
        return bool(self.parts) and self.parts[-1].role is Role.MOVE

    @property
    def is_told(self) -> bool:
        """Whether it is a report in sentences, which reads as story."""
        return any(part.role is Role.DEED for part in self.parts)


def without_repeated_authors(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A name is printed only where another player takes over, or after a secret, which may be cut out."""
    last = ""
    for passage in passages:
        yield replace(passage, author="") if last and passage.author == last else passage
        last = "" if passage.secret else passage.author


@dataclass(frozen=True, slots=True)
class Chapter:
    """A scene, an adventure's heading or the opening. It runs from `position` to the next chapter's."""

    position: int
    kind: str
    title: str
    number: int | None = None
    summary: str = ""  # Markdown
    ended_at: datetime | None = None
    date: str = ""

    @classmethod
    def under(cls, heading: Passage) -> Self:
        return cls(heading.position, heading.kind, heading.title, heading.number, date=heading.date)

    def __str__(self) -> str:
        if self.number is None:
            return self.title
        return f"Scene {self.number}: {self.title}" if self.title else f"Scene {self.number}"
