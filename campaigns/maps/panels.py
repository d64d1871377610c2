from campaigns.core.http import Context
from campaigns.maps import charts, party, pins
from campaigns.maps.models import WATCHED, Map, Pin, Visit, has_maps
from campaigns.scenes.screen import Screen, panel

# The tab is a window on a large map, so that the play screen stays light.
NEAREST = 60


@panel("maps/panel.html", "side", 50, {WATCHED}, tab="map")
def maps(screen: Screen) -> Context | None:
    campaign = screen.campaign
    if not has_maps(campaign):
        return None
    here = pins.last_pin(campaign)
    shown = here.map if here else Map.of(campaign).first()
    if shown is None:
        return None
    chart = charts.for_players(campaign, shown, here.place_id if here else None, NEAREST)
    return {"map": shown, "chart": chart, "here": here, "is_window": len(chart.spots) == NEAREST}


@panel("maps/ways_on.html", "stage", 60, {WATCHED, "scene"})
def ways_on(screen: Screen) -> Context | None:
    """While a region is being explored. In the country, where a party may settle, it goes with the scene."""
    campaign = screen.campaign
    visit = Visit.standing(campaign).select_related("entry__scene").last() if has_maps(campaign) else None
    if visit is None:
        return None
    here = Pin.standing(campaign).filter(place=visit.place_id).select_related("map").first()
    if not (here and here.map.progress and party.was_explored(campaign, here)):
        return None
    has_settled = here.map.terrain == Map.Terrain.COUNTRY and visit.entry.scene and visit.entry.scene.ended
    return None if has_settled else {"here": here}
