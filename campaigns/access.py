"""Who may see what. Views get a campaign or a table from here, so another's id looks like a missing one."""

from typing import TypeVar

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.accounts.models import User
from campaigns.models import Campaign, Content
from oracles.models import Table
from oracles.models.table import TableQuerySet

Row = TypeVar("Row", bound=Content)


def own_campaigns(user: User, *, deleted: bool = False) -> QuerySet[Campaign]:
    return Campaign.objects.filter(owner=user, ready=True, deleted=deleted)


def own_campaign(user: User, campaign_id: int, *, deleted: bool = False) -> Campaign:
    return get_object_or_404(own_campaigns(user, deleted=deleted), pk=campaign_id)


def own_row(user: User, campaign_id: int, model: type[Row], row_id: int) -> Row:
    """One of a campaign's entries, scenes and the like, with `campaign` set."""
    campaign = own_campaign(user, campaign_id)
    row = get_object_or_404(model.of(campaign), pk=row_id)
    row.campaign = campaign
    return row


def visible_tables(user: User) -> TableQuerySet:
    return Table.objects.visible_to(user)


def own_tables(user: User) -> TableQuerySet:
    return Table.objects.filter(owner=user)


def visible_table(user: User, table_id: int) -> Table:
    return get_object_or_404(visible_tables(user), pk=table_id)


def own_table(user: User, table_id: int) -> Table:
    return get_object_or_404(own_tables(user), pk=table_id)
