"""The dialogs of days. Their forms post commands."""

from campaigns.core import access
from campaigns.core.http import Context, Request, campaign_page, number_in
from campaigns.core.rules import Rules
from campaigns.days.models import Calendar, Day, Journey, Routine
from campaigns.days.outlook import today_of
from campaigns.days.routines import RATION
from campaigns.models import Campaign, Element

PRESET_LABELS = {"weather": "Weather", "encounter": "Encounter", "ration": RATION}


def _routines(campaign: Campaign) -> Context:
    tied = list(Routine.of(campaign))
    names = {routine.name.partition(":")[0] for routine in tied}
    return {
        "routines": tied,
        "presets": {key: each for key, each in PRESET_LABELS.items() if each not in names},
    }


@campaign_page("days/dialogs/days.html")
def days(request: Request, campaign: Campaign) -> Context:
    return {"today": today_of(campaign), **_routines(campaign)}


@campaign_page("days/dialogs/journey.html")
def journey(request: Request, campaign: Campaign) -> Context:
    places = Element.of(campaign).filter(kind=Element.Kind.PLACE).order_by("name").only("name")
    under_way = {"journey": Journey.under_way(campaign), "today": Day.today(campaign)}
    return {"places": places, **under_way, **_routines(campaign)}


@campaign_page("days/dialogs/routine.html")
def routine(request: Request, campaign: Campaign) -> Context:
    edited = number_in(request.GET, "routine")
    return {
        "routine": access.row_in(campaign, Routine, edited) if edited else Routine(),
        "tables": Rules(campaign).tables().filter(package=None).values_list("name", flat=True),
    }


@campaign_page("days/dialogs/calendar.html")
def calendar(request: Request, campaign: Campaign) -> Context:
    return {"calendar": Calendar.of(campaign).first() or Calendar(anchor_day=Day.today(campaign) or 1)}
