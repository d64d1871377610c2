from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Item, Record, Summary, declare
from campaigns.core.game import Game
from campaigns.core.lists import MAX_WEIGHT, SLOTS
from campaigns.lists.commands import refuse_taken
from campaigns.lists.models import ListWeight, NamedList
from campaigns.models import Element


@declare
class NamedLists(Declaration):
    """One of several lists of a kind. The weights of the active one are those of the elements."""

    model = NamedList
    name = "lists"
    order = 32
    texts = searched = ("name",)
    shown = {Depth.CURRENT: ("kind", "name", "active", "secret")}
    appendix = search_heading = bin_heading = "Lists"

    def items(self, audience: Audience, records: list[Record]) -> list[Item]:
        if not records:
            return []
        members = defaultdict(list)
        elements = audience.rows(Element).filter(closed=False)
        waiting = audience.rows(ListWeight).filter(weight__gt=0, element__in=elements).order_by("element")
        for named_list, element, kind in waiting.values_list("named_list", "element", "element__kind"):
            members[named_list, kind].append(element)
        for element, kind in elements.filter(weight__gt=0).values_list("pk", "kind"):
            members[None, kind].append(element)
        items = []
        for record in records:
            ids = members[None if record["active"] else record["id"], record["kind"]]
            names = ", ".join(map(audience.redactor.name, ids)) or "empty"
            state = f"{record['kind']}s{' in play' * record['active']}: {names}"
            items.append(Item(record, record["name"], state=state))
        return items

    def summary(self, row: NamedList) -> Summary:
        return super().summary(row)._replace(label=f"List of {row.kind}s")

    def restore(self, game: Game, row: NamedList) -> None:
        refuse_taken(game, row.kind, row.name)
        game.change(row, deleted=False, active=False)

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        in_play = Counter[str]()
        for record in records:
            in_play[record["kind"]] += record.get("active", False) and not record.get("deleted")
            if in_play[record["kind"]] > 1:
                raise ValueError(f"two lists of {record['kind']}s are active")
            yield record


@declare
class ListWeights(Declaration):
    """An element’s entries on a list that is not active."""

    model = ListWeight
    name = "list_weights"
    order = 33
    shown = {Depth.CURRENT: ("named_list", "element", "weight")}

    def types(self) -> Mapping[str, Any]:
        return {"weight": schema.between(0, MAX_WEIGHT)}

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        """On a list that has both, the greater weight stands, as it does on the one in play."""
        rows = self.live(game.campaign)
        own = {row.named_list_id: row for row in rows.filter(element=kept)}
        for row in rows.filter(element=other):
            if twin := own.get(row.named_list_id):
                game.change(twin, weight=max(twin.weight, row.weight))
                game.change(row, weight=0)
            else:
                game.change(row, element=kept)

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        totals = Counter[int]()
        for record in records:
            totals[record["named_list"]] += 0 if record.get("deleted") else record.get("weight", 0)
            if totals[record["named_list"]] > SLOTS:
                raise ValueError(f"its list has more than {SLOTS} entries")
            yield record
