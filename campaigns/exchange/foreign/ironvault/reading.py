"""Joins Iron Vault's readers to those of a vault and of a single journal."""

import re
from collections.abc import Sequence

from campaigns.exchange.foreign.draft import Draft, DraftEntry, bullets, paragraphs
from campaigns.exchange.foreign.extensions import Extension, Note
from campaigns.exchange.foreign.folders import NOTE, SCENE, TRACK, kind_named
from campaigns.exchange.foreign.markup import Markup
from oracles.formats import TooLarge
from oracles.formats.draft import megabytes

from . import nodes, prose, wording
from .characters import Characters
from .games import Games
from .mechanics import Mechanics
from .prose import Fenced, Inline
from .tracks import Tracks

# Of all a campaign's mechanics together, since their parser is slow.
MAX_MECHANICS = 4 * 2**20
UNREAD = "Iron Vault mechanics that could not be read"
_KINDS = {"character": "player", "progress": TRACK, "clock": TRACK, "campaign": NOTE}
# The plug-in's views of what a note's properties hold, which comes in as a sheet or a track.
_VIEW = re.compile(r"(?m)^[ >]*+``` ?iron-vault-(?:character[\w-]*|track|clock) *\n[ >]*+``` *$\n?")
_CALLOUT = re.compile(r"(?m)^> ?\[!.*\n?((?>>.*\n?)*+)")
_ONLY_MARKS = re.compile(r"(?>[\s>*_+.,;:-]|\d+[.)])*+")


