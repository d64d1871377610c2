"""Tells a log's lines apart: its header, sessions and scenes, its notation and its prose."""

import re

from campaigns.exchange.foreign.blocks import BANNER, HEADING, heading_text
from campaigns.exchange.foreign.draft import DraftEntry, DraftScene
from campaigns.exchange.foreign.fences import FENCE, closes
from campaigns.exchange.foreign.markup import Markup
from campaigns.exchange.foreign.story import scene_title
from oracles.folding import fold

from . import header, notation, rolls
from .lines import Lines, holds_notation, unclosed_tag
from .notation import PASSAGE_END, PASSAGE_START, has_symbol
from .play import Play
from .tags import Tags, linked, unlinked
from .words import CAMPAIGN_LOG, HEADER_KEYS, SESSION

UNCLOSED = "These tags have no closing bracket, and stay in the text as written"
_SCENE_MARK = re.compile(r"(?m)^[ \t]*+(#+ +|\*\*)?(T[\dT+]+-)?S\d+\S{0,4}( |$)|^```ttrpg\n++S \w")
# The plug-in for `ttrpg` fences numbers scenes itself.
_UNNUMBERED_SCENE = re.compile(r"((?:T\d+-)?S) (\S.*)")
_CONTEXT = re.compile(r"(?<![\\*])\*((?>\\.|[^*\\])++)\*(?!\*)")
_POINT_OF_VIEW = re.compile(r"@(\([^()]{1,100}\))")
_KEYED_ROW = re.compile(r"([\w ]{2,20}): +(\S.*)")
_CLOSES_A_BLOCK = re.compile(r"/|(?i:end|fine?)\b")
_RESOLUTION = re.compile(r"d ?:|tbl:|gen:|->|=>")
# Of a line: a block's mark, a round, tags and then symbols.
_MAX_PIECES = 4
_ROUNDS = {"Rd": "Round", "Tn": "Turn"}


