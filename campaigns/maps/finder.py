from collections.abc import Iterator

from campaigns.core.finder import Choice, Dialog, Page, menu_item, source
from campaigns.core.rules import Rules
from campaigns.maps.models import Map, has_maps

menu_item("Go to a place", Dialog("go-dialog"), "It joins the map", words="travel move map", rare=True)
menu_item(
    "Explore", Dialog("explore-dialog"), "Roll the next place", words="dungeon rooms hex map", rare=True
)
menu_item("Maps", Page("maps"), "Where you have been", words="places hex", order=65, used=Map)


@source("Maps", order=56)
def maps(rules: Rules) -> Iterator[Choice]:
    for each in Map.of(rules.campaign).select_related("place") if has_maps(rules.campaign) else ():
        yield Choice(str(each), Page("map", each.pk), words="map")
