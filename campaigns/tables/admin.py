"""Makes the admin warn before deleting an oracle or table that campaigns use.

The warnings give only counts, because a keeper may not see other people's campaigns.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.contrib import admin

from campaigns.core.rules import Rules
from campaigns.models import Campaign, TableLink
from config.plurals import counted
from oracles.admin.oracle import OracleAdmin
from oracles.admin.table import TableAdmin
from oracles.models import Oracle, Table
from oracles.rulesets import ROLES, ruleset_named

Changes = Mapping[Oracle | Table, Counter[str]]  # for each row, how many campaigns will do what

admin.site.unregister([Oracle, Table])


@admin.register(Oracle)
class OracleInUseAdmin(OracleAdmin):
    def deletion_warnings(self, rows: list[Oracle]) -> list[str]:
        selected = {oracle.reference: oracle for oracle in rows}
        names = dict(Oracle.objects.exclude(key=None).values_list("key", "name"))
        changes: Changes = defaultdict(Counter)
        for campaign in Campaign.objects.filter(ready=True, deleted=False).only(
            "owner", "ruleset", "overrides"
        ):
            rules = Rules(campaign)
            effects = dict.fromkeys(rules.options.further_oracles, "lose it as a further oracle")
            effects[rules.options.oracle] = f"go back to “{names[rules.ruleset.oracle]}” for questions"
            effects[rules.options.action] = f"go back to “{names[rules.ruleset.action]}” for actions"
            for reference in effects.keys() & selected.keys():
                changes[selected[reference]][effects[reference]] += 1
        return _warnings(changes)


@admin.register(Table)
class TableInUseAdmin(TableAdmin):
    def deletion_warnings(self, rows: list[Table]) -> list[str]:
        selected = {table.pk: table for table in rows}
        names = dict(Table.objects.exclude(key=None).values_list("key", "name"))
        changes: Changes = defaultdict(Counter)
        links = TableLink.objects.filter(
            table__in=selected, deleted=False, campaign__ready=True, campaign__deleted=False
        )
        columns = ("table", "role", "pinned", "campaign__ruleset", "campaign__overrides")
        for table, role, pinned, ruleset, overrides in links.values_list(*columns):
            if role:
                keys = ruleset_named(ruleset).with_overrides(overrides).table_keys(role)
                default = next(names[key] for key in keys if key in names)
                changes[selected[table]][f"go back to “{default}” for the role “{ROLES[role].label}”"] += 1
            elif pinned:
                changes[selected[table]]["lose its pin"] += 1
        return _warnings(changes) + super().deletion_warnings(rows)


def _warnings(changes: Changes) -> list[str]:
    warnings = []
    for row in sorted(changes, key=str):
        effects = (f"{counted(n, 'campaign')} will {what}." for what, n in sorted(changes[row].items()))
        warnings.append(f"“{row}” is in use. {' '.join(effects)}")
    return warnings
