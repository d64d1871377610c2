"""Takes a package out of the library. Entries keep their own words, so no journal changes."""

from collections import Counter
from collections.abc import Iterable

from django.db import transaction

from campaigns.library.locking import writing
from campaigns.models import Campaign, TableLink
from config.plurals import counted
from oracles.built_ins import is_edited
from oracles.formats.draft import abridged
from oracles.models import Package, Table
from oracles.models.package import rulesets_of
from oracles.rulesets import RULESETS, ruleset_named


def campaigns_using(package: Package) -> list[Campaign]:
    """Those that play it, or that have pinned one of its tables or given one a role."""
    links = TableLink.objects.filter(table__package=package, deleted=False)
    linked = set(links.values_list("campaign", flat=True))
    campaigns = Campaign.objects.filter(ready=True, deleted=False).select_related("owner").order_by("pk")
    if package.owner_id:
        campaigns = campaigns.filter(owner=package.owner_id)
    installed = {owner: Package.objects.by_key(owner) for owner in {each.owner_id for each in campaigns}}

    def plays(campaign: Campaign) -> bool:
        packages = installed[campaign.owner_id]
        ruleset = ruleset_named(campaign.ruleset, RULESETS | rulesets_of(packages.values()))
        games = ruleset.with_overrides(campaign.overrides).games
        return packages.get(package.key) == package and package.key in (campaign.ruleset, *games)

    return [each for each in campaigns if each.pk in linked or plays(each)]


def users_of(package: Package) -> list[str]:
    """A player is told their own campaigns. An admin, who may not see others', gets names and counts."""
    campaigns = campaigns_using(package)
    if package.owner_id:
        return [f"“{campaign}”" for campaign in campaigns]
    counts = Counter(campaign.owner.username for campaign in campaigns)
    return [f"{name} ({counted(count, 'campaign')})" for name, count in sorted(counts.items())]


def kept_tables(package: Package) -> list[Table]:
    """Those that were edited, and those that were there before it was added."""
    return [table for table in package.tables.all() if not table.shipped_hash or is_edited(table)]


def remove(package: Package) -> list[Table]:
    """Returns the tables that stay, as ordinary ones."""
    with writing():  # which erases what is hidden here
        kept = kept_tables(package)
        hide(package, kept)
    return kept


@transaction.atomic
def hide(package: Package, kept: Iterable[Table]) -> None:
    Table.objects.filter(pk__in=[table.pk for table in kept]).update(package=None)
    package.tables.update(ready=False)
    Package.objects.filter(pk=package.pk).update(ready=False)


def summary(package: Package, kept: list[Table]) -> str:
    names = abridged([f"“{table}”" for table in kept], 5)
    return f"Removed “{package}”." + (f" Kept as ordinary tables: {names}." if kept else "")
