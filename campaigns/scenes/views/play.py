"""The play screen, and the one route through which every command comes."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.game import Game
from campaigns.http import Request, number_in
from campaigns.models import Campaign
from campaigns.play import Repeated, play
from campaigns.refusals import Conflict, DiceWanted, Refusal
from campaigns.rules import Rules
from campaigns.scenes import completion, drawing, journal
from campaigns.scenes.models import Entry
from campaigns.scenes.panels import PANELS, changed_panels
from campaigns.scenes.screen import Screen
from campaigns.scenes.submission import Submission

# A tab that has missed more changes than this loads the page afresh.
MOST_CHANGES = 200


@require_safe
@never_cache
def screen(request: Request, campaign_id: int) -> HttpResponse:
    campaign = access.own_campaign(request.user, campaign_id)
    at = number_in(request.GET, "at")
    target = Entry.of(campaign).filter(pk=at).first() if at else None
    window = journal.around(campaign, target.position) if target else journal.before(campaign)
    return _page(request, campaign, window)


@require_safe
def more_entries(request: Request, campaign_id: int) -> HttpResponse:
    """The entries before or after those that a tab shows."""
    campaign = access.own_campaign(request.user, campaign_id)
    if (position := number_in(request.GET, "before")) is not None:
        window = journal.before(campaign, position)
    elif (position := number_in(request.GET, "after")) is not None:
        window = journal.after(campaign, position)
    else:
        raise Http404
    return render(request, "scenes/play.html#window", {"campaign": campaign, "window": window})


@require_safe
def completions(request: Request, campaign_id: int) -> HttpResponse:
    rules = Rules(access.own_campaign(request.user, campaign_id))
    found = completion.complete(rules, request.GET.get("typed", "")[:200])
    return render(request, "scenes/completions.html", {"completions": found})


@require_POST
def submit(request: Request, campaign_id: int) -> HttpResponse:
    campaign = access.own_campaign(request.user, campaign_id)
    submission = Submission(request.POST)
    try:
        game = play(campaign, *submission.read(campaign), key=submission.key, by=request.user)
    except Repeated as repeat:
        campaign.refresh_from_db()
        return _accepted(request, submission, campaign, repeat.revision)
    except Refusal as refusal:
        return _refused(request, submission, campaign, refusal)
    return _accepted(request, submission, game.campaign, game.campaign.revision, game)


def _accepted(
    request: Request, submission: Submission, campaign: Campaign, revision: int, game: Game | None = None
) -> HttpResponse:
    notice = game.notice if game else ""
    next_page = _next_page(submission)
    if request.htmx and not next_page:
        seen = number_in(submission.data, "revision")
        seen = revision - 1 if seen is None else min(seen, revision - 1)
        panels = changed_panels(game) if game and seen == revision - 1 else PANELS
        context = {"panels": panels, "notice": notice, "command": submission.slug}
        return _changes(request, campaign, seen, context, game=game)
    if notice:
        messages.info(request, notice)
    # A redirect, so that a reload cannot roll again.
    target = next_page or campaign.get_absolute_url()
    return HttpResponseClientRedirect(target) if request.htmx else redirect(target)


def _refused(request: Request, submission: Submission, campaign: Campaign, refusal: Refusal) -> HttpResponse:
    context = {
        "submission": submission,
        "next_page": _next_page(submission),
        "refusal": refusal,
        "wanted": refusal if isinstance(refusal, DiceWanted) else None,
        "conflict": refusal if isinstance(refusal, Conflict) else None,
    }
    status = 202 if context["wanted"] else 409 if context["conflict"] else 422
    if not request.htmx:
        return _page(request, campaign, journal.before(campaign), context, status)
    seen = number_in(submission.data, "revision")
    if seen is None or seen >= campaign.revision:
        return render(request, "scenes/played.html", {**context, "campaign": campaign}, status=status)
    return _changes(request, campaign, seen, {**context, "panels": PANELS}, status)


def _changes(
    request: Request,
    campaign: Campaign,
    seen: int,
    context: dict[str, Any],
    status: int = 200,
    game: Game | None = None,
) -> HttpResponse:
    """All that changed since the revision that the tab has seen, whoever changed it."""
    if game and seen == campaign.revision - 1 and (added := _only_new_entries(game)):
        entries = drawing.draw_entries(campaign, added)
    else:
        places = journal.changed_since(campaign, seen, MOST_CHANGES + 1)
        if len(places) > MOST_CHANGES:
            return HttpResponse(status=status, headers={"HX-Refresh": "true"})
        entries = drawing.draw_places(campaign, sorted(places, key=lambda place: place.position))
    context = {**context, "campaign": campaign, "screen": Screen(campaign), "entries": entries}
    return render(request, "scenes/played.html", context, status=status)


def _only_new_entries(game: Game) -> list[Entry]:
    """Most commands add an entry and change nothing else. Then there is no need to read it back."""
    added = [row for row in game.added if isinstance(row, Entry)]
    if len(added) < len(game.changes):
        return []
    for entry in added:
        entry.names = {}
    return added


def _page(
    request: Request,
    campaign: Campaign,
    window: journal.Window,
    context: dict[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    shown = Screen(campaign)
    get_token(request)  # the panels' forms carry it
    version = (shown.version(), request.META["CSRF_COOKIE"])
    context = {**(context or {}), "campaign": campaign, "screen": shown, "window": window, "version": version}
    return render(request, "scenes/play.html", context, status=status)


def _next_page(submission: Submission) -> str:
    """Where a command sent from another of the campaign's pages returns to."""
    page = submission.data.get("next", "")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None) else ""
