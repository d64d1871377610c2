"""The kinds of journal entry. An app adds its own to `KINDS` in its content.py."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from campaigns.core.content import Depth
from campaigns.scenes.parts import Part


class EntryKind(NamedTuple):
    label: str
    # The first depth at which readers see it.
    depth: Depth
    template: str
    # Only for a report, whose parts are grouped into acts: the lines that a book prints at a depth.
    book_parts: Callable[[Sequence[Part], Depth], Iterable[Part]] | None = None
    # In the journal, a roll keeps its actions among its details, and bookkeeping folds into its neighbours.
    style: Literal["", "roll", "bookkeeping"] = ""
    # If not, Interpret passes over it to the roll before.
    takes_meaning: bool = True

    @property
    def is_story(self) -> bool:
        return self.depth == Depth.STORY

    @property
    def is_report(self) -> bool:
        return self.book_parts is not None

    @property
    def has_byline(self) -> bool:
        """Headings and reports show no author, since they belong to all the players."""
        return not self.is_report and all(self is not KINDS[slug] for slug in HEADINGS)


NARRATION = "narration"
QUESTION = "question"
ACTION = "action"
EVENT = "event"
ROLL = "roll"
RECORD = "record"
SCENE = "scene"
SCENE_END = "scene-end"
ADVENTURE = "adventure"
DAY = "day"  # the days app adds it

KINDS = {
    NARRATION: EntryKind("Narration", Depth.STORY, "scenes/entries/narration.html", takes_meaning=False),
    QUESTION: EntryKind("Question", Depth.ANSWERS, "scenes/entries/roll.html", style="roll"),
    ACTION: EntryKind("Action", Depth.ANSWERS, "scenes/entries/roll.html", style="roll"),
    EVENT: EntryKind("Random event", Depth.ANSWERS, "scenes/entries/roll.html", style="roll"),
    ROLL: EntryKind("Roll", Depth.MECHANICS, "scenes/entries/roll.html", style="roll"),
    RECORD: EntryKind(
        "Record", Depth.MECHANICS, "scenes/entries/record.html", style="bookkeeping", takes_meaning=False
    ),
    SCENE: EntryKind("Scene", Depth.STORY, "scenes/entries/scene.html"),
    SCENE_END: EntryKind("End of a scene", Depth.STORY, "scenes/entries/scene_end.html", takes_meaning=False),
    ADVENTURE: EntryKind("Adventure", Depth.STORY, "scenes/entries/adventure.html", takes_meaning=False),
}

# These structure the journal, so they cannot be moved or deleted alone.
HEADINGS = (SCENE, SCENE_END, ADVENTURE)
