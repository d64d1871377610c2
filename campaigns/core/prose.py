"""The player's Markdown as HTML. Any HTML in it stays text."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from sys import getsizeof
from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from campaigns.core.bounded_markdown import BoundedMarkdown, OverBudget
from campaigns.core.tasks import Task, find_tasks
from campaigns.links import NAME_LINK, NameLink

# ![A map](picture:0123456789abcdef)
PICTURE_KEY = "[0-9a-f]{16}"
PICTURE = re.compile(f"picture:({PICTURE_KEY})")


ShowName = Callable[[NameLink], str]
PictureUrl = Callable[[str], str | None]


def as_typed(link: NameLink) -> str:
    return escape(link.label or link.name)


def picture_keys(text: str) -> list[str]:
    return list(dict.fromkeys(PICTURE.findall(text)))


class PictureLink(NamedTuple):
    key: str
    caption: str

    def html(self, picture_url: PictureUrl | None) -> str:
        if url := picture_url and picture_url(self.key):
            return format_html('<img class="picture" src="{}" alt="{}" loading="lazy" />', url, self.caption)
        return escape(self.caption)


Slot = NameLink | PictureLink | Task
# No text can put this into the HTML, since its "<" is escaped.
SLOT = "<slot>"
PARSED_BYTES = 8 * 2**20
# Lines that start with a letter or a quotation mark, and have no sign that means anything in Markdown.
_PLAIN_LINE = r"(?:[^\W\d_]|[\"“‘])(?> ?[^\\`*_\[\]<&~|\0\s])*+"
_PLAIN = re.compile(rf"{_PLAIN_LINE}(?>\n\n?{_PLAIN_LINE})*+")


class Parsed(NamedTuple):
    """A text as HTML, with a slot for each name, picture and task, as those depend on who reads it."""

    text: str
    html: str
    slots: list[Slot]

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return getsizeof(self.text) + getsizeof(self.html) + 200 * len(self.slots) + 500


def prose(
    text: str,
    show_name: ShowName = as_typed,
    *,
    inline: bool = False,
    picture_url: PictureUrl | None = None,
    show_task: Callable[[Task], str] = Task.html,
) -> SafeString:
    """`show_name` gives each `[[name]]`'s HTML. A picture without a URL shows as its caption."""

    def show(slot: Slot) -> str:
        if isinstance(slot, PictureLink):
            return slot.html(picture_url)
        return show_name(slot) if isinstance(slot, NameLink) else show_task(slot)

    parsed = _parse(text, inline)
    html = {each: show(each) for each in dict.fromkeys(parsed.slots)}
    first, *rest = parsed.html.split(SLOT)
    filled = (html[slot] + after for slot, after in zip(parsed.slots, rest, strict=True))
    return mark_safe(first + "".join(filled))


@cached(LRUCache(PARSED_BYTES, lambda parsed: parsed.size), condition=Condition())
def _parse(text: str, inline: bool) -> Parsed:
    between, links = _split_at_names(text)
    # Most texts have no Markdown, and the parser would take far longer to give the same HTML.
    if _PLAIN.fullmatch("a".join(between)) and "![" not in text:
        return Parsed(text, _without_markdown(between, inline), links)
    render = _markdown().renderInline if inline else _markdown().render
    slots: list[Slot] = []
    try:
        return Parsed(text, render(text, {"slots": slots}), slots)
    except OverBudget:
        return Parsed(text, _without_markdown(between, inline), links)


def _without_markdown(between: list[str], inline: bool) -> str:
    html = SLOT.join(map(escapeHtml, between))
    paragraphs = [each.replace("\n", "<br />\n") for each in ([html] if inline else html.split("\n\n"))]
    return "".join(each if inline else f"<p>{each}</p>\n" for each in paragraphs)


def _split_at_names(text: str) -> tuple[list[str], list[Slot]]:
    between, links, end = [], list[Slot](), 0
    for match in NAME_LINK.finditer(text):
        if (link := NameLink.from_match(match)).name:
            between.append(text[end : match.start()])
            links.append(link)
            end = match.end()
    return [*between, text[end:]], links


@cache
def _markdown() -> MarkdownIt:
    # A low maxNesting bounds the time spent on a long run of brackets.
    markdown = BoundedMarkdown("js-default", {"breaks": True, "xhtmlOut": True, "maxNesting": 20})
    markdown.add_render_rule("image", _render_picture)
    markdown.inline.ruler.before("link", "name", _read_name)
    markdown.add_render_rule("slot", _render_slot)
    markdown.core.ruler.before("inline", "tasks", find_tasks)
    markdown.core.ruler.push("fit_page", _fit_page)
    return markdown


def _read_name(state: StateInline, silent: bool) -> bool:
    match = NAME_LINK.match(state.src, state.pos, state.posMax)
    if not match or not match[2].strip():
        return False
    if not silent:
        state.push("slot", "", 0).meta = {"slot": NameLink.from_match(match)}
    state.pos = match.end()
    return True


def _render_slot(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: EnvType) -> str:
    env["slots"].append(tokens[index].meta["slot"])
    return SLOT


def _render_picture(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: EnvType) -> str:
    token = tokens[index]
    address, caption = str(token.attrs["src"]), renderer.renderInlineAsText(token.children, options, env)
    ours = PICTURE.fullmatch(address)
    if not ours:
        # Only a link: loading it from another host would tell that host who is reading.
        return format_html('<a href="{}">{}</a>', address, caption or address)
    env["slots"].append(PictureLink(ours[1], caption))
    return SLOT


def _fit_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type.startswith("heading_"):  # the page's own headings take the first two levels
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        token.attrs.pop("style", None)  # a table's alignment, which the Content-Security-Policy forbids
