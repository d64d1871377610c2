"""Text as a reader gets it: without what follows /secret, and with "someone" for a secret name."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns.core import secret_text
from campaigns.links import NAME_LINK, NameLink
from campaigns.models import Campaign, Element
from campaigns.scenes.models import Mention
from campaigns.scenes.names import all_names, by_name, former_names, mention_key, shown_name
from campaigns.scenes.plain_names import PlainNames
from campaigns.text import one_line
from oracles.folding import fold

PLACEHOLDERS: dict[str, str] = {
    Element.Kind.CHARACTER: "someone",
    Element.Kind.PLAYER: "someone",
    Element.Kind.PLACE: "somewhere",
    Element.Kind.FACTION: "some group",
}
SENTENCE_START = re.compile(r"(?:^|[.!?]\s|\n|“)[\s*_>#\"“‘-]*$")
NO_BRACKETS = str.maketrans("[]|", "()/")
# The members of a JSON column that code reads. A name that happens to equal one must not change it.
IDENTIFIERS = {"role", "engine", "outcome", "tone", "mention", "effect", "chance", "given", "dice"}

# An entry's mentions: each one's key, with the id of its element.
Mentions = Mapping[str, int]


class Redactor:
    def __init__(self, campaign: Campaign, *, keeps_secrets: bool = False) -> None:
        self.campaign = campaign
        self.keeps_secrets = keeps_secrets
        self._former_names: dict[str, Element | None] = {}

    def name(self, element_id: int | None) -> str:
        element = self._elements.get(element_id or 0)
        if element is None or self._hides(element):
            return _placeholder(element)
        return self.redact(element.name, {}, markdown=False) or _placeholder(element)

    def hides(self, element_id: int) -> bool:
        return element_id not in self._elements or self._hides(self._elements[element_id])

    def redact(self, value: Any, mentions: Mentions, *, markdown: bool) -> Any:
        """Redacts every string in a value. In Markdown, a name that may be shown keeps its [[brackets]]."""
        if isinstance(value, str):
            return value and self._redact_text(value, mentions, "[[{}]]" if markdown else "{}")
        if isinstance(value, dict):
            return {
                key: each if key in IDENTIFIERS else self.redact(each, mentions, markdown=markdown)
                for key, each in value.items()
            }
        if isinstance(value, list):
            return [self.redact(each, mentions, markdown=markdown) for each in value]
        return value

    def _redact_text(self, text: str, mentions: Mentions, form: str) -> str:
        # Works on the Markdown source, so that a name in a code span or a URL is caught too.
        if self.keeps_secrets:
            return self._rewrite_links(text, mentions, form)
        text = _replace_plain(
            self._rewrite_links(secret_text.public(text), mentions, form), self._secret_names
        )
        noted = [(key, self._elements[pk]) for key, pk in mentions.items() if key.startswith("plain:")]
        if secrets := [(key.removeprefix("plain:"), element) for key, element in noted if element.secret]:
            return _replace_plain(text, PlainNames(secrets))
        return text

    def _rewrite_links(self, text: str, mentions: Mentions, form: str, *, within_name: bool = False) -> str:
        def replace(match: re.Match[str]) -> str:
            link = NameLink.from_match(match)
            # In release 0.1.0 all of [[clue: Wet boots]] was the name, and that name may be secret.
            whole = link._replace(name=one_line(match.string[match.start() + 2 : match.end(2)]))
            element = self._find(link, mentions) or (self._find(whole, mentions) if link.kind else None)
            if element and self._hides(element):
                return _placeholder_at(text, match.start(), element)
            # Links within a name are not resolved again, or names that link each other would loop.
            shown = shown_name(link, None if within_name else element)
            shown = self._rewrite_links(shown, {}, "{}", within_name=True)
            shown = shown.translate(NO_BRACKETS)
            if self.keeps_secrets and element and element.name and form != "{}" and _is_label(link, element):
                # Only the players know whom a label means. In a table, the bar has a backslash.
                bar = text[match.end(2) : match.start(3)] if link.label else "|"
                shown = f"{self.name(element.pk).translate(NO_BRACKETS)}{bar}{shown}"
            return form.format(shown) if link.name else match[0]

        return NAME_LINK.sub(replace, text) if "[[" in text else text

    def _hides(self, element: Element) -> bool:
        return (element.secret or element.deleted) and not self.keeps_secrets

    def _find(self, link: NameLink, mentions: Mentions) -> Element | None:
        key = mention_key(link)
        element = self._elements.get(mentions.get(key, 0)) or self._by_name.get(fold(link.name))
        return element or self._by_former_name(key)

    def _by_former_name(self, key: str) -> Element | None:
        """A table's result, or a title from an old file, may link a name from before a rename."""
        if key not in self._former_names:
            mentions = Mention.objects.filter(campaign=self.campaign, key=key)
            mentioned = mentions.values_list("element", flat=True).last()
            self._former_names[key] = self._elements.get(mentioned or 0) or self._renamed.get(key)
        return self._former_names[key]

    @cached_property
    def _renamed(self) -> dict[str, Element]:
        renamed = former_names(self.campaign, self._elements.values())
        return {f"name:{fold(name)}": element for name, element in renamed}

    @cached_property
    def _secret_names(self) -> PlainNames[Element]:
        return PlainNames(self.hidden_names())

    def hidden_names(self) -> list[tuple[str, Element]]:
        """The names that secret elements have or had, apart from those that mean an open element."""
        secrets = list(self._stored().filter(secret=True))
        names = [(name, element) for element in secrets for name in all_names(element)]
        names += former_names(self.campaign, secrets)
        return [(name, of) for name, of in names if self._hides(self._by_name.get(fold(name), of))]

    def _stored(self) -> QuerySet[Element]:
        return Element.objects.filter(campaign=self.campaign).only(
            "kind", "name", "aliases", "secret", "deleted"
        )

    @cached_property
    def _elements(self) -> dict[int, Element]:
        return self._stored().in_bulk()

    @cached_property
    def _by_name(self) -> dict[str, Element]:
        """Whom each name means to the player; or else a deleted element that had it, or an open foe."""
        elements = [each for each in self._elements.values() if each.kind != Element.Kind.FOE]
        foes = (each for each in self._elements.values() if each.kind == Element.Kind.FOE)
        open_foes = by_name(each for each in foes if not self._hides(each))
        deleted = by_name(each for each in elements if each.deleted)
        return open_foes | deleted | by_name(each for each in elements if not each.deleted)


def _is_label(link: NameLink, element: Element) -> bool:
    """A secret's alias counts as one, since not every file keeps aliases."""
    return bool(link.label) or (element.secret and fold(link.name) in map(fold, element.aliases))


def _replace_plain(text: str, names: PlainNames[Element]) -> str:
    """Matches that overlap, such as "Vex" within "Lord Vex", become one placeholder."""
    pieces, done = [], 0
    for start, end, element in sorted(names.find(text), key=lambda found: (found.start, -found.end)):
        if start >= done:
            # Emphasis that opens within the name must still open.
            marks = "".join(re.findall(r"(?<=\s)[*_~]+", text[start:end]))
            pieces += [text[done:start], marks, _placeholder_at(text, start, element)]
        done = max(done, end)
    return "".join((*pieces, text[done:]))


def _placeholder_at(text: str, start: int, element: Element) -> str:
    opens_sentence = SENTENCE_START.search(text[max(start - 12, 0) : start])
    return _placeholder(element).capitalize() if opens_sentence else _placeholder(element)


def _placeholder(element: Element | None) -> str:
    return PLACEHOLDERS.get(element.kind, "something") if element else "someone"
