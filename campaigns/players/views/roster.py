"""The Players page: adding, inviting and removing players, leaving, and handing over."""

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import links
from campaigns.accounts.models import OneTimeLink, User
from campaigns.accounts.shown_once import secret_for
from campaigns.core import access, quotas, seating, usage
from campaigns.core.characters import player_of
from campaigns.core.http import Request, page_with_form, posted
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, Element
from campaigns.players import handing_over, invitations
from campaigns.players.forms import AddPlayerForm, InvitationForm
from campaigns.players.models import Invitation
from config import heavy

# In stored bytes. What a larger account hands over may take long to copy.
SMALL_ACCOUNT = 2 * 2**20


@page_with_form
def players(request: Request, campaign_id: int) -> HttpResponse:
    """Every player may look. A POST adds one by `username`."""
    fetch = access.own_campaign if request.method == "POST" else access.played_campaign
    campaign, form = fetch(request.user, campaign_id), AddPlayerForm(posted(request))
    if form.is_valid():
        try:
            seat = seating.add_player(campaign.pk, form.cleaned_data["username"])
            messages.success(request, f"{seat} is a player now, and finds the campaign in their own list.")
            return redirect("players", campaign.pk)
        except Refusal as refusal:
            form.add_error("username", str(refusal))
    return _page(request, campaign, form, InvitationForm())


def _page(request: Request, campaign: Campaign, add: AddPlayerForm, invite: InvitationForm) -> HttpResponse:
    party = Element.party(campaign) if campaign.has_guests else []
    context = {
        "campaign": campaign,
        "party": [(each, player_of(campaign, each)) for each in party],
        "former": [seat for seat in campaign.seats if seat not in campaign.players],
        "invitations": [] if campaign.guest else invitations.open_in(campaign),
        "add_form": add,
        "invite_form": invite,
    }
    return render(request, "players/players.html", context)


@require_POST
@never_cache
def invite(request: Request, campaign_id: int) -> HttpResponse:
    campaign, form = access.own_campaign(request.user, campaign_id), InvitationForm(request.POST)
    if not form.is_valid():
        return _page(request, campaign, AddPlayerForm(), form)
    token, is_new = secret_for(request)
    if is_new:
        with_account = form.cleaned_data["with_account"] and request.user.is_superuser
        try:
            invitations.issue(campaign.pk, token, form.cleaned_data["note"], with_account=with_account)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("players", campaign.pk)
    invitation = Invitation.objects.with_token(token).first()
    if invitation is None:
        messages.info(request, "That link no longer works: it has been used or withdrawn.")
        return redirect("players", campaign.pk)
    url = links.absolute_url(request, invitation.path(token))
    context = {"url": url, "reach": links.reach(url), "days": OneTimeLink.LIFETIME.days}
    return render(
        request, "players/new_link.html", context | {"campaign": campaign, "invitation": invitation}
    )


@require_POST
@quotas.quota_exempt
def withdraw(request: Request, campaign_id: int, invitation_id: int) -> HttpResponse:
    campaign = access.own_campaign(request.user, campaign_id)
    invitations.withdraw(Invitation.objects.filter(campaign=campaign, pk=invitation_id))
    messages.success(request, "That link no longer works.")
    return redirect("players", campaign.pk)


@require_POST
@quotas.quota_exempt
def remove(request: Request, campaign_id: int, number: int) -> HttpResponse:
    campaign = access.own_campaign(request.user, campaign_id)
    guest = _guest(campaign, number)
    seating.remove_player(campaign.pk, guest.pk)
    messages.success(
        request, f"{guest.name} no longer plays here. Any words of theirs stay under their name."
    )
    return redirect("players", campaign.pk)


@page_with_form
@quotas.quota_exempt
def leave(request: Request, campaign_id: int) -> HttpResponse:
    campaign = access.played_campaign(request.user, campaign_id)
    if not campaign.guest:
        messages.info(request, "You own this campaign. To leave it, first hand it over to another player.")
        return redirect("players", campaign.pk)
    if request.method != "POST":
        return render(request, "players/leave.html", {"campaign": campaign})
    seating.remove_player(campaign.pk, request.user.pk)
    messages.success(request, f"You have left “{campaign}”.")
    return redirect("campaigns")


@page_with_form
@quotas.quota_exempt  # it makes room
def hand_over(request: Request, campaign_id: int, number: int) -> HttpResponseBase:
    campaign = access.own_campaign(request.user, campaign_id)
    heir = _guest(campaign, number)
    if request.method != "POST":
        return render(request, "players/hand_over.html", {"campaign": campaign, "heir": heir})
    if heavy.is_large(usage.measure(request.user), SMALL_ACCOUNT):
        return heavy.respond(request)
    try:
        handing_over.hand_over(campaign, heir)
        messages.success(request, f"{heir.name} owns “{campaign}” now, and you play on as a guest.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("players", campaign.pk)


def _guest(campaign: Campaign, number: int) -> User:
    seat = campaign.seat_numbered(number)
    if not (seat and seat.playing and seat.user) or seat.user_id == campaign.owner_id:
        raise Http404
    return seat.user
