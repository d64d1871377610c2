"""A war's dialogs. Their forms post commands."""

from campaigns.core import access
from campaigns.core.http import Context, Request, campaign_page
from campaigns.models import Campaign, Element
from campaigns.skirmish.battlefield import running_battle, usable_sets, usual_set
from campaigns.skirmish.ending import awaiting_recovery
from campaigns.skirmish.models import Force
from campaigns.skirmish.rosters import load_sides
from campaigns.war.models import War


@campaign_page("war/dialogs/war.html")
def war(request: Request, campaign: Campaign) -> Context:
    if running := War.running(campaign):
        return {"war": running}
    forces = list(Force.of(campaign))
    enemies = [force for force in forces if force.enemy] or forces[1:2]
    ours = next((force.name for force in forces if force not in enemies), "")
    return {
        "war": War(ours=ours, theirs=enemies[0].name if enemies else ""),
        "forces": forces,
        "enemies": enemies,
    }


@campaign_page("war/dialogs/deal.html")
def deal(request: Request, campaign: Campaign) -> Context:
    sides = [side for side in load_sides(Force.of(campaign).order_by("enemy", "id")) if side.fit]
    return {
        "running": running_battle(campaign),
        "sides": sides,
        "ours": [side for side in sides if not side.force.enemy],
        "sets": usable_sets(campaign).defer("content"),
        "usual_set": usual_set(campaign),
        "waiting": awaiting_recovery(campaign).count(),
    }


@campaign_page("war/dialogs/orders.html")
def orders(request: Request, campaign: Campaign, force_id: int) -> Context:
    force = access.row_in(campaign, Force, force_id)
    return {
        "force": force,
        "units": force.units.filter(deleted=False),
        "others": Force.of(campaign).exclude(pk=force.pk).order_by("enemy", "id"),
        "places": Element.of(campaign).filter(kind=Element.Kind.PLACE).order_by("name").only("name"),
    }
