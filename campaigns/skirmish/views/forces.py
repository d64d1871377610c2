"""The pages of a campaign's forces, and the dialogs that edit them."""

from django.views.decorators.cache import never_cache

from campaigns.core import access
from campaigns.core.http import Context, Request, campaign_page
from campaigns.core.rules import Rules
from campaigns.models import Campaign, Element
from campaigns.skirmish import ending
from campaigns.skirmish.battlefield import running_battle
from campaigns.skirmish.commands.figures import CHARACTER_KINDS
from campaigns.skirmish.history import past_battles
from campaigns.skirmish.models import Figure, Force, ReactionSet, Unit
from campaigns.skirmish.recruiting import NAME_TABLE
from campaigns.skirmish.rosters import load_sides
from campaigns.skirmish.states import State


@never_cache
@campaign_page("skirmish/forces.html")
def forces(request: Request, campaign: Campaign) -> Context:
    elsewhere = access.played_campaigns(request.user).exclude(pk=campaign.pk)
    return {
        "forces": load_sides(Force.of(campaign).select_related("place")),
        "running": running_battle(campaign),
        "waiting": ending.awaiting_recovery(campaign).count(),
        "battles": past_battles(campaign),
        "others": Force.objects.filter(campaign__in=elsewhere, deleted=False).select_related("campaign"),
        "sets": ReactionSet.objects.visible_to(request.user).defer("content"),
    }


@never_cache
@campaign_page("skirmish/force.html")
def force(request: Request, campaign: Campaign, force_id: int) -> Context:
    (side,) = load_sides([access.row_in(campaign, Force, force_id)])
    return {"force": side.force, "rosters": side.rosters}


@campaign_page("skirmish/dialogs/force.html")
def edit_force(request: Request, campaign: Campaign, force_id: int) -> Context:
    return {"force": access.row_in(campaign, Force, force_id)}


@campaign_page("skirmish/dialogs/recruit.html")
def new_unit(request: Request, campaign: Campaign, force_id: int) -> Context:
    return {"force": access.row_in(campaign, Force, force_id), **_recruiting(campaign)}


@campaign_page("skirmish/dialogs/recruit.html")
def new_figures(request: Request, campaign: Campaign, unit_id: int) -> Context:
    unit = access.row_in(campaign, Unit, unit_id)
    return {"unit": unit, "last": unit.figures.filter(deleted=False).last(), **_recruiting(campaign)}


@campaign_page("skirmish/dialogs/unit.html")
def edit_unit(request: Request, campaign: Campaign, unit_id: int) -> Context:
    return {"unit": access.row_in(campaign, Unit, unit_id)}


@campaign_page("skirmish/dialogs/figure.html")
def edit_figure(request: Request, campaign: Campaign, figure_id: int) -> Context:
    figure = access.row_in(campaign, Figure, figure_id)
    return {
        "figure": figure,
        "characteristics": ", ".join(f"{name} {value}" for name, value in figure.characteristics),
        "characters": Element.of(campaign).filter(kind__in=CHARACTER_KINDS).order_by("name").only("name"),
        "states": list(State),
        "weapons": _weapons(campaign),
    }


def _recruiting(campaign: Campaign) -> Context:
    tables = Rules(campaign).tables().filter(name__icontains="name").order_by("name")
    return {"weapons": _weapons(campaign), "tables": tables, "default_table": NAME_TABLE}


def _weapons(campaign: Campaign) -> list[str]:
    sets = ReactionSet.objects.visible_to(campaign.player_id)
    return sorted({weapon.name for each in sets for weapon in each.reactions.weapons})
