from django import template

from campaigns.days import outlook, routines, timeline
from campaigns.days.commands.passing import DATED_KINDS
from campaigns.days.outlook import Due, Today
from campaigns.tracks.models import Track

register = template.Library()
register.filter(outlook.today_of)
register.filter(routines.offers)
register.simple_tag(timeline.stops, name="timeline_stops")


@register.filter
def can_fall_due(track: Track) -> bool:
    return track.kind in DATED_KINDS


@register.filter
def due_of(today: Today, track: Track) -> Due | None:
    return next((due for due in today.due if due.track == track), None)
