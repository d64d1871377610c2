"""Tables and oracles belong to no campaign. A file carries those that it uses, and an import changes none."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Annotated, Any, NotRequired

from django.db.models import QuerySet
from pydantic import Field, JsonValue, with_config
from typing_extensions import TypedDict

from campaigns.core import schema
from campaigns.core.content import Declaration, Depth, Record, declare
from campaigns.core.rules import Rules
from campaigns.core.transfers import Exporting, Importing
from campaigns.exchange import shared_objects
from campaigns.generators.tables import tables_of_pinned
from campaigns.memory.models import Note
from campaigns.models import Campaign, TableLink
from oracles.engines import ENGINES, RandomDice
from oracles.formats import MAX_ROWS, DraftRow, DraftTable
from oracles.formats.native import row_data
from oracles.formats.values import as_dict, as_whole
from oracles.models import Oracle, Table
from oracles.models.rolling import spellings
from oracles.models.table import LARGEST_ROLL
from oracles.rulesets import ROLES

RangeEnd = Annotated[int, Field(gt=-LARGEST_ROLL, lt=LARGEST_ROLL)] | None


@with_config(schema.CLOSED)
class TableRow(TypedDict):
    """A row of a table. A null end is an open one."""

    low: RangeEnd
    high: RangeEnd
    cells: Annotated[list[str], Field(min_length=1)]
    effect: NotRequired[Annotated[str, Field(max_length=30)]]


@declare
class Oracles(Declaration):
    """A house oracle that the campaign plays with."""

    model = Oracle
    name = "oracles"
    shown = {Depth.MECHANICS: ("name", "credit", "use", "engine", "parameters")}
    verbatim = ("engine", "parameters")
    not_exported = ("key",)

    def stored(self, campaign: Campaign) -> QuerySet[Oracle]:
        return Oracle.objects.filter(pk__in=shared_objects.house_oracles(campaign.overrides)).order_by("pk")

    def types(self) -> Mapping[str, Any]:
        return {"engine": schema.one_of(ENGINES), "parameters": dict[str, JsonValue]}

    def export_campaign(self, exporting: Exporting, record: Record) -> None:
        record["overrides"] = shared_objects.with_oracle_ids(record["overrides"], exporting.ids[Oracle])

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for oracle in records:
            parameters = oracle.get("parameters", {})
            if unknown := parameters.keys() - ENGINES[oracle["engine"]].parameters().keys():
                raise ValueError(f"its engine has no parameter “{min(unknown)[:40]}”")
            try:
                engine = Oracle(engine=oracle["engine"], parameters=parameters).build()
                engine.label(engine.roll(RandomDice(seed=0)).outcome).strip()
            except (TypeError, AttributeError, LookupError):
                raise ValueError("its parameters are not of the kind that its engine takes") from None
            yield oracle

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        """Every player would see a new oracle, so they wait for the import's last transaction."""
        importing.last_steps += [partial(_add_oracle, importing, *each) for each in batch.items()]
        return []


def _add_oracle(importing: Importing, file_id: int, record: Record) -> None:
    oracle = shared_objects.same_oracle(record)
    if oracle or importing.may_add_oracles:
        importing.ids[Oracle][file_id] = (oracle or shared_objects.new_oracle(record)).pk
    else:
        title, text = f"House oracle: {record['name']}", shared_objects.oracle_as_text(record)
        Note.objects.create(campaign=importing.campaign, title=title, text=text)


@declare
class Tables(Declaration):
    """A table that the campaign links to, or that such a table or a pinned generator refers to."""

    model = Table
    name = "tables"
    order = 70
    not_exported = ("key", "source", "package", "source_id", "ready", "folded_name", "folded_path")
    extras = {"rows": Annotated[list[TableRow], Field(max_length=MAX_ROWS)]}
    batch_size = 1
    is_counted = True

    def stored(self, campaign: Campaign) -> QuerySet[Table]:
        """The linked tables, and those that they refer to, however indirectly, that no other server has.

        Of another player's tables, it has only those that are pinned or bound.
        """
        rules = Rules(campaign)
        linked = [
            link.table for link in rules.links if link.pinned or link.role or not rules.is_lent(link.table)
        ]
        roots = [*linked, *tables_of_pinned(rules)]
        found, waiting = {table.pk for table in roots}, [each for each in roots if not rules.is_lent(each)]
        while waiting:
            table = waiting.pop()
            for name in chain.from_iterable(map(spellings, table.names_referred_to())):
                # As in a roll, a table in the same collection comes first.
                other = rules.find_table(f"{table.collection}/{name}") or rules.find_table(name)
                if other and other.pk not in found and not other.is_built_in:
                    found.add(other.pk)
                    waiting += [] if rules.is_lent(other) else [other]
        return Table.objects.filter(pk__in=found).order_by("pk")

    def types(self) -> Mapping[str, Any]:
        return {"name": schema.Name, "columns": list[str]}

    def export(self, exporting: Exporting, record: Record) -> Record:
        return record | {"rows": [row_data(row) for row in Table(pk=record["id"]).as_draft().rows]}

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        ((file_id, record),) = batch.items()
        rows = (DraftRow(r["low"], r["high"], tuple(r["cells"]), r.get("effect", "")) for r in record["rows"])
        draft = DraftTable(**record | {"rows": tuple(rows), "columns": tuple(record.get("columns", ()))})
        # The links are read ahead of their turn, and so are not yet checked.
        links = map(as_dict, importing.sections.get("table_links", ()))
        is_exclusive = any(link.get("exclusive") and as_whole(link.get("table")) == file_id for link in links)
        namesakes = [] if is_exclusive else list(Rules(importing.campaign).tables().named(draft.name))
        table = next((table for table in namesakes if table.as_draft() == draft), None)
        if table is None:
            table = shared_objects.save_table(draft, importing.owner, importing.remember)
            shadowed = (other for other in namesakes if other.owner_id or not importing.may_shadow_house)
            if any(other.collection == draft.collection for other in shadowed):
                importing.last_steps.append(partial(_keep_for_campaign, importing.campaign, table))
        return [table.pk]


def _keep_for_campaign(campaign: Campaign, table: Table) -> None:
    """So that it does not shadow its namesake in the owner's other campaigns."""
    if not TableLink.objects.filter(campaign=campaign, table=table).update(exclusive=True):
        TableLink.objects.create(campaign=campaign, table=table, exclusive=True)


@declare
class TableLinks(Declaration):
    """What a table is to the campaign: bound to a role, pinned, or kept for it alone."""

    model = TableLink
    name = "table_links"
    lends = "table"
    not_exported = ("deleted",)

    def types(self) -> Mapping[str, Any]:
        return {"role": schema.one_of(["", *ROLES])}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        return None if record["deleted"] else record
