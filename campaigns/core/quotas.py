"""The storage quota and the limit on writes, which keep one account from filling the server.

Both are counted on the user's row, which every request loads anyway, so checking them costs no query. The
byte count is an overestimate, so the real usage is measured before anyone is refused.

What a guest stores in a campaign counts against its owner, and a write against whoever makes it.
"""

import math
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Case, Count, Exists, F, Q, Value, When
from django.db.models.expressions import Combinable
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from campaigns.accounts.models import User
from campaigns.core import access, usage
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign
from config.errors import problem

HOUR = timedelta(hours=1)
# Small commands are counted in batches of this many, to save a write for each.
BATCH = 64
SMALL_BYTES = 4000
# Text is also kept for search, for undo and as history.
COPIES = 3

View = TypeVar("View", bound=Callable[..., Any])


def quota_exempt(view: View) -> View:
    """Marks a view that deletes, undoes or signs out. It is never refused."""
    vars(view)["quota_exempt"] = True
    return view


def large_write(view: View) -> View:
    """Marks a view that can store far more than it is sent. It counts as the largest import."""
    vars(view)["large_write"] = True
    return view


def stores_in_account(view: View) -> View:
    """Marks a view under a campaign whose result belongs to the player, such as a new table."""
    vars(view)["stores_in_account"] = True
    return view


class QuotaRefusal(Refusal):
    status = 413
    headers: Mapping[str, str] = {}


class OverQuota(QuotaRefusal):
    def __init__(self) -> None:
        super().__init__(
            f"Your account has no room for that: it may store {settings.QUOTA_MB:,} MB. "
            "Erase a campaign, empty a bin or delete some tables, or ask the admin for more."
        )


class HostOverQuota(QuotaRefusal):
    """For a guest."""

    def __init__(self, host: User) -> None:
        super().__init__(
            f"This campaign is stored in the account of {host.name}, which has no room for that. "
            "Ask them to make some."
        )
        self.host = host


class TooManyWrites(QuotaRefusal):
    status = 429

    def __init__(self, wait: timedelta) -> None:
        seconds = math.ceil(wait.total_seconds())
        super().__init__(
            f"Your account has made its {settings.WRITES_PER_HOUR:,} changes for this hour. "
            f"Try again in {math.ceil(seconds / 60)} min."
        )
        self.headers = {"Retry-After": str(seconds)}


def refusal_for(user: User, *, upload: int = 0, host: User | None = None) -> QuotaRefusal | None:
    """The refusal, if any, for a command or for a request of `upload` bytes, which a `host` may store."""
    wait = user.writes_since + HOUR - timezone.now()
    if 0 < settings.WRITES_PER_HOUR <= user.writes and wait > timedelta(0):
        return TooManyWrites(wait)
    if has_room(host or user, upload):
        return None
    return HostOverQuota(host) if host else OverQuota()


def refusal_in(campaign: Campaign, own: Refusal | None) -> Refusal | None:
    """Under the lock, picks the refusal that applies: for a guest, the owner's estimated storage counts."""
    if not campaign.guest or isinstance(own, TooManyWrites):
        return own
    return HostOverQuota(campaign.owner) if _seems_full(campaign.owner) else None


def has_room(user: User, upload: int = 0) -> bool:
    if _seems_full(user, upload):
        recount(user)
    return not _seems_full(user, upload)


def _seems_full(user: User, upload: int = 0) -> bool:
    return 0 < settings.QUOTA_MB * 2**20 <= user.stored_bytes + upload


def recount(user: User) -> None:
    user.stored_bytes = usage.measure(user)
    User.objects.filter(pk=user.pk).update(stored_bytes=user.stored_bytes)


def count_command(game: Game) -> None:
    campaign = game.campaign
    values = [value for row in game.added for value in vars(row).values()]
    values += [each for change in game.changes for each in (change.before, change.after)]
    size = sum(len(repr(value).encode()) for value in values if isinstance(value, str | list | dict))
    large = size if size > SMALL_BYTES else 0
    if campaign.revision % BATCH == 0:
        size = COPIES * (large + BATCH * SMALL_BYTES)
        # Sorted by id, or two campaigns with the same players could deadlock.
        for user_id, writes in sorted(({campaign.owner_id: 0} | _writes_in_batch(campaign)).items()):
            _add_usage(user_id, writes=writes, size=size if user_id == campaign.owner_id else 0)
    elif large:
        User.objects.filter(pk=campaign.owner_id).update(stored_bytes=F("stored_bytes") + COPIES * large)


def _writes_in_batch(campaign: Campaign) -> dict[int, int]:
    """By user."""
    if not campaign.has_several_authors:
        return {campaign.owner_id: BATCH}
    steps = campaign.steps.filter(revision__gt=campaign.revision - BATCH)
    counts = dict(steps.values_list("seat").annotate(Count("pk")))
    return {s.user_id: counts[s.number] for s in campaign.seats if s.user_id and s.number in counts}


class QuotaMiddleware(MiddlewareMixin):
    """Guards the writes that are not commands: new campaigns, tables, pictures, imports and the like."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if request.method != "POST" or not _is_counted(request, view):
            return None
        assert isinstance(request.user, User)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        upload = int(length) if length.isdecimal() else 0
        size = settings.MAX_REQUEST_SIZE if hasattr(view, "large_write") else COPIES * (upload + SMALL_BYTES)
        campaign_id = None if hasattr(view, "stores_in_account") else kwargs.get("campaign_id")
        refusal = _count_write(request.user, campaign_id, upload=upload, size=size)
        return _refused(request, refusal) if refusal else None


def _is_counted(request: HttpRequest, view: Any) -> bool:
    assert request.resolver_match
    is_exempt = request.resolver_match.namespace == "admin" or hasattr(view, "quota_exempt")
    return getattr(view, "login_required", True) and not is_exempt


def _count_write(user: User, campaign_id: int | None, *, upload: int, size: int) -> QuotaRefusal | None:
    """Unless it is refused. A request of `upload` bytes is taken to store `size`."""
    hosts = access.hosts_of(user, campaign_id)
    # The usual case takes one query, which also finds that the user is no guest.
    if not refusal_for(user, upload=upload) and _add_usage(user.pk, ~Exists(hosts), writes=1, size=size):
        return None
    host = hosts.first()
    if refusal := refusal_for(user, upload=upload, host=host):
        return refusal
    _add_usage(user.pk, writes=1)
    _add_usage((host or user).pk, size=size)
    return None


def _refused(request: HttpRequest, refusal: QuotaRefusal) -> HttpResponse:
    # Echoing the posted text would mean reading an upload that is over the quota.
    has_files = request.content_type == "multipart/form-data"
    response = problem(request, refusal.status, "That was not saved", str(refusal), echo=not has_files)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def _add_usage(user_id: int, *conditions: Combinable, writes: int = 0, size: int = 0) -> int:
    """Returns 0 where a condition does not hold."""
    now = timezone.now()
    in_this_hour = Q(writes_since__gt=now - HOUR)
    return User.objects.filter(*conditions, pk=user_id).update(
        stored_bytes=F("stored_bytes") + size,
        writes=Case(When(in_this_hour, F("writes") + writes), default=Value(writes)),
        writes_since=Case(When(in_this_hour, F("writes_since")), default=Value(now)),
    )