class IronVault(Extension):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.games, self.tracks = Games(), Tracks(draft)
        self.characters = Characters(draft, self.games)
        self._is_present, self._size = False, 0
        self._campaigns: list[str] = []
        self._unread: list[str] = []
        # Whether these are secret is known only after they have been handed over.
        self._of_tracks: list[DraftEntry] = []

    def kind_of(self, note: Note) -> str:
        if kind := _KINDS.get(note.text("iron-vault-kind")):
            return kind
        is_sorted = any(map(kind_named, note.path.parent.parts)) or note.text("type")
        return SCENE if not is_sorted and prose.MOVES.search(note.body) else ""

    def claim(self, note: Note, markup: Markup) -> bool:
        if note.kind == SCENE:
            return False
        if prose.MARKS.search(note.body):
            note.body = self._as_words(note.body, markup)
        if (kind := note.text("iron-vault-kind")) not in _KINDS:
            return False
        self._is_present = True
        note.body = _CALLOUT.sub(lambda found: _unless_empty(found, markup), _VIEW.sub("", note.body))
        if kind == "campaign":
            self._campaigns.append(note.name)
            self.games.see_playset(str(note.properties.pop("ironvault", "")))
            return not note.body.strip()
        if kind == "character":
            if note.element:
                self.characters.read_note(note, note.element)
            return False
        self.tracks.read_note(note, markup, is_clock=kind == "clock")
        return note.kind == TRACK  # or else the player wants a note or a thread of it too

    def entries(self, text: str, markup: Markup) -> Sequence[DraftEntry] | None:
        if not prose.MARKS.search(text):
            return None
        pieces = self._read(text, self._mechanics(markup, self.characters, self.tracks))
        entries: list[DraftEntry] = []
        # Mechanics within a sentence leave their words in it, and wait until it has been told.
        passage: list[str] = []
        waiting: list[DraftEntry] = []
        for piece, found in pieces:
            if isinstance(piece, str):
                passage.append(piece)
            elif isinstance(piece, Inline) and piece.is_within:
                words = ", ".join(filter(None, map(wording.in_a_sentence, found)))
                passage[-1] = passage[-1] + words if words else passage[-1].rstrip(" ")
                waiting += found
            else:
                entries += (*_narration("".join(passage), markup), *waiting, *found)
                passage, waiting = [piece.quotes if isinstance(piece, Inline) else ""], []
        entries += (*_narration("".join(passage), markup), *waiting)
        for entry in (each for each in entries if each.track and not markup.is_secret):
            entry.secret = self.tracks.is_hidden(entry.track)
            self._of_tracks.append(entry)
        return entries

    def finish(self) -> None:
        if not self._is_present:
            return
        for entry in self._of_tracks:
            if entry.track and not entry.secret:
                self.tracks.show(entry.track)
        self.tracks.finish()
        self.characters.finish(self.games.settle(self.draft))
        self.draft.source += ", with Iron Vault"
        self.draft.keep(UNREAD, paragraphs(*(f"````\n{each}\n````" for each in self._unread)), secret=True)
        if len(self._campaigns) == 1:
            self.draft.title = self._campaigns[0]
        for name in self._campaigns if len(self._campaigns) > 1 else ():
            self.draft.leave_out(
                "These campaigns come in as one. To keep them apart, zip each one’s folder", name
            )

    def _flag(self, written: str) -> None:
        self._unread.append(written.strip())
        self.draft.leave_out(f"{UNREAD} are kept in a secret note", prose.unlinked(written.strip())[:60])

    def _mechanics(self, markup: Markup, characters: Characters, tracks: Tracks) -> Mechanics:
        return Mechanics(self.draft, markup, self.games, characters, tracks, self._flag)

    def _read(self, text: str, mechanics: Mechanics) -> list[tuple[str | Fenced | Inline, list[DraftEntry]]]:
        """Each piece of the text, with its entries."""
        read: list[tuple[str | Fenced | Inline, list[DraftEntry]]] = []
        for piece in prose.pieces(text):
            if isinstance(piece, str):
                read.append((piece, []))
            elif (found := self._nodes(piece)) is not None:
                self._is_present = True
                read.append((piece, mechanics.read(found)))
            elif isinstance(piece, Fenced):
                read.append((piece.written, []))
        mechanics.finish()
        return read

    def _nodes(self, piece: Fenced | Inline) -> list[nodes.Node] | None:
        """None for a block of someone else's, which the plug-in's old name for its own may well be."""
        self._size += min(len(piece.code if isinstance(piece, Inline) else piece.source), nodes.MAX_BLOCK)
        if self._size > MAX_MECHANICS:
            raise TooLarge(
                f"The file has too many Iron Vault mechanics: the limit is {megabytes(MAX_MECHANICS)}."
            )
        if isinstance(piece, Inline):
            return [nodes.of_inline(piece.code)]
        try:
            found = nodes.of_block(piece.source)
        except nodes.Faulty:
            found = []
            if piece.language == prose.BLOCK:
                self._flag(piece.source)
        return found if piece.language == prose.BLOCK or any(each.is_known for each in found) else None

    def _as_words(self, text: str, markup: Markup) -> str:
        """For a note outside the journal, whose rolls cannot be entries, and change no sheet or track."""
        scratch, words = Draft("", ""), []
        mechanics = self._mechanics(markup, Characters(scratch, self.games), Tracks(scratch))
        for piece, entries in self._read(text, mechanics):
            if isinstance(piece, Fenced):
                lines = bullets(list(map(wording.in_full, entries))).split("\n")
                words += [f"{piece.quotes}{line}\n" for line in (*lines, "")]
            elif isinstance(piece, Inline):
                words.append(", ".join(map(wording.in_full, entries)))
            else:
                words.append(piece)
        return prose.unlinked("".join(words))


def _narration(text: str, markup: Markup) -> list[DraftEntry]:
    text = re.sub(r"^((?>> ?)*+) *(?:[.,;](?= |$))? *", r"\1", text)  # the stop after a roll
    text = markup.text(re.sub(r"\n[ >]*+(?:[-*+]|\d+[.)])? *$", "", prose.unlinked(text)))
    return [] if _ONLY_MARKS.fullmatch(text) else [DraftEntry("narration", text)]


def _unless_empty(callout: re.Match[str], markup: Markup) -> str:
    """A callout that held only views would be a title over nothing."""
    return callout[0] if markup.text(callout[1]).strip("> \n") or "[!" in callout[1] else ""
