"""The one route for every command, and its response."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core import access, quotas, receipts
from campaigns.core.game import Game
from campaigns.core.http import Request, account_mark, number_in
from campaigns.core.play import Repeated, play
from campaigns.core.refusals import Conflict, DiceWanted, Refusal, Unconfirmed
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, rendering
from campaigns.scenes.models import Adventure, Entry, Mention, Scene
from campaigns.scenes.screen import PANELS, Screen, panels_changed_since
from campaigns.scenes.shown_odds import OddsChanged
from campaigns.scenes.submission import WINDOW, Submission
from campaigns.scenes.views.screen import page
from config.errors import problem

# A tab that has missed more changes than this reloads the page.
MAX_CHANGES = 200


@require_POST
@quotas.quota_exempt  # play() checks the quota for each command
@receipts.checks_own_key
def submit(request: Request, campaign_id: int) -> HttpResponse:
    submission = Submission(request.POST)
    if submission.data.get("account") not in (None, account_mark(request.user)):
        return problem(request, 401, "Not sent", "Someone else has signed in here since you wrote that.")
    try:
        game = play(
            campaign_id,
            *submission.read(),
            key=submission.key,
            by=request.user,
            confirmed=submission.confirmed,
            seen=submission.seen,
        )
    except Repeated as repeat:
        campaign = access.played_campaign(request.user, campaign_id)
        return _outcome("played", _accepted(request, submission, campaign, repeat.revision))
    except Refusal as refusal:
        campaign = access.played_campaign(request.user, campaign_id)
        return _outcome("refused", _refused(request, submission, campaign, refusal))
    return _outcome("played", _accepted(request, submission, game.campaign, game.campaign.revision, game))


@require_safe
@never_cache
def changes(request: Request, campaign_id: int) -> HttpResponse:
    """Brings a tab up to date without playing anything."""
    campaign = access.played_campaign(request.user, campaign_id)
    return _outcome("shown", catch_up(request, campaign, number_in(request.GET, "revision") or 0, {}))


def _outcome(word: str, response: HttpResponse) -> HttpResponse:
    """The outbox goes by this header, since a status could as well come from a proxy."""
    response["Lonefire-Outcome"] = word
    return response


def _accepted(
    request: Request, submission: Submission, campaign: Campaign, revision: int, game: Game | None = None
) -> HttpResponse:
    """`game` is None where the command was played before, as the step with this `revision`."""
    if game and game.warning and submission.confirmed is None:
        game.notify(game.warning)
    notice = game.notice if game else ""
    if submission.next_page or not request.htmx:
        if notice:
            messages.info(request, notice)
        # A redirect, so that a reload cannot roll again.
        target = submission.next_page or campaign.get_absolute_url()
        return HttpResponseClientRedirect(target) if request.htmx else redirect(target)
    seen = revision - 1 if submission.revision is None else min(submission.revision, revision - 1)
    context: dict[str, Any] = {"notice": notice, "replaying": game and game.replaying}
    context["offers"] = game.offers if game else []
    if game and (entry := _out_of_sight(game, _loaded_positions(request, campaign))):
        context |= {"notice": notice or _what_became_of(game, entry), "out_of_sight": entry}
    response = catch_up(request, campaign, seen, context, game if seen == revision - 1 else None)
    response["Lonefire-Replaying"] = game.replaying if game else ""
    return response


def _refused(request: Request, submission: Submission, campaign: Campaign, refusal: Refusal) -> HttpResponse:
    context = {
        "campaign": campaign,
        "submission": submission,
        "next_page": submission.next_page,
        "refusal": refusal,
        "wanted": refusal if isinstance(refusal, DiceWanted) else None,
        "conflict": refusal if isinstance(refusal, Conflict) else None,
        "unconfirmed": isinstance(refusal, Unconfirmed),
    }
    status = 202 if context["wanted"] else 409 if context["conflict"] or context["unconfirmed"] else 422
    if not request.htmx:
        return page(request, campaign, journal.before(campaign), status, **context)
    is_behind = submission.revision is not None and submission.revision < campaign.revision
    if submission.next_page or not (is_behind or isinstance(refusal, OddsChanged)):
        return render(request, "scenes/played.html", context, status=status)
    return catch_up(request, campaign, submission.revision or 0, context, status=status)


def catch_up(
    request: Request,
    campaign: Campaign,
    seen: int,
    context: dict[str, Any],
    game: Game | None = None,
    status: int = 200,
    stays: bool = False,
) -> HttpResponse:
    """Swap in all that changed after the revision `seen`. `game` is given where it made every change.

    With `stays`, a tab that shows old entries is not sent on to the end.
    """
    _, end, journal_end = (number_in(request.POST or request.GET, name) for name in WINDOW)
    window = _loaded_positions(request, campaign)
    following: dict[journal.EntryRef, int | None]
    if appended := game and _only_appended(game):
        entries, following = [appended], {}
    elif appended := game and _only_grown(game):
        entries = [appended]
        following = dict.fromkeys([journal.EntryRef(appended.pk, appended.revision, appended.position)])
    else:
        following = journal.changed_since(campaign, seen, MAX_CHANGES + 1, end)
        if len(following) > MAX_CHANGES:
            return HttpResponse(status=status, headers={"HX-Refresh": "true"})
        entries = [entry for entry in journal.load(following) if not entry.deleted]
    may_move = status == 200 and not stays
    if may_move and journal_end and any(entry.position > journal_end for entry in entries):
        # The tab shows old entries, and the story has gone on at the end.
        return HttpResponseClientRedirect(campaign.get_absolute_url())
    last = "beforebegin:#journal .later" if end else "beforeend:#journal"
    swaps = {ref.pk: f"beforebegin:#entry-{pk}" for ref, pk in following.items() if pk}
    screen = Screen(campaign, game.rules if game and appended else None)
    has_old_odds = (request.POST or request.GET).get("oracles") not in (None, screen.rules.oracles_digest)
    context |= {
        "campaign": campaign,
        "screen": screen,
        "panels": PANELS if has_old_odds else panels_changed_since(campaign, seen),
        "removed": [ref.pk for ref in following],
        # In reverse, because each is inserted before the next, which must already be there.
        "inserted": [
            (swaps.get(entry.pk, last), rendering.render_entries(campaign, [entry]))
            for entry in reversed(entries)
            if entry.position in window
        ],
    }
    return render(request, "scenes/played.html", context, status=status)


def _loaded_positions(request: Request, campaign: Campaign) -> range:
    """The part of the journal that the tab has loaded."""
    start, end, _ = (number_in(request.POST or request.GET, name) for name in WINDOW)
    return range(start or 0, (end or campaign.last_position) + 1)


def _out_of_sight(game: Game, loaded: range) -> Entry | None:
    """The entry that a command changed, if the tab will show no sign of that."""
    changed = [entry for entry in game.changed(Entry) if not entry.deleted]
    return changed[-1] if changed and not any(entry.position in loaded for entry in changed) else None


def _what_became_of(game: Game, entry: Entry) -> str:
    where = f"scene {entry.scene.number}" if entry.scene else "another part of the journal"
    if game.changed(Entry, "position"):
        return f"Moved to {where}."
    if game.changed(Entry, "interpretation"):
        return f"Added to the roll in {where}."
    return f"That changed an entry in {where}."


def _only_appended(game: Game) -> Entry | None:
    """Most commands add one entry at the end and change nothing else. It needs no query."""
    entry = game.added[0] if len(game.added) == len(game.changes) == 1 else None
    if not isinstance(entry, Entry) or entry.position != game.campaign.last_position:
        return None
    entry.names = {}
    return entry


def _only_grown(game: Game) -> Entry | None:
    """The last entry needs no query either, if the command only added parts to it, as in a fight."""
    entries = game.changed(Entry)
    if len(entries) != 1 or entries[0].position != game.campaign.last_position or entries[0] in game.added:
        return None
    for change in game.changes:
        row = change.row
        is_of_a_part = (
            isinstance(row, Mention) and row.entry_id == entries[0].pk and row.key.startswith("part:")
        )
        if isinstance(row, Entry | Mention | Element | Scene | Adventure) and not (
            is_of_a_part or change.after.keys() == {"facts"}
        ):
            return None
    return entries[0]
