import re
from collections.abc import Iterable
from typing import Any, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models.functions import Coalesce, Length

from oracles.credits import credit_line
from oracles.engines import Dice
from oracles.folding import fold, fold_name
from oracles.formats.datasworn import table_id
from oracles.formats.draft import DraftRow, DraftTable, span_text
from oracles.formats.markup import REFERENCE
from oracles.rulesets import GENRES

from .built_in import BuiltIn, BuiltInQuerySet
from .effect import Effect
from .package import Package, ReadyManager
from .rolling import BrokenTable, Lookup, TableResult, TableRoll, is_only_dice

NAME_LENGTH = 200
WORD_LENGTH = 40
LARGEST_ROLL = 2**31 - 1  # what an integer column holds on every database


def _search_words(words: str) -> list[str]:
    return fold_name(words[:NAME_LENGTH]).split()


class TableQuerySet(BuiltInQuerySet["Table"]):
    def house(self) -> Self:
        return self.filter(owner=None)

    def visible_to(self, user: Any) -> Self:
        return self.filter(models.Q(owner=None) | models.Q(owner=user))

    def named(self, name: str) -> Self:
        """By "name" or "collection/name", in any case. Private tables first, then the house's own.

        The library's come after the built-ins, so that adding a game changes no other game's rolls.
        """
        folded = fold_name(name)
        matching = self.filter(models.Q(folded_name=folded) | models.Q(folded_path=folded))
        origin = models.Case(
            models.When(package__isnull=False, then=2), models.When(key=None, then=0), default=1
        )
        return matching.order_by(models.F("owner").asc(nulls_last=True), origin, "pk")

    def by_genre(self, genre: str) -> Self:
        """Adds `genre_rank`: 0 for the genre's built-ins, 2 for other genres', and 1 for all other tables."""
        ranks = (models.When(key__startswith=f"{each}-", then=0 if each == genre else 2) for each in GENRES)
        return self.alias(genre_rank=models.Case(*ranks, default=1))

    def whole(self) -> Self:
        """Without the built-ins whose rows have gaps for a deal or a prompt to fill."""
        return self.exclude(key__isnull=False, collection__in=("Prompts", "Story openings"))

    def identified(self, *targets: str) -> Self:
        """By the id that the library's file gives them, or a link to it. Private tables come first."""
        found = self.filter(source_id__in=filter(None, map(table_id, targets)))
        return found.order_by(models.F("owner").asc(nulls_last=True), "pk")

    def find(self, name: str) -> "Table | None":
        return self.named(name).first()

    def of_words(self) -> Self:
        """The word tables: those in which no result is longer than a few words."""
        long = Row.objects.alias(length=Length("text")).filter(length__gt=WORD_LENGTH)
        return self.exclude(models.Exists(long.filter(table=models.OuterRef("pk"))))

    def search(self, words: str) -> Self:
        """The tables with these words in their name or collection, or together in one row."""
        in_name = models.Q(*(("folded_path__contains", word) for word in _search_words(words)))
        rows = Row.objects.search(words).filter(table=models.OuterRef("pk"))
        return self.filter(in_name | models.Exists(rows))


TableManager = ReadyManager.from_queryset(TableQuerySet)