class Reader:
    def __init__(self, tags: Tags, body: str) -> None:
        self.draft, self.tags, self.play = tags.draft, tags, Play(tags)
        self._lines = Lines(body)
        self._has_scene_marks = bool(_SCENE_MARK.search(body))
        self._prose: list[str] = []
        self._fence = ""
        self._adventure = ""
        self._bare_heading: DraftScene | None = None
        self._rows: dict[str, str] = {}
        self._in_session_header = False

    def read(self, markup: Markup) -> None:
        for line in self._lines:
            self.tags.counters.in_secret = markup.is_secret or self.play.in_secret
            if not self._fence_or_passage(line):
                self._line(self._lines.with_whole_tag(line))
        self._end_prose()
        for each in self.draft.story():
            if isinstance(each, DraftEntry):
                rolls.complete(each, self.draft)
                each.text = linked(markup.text(each.text))
                each.interpretation = linked(markup.text(each.interpretation))

    def _fence_or_passage(self, line: str) -> bool:
        """Handles a code fence or a long passage. False for any other line."""
        if line.strip() == PASSAGE_START:
            self._end_prose()
            passage = self._lines.until(lambda each: each.strip() == PASSAGE_END)
            self._lines.skip()
            self.play.add(DraftEntry("narration", "\n".join(passage).strip()))
        elif not (fence := FENCE.fullmatch(line)):
            return False
        elif self._fence:
            self._end_prose()
            self._fence = "" if closes(self._fence, line) else self._fence
        else:
            self._end_prose()
            code = self._lines.until(lambda each: closes(fence[1], each))
            if holds_notation(fence[2].strip().lower(), code):
                self._fence = fence[1]
                self._lines.put_back(code)
            else:
                self._lines.skip()
                if any(code):
                    self.play.add(DraftEntry("narration", "\n".join([line, *code, fence[1]])))
        return True

    def _line(self, line: str) -> None:
        text = notation.unwrapped(line.strip())
        self.draft.leave_out(UNCLOSED, unclosed_tag(text))
        if not text:
            self._end_prose()
            self.play.after_gap = True
        elif not (
            self._header(text) or self._structure(line.replace("\xa0", " ")) or self._notation(text, line)
        ):
            self.play.open = None
            speech = notation.SPEECH.match(text)
            text = self._speaker(speech) + text[speech.end() :] if speech else text
            self._prose.append(text if self._fence or speech else line)

    def _header(self, text: str) -> bool:
        """Handles a row of the campaign's or a session's header. False for any other line."""
        draft = self.draft
        row = None if notation.CHAOS_LINE.fullmatch(text) else notation.HEADER_ROW.fullmatch(text)
        is_known = row and fold(row[1]) in HEADER_KEYS and not draft.scenes
        if row and self._in_session_header and not is_known:
            self.play.record(row[1], row[2])
            return True
        self._in_session_header &= bool(row)
        keyed = _KEYED_ROW.fullmatch(text)
        if keyed and fold(keyed[1]) in HEADER_KEYS and not notation.is_notation(text):
            row = keyed
        # A byline may stand above the header, so a row that we know starts one anywhere before the scenes.
        is_header = is_known or self._rows or not (draft.scenes or draft.opening or self._prose)
        if row and is_header and row[1] not in self._rows:
            self._rows[row[1]] = row[2]
            return True
        self._end_header()
        return False

    def _end_header(self) -> None:
        if self._rows:
            header.read_rows(self.tags, self._rows)
            self._rows = {}

    def _structure(self, line: str) -> bool:
        """Handles the title, a session or a scene. False for any other line."""
        draft = self.draft
        heading, banner = HEADING.fullmatch(line), BANNER.fullmatch(line)
        text = ((heading[2] or "") if heading else banner[1] if banner else line).strip()
        scene = notation.SCENE.fullmatch(text) or (self._fence and _UNNUMBERED_SCENE.fullmatch(text))
        at_start = not (draft.scenes or draft.opening or self._prose)
        log = re.fullmatch(rf"(?i:{CAMPAIGN_LOG}) ?: ?(.+)", text)
        if scene and (heading or banner or self._fence or self._heads_a_scene(text, scene)):
            self._numbered_scene(scene[1], scene[2] or "")
        elif at_start and ((heading and heading[1] == "#") or (banner and log)):
            draft.title = draft.title or heading_text(log[1] if log and banner else text)
        elif heading and text.startswith("Adventure: "):
            self._end_prose()
            self._adventure = heading_text(text.removeprefix("Adventure: "))
        elif heading and not self._has_scene_marks:
            self._headed_scene(scene_title(heading_text(text)))
        elif banner or (heading and re.match(rf"(?:{SESSION})\b", text)):
            self._end_prose()
            self.play.mark(text)
            self._in_session_header = True
        else:
            return False
        return True

    def _heads_a_scene(self, text: str, scene: re.Match[str]) -> bool:
        """Whether a plain line does: "S2 was the sector's name" is prose."""
        rest = scene[2] or "*"
        return rest[0] in "*_[" or has_symbol(rest) or bool(text[scene.end(1) : scene.start(2)].strip())

    def _numbered_scene(self, number: str, rest: str) -> None:
        context, more = _CONTEXT.search(rest), ""
        around = f"{rest[: context.start()]} {rest[context.end() :]}".strip() if context else ""
        if has_symbol(rest):
            title, more = "", rest
        elif context and (viewpoint := _POINT_OF_VIEW.fullmatch(around)):
            title = f"{heading_text(context[0])} {viewpoint[1]}"
        elif context and notation.is_notation(around):
            title, more = heading_text(context[0]), around
        else:
            title = heading_text(_CONTEXT.sub(r"\1", rest) if around else rest)
        # Lonefire numbers scenes itself, but a flashback's or a storyline's number says more.
        self._start_scene(title if re.fullmatch(r"S\d*", number) else f"{number} {title}".strip())
        if more and not self._notation(more, more):
            self._prose.append(more)

    def _headed_scene(self, title: str) -> None:
        """A heading with only another under it is no scene."""
        self._end_prose()
        scenes, above = self.draft.scenes, self._bare_heading
        if above and scenes[-1] is above and not above.entries:
            self._adventure = scenes.pop().adventure or self._adventure
            self._bare_heading = self._start_scene(title)
            self.play.mark(above.title)
        else:
            self._bare_heading = self._start_scene(title)

    def _start_scene(self, title: str) -> DraftScene:
        self._end_prose()
        scene = DraftScene(unlinked(self.tags.read(title)), adventure=self._adventure, chaos=self.draft.chaos)
        self.draft.scenes.append(scene)
        self._adventure, self.play.open = "", None
        return scene

    def _notation(self, text: str, line: str) -> bool:
        """False for prose."""
        if self._is_old_action(text):
            text = f"@ {text[1:].strip()}"
        is_fenced = bool(self._fence)
        is_aside = is_fenced and re.fullmatch(r"\([^()]*\)", text)
        is_answer = self.play.awaits_answer and rolls.ANSWER.fullmatch(text)
        if not (has_symbol(text, is_fenced=is_fenced) or is_aside or is_answer or _is_bookkeeping(text)):
            return False
        self._end_prose()
        for _ in range(_MAX_PIECES):
            text = self._take(text, line)
            if not (has_symbol(text, is_fenced=True) or _is_bookkeeping(text) or text.startswith("(")):
                break
        self._prose += filter(None, [text])
        return True

    def _take(self, text: str, line: str) -> str:
        """Handles the start of a line, and returns the rest."""
        play = self.play
        if has_symbol(text, is_fenced=True):
            self._statements(text, line)
        elif chaos := notation.CHAOS_LINE.fullmatch(text):
            play.chaos(chaos)
        elif block := notation.BLOCK.match(text):
            if not _CLOSES_A_BLOCK.match(words := block[1] or block[2]):
                play.mark(words.capitalize())
            play.open = None
            return text[block.end() :].strip()
        elif turn := notation.ROUND.match(text):
            play.mark(f"{_ROUNDS[turn[1]]} {turn[2]}{(turn[3] or '').rstrip(' :')}")
            return text[turn.end() :].strip()
        elif tags := notation.LEADING_TAGS.match(text):
            rest = text[tags.end() :]
            play.tags_alone(tags[0].strip() if has_symbol(rest) else text)
            return rest if has_symbol(rest) else ""
        elif notation.BARE_TAG.fullmatch(text):
            play.tags_alone(f"[PC|{text}]" if text.lower().startswith("stat") else f"[{text}]")
        elif remark := notation.REMARK.fullmatch(text):
            play.remark(remark[1].capitalize(), remark[2].strip())
        elif text[0] == "(":
            play.record("Note", text[1:-1] if text[-1] == ")" else text)
        else:
            play.outcome(text)
        return ""

    def _statements(self, text: str, line: str) -> None:
        """With the lines that carry it on: a table's indented rows, or more of a consequence."""
        depth = _indent(line)
        symbols = [symbol for symbol, _ in notation.statements(text)]
        is_unindented = text.endswith(("=>", "⇒")) and _indent("".join(self._lines.ahead(1))) <= depth

        def ends(following: str) -> bool:
            words = notation.unwrapped(following.strip())
            if not words or FENCE.fullmatch(following) or self._is_old_action(words):
                return True
            is_deeper = _indent(following) > depth
            if symbols == ["tbl:"]:
                return not (is_deeper and re.match(r"[^:]{1,60}: ", words)) or notation.is_notation(words)
            carries_on = is_deeper or words[0].islower() or is_unindented
            return notation.is_notation(words) or bool(unclosed_tag(words)) or not carries_on

        more = (
            list(map(str.strip, self._lines.until(ends)))
            if symbols == ["tbl:"] or symbols[-1] == "=>"
            else []
        )
        if symbols == ["tbl:"]:
            self.play.line(text, more)
        else:
            self.play.line("\n".join([text, *more]), [])

    def _is_old_action(self, text: str) -> bool:
        """Before version 1.0 an action began with ">". Outside a fence, that is mostly a quotation."""
        if not re.match(r"> ?[^\s>]", text) or text[1:].lstrip().startswith("[!"):
            return False
        following = "".join(self._lines.ahead(1)).strip()
        return bool(self._fence or _RESOLUTION.match(following) or re.search(r" d:.* [-=]>", text[:1000]))

    def _speaker(self, speech: re.Match[str]) -> str:
        is_hero = speech[0][0] == "P" and self.tags.has_hero
        name = speech[1] or (self.tags.hero.element.name if is_hero else "")
        return f"{self.tags.mention(name)}: " if name else speech[0]

    def _end_prose(self) -> None:
        self._end_header()
        text = "\n".join(self._prose).strip()
        self._prose = []
        if text:
            self.play.add(DraftEntry("narration", self.tags.read(text)))


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _is_bookkeeping(text: str) -> bool:
    """A remark, the chaos factor, a marker or tags."""
    whole = (notation.REMARK, notation.CHAOS_LINE, notation.BARE_TAG)
    is_marker = notation.BLOCK.match(text) or notation.ROUND.match(text)
    return bool(is_marker or notation.is_tag_line(text) or any(each.fullmatch(text) for each in whole))
