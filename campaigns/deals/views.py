from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.core import access, quotas, services
from campaigns.core.commands import bind
from campaigns.core.http import Request, page_with_form
from campaigns.core.play import play
from campaigns.core.refusals import Refusal
from campaigns.deals.commands import Deal
from campaigns.deals.preview import preview
from campaigns.models import Campaign
from oracles.models import Package
from oracles.rulesets import DEFAULT_RULESET


@page_with_form
def new_campaign(request: Request) -> HttpResponse:
    """The campaign is made only when the player begins."""
    data, rulesets = request.POST or request.GET, Package.objects.rulesets_for(request.user.pk)
    ruleset = data["ruleset"] if data.get("ruleset") in rulesets else DEFAULT_RULESET
    refused = {}
    if "begin" in request.POST:
        try:
            with transaction.atomic():
                campaign = services.create_campaign(request.user, services.UNTITLED, ruleset=ruleset)
                play(campaign.pk, bind(Deal.slug, data), by=request.user)
            return redirect(campaign)
        except Refusal as refusal:
            refused = {"problem": refusal}
    # No row has this id, so the dealer finds a campaign with nothing in it.
    blank = Campaign(pk=0, owner=request.user, title=services.UNTITLED)
    context = preview(blank, data) | refused | {"rulesets": rulesets, "ruleset": ruleset}
    return render(request, "deals/new.html", context)


@page_with_form
@quotas.quota_exempt  # it stores nothing
def in_campaign(request: Request, campaign_id: int) -> HttpResponse:
    campaign = access.played_campaign(request.user, campaign_id)
    return render(request, "deals/dialog.html", {"campaign": campaign} | preview(campaign, request.POST))
