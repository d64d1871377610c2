"""Access checks. Views get their rows from here, so that another user's id looks like a missing one.

A campaign has an owner, and may have guests. `own_campaign` admits only the owner, and `played_campaign` any
player. A campaign that is fetched for a guest has `guest` set, which tells all other code who is acting.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import capfirst

from campaigns.accounts.models import User
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, ContentT, Seat, Share
from config.errors import NotAllowed
from oracles.models import Table
from oracles.models.table import TableQuerySet

Row = TypeVar("Row", bound=Model)

_LIVE = Campaign.objects.filter(ready=True, deleted=False)
_SHARES = Share.objects.select_related("campaign__owner").filter(
    campaign__ready=True, campaign__deleted=False, campaign__owner__is_active=True
)


def own_campaigns(user: User, *, deleted: bool = False) -> QuerySet[Campaign]:
    return Campaign.objects.filter(owner=user, ready=True, deleted=deleted)


def own_campaign(user: User, campaign_id: int, *, deleted: bool = False) -> Campaign:
    """For what only the owner may do. A guest knows that the campaign exists, and so is told why not."""
    if deleted:
        return get_object_or_404(own_campaigns(user, deleted=True), pk=campaign_id)
    campaign = played_campaign(user, campaign_id)
    if campaign.guest:
        raise NotAllowed(f"Only {campaign.owner.name}, who owns this campaign, can do that.")
    return campaign


def played_campaigns(user: User, **filters: bool) -> QuerySet[Campaign]:
    """Their own, and those in which they are a guest. `archived` filters by this user's own flag."""
    seats = Seat.objects.filter(user=user, playing=True, **filters).exclude(campaign__owner=user)
    return _LIVE.filter(Q(owner=user, **filters) | Q(pk__in=seats.values("campaign")))


def as_played_by(user: User, campaigns: Iterable[Campaign]) -> list[Campaign]:
    """Sets who is acting on each campaign, as `played_campaign` does, with one query for all their seats."""
    found = list(campaigns)
    shared = {campaign.pk: campaign for campaign in found if campaign.has_used(Seat)}
    for campaign in shared.values():
        campaign.seats = []
    for seat in Seat.objects.filter(campaign__in=shared).select_related("user"):
        shared[seat.campaign_id].seats.append(seat)
    return [_admit(user, each) for each in found if each.owner_id == user.pk or each.seat_of(user.pk)]


def polled_seats(user: User, campaign_id: int) -> tuple[Seat, list[Seat]]:
    """In one query: the user's seat and the others', with the campaign's revision and last position."""
    seats = Seat.objects.filter(campaign=campaign_id, playing=True, campaign__deleted=False)
    columns = ("number", "user", "seen_at", "seen_position", "campaign__revision", "campaign__last_position")
    by_user = {seat.user_id: seat for seat in seats.select_related("campaign").only(*columns)}
    if user.pk not in by_user:
        raise Http404
    return by_user.pop(user.pk), list(by_user.values())


def hosts_of(user: User, campaign_id: int | None) -> QuerySet[User]:
    """The campaign's owner if the user is a guest in it, and otherwise nobody."""
    seats = Seat.objects.filter(campaign=campaign_id, user=user, playing=True)
    return User.objects.filter(pk__in=seats.values("campaign__owner")).exclude(pk=user.pk)


def played_campaign(user: User, campaign_id: int) -> Campaign:
    """For what any of its players may do."""
    return _admit(user, get_object_or_404(_LIVE, pk=campaign_id))


def locked_campaign(user: User | None, campaign_id: int) -> Campaign:
    """For `play()`. Without a user, the caller has checked access already."""
    if user is None:
        return get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
    return _admit(user, get_object_or_404(_LIVE.select_for_update(), pk=campaign_id))


def _admit(user: User, campaign: Campaign) -> Campaign:
    if campaign.owner_id == user.pk:
        campaign.owner = user
    elif campaign.seat_of(user.pk):
        campaign.guest = user
        if (host := campaign.seat_of(campaign.owner_id)) and host.user:
            campaign.owner = host.user  # which saves a query
    else:
        raise Http404
    return campaign


def require_owner(campaign: Campaign, what: str) -> None:
    """Refuse a guest `what`, such as "emptying the bin".

    A command calls it in `apply`, so that it holds when another command, such as /secret, applies that one.
    """
    if campaign.guest:
        raise Refusal(f"{capfirst(what)} is left to {campaign.owner.name}, who owns this campaign.")


def row_in(campaign: Campaign, model: type[ContentT], row_id: int) -> ContentT:
    """One of a campaign's entries, scenes and the like, with `campaign` set."""
    row = get_object_or_404(model.of(campaign), pk=row_id)
    row.campaign = campaign
    return row


def own_share(user: User, campaign_id: int, share_id: int) -> Share:
    return get_object_or_404(own_campaign(user, campaign_id).shares, pk=share_id)


def shared_with(user: User) -> QuerySet[Share]:
    return _SHARES.filter(user=user).exclude(expires_at__lte=timezone.now())


def readable_share(request: HttpRequest, token: str) -> Share:
    """The share with this token, if the request's user may read it."""
    share = get_object_or_404(_SHARES, token=token)
    is_admitted = share.user_id is None or request.user.pk in (share.user_id, share.campaign.owner_id)
    if share.expired or not is_admitted:
        raise Http404
    return share


def is_owner(request: HttpRequest, share: Share) -> bool:
    """Whether the reader is the campaign's owner, previewing the share."""
    return request.user.pk == share.campaign.owner_id


def visible_tables(user: User) -> TableQuerySet:
    return Table.objects.visible_to(user)


def own_tables(user: User) -> TableQuerySet:
    return Table.objects.filter(owner=user)


def own(user: User, model: type[Row], **lookup: Any) -> Row:
    """A row that has an owner and no campaign, such as a table, an import or a token."""
    return get_object_or_404(model, owner=user, **lookup)


def own_or_house(user: User, model: type[Row], row_id: int) -> Row:
    rows: Any = model._default_manager
    return get_object_or_404(rows.visible_to(user), pk=row_id)


def admins_only(user: User) -> None:
    if not user.is_superuser:
        raise Http404


def may_add_to_house(user: User, model: type[Model]) -> bool:
    """Whether the user has the admin permission to add a row that everyone can use."""
    return user.is_staff and user.has_perm(f"{model._meta.app_label}.add_{model._meta.model_name}")
