"""Each model of a campaign declares itself once, in its app's content.py.

Reader pages, books, JSON, search, history, the bin and renames iterate over `DECLARATIONS`.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from django.db import models
from django.db.models import Q, QuerySet

from campaigns.core import secret_text
from campaigns.core.game import Game
from campaigns.models import Campaign, Content, Element

if TYPE_CHECKING:  # an audience looks up the declarations
    from campaigns.core.audience import Audience
    from campaigns.core.transfers import Exporting, Importing

# A row's columns by name, with "id". A foreign key holds the other row's id.
Record = dict[str, Any]


class Depth(IntEnum):
    """How much of a campaign an audience sees. Each depth includes those before it."""

    STORY = 1
    ANSWERS = 2
    MECHANICS = 3
    # Current values, such as chaos. They would tell a reader of finished scenes about the open one.
    CURRENT = 4
    # The owner's own export, with every level and all secrets.
    PRIVATE = 5


class Item(NamedTuple):
    """A row as readers' pages and books list it, outside the story. It is made from a shown record."""

    record: Record
    title: str
    text: str = ""  # Markdown
    state: str = ""  # a few words beside the title
    group: str = ""
    picture: str = ""  # a picture's key
    drawing: str = ""  # SVG


class Figure(NamedTuple):
    """A drawing for readers and books, such as a map. It is made from shown records."""

    key: str  # safe in a file's name
    title: str
    lines: list[str]  # the same in plain words
    picture: str  # the key of a picture that it is drawn on
    # Gives its SVG. It takes the address of the picture, and without one stands alone, as in a book.
    draw: Callable[[str], str]

    @property
    def svg(self) -> str:
        return self.draw("")


class Summary(NamedTuple):
    """A row in a line, for its owner: in search results, the bin and the list of secrets."""

    url: str
    label: str
    title: str
    text: str = ""  # Markdown
    secret: bool = False
    picture_url: str = ""
    where: str = ""  # such as an entry's scene