class Table(BuiltIn):
    """A random table. One without an owner is a house table, for everyone on the server."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tables", null=True, blank=True)
    name = models.CharField(max_length=NAME_LENGTH)
    collection = models.CharField(max_length=NAME_LENGTH, blank=True)
    description = models.TextField(blank=True)
    dice = models.CharField(max_length=200)
    columns = models.JSONField(default=list, blank=True)  # the header of each result column
    credit = models.CharField(max_length=500, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    # Which table of which file it came from, so that importing that file again can replace it.
    source = models.TextField(blank=True, editable=False)
    package = models.ForeignKey(Package, models.CASCADE, "tables", null=True, editable=False)
    source_id = models.CharField(max_length=300, blank=True, editable=False, db_index=True)
    ready = models.BooleanField(default=True, editable=False)  # as its package is
    folded_name = models.TextField(editable=False)
    folded_path = models.TextField(editable=False)

    # Set when another player rolls it, so that its references still find its owner's tables.
    own_lookup: Lookup | None = None

    objects = TableManager()
    with_unready = models.Manager()

    class Meta:
        ordering = ["collection", "folded_name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name, self.folded_path = fold_name(self.name), fold_name(self.path)
        super().save(*args, **kwargs)

    @property
    def path(self) -> str:
        return f"{self.collection}/{self.name}"

    @property
    def attribution(self) -> str:
        """What an entry keeps of its credit. The built-ins' words are our own, and need none."""
        return credit_line(self) if self.licence and not self.is_built_in else ""

    def roll(self, dice: Dice, lookup: Lookup | None = None, modifier: int = 0) -> TableResult:
        """`lookup` finds the tables that rows refer to by name: by default, among the house tables."""
        return TableRoll(dice, lookup or Table.objects.house().find).result(self, modifier)

    def row_at(self, total: int, modifier: int = 0) -> "Row":
        """The row for a total, or the nearest row if a modifier has pushed the total out of range."""
        bounded = max(-LARGEST_ROLL, min(total, LARGEST_ROLL))
        above = self.rows.filter(top__gte=bounded).first()
        if above and (above.low is None or above.low <= total):
            return above
        below = self.rows.filter(top__lt=bounded).last()
        nearest = (above or below) if modifier > 0 else (below or above)
        if nearest is None:
            raise BrokenTable(f"The table “{self}” has no rows.")
        if not modifier:
            raise BrokenTable(f"The table “{self}” has no row for a roll of {total}.")
        return nearest

    def has_words_in_both_columns(self) -> bool:
        """And not a word with its explanation."""
        further = self.rows.values_list("further_columns", flat=True)
        return all(len(cells) == 1 and 0 < len(cells[0]) <= WORD_LENGTH for cells in further)

    def names_referred_to(self) -> set[str]:
        """The names of the tables that its rows may refer to, as they are written there."""
        cells = (cell for row in self.rows.filter(folded_text__contains="{{") for cell in row.cells)
        references = {reference for cell in cells for reference in REFERENCE.findall(cell)}
        return {
            reference.partition("|")[0].strip() for reference in references if not is_only_dice(reference)
        }

    def as_draft(self, rows: Iterable[DraftRow] | None = None) -> DraftTable:
        """The table as plain data, with its saved rows unless others are given."""
        if rows is None:
            saved = self.rows.values_list("low", "high", "text", "further_columns", "effect")
            rows = (DraftRow(low, high, (text, *more), effect) for low, high, text, more, effect in saved)
        return DraftTable(
            name=self.name,
            dice=self.dice,
            rows=tuple(rows),
            columns=tuple(self.columns),
            collection=self.collection,
            description=self.description,
            credit=self.credit,
            licence=self.licence,
        )

    def save_draft(self, draft: DraftTable) -> None:
        """Overwrite this table with the draft. It keeps its id, so pins and roles still point to it."""
        self.name, self.collection, self.description = draft.name, draft.collection, draft.description
        self.dice, self.columns = draft.dice, list(draft.columns)
        self.credit, self.licence = draft.credit, draft.licence
        # Built before the transaction, to hold the write lock for less time.
        rows = [Row.from_draft(self, row) for row in draft.rows]
        with transaction.atomic():
            self.save()
            self.rows.all().delete()
            Row.objects.bulk_create(rows, batch_size=1000)


class RowQuerySet(models.QuerySet["Row"]):
    def search(self, words: str) -> Self:
        return self.filter(*(models.Q(folded_text__contains=word) for word in _search_words(words)))


class Row(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, "rows", db_index=False)
    low = models.IntegerField("from", null=True, blank=True)  # null is an open end
    high = models.IntegerField("to", null=True, blank=True)
    # `high`, with an open end as the largest number, so that one index lookup finds any roll's row.
    top = models.GeneratedField(
        expression=Coalesce("high", LARGEST_ROLL), output_field=models.IntegerField(), db_persist=True
    )
    text = models.TextField(blank=True)
    further_columns = models.JSONField(default=list, blank=True)
    effect = models.CharField(max_length=30, choices=Effect, blank=True)
    folded_text = models.TextField(editable=False)

    objects = RowQuerySet.as_manager()

    class Meta:
        ordering = ["top"]
        indexes = [models.Index(fields=["table", "top"], name="row_by_roll")]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_text = fold(" ".join(self.cells))
        super().save(*args, **kwargs)

    @classmethod
    def from_draft(cls, table: Table, row: DraftRow) -> Self:
        text, *further = row.cells or ("",)
        return cls(
            table=table,
            low=row.low,
            high=row.high,
            text=text,
            further_columns=further,
            effect=row.effect,
            folded_text=fold(" ".join(row.cells)),
        )

    @property
    def rolls(self) -> str:
        typeset = re.sub(r"(?<=\d)-", "–", span_text(self.low, self.high))
        return typeset.replace("-", "−").replace("<=", "≤")

    @property
    def cells(self) -> tuple[str, ...]:
        return (self.text, *self.further_columns)
