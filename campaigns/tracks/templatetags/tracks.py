from fractions import Fraction
from typing import Any

from django import template

from campaigns.core.content import Item
from campaigns.models import Campaign, Element
from campaigns.tracks.diagram import diagram
from campaigns.tracks.marking import TICKS_IN_A_MARK
from campaigns.tracks.models import TICKS_IN_A_BOX, Track
from config.plurals import counted
from oracles.engines.ironsworn import ProgressRoll

register = template.Library()


@register.inclusion_tag("tracks/diagram.svg")
def track_diagram(track: Track) -> dict[str, Any]:
    view_box, paths = diagram(track)
    return {"track": track, "view_box": view_box, "paths": paths}


@register.simple_tag
def track_ranks() -> list[tuple[str, str, str]]:
    """Each rank, its label, and what one mark fills."""
    ranks = []
    for rank, label in Track.Rank.choices:
        boxes, ticks = divmod(TICKS_IN_A_MARK[rank], TICKS_IN_A_BOX)
        worth = counted(boxes, "box", "boxes") if boxes else counted(ticks, "tick")
        ranks.append((rank, label, worth))
    return ranks


@register.filter
def tracks_in_play(campaign: Campaign) -> list[Track]:
    return list(Track.in_play(campaign))


@register.filter
def running_tracks(campaign: Campaign) -> list[Track]:
    return list(Track.in_play(campaign).exclude(kind=Track.Kind.KEYED))


@register.filter
def running_items(items: list[Item]) -> list[Item]:
    return [item for item in items if item.record["is_running"]]


@register.filter
def awaits_conclusion(campaign: Campaign) -> bool:
    """Whether a thread's conclusion opens the next scene, which then has no check."""
    return any(track.awaits_conclusion for track in Track.in_play(campaign))


@register.filter
def track_of(thread: Element) -> Track | None:
    """The one in play, or else the last that was put aside."""
    return thread.tracks.filter(deleted=False).order_by("closed", "-id").first()


@register.filter
def progress_chances(track: Track) -> list[tuple[str, Fraction]]:
    engine = ProgressRoll(boxes=track.boxes)
    return [(engine.label(outcome), chance) for outcome, chance in engine.chances().items()]


@register.filter
def hit_chance(track: Track) -> Fraction:
    return ProgressRoll(boxes=track.boxes).chance()
