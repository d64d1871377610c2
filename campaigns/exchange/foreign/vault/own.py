"""Reads back what only a vault of our own says: the rules, sheets, ties, tracks and scenes' details."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.exchange.foreign import secret_names
from campaigns.exchange.foreign.blocks import blocks_of, unescaped
from campaigns.exchange.foreign.draft import (
    Draft,
    DraftAdventure,
    DraftElement,
    DraftNote,
    DraftScene,
    DraftTrack,
    StoryItem,
)
from campaigns.exchange.foreign.extensions import Note
from campaigns.exchange.foreign.folders import NOTE, SCENE
from campaigns.exchange.foreign.markup import Markup
from campaigns.exchange.foreign.own_book import with_checks
from campaigns.exchange.foreign.own_rolls import OwnRolls, unquoted
from campaigns.exchange.foreign.story import Story
from campaigns.exchange.markers import (
    CONTENTS,
    ELEMENT_COLUMNS,
    FIELD_COLUMNS,
    MARK,
    SCENE_COLUMNS,
    SECRET_NAMES,
    SHEET,
    TIES,
    TRACK_COLUMNS,
)
from campaigns.models import Element, SheetField
from campaigns.scenes.models import Scene
from campaigns.scenes.stats import columns_of
from campaigns.text import MAX_NAME
from campaigns.tracks.models import Track
from oracles.formats import Unreadable
from oracles.formats.documents import load_json
from oracles.formats.values import as_dict

from .links import VaultLinks

_CELL = re.compile(r"((?>\\.|[^|\\])*+)(?:\||$)")
_DRAWING = re.compile(r"(?m)^!\[\[.*\.svg(?:\|\d+)?\]\]$")
_ROW = re.compile(r"\|.*")
_TIE = re.compile(r"- (.{1,400}) \[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]")
_FLAGS = {"true": True, "false": False}


class OwnVault(OwnRolls):
    has_callouts = True

    def __init__(self, draft: Draft, links: VaultLinks) -> None:
        super().__init__(draft)
        self.links = links
        self.is_present = any(MARK in note.properties for note in links.notes.values())

    def read_secret_names(self) -> None:
        for note in self.links.notes.values():
            if MARK in note.properties:
                secret_names.read(self.draft, note.properties.pop(SECRET_NAMES, None))

    def wrote(self, note: Note) -> bool:
        return self.is_present and note.text("type") in (SCENE, "adventure", "opening")

    def kind_of(self, note: Note) -> str:
        stated = note.text("type")
        if stated in Element.Kind.values and stated != Element.Kind.FOE:
            return stated
        return SCENE if self.wrote(note) else NOTE if stated in (NOTE, "campaign", "track", "map") else ""

    def claim(self, note: Note, markup: Markup) -> bool:
        readers = {"campaign": self._campaign, "track": self._track, "map": self._map}
        if note.kind == NOTE and (reader := readers.get(note.text("type"))):
            reader(note, markup)
            return True
        if note.element:
            self._element(note, note.element, markup)
        if not self.wrote(note):
            note.properties.pop("type", None)
        return False

    def story(self, note: Note, story: Story) -> Iterator[StoryItem]:
        blocks: list[Any] = list(blocks_of(note.body.split("\n")))
        if note.text("type") == "adventure":
            arc = blocks.pop(0).text if blocks and blocks[0].text.startswith("> [!arc]") else ""
            arc = story.markup.page(unquoted(arc).partition("\n")[2])
            blocks.insert(0, DraftAdventure(note.text("title"), arc))
        elif note.text("type") == SCENE:
            blocks.insert(
                0, DraftScene(note.text("title"), chaos=_chaos(note), **_columns(Scene, note, SCENE_COLUMNS))
            )
        return with_checks(story.tell(blocks))

    def _campaign(self, note: Note, markup: Markup) -> None:
        draft = self.draft
        draft.title, draft.source = note.name, "Lonefire’s Obsidian vault"
        draft.ruleset, draft.chaos = note.text("ruleset") or draft.ruleset, _chaos(note) or draft.chaos
        with suppress(Unreadable):
            draft.overrides = as_dict(load_json(note.text("rules") or "{}"))
        cover = note.text("cover").strip("[]")
        self.links.picture(cover, is_cover=True)
        setting = f"\n{note.body}".rsplit(f"\n{CONTENTS}\n", 1)[0]
        draft.setting = markup.page(setting.replace(f"![[{cover}]]", "", 1))

    def _track(self, note: Note, markup: Markup) -> None:
        columns: dict[str, Any] = {"kind": "clock"} | _columns(Track, note, TRACK_COLUMNS)
        track = DraftTrack(**columns, notes=markup.page(note.body), secret=note.secret)
        track.flashpoints = [
            int(each) for each in note.texts("flashpoints") if re.fullmatch("[0-9]{1,3}", each)
        ]
        if track.kind == "thread":
            track.thread = self.draft.find_or_add("thread", note.name)
        else:
            track.name = note.name
        self.draft.tracks.append(track)

    def _map(self, note: Note, markup: Markup) -> None:
        """Its list of places and ways stays as a note, which is secret since some of them may be."""
        self.links.used.add(note.path.parent.parent / "Pictures" / f"{note.path.stem}.svg")
        self.draft.leave_out("These maps lose their drawings, and become notes of their places", note.name)
        self.draft.notes.append(DraftNote(note.name, markup.page(_DRAWING.sub("", note.body)), secret=True))

    def _element(self, note: Note, element: DraftElement, markup: Markup) -> None:
        element.columns = _columns(Element, note, ELEMENT_COLUMNS)
        element.finding = element.columns.pop("finding", element.finding)
        note.properties = {key: value for key, value in note.properties.items() if key not in ELEMENT_COLUMNS}
        # Neither is to be guessed from its text.
        note.properties = {"portrait": "none", "closed": "false"} | note.properties
        note.body, ties = _cut(note.body, TIES, _TIE)
        for tie in filter(None, map(_TIE.fullmatch, ties)):
            if (other := self.links.note_at(tie[2])) and other.element:
                self.draft.ties.append((element, unescaped(tie[1]), other.element))
        has_sheet = re.search(r"(?m)^\| *Field *\| *Value *\|", note.body)
        note.body, rows = _cut(note.body, SHEET, _ROW) if has_sheet else (note.body, [])
        cells = ([cell.strip() for cell in _CELL.findall(row)[1:]] for row in rows[2:])
        element.fields = [_field(markup, *row[:4]) for row in cells if len(row) > 1 and row[0]]


def _chaos(note: Note) -> int | None:
    return int(note.text("chaos")) if note.text("chaos") in list("123456789") else None


def _cut(body: str, heading: str, line: re.Pattern[str]) -> tuple[str, list[str]]:
    """The text without the last such heading and the lines under it, if they are all of that form."""
    before, found, after = f"\n{body}".rpartition(f"\n{heading}\n")
    section, _, rest = after.strip().partition("\n\n")
    lines = section.split("\n")
    return (f"{before}\n\n{rest}", lines) if found and all(map(line.fullmatch, lines)) else (body, [])


def _columns(model: type[models.Model], note: Note, names: tuple[str, ...]) -> dict[str, Any]:
    return _typed(model, {name: note.text(name) for name in names if note.text(name)})


def _typed(model: type[models.Model], written: dict[str, str]) -> dict[str, Any]:
    """Without the values that the model would not take, as after an edit by hand."""
    values = {}
    for column in model._meta.concrete_fields:
        if (text := written.get(column.name)) is not None:
            with suppress(ValidationError):
                values[column.name] = column.clean(_FLAGS.get(text, text), None)
    return values


def _field(markup: Markup, name: str, value: str, text: str = "", details: str = "") -> dict[str, Any]:
    pairs = (each.partition(": ") for each in unescaped(details).split(" · "))
    stated = _typed(SheetField, {key: each or "true" for key, _, each in pairs if key in FIELD_COLUMNS})
    guessed = columns_of(unescaped(name)[:MAX_NAME], {"yes": "1", "no": "0"}.get(value, unescaped(value)))
    text = markup.page((value if stated.get("kind") == "text" else text).replace("\\|", "|"))
    if "kind" not in stated:  # a row that was added in Obsidian
        return {"text": text} | guessed | stated
    taken = ("name",) if stated["kind"] in ("text", "roll") else ("name", "value", "maximum")
    return {key: guessed[key] for key in taken if key in guessed} | stated | {"text": text}
