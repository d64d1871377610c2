"""Rewrites what Obsidian adds to Markdown, so that a text reads in Lonefire as it did there."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from campaigns.core import secret_text
from campaigns.links import unbracketed
from campaigns.text import one_line

from . import comments
from .blocks import RULE
from .comments import CODE_SPAN
from .fences import FENCE, closes
from .links import Links

# Fenced code that a plug-in replaces with a view or a control, and that says nothing by itself.
_VIEWS = re.compile(
    r"dataview(?:js)?|datacore\w*|meta-bind[\w-]*|button|query|base|tasks|leaflet|folder-overview|ccard|"
    r"toc|table-of-contents|js-engine|iron-vault-(?!mechanics)[\w-]+"
)
_MAY_HAVE_MARKUP = re.compile(r"[\[<^`]|==|--|~~~")
_QUOTES = re.compile(r"(?> {0,3}> ?)*+")
_CALLOUT = re.compile(r"\[!([\w -]{1,40})(?:\|[^\]]{0,200})?\][-+]? *(.*)")
# Themes use these callouts only to arrange a page, and show no title for them.
_LAYOUTS = ("infobox", "column", "multi-column", "blank")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]{1,100} *$")
_SIZE = re.compile(
    r"\d+(?:x\d+)?|(?:(?:left|right|center|cover|[hw]m?-?(?:small|med|sm|s|m|l|tl|full))\b[ +]*)+"
)
_SIZED = re.compile(r"\|\d+(?:x\d+)?\]")
_TAGS = "span|div|font|center|u|p|small|big|sub|sup|details|summary|b|strong|i|em|mark|s|del|br|hr|figure"
_TAGS += "|h[1-6]|blockquote|figcaption|ins|kbd"
_EMPHASIS = {"b": "**", "strong": "**", "mark": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}
_INLINE = re.compile(
    rf"\\.|(?P<code>{CODE_SPAN})"
    r"|(?P<bang>!?)(?:\[\[(?P<wiki>[^\[\]\n]{1,600})\]\]"
    r"|\[(?P<words>[^\[\]\n]{0,300})\]\((?P<address><[^<>\n]{1,600}>|(?:[^\s()]|\([^\s()]{0,50}\)){1,600})"
    r"(?: \"[^\"\n]{0,200}\")?\))"
    r"|<img\b[^<>]{0,300}?\bsrc=[\"'](?P<source>[^\"'<>]{1,600})[\"'][^<>]{0,300}>"
    rf"|</?(?P<tag>{_TAGS})(?: [^<>]{{0,300}})?/?>"
    r"|(?P<aside>\^(?=\[[^\[]))|\[\^(?P<footnote>[\w-]{1,40})\]:?|(?P<script><%[^%\n]{0,500}%>)"
    r"|<(?P<html>a|table|[ou]l|iframe|style|script|svg|video|audio)[ >]"
)
_HIGHLIGHT = re.compile(rf"\\.|{CODE_SPAN}|(?<!=)==(?P<words>[^\s=>][^=\n]{{0,1000}})(?<!\s)==(?!=)")
# Dataview's and Meta Bind's ways to show one of the note's properties, and any other code of theirs.
_PROPERTY = re.compile(r"= ?(?:link\()?this\.([\w.-]+)\)?|VIEW\[\{([\w-]+)\}\].*|INPUT\[.*:([\w-]+)\]")
_QUERY = re.compile(r"\$=|= ?(?:this\.|\[\[|\w+\()|(?:VIEW|INPUT|BUTTON)\[")
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//")


class Markup:
    def __init__(
        self, links: Links, properties: Mapping[str, str] | None = None, *, is_secret: bool = False
    ) -> None:
        """`properties` and `is_secret` are those of the note that is being read."""
        self.links, self.properties, self.is_secret = links, properties or {}, is_secret

    def page(self, text: str) -> str:
        """A whole note, with its comments at the end, after /secret."""
        public, hidden = map(self.text, comments.split(text))
        return secret_text.joined(public, f"{secret_text.WORD} {hidden}") if hidden else public

    def text(self, text: str) -> str:
        """For a text without comments."""
        if not _MAY_HAVE_MARKUP.search(text):
            return text.strip()
        return "\n".join(self._lines(text.split("\n"))).strip()

    def title(self, text: str) -> str:
        """As plain words. A link that is a title names the page itself, so it adds nobody to the cast."""
        return one_line(unbracketed(Markup(_Words(self.links.draft), self.properties).text(text)))

    def _lines(self, lines: list[str]) -> Iterator[str]:
        fence, depth, is_view, previous = "", 0, False, ""
        for line in lines:
            quotes = _QUOTES.match(line)[0]  # type: ignore[index]
            rest = line[len(quotes) :]
            if fence and quotes.count(">") >= depth:
                fence = "" if closes(fence, rest) else fence
            elif opened := FENCE.fullmatch(rest):
                fence, depth = opened[1], quotes.count(">")
                if is_view := bool(_VIEWS.fullmatch(opened[2].strip())):
                    self.links.draft.leave_out("Plug-ins’ views and scripts are left out", opened[2].strip())
            else:
                fence, is_view = "", False
                # Right under a line of text, a rule would make a heading of it.
                gap = f"{quotes}\n" if RULE.fullmatch(rest) and previous.strip("> ") else ""
                line = gap + quotes + self._line(rest, quotes)
            if not is_view:
                yield (previous := line)

    def _line(self, line: str, quotes: str) -> str:
        line = _BLOCK_ID.sub("", line) if "^" in line else line
        if quotes and (callout := _CALLOUT.fullmatch(line)):
            kind = "" if callout[1].lower() in _LAYOUTS else callout[1].capitalize()
            title = self._line(callout[2], "").strip() or kind
            return title if "*" in title or not title else f"**{title}**"
        in_table = line.lstrip().startswith("|")
        line = _INLINE.sub(lambda found: self._span(found, quotes, in_table), line)
        return _HIGHLIGHT.sub(_as_bold, line) if "==" in line else line

    def _span(self, found: re.Match[str], quotes: str, in_table: bool) -> str:
        if found["html"]:
            self.links.draft.leave_out("HTML of these kinds stays in the text as written", found["html"])
        if found["code"]:
            return self._code(found["code"])
        if found["wiki"] or found["address"] or found["source"]:
            link = self._link(found).replace("\n", f"\n{quotes}")
            return link.replace("|", "\\|") if in_table or "\\|" in found[0] else link
        if found["tag"] in ("br", "hr"):
            return " " if in_table else f"\n{quotes}"
        if found["aside"]:  # an inline footnote, which keeps its brackets
            return ""
        if found["footnote"]:
            return f"({found['footnote']})"
        return _EMPHASIS.get(found["tag"], "") if found["tag"] or found["script"] else found[0]

    def _link(self, found: re.Match[str]) -> str:
        if found["wiki"]:
            address, *labels = found["wiki"].replace("\\|", "|").split("|")
        else:
            address, labels = (
                (found["address"] or found["source"]).strip("<>"),
                (found["words"] or "").split("|"),
            )
            if _ELSEWHERE.match(address):
                return f"![]({address})" if found["source"] else _SIZED.sub("]", found[0].replace("\\|", "|"))
            address = unquote(address)
        target, _, anchor = map(str.strip, address.partition("#"))
        if found["bang"] or found["source"]:
            caption = next((each for each in map(str.strip, labels) if not _SIZE.fullmatch(each)), "")
            is_alone = len(found.string) < 1000 and found.string.strip() == found[0]
            return self.links.embed(target, anchor, caption, is_alone=is_alone)
        if found["address"] and target and not self.links.leads_to_file(target):
            return found[0]
        label = one_line(" ".join(labels))[:200]
        return self.links.link(target, label) if target else label or anchor.lstrip("^")

    def _code(self, span: str) -> str:
        code = span.strip("` ")
        if shown := _PROPERTY.fullmatch(code):
            value = self.properties.get((shown[1] or shown[2] or shown[3]).lower(), "")
            return Markup(self.links).text(comments.split(value[:500])[0])
        if _QUERY.match(code):
            self.links.draft.leave_out("Plug-ins’ views and scripts are left out", "inline queries")
            return ""
        return span


class _Words(Links):
    def link(self, target: str, label: str) -> str:
        return label or target.removesuffix(".md").rpartition("/")[2]


def _as_bold(found: re.Match[str]) -> str:
    words = found["words"]
    return found[0] if words is None else words if "**" in words else f"**{words}**"
