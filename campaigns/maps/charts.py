"""What there is to draw of a map: all of it for the players, and for an audience only its records."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import dist

from django.urls import reverse

from campaigns.core.audience import Audience
from campaigns.core.content import Figure
from campaigns.links import unbracketed
from campaigns.maps.drawing import Backdrop, Chart, Spot, draw
from campaigns.maps.layout import Point
from campaigns.maps.markers import markers_by_place
from campaigns.maps.models import Map, Pin, Visit, Way, grid_of
from campaigns.memory.models import Picture
from campaigns.models import Campaign


def for_players(campaign: Campaign, shown: Map, here: int | None, nearest: int | None = None) -> Chart:
    """`here` is the party's place. With `nearest`, only that many places around it are drawn."""
    columns = ("place", "x", "y", "pk", "place__name", "place__secret", "mark", "exits")
    rows = list(Pin.standing(campaign).filter(map=shown).values_list(*columns))
    if nearest and len(rows) > nearest:
        centre = next((row for row in rows if row[0] == here), rows[-1])[1:3]
        rows = sorted(rows, key=lambda row: dist(row[1:3], centre))[:nearest]
    visited = set(Visit.standing(campaign).order_by().values_list("place", flat=True).distinct())
    with_maps, markers = set(Map.of(campaign).values_list("place", flat=True)), markers_by_place(campaign)
    # Reversing each address would take longer than the drawing.
    cards = reverse("element-dialog", args=[campaign.pk, 0]).removesuffix("0/")
    spots = {
        place: Spot(
            unbracketed(name),
            Point(x, y),
            mark,
            is_here=place == here,
            is_visited=place in visited,
            is_secret=secret,
            has_map=place in with_maps,
            exits=exits,
            markers=markers.get(place, ()),
            pin=pin,
            url=f"{cards}{place}/",
        )
        for place, x, y, pin, name, secret, mark, exits in rows
    }
    ways = _joined(spots, Way.of(campaign).values_list("source", "target"))
    chart = Chart(str(shown), shown.grid, list(spots.values()), ways)
    if shown.ground == Map.Ground.PICTURE and (picture := picture_of(campaign, shown.picture)):
        chart.backdrop = Backdrop(picture.get_absolute_url(), picture.width, picture.height)
    return chart


def picture_of(campaign: Campaign, address: str) -> Picture | None:
    return Picture.of(campaign).filter(key=address.removeprefix("picture:")).first() if address else None


def _joined(spots: Mapping[int, Spot], ends: Iterable[tuple[int, int]]) -> list[tuple[Spot, Spot]]:
    ways = [(spots[source], spots[target]) for source, target in ends if source in spots and target in spots]
    for one, other in ways:
        one.neighbours.append(other.name)
        other.neighbours.append(one.name)
    return ways


def figures(audience: Audience) -> Iterator[Figure]:
    campaign, name_of = audience.campaign, audience.redactor.name
    maps = list(audience.records(audience.rows(Map)))
    here = audience.rows(Visit).values_list("place", flat=True).last()
    visited = set(audience.rows(Visit).values_list("place", flat=True))
    with_maps, markers = {each["place"] for each in maps}, markers_by_place(campaign, audience)
    by_map: dict[int, dict[int, Spot]] = defaultdict(dict)
    for pin in audience.records(audience.rows(Pin)):
        place = pin["place"]
        by_map[pin["map"]][place] = Spot(
            name_of(place),
            Point(pin["x"], pin["y"]),
            pin["mark"],
            is_here=place == here,
            is_visited=place in visited,
            has_map=place in with_maps,
            markers=markers.get(place, ()),
        )
    ends = [(way["source"], way["target"]) for way in audience.records(audience.rows(Way))]
    for number, record in enumerate(maps, start=1):
        unnamed = "The map" if number == 1 else "Another map"
        title = record["name"] or (name_of(record["place"]) if record["place"] else unnamed)
        spots = by_map[record["id"]]
        grid = grid_of(record["terrain"], record["ground"])
        chart = Chart(title, grid, list(spots.values()), _joined(spots, ends))
        lines = [": ".join(filter(None, (spot.name, spot.description))) for spot in chart.spots]
        picture = picture_of(campaign, record["picture"]) if record["ground"] == Map.Ground.PICTURE else None
        yield Figure(
            f"map-{number}", title, lines, picture.key if picture else "", partial(_draw, chart, picture)
        )


def _draw(chart: Chart, picture: Picture | None, address: str) -> str:
    for_print = not address
    if picture is None or not picture.file.storage.exists(picture.file.name):
        return draw(chart, for_print=for_print)
    if not address:
        with picture.file.open() as file:
            address = f"data:{picture.media_type};base64,{b64encode(file.read()).decode()}"
    return draw(
        replace(chart, backdrop=Backdrop(address, picture.width, picture.height)), for_print=for_print
    )
