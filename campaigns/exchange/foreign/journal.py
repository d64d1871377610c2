"""Any journal in Markdown or plain text. Its headings become scenes, and its paragraphs entries."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice

from . import own_book, secret_names, secret_parts
from .blocks import Block, blocks_of, front_matter
from .draft import Draft, StoryItem
from .links import Links
from .markup import Markup
from .own_rolls import OwnRolls
from .story import Story, extensions_for


def read(pieces: Callable[[], Iterator[str]], name: str) -> Draft:
    """The text is never held whole. `pieces` gives it anew for each pass, in runs of whole lines."""
    facts, raw, opening = front_matter(next(pieces()))

    def lines() -> Iterator[str]:
        body = chain([opening], islice(pieces(), 1, None))
        return (line for piece in body for line in piece.removesuffix("\n").split("\n"))

    def blocks(numbered: bool) -> Iterator[Block]:
        return blocks_of(lines(), numbered)

    numbered = not any(block.level and not block.secret for block in blocks(numbered=False))
    levels, outline = Counter[int](), own_book.Outline()
    for block in blocks(numbered):
        levels[0 if block.secret else block.level] += 1
        outline.add(block)
    draft = Draft(facts.get("title", ""), "Markdown or text journal")
    raw = secret_names.take(draft, raw, opening)
    # Our own Markdown has its own marks, and all else in it is public.
    marked = secret_parts.as_callouts(lines(), draft, gm_speaks=secret_parts.is_dialogue(lines()))
    story = blocks_of(lines() if outline.is_own else marked, numbered)
    markup = Markup(Links(draft), facts)
    # A journal's title is its only heading of the first level, and comes first.
    first = next((block for block in blocks(numbered) if not block.secret), Block(0, ""))
    if first.level == levels[1] == 1 and draft.title in ("", markup.title(first.text)):
        draft.title, levels[1] = first.text if outline.is_own else markup.title(first.text), 0
        story = (block for block in story if block != first)
    draft.title = draft.title or name
    if outline.is_own:
        own_book.read_appendices(blocks(numbered), outline, draft)
    draft.unread = _own_story(story, outline, markup) if outline.is_own else _story(story, markup)
    if "\n" in raw or "title" not in facts:
        draft.keep("Front matter", markup.page(raw), secret=True)
    if levels.total() == levels[0]:
        draft.remarks.append("The file has no headings, so its text comes in without scenes.")
    return draft


def _story(blocks: Iterator[Block], markup: Markup) -> Iterator[StoryItem]:
    extensions = extensions_for(markup.links.draft)
    yield from Story(markup, extensions).tell(blocks)
    for each in extensions:
        each.finish()


def _own_story(blocks: Iterator[Block], outline: own_book.Outline, markup: Markup) -> Iterator[StoryItem]:
    draft = markup.links.draft
    draft.source = "Lonefire’s Markdown"
    story = Story(markup, [OwnRolls(draft)], starts_scene=lambda heading: False)
    return own_book.with_checks(story.tell(own_book.read_story(blocks, outline, draft)))
