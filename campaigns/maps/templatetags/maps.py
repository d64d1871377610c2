from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.maps import party, pins, stays, symbols
from campaigns.maps.drawing import Chart, draw
from campaigns.maps.layout import BOX_HEIGHT, BOX_WIDTH
from campaigns.maps.markers import markers_by_place
from campaigns.maps.models import has_maps
from campaigns.models import Campaign, Element

register = template.Library()
register.simple_tag(party.place_of, name="party_place")
register.simple_tag(stays.places_of, name="scene_places")
register.simple_tag(stays.route_of, name="scene_route")


@register.filter
def drawn(chart: Chart) -> SafeString:
    return SafeString(draw(chart))  # it escapes every text


@register.filter
def key_step(chart: Chart) -> str:
    """How far an arrow key moves a pin, across and down."""
    return " ".join(map(str, chart.grid.cell or (BOX_WIDTH // 4, BOX_HEIGHT // 4)))


def list_items(chart: Chart) -> SafeString:
    """For hundreds of places, a template's loop or `format_html` takes as long as the drawing."""
    item = '<li><a href="{}" data-dialog>{}</a> <span class="hint">{}</span></li>'
    return SafeString(
        "".join(item.format(spot.url, escape(spot.name), escape(spot.description)) for spot in chart.spots)
    )


@register.simple_tag
def mark_symbol(mark: str) -> SafeString:
    path = symbols.MARKS.get(mark, symbols.UNMARKED)
    return format_html(
        '<svg class="mark" viewBox="-18 -18 36 36" aria-hidden="true"><path d="{}"/></svg>', path
    )


@register.inclusion_tag("maps/place_card.html")
def place_card(campaign: Campaign, place: Element) -> dict[str, Any]:
    context: dict[str, Any] = {"campaign": campaign, "place": place}
    if not has_maps(campaign):
        return context
    pin = pins.pin_of(campaign, place)
    return context | {
        "pin": pin,
        "is_here": bool(pin) and party.place_of(campaign) == place,
        "ways": pins.ways_from(campaign, pin) if pin else [],
        "inner": pins.inner_map(campaign, place),
        "markers": markers_by_place(campaign).get(place.pk),
        "history": stays.history(campaign, place),
    }
