"""Reading a reaction set, and copying and editing one's own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.http import Request
from campaigns.skirmish.forms import ReactionSetForm
from campaigns.skirmish.models import Battle, ReactionSet


def _visible(request: Request, set_id: int) -> ReactionSet:
    return get_object_or_404(ReactionSet.visible_to(request.user), pk=set_id)


def _own(request: Request, set_id: int) -> ReactionSet:
    return get_object_or_404(ReactionSet, owner=request.user, pk=set_id)


@require_safe
def index(request: Request) -> HttpResponse:
    return render(
        request, "skirmish/sets.html", {"sets": ReactionSet.visible_to(request.user).defer("content")}
    )


@require_safe
def show(request: Request, set_id: int) -> HttpResponse:
    shown = _visible(request, set_id)
    return render(request, "skirmish/set.html", {"set": shown, "reactions": shown.reactions})


@require_POST
def copy(request: Request, set_id: int) -> HttpResponse:
    return redirect("edit-reaction-set", _visible(request, set_id).copy_for(request.user).pk)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: Request, set_id: int) -> HttpResponse:
    form = ReactionSetForm(request.POST if request.method == "POST" else None, instance=_own(request, set_id))
    if not form.is_valid():
        return render(request, "skirmish/edit_set.html", {"form": form, "set": _own(request, set_id)})
    saved = form.save()
    messages.success(request, f"“{saved}” is saved.")
    return redirect(request.path if "go_on" in request.POST else saved)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: Request, set_id: int) -> HttpResponse:
    doomed = _own(request, set_id)
    battles = Battle.objects.filter(reaction_set=doomed, ended=False, deleted=False)
    if request.method != "POST":
        return render(request, "skirmish/delete_set.html", {"set": doomed, "in_use": battles.exists()})
    doomed.delete()
    messages.info(request, f"“{doomed}” is deleted.")
    return redirect("reaction-sets")
