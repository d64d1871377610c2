"""What the forces' pages show of a war."""

from django import template
from django.db.models import Count

from campaigns.models import Campaign
from campaigns.skirmish.models import Figure, Force
from campaigns.war.models import Aftermath, Deal, Service, War
from oracles.engines.war import MAX_MORALE

register = template.Library()


@register.filter
def running_war(campaign: Campaign) -> War | None:
    return War.running(campaign)


@register.filter
def waiting_aftermath(campaign: Campaign) -> Aftermath | None:
    return Aftermath.waiting(campaign)


@register.filter
def wars(campaign: Campaign) -> list[War]:
    return list(War.of(campaign).order_by("ended", "-id")) if campaign.has_used(War) else []


@register.filter
def has_standing(force: Force, campaign: Campaign) -> bool:
    """Whether its side or its place means anything yet."""
    return bool(force.enemy or force.place_id) or campaign.has_used(War) or campaign.has_used(Deal)


@register.filter
def pips(morale: int) -> list[bool]:
    return [step < morale for step in range(MAX_MORALE)]


@register.filter
def service_record(figure: Figure, campaign: Campaign) -> list[Service]:
    services = figure.services.filter(deleted=False, scene__deleted=False).select_related("scene")
    return list(services) if campaign.has_used(Service) else []


@register.simple_tag
def battles_served(campaign: Campaign, force: Force) -> dict[int, int]:
    """By the figure's id."""
    if not campaign.has_used(Service):
        return {}
    services = Service.objects.filter(figure__unit__force=force, deleted=False, scene__deleted=False)
    return dict(services.order_by().values_list("figure").annotate(Count("pk")))


@register.filter
def of_figure(counts: dict[int, int], figure: Figure) -> int:
    return counts.get(figure.pk, 0)
