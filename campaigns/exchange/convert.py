"""Converts a draft to records of Lonefire's own format, within its rules and limits."""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import IO, Any

from django.utils.text import Truncator, slugify

from campaigns.core.content import Record
from campaigns.core.lists import LISTED_KINDS, MAX_WEIGHT
from campaigns.exchange.foreign import own_days, secret_names
from campaigns.exchange.foreign.draft import (
    Draft,
    DraftAdventure,
    DraftElement,
    DraftEntry,
    DraftNote,
    DraftPart,
    DraftPicture,
    DraftScene,
    DraftSceneEnd,
    DraftTrack,
    bullets,
    paragraphs,
)
from campaigns.exchange.limits import clamp, limit_weights, split
from campaigns.exchange.parsed_file import ParsedCampaign, Records
from campaigns.exchange.spooling import Spool
from campaigns.links import name_links
from campaigns.lists.commands import FIRST_NAME
from campaigns.lists.models import MAX_LISTS
from campaigns.models.sheet import GEAR, MAX_FIELDS, MAX_VALUE
from campaigns.scenes import kinds
from campaigns.scenes.names import mention_key
from campaigns.scenes.parts import Part, Role, to_facts
from campaigns.text import MAX_NAME, one_line
from campaigns.tracks.models import MAX_LENGTH, PHASE
from oracles.engines.lists import SLOTS
from oracles.folding import fold
from oracles.formats import MAX_ROWS

_YES = re.compile(r"(?i)(exceptional |extreme |critical |strong |weak )?(yes\b|oui\b|sì|succ[eè]s|hit\b)")
_NO = re.compile(r"(?i)(exceptional |extreme |critical )?(non?\b|fail|miss\b|échec|fallimento)")
NAMES_IN_A_REMARK = 12
_UNNAMED = {"thread": "", "ranked": "Track", "clock": "Clock", "keyed": "Keyed scene"}


def convert(draft: Draft, scratch: IO[bytes]) -> ParsedCampaign:
    """The entries and the pictures are kept in `scratch`."""
    return _Converter(draft, scratch).run()


def _remark(cause: str, names: list[str]) -> str:
    more = len(names) - NAMES_IN_A_REMARK
    listed = ", ".join(f"“{name}”" for name in names[:NAMES_IN_A_REMARK])
    return f"{cause}: {listed}{f' and {more:,} more' * (more > 0)}."


