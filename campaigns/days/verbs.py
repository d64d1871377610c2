"""/day, /journey, /daily, /due and /calendar."""

import re

from campaigns.core.choosing import choose
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.days.commands.calendars import SetCalendar
from campaigns.days.commands.journeys import StartJourney, StopJourney, TravelOn
from campaigns.days.commands.passing import DATED_KINDS, PassDays, SetDeadline, StopDays
from campaigns.days.commands.routines import AddPreset, AddRoutine, DeleteRoutine
from campaigns.days.models import Routine, has_days
from campaigns.days.routines import PRESETS
from campaigns.scenes.line import verb
from campaigns.tracks.models import Track
from campaigns.tracks.verbs import find_track

_AMOUNT = r"[0-9]*d[0-9][-+0-9d]*|[0-9]+"
_OPTION = re.compile(
    r"(?:every (?P<every>[0-9]{1,9})(?: days)?|1 in (?P<one_in>[0-9]{1,9})|(?P<journeys_only>on journeys))"
    r"\s*[,:]\s*",
    re.IGNORECASE,
)


def _counts_days(rules: Rules) -> bool:
    return has_days(rules.campaign)


@verb("day", "+1", "Let days pass, or say which day it is", rolls=True, arguments=lambda rules: ["+1", "off"])
def day(rules: Rules, rest: str) -> Command:
    if rest.lower() == "off":
        return StopDays()
    if typed := re.fullmatch(rf"(?is)([-+−] ?(?:{_AMOUNT}))(?: days?)?(?:[\s:,]+(.*))?", rest):
        return PassDays(day=typed[1], text=typed[2] or "")
    when, text = re.split(r"[:\n]|$", rest, maxsplit=1)
    return PassDays(day=when, text=text)


@verb(
    "journey",
    "3 The mill",
    "Travel for some days, one at a time",
    rolls=True,
    arguments=lambda rules: ["on", "all", "stop"],
)
def journey(rules: Rules, rest: str) -> Command:
    if rest.lower() in ("", "on", "all"):
        return TravelOn(all_the_way=rest.lower() == "all")
    if rest.lower() == "stop":
        return StopJourney()
    length, name = rf"\+?(?P<length>{_AMOUNT})", "(?:to )?(?P<name>.+)"
    for form in (rf"{length}(?: days?)?(?:[\s:,]+{name})?", rf"{name}[\s:,]{length} days?"):
        if typed := re.fullmatch(form, rest, re.IGNORECASE):
            return StartJourney(length=typed["length"], name=(typed["name"] or "").rstrip(" ,:"))
    raise Refusal("Say first how many days it takes, as in “/journey 3 The mill”.")


@verb(
    "daily",
    "weather, or name => line",
    "Tie a roll or any line to each day",
    offered=_counts_days,
    arguments=lambda rules: [*PRESETS, *(f"off {each}" for each in Routine.of(rules.campaign))],
)
def daily(rules: Rules, rest: str) -> Command:
    if (word := rest.lower().removesuffix("s")) in PRESETS:
        return AddPreset(preset=word)
    if typed := re.fullmatch(r"(?is)off\b[\s:]*(.*)", rest):
        return DeleteRoutine(routine=_find_routine(rules, typed[1]).pk)
    options: dict[str, object] = {}
    while option := _OPTION.match(rest):
        options[str(option.lastgroup)] = option["every"] or option["one_in"] or True
        rest = rest[option.end() :]
    if not rest:
        raise Refusal("Say what to tie to each day: weather, encounter, ration, a table’s name or any line.")
    name, *line = [rest] if rest.startswith(("/", "?")) else re.split("=>|⇒", rest, maxsplit=1)
    return AddRoutine(name=name, line=line[0], **options) if line else AddRoutine(line=rest, **options)


def _find_routine(rules: Rules, name: str) -> Routine:
    return choose(Routine.of(rules.campaign), name, "one", f"Nothing called “{name[:60]}” is tied to a day.")


@verb(
    "due",
    "+3: name",
    "Have a clock or a keyed scene fall due on a day",
    rolls=True,
    offered=lambda rules: _counts_days(rules) and Track.in_play(rules.campaign).exists(),
)
def due(rules: Rules, rest: str) -> Command:
    when, _, name = (part.strip() for part in rest.partition(":"))
    if not when:
        raise Refusal("Say when, and then what falls due: “/due +3: The tide”.")
    track = find_track(rules, name, *DATED_KINDS)
    return SetDeadline(track=track.pk, day="" if when.lower() in ("never", "off") else when)


@verb(
    "calendar",
    "months: Thaw 30, Sowing 31",
    "Name the months or the weekdays, or give today’s date",
    offered=_counts_days,
    arguments=lambda rules: ["months: ", "weekdays: ", "off"],
)
def calendar(rules: Rules, rest: str) -> Command:
    if not rest:
        raise Refusal(
            "Give today’s date, as in “/calendar 6 June 1944”, or “months:” or “weekdays:” and a list."
        )
    if rest.lower() == "off":
        return SetCalendar(months="", weekdays="", anchor="")
    if typed := re.fullmatch(r"(?is)(months|weekdays)\b[\s:]*(.*)", rest):
        return SetCalendar(**{typed[1].lower(): typed[2]})
    return SetCalendar(anchor=rest)
