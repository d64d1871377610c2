"""What a book holds, in order: its title page, the story and the appendices."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString
from django.utils.text import slugify

from campaigns.cast import reader_cast
from campaigns.core.content import DECLARATIONS, Declaration, Depth, Figure, Item, Record
from campaigns.exchange.books.markdown_text import plain
from campaigns.exchange.books.wording import joined
from campaigns.exchange.progress import Progress
from campaigns.links import link_name
from campaigns.memory.models import Picture
from campaigns.models import Element, Level
from campaigns.scenes.models import Adventure
from campaigns.sharing.credits import as_item, credit_lines
from campaigns.sharing.passages import Chapter, Passage, without_repeated_authors
from campaigns.sharing.redaction import Redactor
from campaigns.sharing.visibility import Visibility
from oracles.folding import fold


class Appendix(NamedTuple):
    slug: str
    title: str
    has_pages: bool
    groups: list[tuple[str, list[Item]]]


class Book:
    def __init__(self, visibility: Visibility, progress: Progress) -> None:
        self.visibility, self.progress = visibility, progress
        self.title, self.setting = visibility.front["title"], visibility.front["setting"]
        self.mood, self.subtitle = visibility.front["mood"], ""
        if visibility.adventure_id:
            (adventure,) = visibility.records(visibility.rows(Adventure))
            self.subtitle = str(Adventure(title=adventure["title"]))

    @property
    def moods_css(self) -> SafeString:
        return SafeString(Path(str(finders.find("css/moods.css"))).read_text("utf-8"))

    @cached_property
    def chapters(self) -> list[Chapter]:
        return self.visibility.contents()

    def passages(self) -> Iterator[Passage]:
        """All that is kept from every reader is marked as secret, and so stays hidden after an import."""
        entries, withheld = self.visibility.entries(), set[int]()
        if self.visibility.keeps_secrets:
            withheld.update(entries.exclude(pk__in=self._reader.entries()).values_list("position", flat=True))
        total = entries.count()
        passages = without_repeated_authors(
            replace(each, secret=True)
            if each.position in withheld or each.kind_details.depth == Depth.PRIVATE
            else each
            for each in self.visibility.passages(entries)
        )
        for done, passage in enumerate(passages, start=1):
            yield passage
            if done % 1000 == 0 or done == total:
                self.progress(done, total)

    @cached_property
    def items(self) -> dict[Declaration, list[Item]]:
        """All that is listed outside the story. A name that readers have not met is marked as secret."""
        unmet = reader_cast.unmet(self._reader) if self.visibility.keeps_secrets else ()
        for item in self.visibility.appendices.get(DECLARATIONS[Element], ()):
            item.record["secret"] |= item.record["id"] in unmet
        return self.visibility.appendices

    @property
    def cast(self) -> list[Item]:
        return self.items.get(DECLARATIONS[Element], [])

    @cached_property
    def secret_names(self) -> set[str]:
        listed = {item.title for item in self.cast if item.record["secret"]}
        return listed | {each["name"] for each in self.unlisted_names}

    @cached_property
    def unlisted_names(self) -> list[Record]:
        """What readers are not told and the cast does not say: aliases, former names, foes and the bin."""
        names: dict[Element, dict[str, str]] = defaultdict(dict)
        titles = {fold(link_name(item.title)): item.record["id"] for item in self.cast}
        hidden = Redactor(self.visibility.campaign).hidden_names() if self.visibility.keeps_secrets else []
        for name, element in hidden:
            if name and titles.get(fold(name), element.pk) == element.pk:
                names[element].setdefault(fold(name), name)
        listed, found = {item.record["id"] for item in self.cast}, []
        for element, spellings in names.items():
            name, *aliases = spellings.values()
            if element.pk not in listed:
                found.append({"kind": element.kind, "name": name, "aliases": aliases, "in_cast": False})
            elif aliases := [each for each in (name, *aliases) if each != link_name(element.name)]:
                found.append({"kind": element.kind, "name": element.name, "aliases": aliases})
        return found

    @cached_property
    def _reader(self) -> Visibility:
        return Visibility(self.visibility.campaign, Level.EVERYTHING)

    def condensed(self, passage: Passage) -> Passage:
        """A report in the few lines that a book prints. Lonelog keeps every part, to be imported again."""
        if book_parts := passage.kind_details.book_parts:
            return replace(passage, parts=tuple(book_parts(passage.parts, self.visibility.depth)))
        return passage

    @cached_property
    def appendices(self) -> list[Appendix]:
        appendices = [
            Appendix(slugify(declared.appendix), declared.appendix, declared.has_pages, _grouped(items))
            for declared, items in self.items.items()
        ]
        if figures := self.visibility.figures:
            appendices.insert(0, Appendix("maps", "Maps", True, [("", list(map(_figure, figures)))]))
        if self.credits:
            appendices.append(Appendix("credits", "Credits", False, [("", list(map(as_item, self.credits)))]))
        return appendices

    @cached_property
    def credits(self) -> list[str]:
        return credit_lines(self.visibility)

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        """By key. A book includes only the cover and those that its text refers to."""
        pictures = self.visibility.rows(Picture)
        return {each.key: each for each in pictures if each.file.storage.exists(each.file.name)}


def _grouped(items: list[Item]) -> list[tuple[str, list[Item]]]:
    return [(group, list(map(_labelled, run))) for group, run in groupby(items, lambda item: item.group)]


def _figure(figure: Figure) -> Item:
    return Item({}, figure.title, "\n".join(f"- {plain(line)}" for line in figure.lines), drawing=figure.svg)


def _labelled(item: Item) -> Item:
    return item._replace(state=joined(", ", item.state, "secret")) if item.record.get("secret") else item


def encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """Joins short texts, so that a response is not sent in tiny chunks."""
    texts = iter(texts)
    while batch := list(islice(texts, 200)):
        yield "".join(batch).encode()
