"""The files of a zipped vault: which are notes, and how a link finds one."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath

from campaigns.exchange.foreign.blocks import front_matter, tidied
from campaigns.exchange.foreign.draft import Draft
from campaigns.exchange.foreign.extensions import Note
from campaigns.exchange.foreign.links import PICTURES
from campaigns.text import one_line
from oracles.formats import Unreadable
from oracles.formats.archives import Archive
from oracles.formats.decoding import WrongEncoding, decode
from oracles.formats.documents import load_json, load_yaml
from oracles.formats.values import as_dict, as_text

NOTES = (".md", ".markdown")
_SETTINGS = re.compile(r"(?!__MACOSX/)(.*/)?\.obsidian/")
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


def has_settings(archive: Archive) -> bool:
    return any(map(_SETTINGS.match, archive.hidden))


def has_notes_together(archive: Archive) -> bool:
    """Several notes, or one with pictures."""
    notes = sum(name.lower().endswith(NOTES) for name in archive.names)
    return notes > 1 or (notes == 1 and any(name.lower().endswith(PICTURES) for name in archive.names))


class Files:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        paths = {_path(name): name for name in archive.names}
        paths = {path: name for path, name in paths.items() if path.name}
        roots = {_path(found[1] or "") for found in map(_SETTINGS.match, archive.hidden) if found}
        folders = [*(str(path.parent) for path in paths), *map(str, roots)]
        self.root = PurePosixPath(posixpath.commonpath(folders or [""]))
        # The name in the zip, by the path within the vault.
        self.members = {path.relative_to(self.root): name for path, name in paths.items()}
        self._by_key = {_key(str(path)): path for path in self.members}
        self._by_name: dict[str, list[PurePosixPath]] = defaultdict(list)
        for path in sorted(self.members, key=lambda path: (len(path.parts), path)):
            self._by_name[_key(path.name)].append(path)

    def find(self, target: str, folder: PurePosixPath) -> PurePosixPath | None:
        """As Obsidian does: beside the note, from the vault's top, or by the end of its path."""
        key = _key(target.lstrip("/"))
        beside = _key(posixpath.normpath(f"{folder}/{target}"))
        if found := self._by_key.get(beside) or self._by_key.get(key):
            return found
        namesakes = self._by_name.get(key.rpartition("/")[2], [])[:100]
        ending = (path for path in namesakes if _key(f"/{path}").endswith(f"/{key}"))
        return next(ending, namesakes[0] if namesakes else None)

    def size(self, path: PurePosixPath) -> int:
        return self.archive.size(self.members[path])

    def content(self, path: PurePosixPath) -> bytes:
        return self.archive.read(self.members[path])

    def note(self, path: PurePosixPath, encoding: str, draft: Draft) -> Note | None:
        content = self.content(path)
        try:
            simple, written, body = front_matter(decode(content, encoding or _if_utf8(content)))
        except WrongEncoding as error:
            raise WrongEncoding(f"{path.name[:100]}, in the zip: {error}") from None
        except Unreadable:
            draft.leave_out("These notes are not text, and are left out", path.name)
            return None
        try:
            properties = as_dict(next(iter(load_yaml(written)), {}))
        except Unreadable:
            draft.leave_out("The properties of these notes are damaged, and only partly read", path.name)
            properties = dict(simple)
        properties = {one_line(key).lower(): value for key, value in properties.items()}
        return Note(path, properties, tidied(body), path.stem.strip())

    def template_folders(self) -> list[PurePosixPath]:
        """Those that Obsidian's settings name."""
        found = []
        for name in filter(_SETTINGS.match, self.archive.hidden):
            key = _TEMPLATE_SETTINGS.get(name.partition(".obsidian/")[2])
            if key and self.archive.size(name) < 100_000:
                with suppress(Unreadable):
                    found.append(as_text(as_dict(load_json(decode(self.archive.read(name)))).get(key)))
        return [PurePosixPath(each.strip("/")) for each in found if each.strip("/.")]


def _if_utf8(content: bytes) -> str:
    """Obsidian writes UTF-8, and a short note gives too little to guess from."""
    is_valid = b"\0" not in content and content.decode(errors="ignore").encode() == content
    return "utf-8" if is_valid else ""


def _path(name: str) -> PurePosixPath:
    """macOS writes names in UTF-8 without saying so, and with accents apart from their letters."""
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    parts = unicodedata.normalize("NFC", name).split("/")
    return PurePosixPath(*(one_line(part) for part in parts if part != ".."))


def _key(path: str) -> str:
    """Unlike a name, a path keeps its accents: two files may differ by nothing else."""
    return re.sub(r"\.(?:md|markdown)$", "", unicodedata.normalize("NFC", one_line(path)).casefold())
