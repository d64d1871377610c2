"""The story as XHTML, for the web page and the EPUB alike.

Passages are set here and not in a template, which would take minutes over 100,000 of them.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import urlsplit

from django.utils.safestring import SafeString

from campaigns.exchange.books.book import Book, heading, is_record, small_print, standing
from campaigns.prose import prose
from campaigns.scenes import kinds
from campaigns.sharing.pieces import Passage, Result

# One line that starts with a letter and has no sign that means anything in Markdown.
_PLAIN = re.compile(r"(?:[^\W\d_]|[“‘\"])[^\\`*_\[\]<>&~|\s]*(?: [^\\`*_\[\]<>&~|\s]+)*")
_EMPHASIS = re.compile(r"(?<![^ ])(\*\*?)([^\W_][^*]*?)(?:(?<=[^\W_])\1(?![\w*])|(?<=[.,!?])\1(?![^ ]))")
_SIMPLE_NAME = re.compile(r"\[\[([^\W_][\w '’-]{0,198}[^\W_])\]\]")
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Typesetter:
    def __init__(self, book: Book, picture_url: Callable[[str], str | None]) -> None:
        self.book, self.picture_url = book, picture_url
        self._inline = lru_cache(maxsize=4096)(lambda text: self.prose(text, inline=True))

    def prose(self, text: str, *, inline: bool = False) -> SafeString:
        html = _simple(text, inline) if text else ""
        if html is None:
            html = _LINK.sub(_outward_link, prose(text, inline=inline, picture_url=self.picture_url))
        return SafeString(html)

    def front(self) -> dict[str, Any]:
        return {"book": self.book, "setting": self.prose(self.book.setting)}

    def back(self) -> dict[str, Any]:
        def portrait(key: str) -> str | None:
            return self.picture_url(key) if key else None

        return {
            "book": self.book,
            "cast": [
                (group, [(m, standing(m), self.prose(m.notes), portrait(m.portrait)) for m in members])
                for group, members in self.book.cast
            ],
            "notes": [(note, self.prose(note.text)) for note in self.book.notes],
        }

    def passage(self, passage: Passage) -> str:
        text, results = self.prose(passage.text), passage.results
        reading = self.prose(passage.interpretation)
        if passage.kind in (kinds.SCENE, kinds.ADVENTURE):
            return f"{_header(passage)}{text}{self._roll('', results)}{reading}"
        if passage.kind == kinds.SCENE_END:
            chaos = "".join(f'<p class="record">{self._inline(each.text)}</p>\n' for each in results)
            return f'<div class="summary">{text}</div>\n{chaos}' if text else chaos
        if is_record(passage):
            html = f'<div class="record"><p>{self._record(results)}</p>{text}</div>\n{reading}'
        else:
            html = f"{self._roll(text, results) or text}{reading}"
        return f'<div class="secret"><p class="label">Secret</p>{html}</div>\n' if passage.secret else html

    def _roll(self, asked: str, results: tuple[Result, ...]) -> str:
        if not results:
            return ""
        question = f'<div class="asked">{asked}</div>' if asked else ""
        return f'<div class="roll">{question}{"".join(map(self._result, results))}</div>\n'

    def _result(self, result: Result) -> str:
        outcome = " ".join(filter(None, (escape(result.name), self._inline(result.text))))
        notes = small_print(result)
        if result.role == "answer":
            line, notes = f'<b class="answer">{outcome}</b>', ", ".join(filter(None, (result.source, notes)))
        else:
            source = "Random event" if result.role == "event-focus" else result.source
            line = f'<span class="source">{escape(source)}</span> <b>{outcome}</b>'
        # What a plain answer means goes without saying.
        detail = self._inline(result.detail) if not result.chance else ""
        small = " · ".join(filter(None, (escape(notes), detail)))
        return f"<p>{line} <small>{small}</small></p>" if small else f"<p>{line}</p>"

    def _record(self, results: tuple[Result, ...]) -> str:
        words = []
        for number, result in enumerate(results):
            detail = (
                f"({self._inline(result.detail)})"
                if (result.name or result.text) and result.detail
                else self._inline(result.detail)
            )
            words += [
                escape(result.source) + ":" * (not number),
                escape(result.name),
                self._inline(result.text),
                detail,
            ]
        return " ".join(filter(None, words))


def _simple(text: str, inline: bool) -> str | None:
    """Most prose has only paragraphs, names and emphasis, and the parser takes ten times as long over it."""
    if "[[" in text:
        # To Markdown a name's bracket is punctuation, which has its own rules beside an asterisk.
        text = text if "*[" in text or "]*" in text else _SIMPLE_NAME.sub(r"\1", text)
    paragraphs = []
    for paragraph in [text] if inline else text.split("\n\n"):
        emphatic = "*" in paragraph
        if not _PLAIN.fullmatch(_EMPHASIS.sub(r"\2", paragraph) if emphatic else paragraph):
            return None
        html = _EMPHASIS.sub(_emphasised, escape(paragraph)) if emphatic else escape(paragraph)
        paragraphs.append(html if inline else f"<p>{html}</p>\n")
    return "".join(paragraphs)


def _emphasised(found: re.Match[str]) -> str:
    return f"<em>{found[2]}</em>" if found[1] == "*" else f"<strong>{found[2]}</strong>"


def _header(passage: Passage) -> str:
    label = f"Scene {passage.number}" if passage.kind == kinds.SCENE else "Adventure"
    title = passage.title or label
    label = "" if heading(passage) == title and passage.kind == kinds.SCENE else label
    label = " · ".join(filter(None, (label, "secret" * passage.secret)))
    instead = f'<p class="record">In place of: {escape(passage.expected)}</p>' if passage.expected else ""
    above = f'<p class="label">{label}</p>' if label else ""
    return f'<header class="{passage.kind}">{above}<h2>{escape(title)}</h2>{instead}</header>\n'


def _outward_link(link: re.Match[str]) -> str:
    """A link into the server, or to nowhere, is only its words in a book."""
    try:
        address = urlsplit(link[1])
        is_web = address.scheme in ("http", "https") and re.fullmatch(
            r"[A-Za-z0-9.-]+(:\d{1,4})?", address.netloc
        )
    except ValueError:
        return link[2]
    return link[0] if is_web and link[1].count("#") < 2 else link[2]