class Declaration:
    """What the rest of Lonefire knows of a model. A subclass's docstring describes it in the JSON Schema."""

    model: ClassVar[Any]
    # Its section in the campaign's JSON. Files store it, so it never changes.
    name: ClassVar[str]
    # Where it is listed among the others: in the bin, in a book, in an import's preview.
    order: ClassVar[int] = 100

    # The fields that the player writes. Each has a history.
    texts: ClassVar[tuple[str, ...]] = ()
    # Further fields in the player's words, which have no history. /secret and [[names]] work in both.
    labels: ClassVar[tuple[str, ...]] = ()

    # The columns that readers see, under the depth at which they first do. All else is private.
    shown: ClassVar[Mapping[Depth, tuple[str, ...]]] = {}
    # Shown columns that are not redacted, such as keys. A column with `choices` never is.
    verbatim: ClassVar[tuple[str, ...]] = ()
    # The heading under which books and the readers' notes page list its `items`. Without one, they do not.
    appendix: ClassVar[str] = ""
    # Whether each item is a page of text under its own heading, and not a line in a list.
    has_pages: ClassVar[bool] = False
    reader_template: ClassVar[str] = "sharing/items.html"

    # The columns that search reads, and the heading of its results.
    searched: ClassVar[tuple[str, ...]] = ()
    search_heading: ClassVar[str] = ""

    # Without a heading it is not listed in the bin, and comes back only with something else.
    bin_heading: ClassVar[str] = ""
    bin_hint: ClassVar[str] = ""
    # The deleted rows that stay, blanked, when the bin is emptied.
    tombstones: ClassVar[Q] = Q()

    # Its foreign key to something of a player's own, such as a table. When that player leaves, the key
    # is cleared, and a row that cannot do without it goes.
    lends: ClassVar[str] = ""

    # Columns that an import works out again, or that mean nothing on another server.
    not_exported: ClassVar[tuple[str, ...]] = ()
    # Keys of its exported records that are not columns, with their types.
    extras: ClassVar[Mapping[str, Any]] = {}
    batch_size: ClassVar[int] = 250
    # Whether an import's preview counts it.
    is_counted: ClassVar[bool] = False

    # Rows

    @cached_property
    def columns(self) -> dict[str, Any]:
        return {each.name: each for each in self.model._meta.concrete_fields if each.editable}

    @property
    def written(self) -> tuple[str, ...]:
        return self.texts + self.labels

    @cached_property
    def references(self) -> list[Any]:
        """Its foreign keys to other declared models, apart from the campaign."""
        keys = (each for each in self.columns.values() if each.related_model in DECLARATIONS)
        return [each for each in keys if each.related_model is not Campaign]

    @cached_property
    def parents(self) -> list[Any]:
        """Its foreign keys to the rows that it cannot do without."""
        return [each for each in self.references if each.remote_field.on_delete is models.CASCADE]

    @property
    def noun(self) -> str:
        return self.model._meta.verbose_name.capitalize()

    def stored(self, campaign: Campaign) -> QuerySet[Any]:
        """The campaign's rows in the order of a file, with the deleted ones."""
        return self.model._default_manager.filter(campaign=campaign).order_by("pk")

    def live(self, campaign: Campaign) -> QuerySet[Any]:
        rows = self.stored(campaign)
        return rows.filter(deleted=False) if issubclass(self.model, Content) else rows

    def with_references(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.select_related(*(key.name for key in self.references)) if self.references else rows

    # Readers

    def shown_at(self, depth: Depth) -> list[str]:
        if depth == Depth.PRIVATE:
            return list(self.columns)
        return [name for first, names in self.shown.items() if first <= depth for name in names]

    @cached_property
    def markdown_columns(self) -> set[str]:
        return {name for name, column in self.columns.items() if isinstance(column, models.TextField)}

    def redacted_at(self, depth: Depth) -> list[str]:
        holds_text = models.CharField | models.TextField | models.JSONField
        shown = (self.columns[name] for name in self.shown_at(depth) if name not in self.verbatim)
        return [column.name for column in shown if isinstance(column, holds_text) and not column.choices]

    def is_open(self, row: Any) -> bool:
        """Whether a reader at some depth could see the row."""
        return bool(self.shown) and not (row.deleted or row.is_secret)

    def visible(self, audience: Audience) -> QuerySet[Any]:
        """By default, the rows that are not secret and whose parents are visible."""
        rows = self.live(audience.campaign)
        if "secret" in self.columns and not audience.keeps_secrets:
            rows = rows.filter(secret=False)
        for key in self.parents:
            parents = audience.rows(key.related_model).values("pk")
            rows = rows.filter(Q(**{key.name: None}) | Q(**{f"{key.name}__in": parents}))
        return rows

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        """Take out what `shown` cannot express, such as part of a column. It runs before `shown` applies."""
        return records

    def items(self, audience: Audience, records: list[Record]) -> list[Item]:
        """By default, the first of its texts is the title. Of the others, a private one follows /secret."""
        (title, *others), shown = self.texts, self.shown_at(Depth.CURRENT)
        marks = {name: "" if name in shown else f"{secret_text.WORD} " for name in others}
        texts = ([marks[name] + record[name] for name in others if record.get(name)] for record in records)
        return [
            Item(record, record.get(title, ""), "\n\n".join(own))
            for record, own in zip(records, texts, strict=True)
        ]

    def has_figures(self, audience: Audience) -> bool:
        """Every page of a reader's asks, so it must be cheap."""
        return False

    def figures(self, audience: Audience) -> list[Figure]:
        return []

    # Search and other lists

    def search(self, campaign: Campaign, matches: Callable[..., bool]) -> list[int]:
        """The ids of the rows for whose values `matches` is true, the best first."""
        return [
            pk for pk, *values in self.live(campaign).values_list("pk", *self.searched) if matches(*values)
        ]

    def summaries(self, rows: Sequence[Any]) -> list[Summary]:
        return list(map(self.summary, rows))

    def summary(self, row: Any) -> Summary:
        page = row if hasattr(row, "get_absolute_url") else Campaign(pk=row.campaign_id)
        label = row.get_kind_display() if "kind" in self.columns else self.noun
        text = "\n\n".join(filter(None, (getattr(row, name) for name in self.texts[1:])))
        return Summary(page.get_absolute_url(), label, str(row), text, row.is_secret)

    # Merging names

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        """`other` turns out to be `kept`. By default, whatever refers to it follows, in the bin too."""
        for key in self.references:
            if key.related_model is Element:
                game.change_all(self.stored(game.campaign).filter(**{key.name: other}), **{key.name: kept})

    # The bin

    def binned(self, campaign: Campaign) -> QuerySet[Any]:
        """The deleted rows that can come back by themselves. By default, those whose parents are there."""
        rows = self.stored(campaign).filter(deleted=True).exclude(self.tombstones)
        for key in self.parents:
            rows = rows.exclude(**{f"{key.name}__deleted": True})
        return rows

    def restore(self, game: Game, row: Any) -> None:
        """With the parts that went in the same step, as a sheet does when its character is undone."""
        for declared in content_declarations():
            if [key.related_model for key in declared.parents] == [self.model]:
                parts = declared.stored(game.campaign).filter(**{declared.parents[0].name: row})
                game.change_all(parts.filter(deleted=True, revision=row.revision), deleted=False)
        game.change(row, deleted=False)

    def erasing(self, campaign: Campaign) -> AbstractContextManager[None]:
        """Wraps the emptying of the bin. A model's context is entered before those of its parents."""
        return nullcontext()

    # JSON

    def types(self) -> Mapping[str, Any]:
        """Pydantic types for its JSON columns, and for any others that need narrowing."""
        return {}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        """Complete a record, whose ids are still the database's. None leaves it out."""
        return record

    def export_campaign(self, exporting: Exporting, record: Record) -> None:
        """Adjust what the campaign's own record says of this model's rows."""

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        """Raise `ValueError` at a record that would break a page. Types and ids are checked already."""
        yield from records

    def counted_as(self, record: Record) -> tuple[str, str] | None:
        """What a preview calls it, in the singular and the plural."""
        meta = self.model._meta
        return (meta.verbose_name, str(meta.verbose_name_plural)) if self.is_counted else None

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        """Save checked records, given by their ids in the file, and return their primary keys."""
        rows = [self.model(campaign_id=importing.campaign.pk, **record) for record in batch.values()]
        return [row.pk for row in self.model._default_manager.bulk_create(rows)]


DECLARATIONS: dict[Any, Declaration] = {}

Declared = TypeVar("Declared", bound=type[Declaration])


def declare(cls: Declared) -> Declared:
    DECLARATIONS[cls.model] = cls()
    cls.model.TEXT_FIELDS = cls.texts
    return cls


def declarations() -> list[Declaration]:
    return sorted(DECLARATIONS.values(), key=lambda declared: (declared.order, declared.name))


def in_dependency_order() -> list[Declaration]:
    """Each comes after those that it refers to."""
    ordered: dict[Declaration, None] = {}

    def visit(declared: Declaration) -> None:
        for key in declared.references:
            if key.related_model is not declared.model:
                visit(DECLARATIONS[key.related_model])
        ordered[declared] = None

    for declared in declarations():
        visit(declared)
    return list(ordered)


def content_declarations() -> list[Declaration]:
    """Those of the models that change through commands, and so have a bin."""
    return [declared for declared in declarations() if issubclass(declared.model, Content)]


def references_to(model: Any) -> list[Any]:
    return [key for each in content_declarations() for key in each.references if key.related_model is model]


def rows_containing(
    campaign: Campaign, wanted: str, *, excluding: Container[Any] = ()
) -> Iterator[tuple[Declaration, Any]]:
    """The rows whose words hold `wanted`, in the bin and the history too."""
    for declared in declarations():
        if declared.written and declared.model not in excluding:
            holds = Q(*((f"{name}__contains", wanted) for name in declared.written), _connector=Q.OR)
            yield from ((declared, row) for row in declared.stored(campaign).filter(holds))
