"""Pinning a table in a campaign, keeping it for that campaign alone, and binding it to a role."""

from typing import Literal

from django.db.models import Exists, OuterRef

from campaigns.core import access
from campaigns.core.commands import Command, Id, command
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.core.refusals import Refusal
from campaigns.models import TableLink
from campaigns.tables.library import table_sets
from oracles.models import Table
from oracles.rulesets import ROLES


@command("pin-table", "the pin")
class PinTable(Command):
    table: Id
    pinned: bool = True

    def apply(self, game: Game) -> None:
        table = game.rules.table_by_id(self.table)
        is_lent = not game.rules.own_tables().filter(pk=table.pk).exists()
        if is_lent and (self.pinned or game.campaign.guest):
            raise Refusal(f"“{table}” is another player’s table, so its pin is theirs to change.")
        _set_flags(game, [table], pinned=self.pinned)
        game.notice = f"{'Pinned' if self.pinned else 'Unpinned'} “{table}”."


# Exempt, since it follows the saving of a new table, which may have taken the last of the room.
@command("keep-tables", "the change to a table's scope", quota_exempt=True)
class KeepTables(Command):
    """Keep the player's own tables for this campaign alone, or give them back to every campaign."""

    tables: list[Id]
    exclusive: bool = True

    def apply(self, game: Game) -> None:
        own = Table.objects.filter(owner=game.campaign.player_id)
        tables = list(own.filter(pk__in=self.tables))
        if not tables or len(tables) < len(set(self.tables)):
            raise Refusal("Only a table of your own can be kept for one campaign.")
        _set_flags(game, tables, exclusive=self.exclusive)
        _refuse_if_needed_elsewhere(tables)


@command("bind-tables", "the choice of tables")
class BindTables(Command):
    """Each role named gets a table's id, or nothing for the ruleset's own table."""

    roles: dict[str, Id | Literal[""]]
    seen: str = ""

    def apply(self, game: Game) -> None:
        access.require_owner(game.campaign, self.label)
        if unknown := self.roles.keys() - ROLES:
            raise Refusal(f"There is no role named “{min(unknown)}”.")
        bound = {link.role: link for link in game.rules.links if link.role}
        saved = {role: link.table for role, link in bound.items()}
        # One that is gone stays an id, and is refused only if it was chosen in this form.
        tables = game.rules.own_tables().in_bulk([each for each in self.roles.values() if each != ""])
        sent = {role: None if pk == "" else tables.get(pk, pk) for role, pk in self.roles.items()}
        for role, table in merged(self.seen, saved, **sent).items():
            link = bound.get(role)
            if link and table in (link.table, link.table_id):
                continue
            if isinstance(table, int):
                raise Refusal("That table no longer exists.")
            # A new link, not a changed one: undo could not point a link back at a table that is gone.
            if link:
                game.remove(link)
            if table:
                game.add(TableLink(table=table, role=role))
        game.notice = "The roles are saved."


@command("bind-set", "the choice of tables")
class BindSet(Command):
    """Give each role the table that a package of the library has for it, or take those tables off again."""

    package: Id
    bound: bool = True

    def apply(self, game: Game) -> None:
        found = next((each for each in table_sets(game.rules) if each.package.pk == self.package), None)
        if found is None:
            raise Refusal("Those tables are no longer in the library.")
        if self.bound:
            BindTables(roles={role: table.pk for role, table in found.tables.items()}).apply(game)
            game.notice = f"Events and new characters now draw on {found.package}."
        else:
            roles = (role for role, table in found.tables.items() if game.rules.table(role) == table)
            BindTables(roles=dict.fromkeys(roles, "")).apply(game)
            game.notice = "Those roles have their usual tables again."


def _refuse_if_needed_elsewhere(tables: list[Table]) -> None:
    """A table that is kept for some campaigns fills roles only in those."""
    links = TableLink.objects.filter(table__in=tables, deleted=False, campaign__deleted=False)
    kept = links.filter(exclusive=True, table=OuterRef("table"))
    kept_for_same_campaign = kept.filter(campaign=OuterRef("campaign"))
    if link := links.exclude(role="").filter(Exists(kept), ~Exists(kept_for_same_campaign)).first():
        raise Refusal(
            f"“{link.table}” fills the role “{ROLES[link.role].label}” in “{link.campaign}”, which "
            "could then no longer use it. Give that role another table first."
        )


def _set_flags(game: Game, tables: list[Table], **flags: bool) -> None:
    """A table's pin and its scope share one link, which has no role."""
    links = {link.table_id: link for link in game.rules.links if not link.role}
    game.change_all([links[table.pk] for table in tables if table.pk in links], **flags)
    if any(flags.values()):
        game.add_all([TableLink(table=table, **flags) for table in tables if table.pk not in links])
