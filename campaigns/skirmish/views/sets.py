"""Reading a reaction set, and copying and editing one's own."""

from copy import deepcopy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.core import access, quotas
from campaigns.core.http import Context, Request, number_in, page_with_form, posted
from campaigns.skirmish.forms import ReactionSetForm
from campaigns.skirmish.models import Battle, ReactionSet


def _origin(request: Request) -> Context:
    """The campaign that the player came from, and the query that carries it to the next page."""
    campaign = (
        access.played_campaigns(request.user).filter(pk=number_in(request.GET, "campaign") or 0).first()
    )
    return {"came_from": campaign, "query": f"?campaign={campaign.pk}" if campaign else ""}


@require_safe
def index(request: Request) -> HttpResponse:
    sets = ReactionSet.objects.visible_to(request.user).defer("content")
    return render(request, "skirmish/sets.html", {"sets": sets})


@require_safe
def show(request: Request, set_id: int) -> HttpResponse:
    shown = access.own_or_house(request.user, ReactionSet, set_id)
    context = {"set": shown, "reactions": shown.reactions, **_origin(request)}
    return render(request, "skirmish/set.html", context)


@require_POST
def copy(request: Request, set_id: int) -> HttpResponse:
    made = access.own_or_house(request.user, ReactionSet, set_id).copy_for(request.user)
    return redirect(reverse("edit-reaction-set", args=[made.pk]) + _origin(request)["query"])


@page_with_form
def edit(request: Request, set_id: int) -> HttpResponse:
    shown = access.own(request.user, ReactionSet, pk=set_id)
    # A copy, so that a refused name does not show in the page's heading.
    form = ReactionSetForm(posted(request), instance=deepcopy(shown))
    if not form.is_valid():
        return render(request, "skirmish/edit_set.html", {"form": form, "set": shown, **_origin(request)})
    saved = form.save()
    messages.success(request, f"“{saved}” is saved.")
    page = request.path if "go_on" in request.POST else saved.get_absolute_url()
    return redirect(page + _origin(request)["query"])


@page_with_form
@quotas.quota_exempt
def delete(request: Request, set_id: int) -> HttpResponse:
    shown = access.own(request.user, ReactionSet, pk=set_id)
    back = _origin(request)
    if request.method != "POST":
        in_use = Battle.objects.filter(reaction_set=shown, ended=False, deleted=False).exists()
        return render(request, "skirmish/delete_set.html", {"set": shown, "in_use": in_use, **back})
    shown.delete()
    messages.info(request, f"“{shown}” is deleted.")
    return redirect("forces", back["came_from"].pk) if back["came_from"] else redirect("reaction-sets")
