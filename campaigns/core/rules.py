"""The rules that one campaign plays by: its ruleset, its overrides, and their oracles and tables."""

from collections.abc import Callable
from functools import cache, cached_property, partial

from django.db.models import Q

from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, TableLink
from campaigns.text import is_id
from config.merging import digest
from oracles.models import Oracle, Package, Table
from oracles.models.package import rulesets_of
from oracles.models.table import TableQuerySet
from oracles.rulesets import ROLES, RULESETS, ruleset_named


def named_by(*references: str) -> Q:
    ids = list(filter(is_id, references))
    return Q(key__in=references) | Q(pk__in=ids) if ids else Q(key__in=references)


class Rules:
    """Caches the oracles and tables that it reads, so do not keep it beyond a request."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        key = campaign.ruleset
        self.ruleset = RULESETS.get(key) or ruleset_named(key, rulesets_of(self._installed.values()))
        self.options = self.ruleset.with_overrides(campaign.overrides)

    @cached_property
    def packages(self) -> list[Package]:
        """The library's games and expansions that are in play, as far as they are installed."""
        return [self._installed[key] for key in self.options.games if key in self._installed]

    @cached_property
    def _installed(self) -> dict[str, Package]:
        return Package.objects.defer("warnings", "item_credits").by_key(self.campaign.owner_id)

    @cached_property
    def oracle(self) -> Oracle:
        # A house oracle may have been deleted since it was chosen.
        return self.find_oracle(self.options.oracle) or Oracle.objects.get(key=self.ruleset.oracle)

    @cached_property
    def action(self) -> Oracle:
        return self.find_oracle(self.options.action) or Oracle.objects.get(key=self.ruleset.action)

    @cached_property
    def further_oracles(self) -> list[Oracle]:
        found = map(self.find_oracle, self.options.further_oracles)
        return [oracle for oracle in found if oracle and oracle not in (self.oracle, self.action)]

    @cached_property
    def uses_chaos(self) -> bool:
        oracles = [self.oracle, *self.further_oracles]
        return self.options.opening == "check" or any("chaos" in o.engine_class.parameters() for o in oracles)

    @property
    def oracles_digest(self) -> str:
        """It changes with anything that could change a chance on the play screen."""
        in_use = (self.oracle, self.action, *self.further_oracles)
        return digest([(each.pk, each.name, each.engine, each.parameters) for each in in_use])

    def find_oracle(self, reference: str) -> Oracle | None:
        if reference not in self._oracles:
            self._oracles[reference] = Oracle.objects.filter(named_by(reference)).order_by().first()
        return self._oracles[reference]

    @cached_property
    def _oracles(self) -> dict[str, Oracle | None]:
        """By reference. It starts with those that the campaign has chosen, in one query."""
        chosen = (self.options.oracle, self.options.action, *self.options.further_oracles)
        found = Oracle.objects.filter(named_by(*chosen)).order_by()
        return dict.fromkeys(chosen) | {oracle.reference: oracle for oracle in found}

    def carried_values(self) -> dict[str, int]:
        """The engine parameters that carry over between rolls, such as chaos."""
        return {**self.campaign.state, "chaos": self.campaign.chaos}

    def tables(self) -> TableQuerySet:
        """All that the player can roll: `own_tables`, and those that another has pinned or bound here."""
        if not self.campaign.has_guests:
            return self.own_tables()
        lent = TableLink.of(self.campaign).filter(Q(pinned=True) | ~Q(role=""))
        return self.own_tables() | Table.objects.filter(pk__in=lent.values("table"))

    def own_tables(self, user_id: int | None = None) -> TableQuerySet:
        """The house's, the games' and the player's, or that user's, except those kept for other campaigns."""
        user_id = user_id or self.campaign.player_id
        kept = TableLink.objects.filter(exclusive=True, deleted=False, table__owner=user_id)
        elsewhere = kept.exclude(table__in=kept.filter(campaign=self.campaign).values("table"))
        usable = Q(owner=None) | (Q(owner=user_id) & ~Q(pk__in=elsewhere.values("table")))
        if user_id != self.campaign.owner_id:
            usable |= Q(package__in=self.packages)  # the owner's own games
        return Table.objects.filter(usable)

    def table_by_id(self, table_id: int) -> Table:
        table = self.tables().filter(pk=table_id).first()
        if table is None:
            raise Refusal("That table no longer exists.")
        return self.prepared(table)

    def is_lent(self, table: Table) -> bool:
        return table.owner_id not in (None, self.campaign.player_id)

    def prepared(self, table: Table) -> Table:
        """Ready to roll. Another player's table refers to that player's tables, and never to this one's."""
        if self.is_lent(table):
            table.own_lookup = self.lookup_for(table.owner_id)
        return table

    def lookup_for(self, owner_id: int | None) -> Callable[[str], Table | None]:
        """The lookup for the table references in a table or generator that has this owner."""
        if owner_id in (None, self.campaign.player_id):
            return self.find_table
        return self._lookups.get(owner_id, Table.objects.house().find)

    @cached_property
    def _lookups(self) -> dict[int | None, Callable[[str], Table | None]]:
        """By user. Each remembers what it has found, since one roll may follow a reference many times."""
        return {
            seat.user_id: cache(partial(self.find_table, among=self.own_tables(seat.user_id)))
            for seat in self.campaign.players
        }

    def table(self, role: str) -> Table:
        if role not in self._tables_by_role:
            raise Refusal(f"There is no table for “{role}”.")
        return self.prepared(self._tables_by_role[role])

    def topic_table(self, topic: str, genre: str = "") -> Table | None:
        """A role's table, or else the built-in one for the topic. `genre` overrides the campaign's."""
        if topic in ROLES and genre in ("", self.options.genre):
            return self.table(topic)
        return Table.objects.for_topic(topic, genre or self.options.genre)

    def find_table(self, name: str, among: TableQuerySet | None = None) -> Table | None:
        """By name: the campaign's own table, then the player's, then its game's, then the house's."""
        own = {link.table_id for link in self.links if link.exclusive}
        games = {package.pk for package in self.packages}

        def rank(table: Table) -> tuple[bool, ...]:
            is_players = table.owner_id is not None and table.package_id is None
            return table.pk not in own, not is_players, table.package_id not in games, self.is_lent(table)

        found = min((self.tables() if among is None else among).named(name), key=rank, default=None)
        return found and self.prepared(found)

    def built_in_table(self, key: str) -> Table:
        """The player's own table of the same name stands in for it."""
        table = Table.objects.get(key=key)
        return self.find_table(table.name) or table

    @cached_property
    def links(self) -> list[TableLink]:
        return list(TableLink.of(self.campaign).select_related("table"))

    @cached_property
    def ruleset_tables(self) -> dict[str, Table]:
        """By role. Where a game's table is gone, the genre's or the role's usual one stands in."""
        keys = {role: self.options.table_keys(role) for role in ROLES}
        wanted = {key for each in keys.values() for key in each}
        tables = Table.objects.filter(Q(key__in=wanted) | Q(package__in=self.packages, source_id__in=wanted))
        found = {table.key or table.source_id: table for table in tables.order_by()}
        return {role: next(found[key] for key in each if key in found) for role, each in keys.items()}

    @cached_property
    def _tables_by_role(self) -> dict[str, Table]:
        return self.ruleset_tables | {link.role: link.table for link in self.links if link.role}
