"""Decides what each note of a vault becomes, and the order of its sessions."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from campaigns.exchange.foreign import lonelog
from campaigns.exchange.foreign.extensions import Extension, Note
from campaigns.exchange.foreign.folders import FOUND, LEFT_OUT, NOTE, SCENE, SESSION, kind_named
from campaigns.models import Element
from oracles.folding import fold
from oracles.formats import Unreadable

from .files import Files

MAX_FOLDERS = 60
TYPES, TAGS = ("type", "kind", "notetype", "note-type", "category", "fileclass"), ("tags", "tag")
_ABOUT_ITS_FOLDER = re.compile(r"(?i)_*(?:readme|index|overview|licen[cs]e)|.*[ _-](?:index|moc)")
_TEMPLATE = re.compile(r"(?i)\btemplate$|^template\b|\.excalidraw$")
_LINK = re.compile(r"(?<!!)\[\[([^\[\]|#\\\n]{1,600})")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
_WORDS += "sixteen seventeen eighteen nineteen twenty"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split())}
_COUNTED = re.compile(
    rf"\b(session|scene|chapter|episode|part|act|book|day)[ _-]+({'|'.join(_NUMBERS)}|[ivxl]+)\b"
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


def sort(
    notes: list[Note], files: Files, extensions: Sequence[Extension], chosen: Mapping[str, str]
) -> list[dict[str, Any]]:
    """Sets each note's kind. Returns the folders as the preview lists them."""
    templates = files.template_folders()
    for note in notes:
        claimed = next(filter(None, (each.kind_of(note) for each in extensions)), "")
        is_template = any(map(note.path.is_relative_to, templates))
        note.kind = LEFT_OUT if is_template else _kind(note, files.root.name, claimed)
    if len(notes) == 1 and notes[0].kind == NOTE and not claimed:
        notes[0].kind = SCENE
    if not any(note.kind in Element.Kind.values for note in notes):
        _cast_from_links(notes, files)
    rows = []
    for folder, within in _by_folder(notes).items():
        found = Counter(note.kind if note.kind in FOUND else NOTE for note in within)
        for note in within if folder in chosen else ():
            note.kind = chosen[folder]
        row = {"path": folder, "notes": len(within), "examples": [note.name for note in within[:3]]}
        rows.append(row | {"found": found.most_common()})
    if unknown := chosen.keys() - {row["path"] for row in rows}:
        known = ", ".join(str(row["path"]) for row in rows[:MAX_FOLDERS])
        raise Unreadable(f"The vault has no notes in “{min(unknown)[:100]}”. Its folders are: {known}.")
    return rows


def _cast_from_links(notes: list[Note], files: Files) -> None:
    """Where nothing tells who is who, a loose note that a session links to is a name, as in a journal."""
    linked = linked_from([note for note in notes if note.kind == SCENE], files)
    for note in notes:
        is_loose = note.kind == NOTE and len(note.path.parts) == 1 and not note.text("type")
        if is_loose and note.path in linked and not (kind_named(note.name) == NOTE or _is_index(note)):
            note.kind = "character"


def linked_from(notes: list[Note], files: Files) -> set[PurePosixPath | None]:
    targets = {target.strip() for note in notes for target in _LINK.findall(note.body)}
    return {files.find(target, PurePosixPath()) for target in targets}


def _is_index(note: Note) -> bool:
    is_folders = note.name == note.path.parent.name and kind_named(note.name)
    return bool(_ABOUT_ITS_FOLDER.fullmatch(note.name) or is_folders)


def _kind(note: Note, vault: str, claimed: str) -> str:
    """By its type, then by its nearest folder that says anything, by its tags and by its name."""
    folders = [kind_named(name) for name in reversed(note.path.parent.parts)]
    folders = folders or ["" if claimed else kind_named(vault, whole=True)]
    if (
        LEFT_OUT in folders
        or (not claimed and _TEMPLATE.search(note.name))
        or "excalidraw-plugin" in note.properties
    ):
        return LEFT_OUT
    folder, tagged = next(filter(None, folders), ""), _stated(note, TAGS)
    if stated := claimed or _stated(note, TYPES):
        return "player" if (stated, folder) == ("character", "player") and not claimed else stated
    if _is_index(note) or re.search(r"(?i)[ _-]prep$", note.name):
        return NOTE
    if folder or tagged:
        return tagged if not folder or (folder, tagged) == ("character", "player") else folder
    is_session = SESSION.match(note.name) or kind_named(note.name, whole=True) == SCENE
    return SCENE if is_session or lonelog.matches(note.body) else NOTE


def _stated(note: Note, keys: Sequence[str]) -> str:
    """From a property such as `type: npc`, or a tag such as #world/location."""
    words = (word for key in keys for text in note.texts(key) for word in re.split(r"[,/#]", text))
    return next(filter(None, (kind_named(word, whole=True) for word in words)), "")


def _by_folder(notes: list[Note]) -> dict[str, list[Note]]:
    """Where folders are too many, the deep ones go with their parents. Without any, each note has a row."""
    if len(notes) <= MAX_FOLDERS and all(len(note.path.parts) == 1 for note in notes):
        return {str(note.path): [note] for note in notes}
    parents = {note.path.parent.parts for note in notes}
    depth = next((n for n in range(8, 1, -1) if len({each[:n] for each in parents}) <= MAX_FOLDERS), 1)
    folders = defaultdict(list)
    for note in notes:
        folders[str(PurePosixPath(*note.path.parent.parts[:depth]))].append(note)
    largest = set(sorted(folders, key=lambda folder: -len(folders[folder]))[: 5 * MAX_FOLDERS])
    return {folder: within for folder, within in folders.items() if folder in largest}


def in_order(sessions: list[Note]) -> list[Note]:
    """As `natural` left them, unless their names have no numbers and a property puts them all in order."""
    if not all(re.search(r"\d", _numbered(note.name)) for note in sessions):
        for key in ("session", "session_number", "session-number", "number", "order", "date", "created"):
            if all(re.match(r"\d", note.text(key)) for note in sessions):
                return sorted(sessions, key=lambda note: _natural(note.text(key)))
    return sessions


def natural(path: PurePosixPath) -> list[Any]:
    """A key by which "Session 2" comes before "Session 10", a prologue first and an epilogue last."""
    names = map(_numbered, (*path.parent.parts, path.stem))
    return [(name.startswith("epilog") - name.startswith("prolog"), _natural(name)) for name in names]


def _natural(text: str) -> list[Any]:
    """What follows a number with only a stop between, as in 1.5, comes after any title."""
    pieces = re.split(r"([0-9]{1,18})", text)
    return [
        int(piece) if at % 2 else "~" if piece == "." else piece.strip(" _-#")
        for at, piece in enumerate(pieces)
    ]


def _numbered(name: str) -> str:
    """In lower case, with "Chapter IV" and "Session Two" in digits."""
    return _COUNTED.sub(lambda found: f"{found[1]} {_NUMBERS.get(found[2]) or _roman(found[2])}", fold(name))


def _roman(numeral: str) -> int:
    values = [_ROMAN.get(letter, 0) for letter in numeral]
    return sum(-each if each < after else each for each, after in zip(values, [*values[1:], 0], strict=True))
