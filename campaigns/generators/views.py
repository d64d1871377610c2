"""A player's generators and the house's: listing, trying, editing, exporting and importing them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.core import access, quotas, record_files
from campaigns.core.http import Context, Request, campaign_page, page_with_form, posted
from campaigns.core.rules import Rules
from campaigns.generators import files, rolling
from campaigns.generators.forms import GeneratorForm, ImportForm
from campaigns.generators.models import Generator
from campaigns.generators.trial import trial
from campaigns.models import Campaign
from oracles.rulesets import GENRES


@campaign_page("generators/dialog.html")
def choose(request: Request, campaign: Campaign) -> Context:
    usual, others = rolling.offered(Rules(campaign))
    pinned = set(Generator.objects.pinned_in(campaign))
    listed = sorted(
        {*usual, *pinned}, key=lambda each: (each not in pinned, each.is_built_in, each.name, each.pk)
    )
    return {"usual": listed, "others": [each for each in others if each not in pinned], "pinned": pinned}


@require_safe
def index(request: Request) -> HttpResponse:
    groups: dict[str, list[Generator]] = {"Yours": [], "House": [], "For any genre": []}
    for each in Generator.objects.visible_to(request.user).order_by("genre", "name"):
        heading = GENRES.get(each.genre, "For any genre") if each.is_built_in else each.origin
        groups.setdefault(heading, []).append(each)
    return render(request, "generators/index.html", {"groups": groups.items()})


@require_safe
@vary_on_headers("HX-Request")
def show(request: Request, generator_id: int) -> HttpResponse:
    """Each visit rolls it."""
    generator, genre = (
        access.own_or_house(request.user, Generator, generator_id),
        request.GET.get("genre", ""),
    )
    genre = genre if genre in GENRES else ""
    context = {"generator": generator, "trial": trial(generator, request.user.pk, genre)}
    template = "generators/trial.html" if request.htmx else "generators/generator.html"
    return render(request, template, context | {"genres": GENRES, "genre": genre})


@require_safe
def export(request: Request, generator_id: int) -> HttpResponse:
    return files.download([access.own_or_house(request.user, Generator, generator_id)])


@require_POST
def copy(request: Request, generator_id: int) -> HttpResponse:
    original = access.own_or_house(request.user, Generator, generator_id)
    return redirect("edit-generator", original.copy_for(request.user).pk)


@page_with_form
def new(request: Request) -> HttpResponse:
    return _edit(request, Generator(owner=request.user), "New generator")


@page_with_form
def edit(request: Request, generator_id: int) -> HttpResponse:
    generator = access.own(request.user, Generator, pk=generator_id)
    return _edit(request, generator, f"Edit {generator}")


def _edit(request: Request, generator: Generator, title: str) -> HttpResponse:
    form = GeneratorForm(posted(request), instance=generator)
    if not form.is_valid():
        context = {"form": form, "title": title, "button": "Save and try it"}
        return render(request, "generators/form.html", context)
    messages.success(request, f"“{form.save()}” is saved.")
    return redirect(generator)


@page_with_form
@quotas.quota_exempt
def delete(request: Request, generator_id: int) -> HttpResponse:
    generator = access.own(request.user, Generator, pk=generator_id)
    if request.method != "POST":
        context = {"title": f"Delete {generator}?", "button": "Delete it for good"}
        return render(request, "generators/form.html", context)
    generator.delete()
    messages.info(request, f"“{generator}” is deleted.")
    return redirect("generators")


@page_with_form
@quotas.large_write
def import_file(request: Request) -> HttpResponse:
    return record_files.import_page(request, ImportForm, "generators/form.html", "generators")
