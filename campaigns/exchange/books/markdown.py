"""Markdown for Obsidian or a forum. It has no ids and no dates, so one campaign always gives one file."""

from collections.abc import Iterator

from campaigns.exchange.books.book import Book, encoded, heading, is_record, small_print, standing
from campaigns.exchange.books.markdown_text import block, inline, plain
from campaigns.exchange.options import Excerpt, Progress
from campaigns.scenes import kinds
from campaigns.sharing.pieces import Member, Passage, Result


def write(excerpt: Excerpt, progress: Progress) -> Iterator[bytes]:
    book = Book(excerpt, progress)
    yield f"# {plain(book.title)}\n".encode()
    yield from encoded(f"\n{each}\n" for each in _blocks(book) if each)


def _blocks(book: Book) -> Iterator[str]:
    yield block(book.setting)
    has_adventures = any(chapter.kind == kinds.ADVENTURE for chapter in book.chapters)
    for passage in book.passages():
        yield from _passage(book.retold(passage), "###" if has_adventures else "##")
    yield from back_matter(book)


def back_matter(book: Book) -> Iterator[str]:
    if book.cast:
        yield "## Cast"
    for group, members in book.cast:
        yield f"### {group}"
        yield "\n".join(map(_member, members))
    if book.tracks:
        yield "## Tracks and clocks"
        yield "\n".join(f"- **{plain(name)}**: {plain(state)}" for name, state in book.tracks)
    if book.notes:
        yield "## Notes"
    for note in book.notes:
        yield f"### {plain(note.title)}{' (secret)' * note.secret}"
        yield block(note.text)


def _passage(passage: Passage, scene_level: str) -> Iterator[str]:
    text, lines = block(passage.text), [_result(result) for result in passage.results]
    if passage.kind in (kinds.ADVENTURE, kinds.SCENE):
        level = scene_level if passage.kind == kinds.SCENE else "##"
        yield f"{level} {plain(heading(passage))}{' (secret)' * passage.secret}"
        yield f"*In place of the expected scene: {plain(passage.expected)}*" if passage.expected else ""
        yield text
    elif passage.kind == kinds.SCENE_END:
        yield text and f"**In short**\n\n{text}"
        yield " ".join(f"*{inline(result.text)}*" for result in passage.results if result.text)
        return
    else:
        yield "*Secret:*" if passage.secret else ""
        if is_record(passage):
            lines = [" ".join(_record(result, first=not n) for n, result in enumerate(passage.results))]
            lines.append(text)
        elif lines:
            lines.insert(0, text)
        else:
            yield text
    # Two spaces end a line in any Markdown.
    quoted = "  \n".join(filter(None, lines))
    yield quoted and "> " + quoted.replace("\n", "\n> ")
    yield block(passage.interpretation)


def _result(result: Result) -> str:
    outcome = " ".join(filter(None, (plain(result.name), inline(result.text))))
    outcome = f"**{outcome}**" if outcome and "*" not in outcome else outcome
    source, notes = plain(result.source), small_print(result)
    if result.role == "answer":
        line = (
            f"{outcome} ({', '.join(filter(None, (source, plain(notes))))})" if source or notes else outcome
        )
    else:
        source = "Random event" if result.role == "event-focus" else source
        line = ": ".join(filter(None, (source, outcome))) + (f" ({plain(notes)})" if notes else "")
    # What a plain answer means goes without saying.
    return f"{line} — {inline(result.detail)}" if result.detail and not result.chance else line


def _record(result: Result, first: bool) -> str:
    source = f"*{plain(result.source)}{':' * first}*" if result.source else ""
    detail = (
        f"({inline(result.detail)})"
        if (result.name or result.text) and result.detail
        else inline(result.detail)
    )
    return " ".join(filter(None, (source, plain(result.name), inline(result.text), detail)))


def _member(member: Member) -> str:
    state = standing(member)
    line = f"- **{plain(member.name)}**" + (f" ({plain(state)})" if state else "")
    notes = f"  \n{block(member.notes)}" if member.notes else ""
    return line + notes.replace("\n", "\n  ")
