"""Who is reading, and the rows and records that they get."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet

from campaigns.core.content import DECLARATIONS, Depth, Item, Record
from campaigns.models import Campaign

T = TypeVar("T")
BATCH = 1000
# Replaces a title that is entirely secret, in a row that has no `secret` flag.
UNTITLED = "Untitled"


class Redactor(Protocol):
    def name(self, element_id: int | None) -> str: ...

    def hides(self, element_id: int) -> bool: ...

    def redact(self, value: Any, mentions: Mapping[str, int], *, markdown: bool) -> Any: ...


@dataclass
class Audience:
    """Who is reading. Every page, feed, book and file is made from their `rows` and `records`."""

    campaign: Campaign
    depth: Depth
    redactor: Redactor
    keeps_secrets: bool = False
    finished_only: bool = False
    adventure_id: int | None = None
    _memo: dict[Any, Any] = field(default_factory=dict, init=False)

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """Caches a value for the life of this audience, which is one page or file."""
        if key not in self._memo:
            self._memo[key] = compute()
        return self._memo[key]

    def rows(self, model: Any) -> QuerySet[Any]:
        """The rows that this audience may know of. Filter them freely, but show only their `records`."""
        declared = DECLARATIONS[model]
        if not declared.shown_at(self.depth):
            return model._default_manager.none()
        return self.once(model, lambda: declared.visible(self)).all()

    def records(self, rows: QuerySet[Any], *, as_typed: bool = False) -> Iterator[Record]:
        """Only the columns that the model shows at this depth, with secret names redacted."""
        declared = DECLARATIONS[rows.model]
        shown, redacted = declared.shown_at(self.depth), [] if as_typed else declared.redacted_at(self.depth)
        stored = rows.values(*declared.columns).iterator(BATCH)
        while batch := list(islice(stored, BATCH)):
            for record in declared.trim(self, batch):
                mentions = record.get("mentions", {})
                values = {name: record[name] for name in shown}
                for name in redacted:
                    value = self.redactor.redact(
                        values[name], mentions, markdown=name in declared.markdown_columns
                    )
                    values[name] = _fit_column(value, declared.columns[name])
                yield values | {"id": record["id"], "mentions": mentions}

    def items(self, model: Any) -> list[Item]:
        return DECLARATIONS[model].items(self, list(self.records(self.rows(model))))


def _fit_column(redacted: Any, column: Any) -> Any:
    """A file must import again, and redacting can empty a title or lengthen it."""
    if redacted == "" and not column.blank:
        return UNTITLED
    return redacted[: column.max_length] if column.max_length else redacted