class _Converter:
    def __init__(self, draft: Draft, scratch: IO[bytes]) -> None:
        self.draft, self.scratch, self.entries = draft, scratch, Spool(scratch)
        self.sections: dict[str, list[Record]] = defaultdict(list)
        self._element_ids: dict[int, int] = {}
        self._open_scene: Record | None = None
        self._today: int | None = None
        self._shortened: list[str] = []
        self._traces: dict[int, list[int]] = defaultdict(list)

    def run(self) -> ParsedCampaign:
        """The journal comes first, since reading it may add to all the rest."""
        draft = self.draft
        self._journal()
        secret_names.finish(draft)
        title = self._name(draft.title) or "Imported campaign"
        rules = {"ruleset": draft.ruleset, "overrides": draft.overrides, "chaos": draft.chaos}
        setting = self._text(draft.setting, "The setting")
        self.sections["campaign"] = [{"title": title, "setting": setting, **rules}]
        for kind in LISTED_KINDS:
            limit_weights(draft, kind)
        for element in draft.elements:
            self._element(element)
        for source, label, target in draft.ties:
            self._add("ties", source=self._id(source), target=self._id(target), label=self._name(label))
        for track in draft.tracks:
            self._track(track)
        for name, items in draft.lists:
            self._table(name, items)
        self._named_lists()
        self._notes()
        pictures = Spool(self.scratch)
        pictures.extend(self._picture(each) | {"id": len(pictures) + 1} for each in draft.pictures)
        kept = [one_line(title)[:MAX_NAME] for title in draft.kept_as_notes]
        remarks = draft.remarks + [_remark(cause, list(names)) for cause, names in draft.left_out.items()]
        sections: dict[str, Records] = {**self.sections, "entries": self.entries, "pictures": pictures}
        return ParsedCampaign(draft.source, sections, kept, remarks)

    def _id(self, element: DraftElement) -> int:
        """Its place among the draft's elements, to which the story may still be adding."""
        for each in self.draft.elements[len(self._element_ids) :]:
            self._element_ids[id(each)] = len(self._element_ids) + 1
        return self._element_ids[id(element)]

    def _picture(self, picture: DraftPicture) -> Record:
        element, data = (
            picture.portrait_of and self._id(picture.portrait_of),
            b64encode(picture.data).decode(),
        )
        return {"key": picture.key, "element": element, "is_cover": picture.is_cover, "data": data}

    def _notes(self) -> None:
        """Runs last, because the other steps add notes for what is over a limit."""
        draft = self.draft
        draft.notes = [DraftNote(self._name(title) or "Untitled note", *rest) for title, *rest in draft.notes]
        draft.keep("Long names and titles, in full", bullets(self._shortened))
        for title, text, secret in (DraftNote(*each) for each in draft.notes):
            for number, piece in enumerate(split(text), start=1):
                numbered = title if number == 1 else f"{title[:190]} ({number})"
                self._add("notes", title=numbered, text=piece, secret=secret)

    def _add(self, section: str, **values: Any) -> int:
        records = self.sections[section]
        records.append({"id": len(records) + 1, **values})
        return len(records)

    def _name(self, text: str) -> str:
        name = one_line(text)
        if len(name) <= MAX_NAME:
            return name
        self._shortened.append(text)
        return name[: MAX_NAME - 1].rstrip() + "…"

    def _text(self, text: str, label: str, secret: bool = False) -> str:
        first, *rest = split(text)
        self.draft.keep(f"{label[:150]}, continued", paragraphs(*rest), secret=secret)
        return first

    def _element(self, element: DraftElement) -> None:
        name, status = self._name(element.name), one_line(element.status)
        too_long = len(status) > MAX_NAME
        number = self._add(
            "elements",
            kind=element.kind,
            name=name,
            status="" if too_long else status,
            notes=self._text(paragraphs(element.notes, status * too_long), name, element.secret),
            aliases=list(map(self._name, element.aliases)),
            weight=element.weight if element.kind in LISTED_KINDS and not element.closed else 0,
            closed=element.closed,
            secret=element.secret,
            finding=element.finding,
            stats=list(element.stats.items())[:MAX_FIELDS],
            **element.columns,
        )
        taken = set(map(fold, element.stats))
        gear = [
            {"name": item, "kind": "item", "value": min(count, MAX_VALUE), "group": GEAR}
            for item, count in element.gear.items()
            if fold(item) not in taken
        ]
        for position, columns in zip(
            range(len(element.stats), MAX_FIELDS), gear + element.fields, strict=False
        ):
            self._add("fields", **columns, element=number, position=position + 1)

    def _journal(self) -> None:
        for each in self.draft.story():
            match each:
                case DraftEntry():
                    self._entry(each, self._open_scene["id"] if self._open_scene else None)
                case DraftScene():
                    self._scene(each)
                case DraftSceneEnd():
                    self._end_scene(each)
                case DraftAdventure():
                    self._end_scene(DraftSceneEnd())
                    self._adventure(each)

    def _scene(self, scene: DraftScene) -> None:
        """Ends the one before it. So the last scene stays open, to be played on."""
        chaos = clamp(scene.chaos or self.draft.chaos, 1, 9)
        self._end_scene(DraftSceneEnd(chaos=chaos), scene.at)
        if scene.adventure:
            self._adventure(DraftAdventure(scene.adventure))
        elif not self.sections["adventures"]:
            self._add("adventures", title="")
        number = self._add(
            "scenes",
            adventure=len(self.sections["adventures"]),
            title=self._name(scene.title),
            expected=self._name(scene.expected),
            date=self._name(scene.date),
            day=(own_days.number_in(scene.date) or self._today) if scene.date and self._today else None,
            outcome=scene.outcome,
            chaos_start=chaos,
            chaos_end=None,
            ended=False,
            secret=scene.secret,
        )
        self._open_scene = self.sections["scenes"][-1]
        self._write(kinds.SCENE, scene.parts, scene.title, created_at=scene.at, scene=number)

    def _end_scene(self, end: DraftSceneEnd, at: datetime | None = None) -> None:
        scene, self._open_scene = self._open_scene, None
        if scene is None:
            self._entry(DraftEntry("narration", end.summary), None)
            return
        summary = self._text(end.summary, scene["title"] or "A summary", scene["secret"])
        scene.update(ended=True, summary=summary, chaos_end=clamp(end.chaos or scene["chaos_start"], 1, 9))
        self._write(kinds.SCENE_END, end.parts, summary, created_at=at, scene=scene["id"])

    def _adventure(self, adventure: DraftAdventure) -> None:
        title = self._name(adventure.title)
        number = self._add("adventures", title=title, arc=self._text(adventure.arc, title))
        self._write(kinds.ADVENTURE, adventure=number)

    def _entry(self, entry: DraftEntry, scene: int | None) -> None:
        (text, *more_text), (meaning, *more_meaning) = split(entry.text), split(entry.interpretation)
        shared: Record = {"created_at": entry.at, "scene": scene, "secret": entry.secret}
        if text or meaning or entry.parts:
            self._write(entry.kind, entry.parts, text=text, interpretation=meaning, **shared)
            if entry.track:
                self._traces[id(entry.track)].append(len(self.entries))
            if entry.kind == kinds.DAY:
                self._day(entry.day)
        for piece in (*more_text, *more_meaning):
            self._write(kinds.NARRATION, text=piece, **shared)

    def _day(self, number: int | None) -> None:
        """The scene in which the count begins is dated too."""
        self._add("days", entry=len(self.entries), number=number)
        self._today, scene = number, self._open_scene
        if scene and scene["date"] and not scene["day"]:
            scene["day"] = own_days.number_in(scene["date"]) or number

    def _write(self, kind: str, parts: Sequence[DraftPart] = (), of_scene: str = "", **values: Any) -> None:
        mentions: dict[str, int] = {}
        for part in parts:
            if part.role is Role.ANSWER:
                _complete_answer(part)
            if part.about:
                part.mention = f"part:{len(mentions) + 1}"
                mentions[part.mention] = self._id(part.about)
        results = (text for part in parts for text in (part.source, part.text, part.detail))
        for link in name_links(
            "\n".join((of_scene, values.get("text", ""), values.get("interpretation", ""), *results))
        ):
            if named := self.draft.named(link.name):
                mentions[mention_key(link)] = self._id(named)
        given = {name: value for name, value in values.items() if value is not None}
        entry = len(self.entries) + 1
        self.entries.extend([{"id": entry, "kind": kind, "facts": to_facts(parts), **given}])
        for key, element in mentions.items():
            self._add("mentions", entry=entry, element=element, key=key)

    def _track(self, track: DraftTrack) -> None:
        name = self._name(track.name) or Truncator(one_line(track.event)).chars(60) or _UNNAMED[track.kind]
        # A keyed scene's length is an optional target, which its count may pass.
        is_keyed = track.kind == "keyed"
        length = clamp(track.length or (2 * PHASE if track.thread else 0), 0 if is_keyed else 1, MAX_LENGTH)
        limited = {
            "name": name[:MAX_NAME],
            "thread": track.thread and self._id(track.thread),
            "length": length,
            "progress": clamp(track.progress, 0, MAX_LENGTH if is_keyed else length),
            "tally": clamp(track.tally, 0, MAX_LENGTH) or None,
            "trigger": self._text(track.trigger, name),
            "notes": self._text(track.notes, name, track.secret),
            "event": self._text(track.event, name),
        }
        number = self._add("tracks", **vars(track) | limited)
        for entry in self._traces[id(track)]:
            self._add("traces", track=number, entry=entry)

    def _named_lists(self) -> None:
        """Each is in a note too, so what does not fit a list is not lost."""
        kept = self.draft.named_lists[: MAX_LISTS - len(LISTED_KINDS)]
        for kind in dict.fromkeys(members[0].kind for _, members in kept):
            self._add("lists", kind=kind, name=FIRST_NAME, active=True)
        for name, members in kept:
            number = self._add("lists", kind=members[0].kind, name=self._name(name))
            for element, count in Counter(map(self._id, members[:SLOTS])).items():
                self._add("list_weights", named_list=number, element=element, weight=min(count, MAX_WEIGHT))

    def _table(self, name: str, items: list[str]) -> None:
        """The list is in a note already. As a table, it can still be rolled."""
        if not 1 < len(items) <= min(MAX_ROWS, 10_000):
            return
        rows = [{"low": face, "high": face, "cells": [item]} for face, item in enumerate(items, start=1)]
        title = self.sections["campaign"][0]["title"]
        table = self._add("tables", name=self._name(name), collection=title, dice=f"1d{len(rows)}", rows=rows)
        self._add("table_links", table=table, pinned=True, exclusive=True)


def _complete_answer(answer: Part) -> None:
    answer.outcome = slugify(answer.text[:40])
    answer.tone = "yes" if _YES.match(answer.text) else "no" if _NO.match(answer.text) else ""
    if answer.given.get("chaos") not in range(1, 10):
        answer.given = {}
