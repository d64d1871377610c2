"""Which day it is, which day the player means, and the dates that scenes and entries carry."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.days.dates import BadDate, Dates
from campaigns.days.models import WATCHED, Calendar, Day, Journey, has_days
from campaigns.scenes import journal, rolling
from campaigns.scenes.kinds import DAY
from campaigns.scenes.models import MAX_DAY, Entry, Scene
from campaigns.scenes.parts import Part, Role, from_facts, to_facts
from campaigns.scenes.writing import write


def read_amount(game: Game, text: str) -> tuple[int, list[Part]]:
    """A number of days or dice for one, and what was rolled."""
    if re.fullmatch("[0-9]+", text):
        return int(text), []
    if not re.match(r"\(?[0-9]*d[0-9]", text, re.IGNORECASE):
        raise Refusal(f"“{text[:40]}” is no number of days. Give a whole number, or dice such as 1d4+1.")
    engine = rolling.expression_engine(text)
    result = game.roll(text, engine.roll)
    if engine.has_target or result.total is None:
        raise Refusal(f"“{text[:40]}” does not come to a number of days.")
    return max(result.total, 0), [Part(Role.DICE, text, str(result.total), dice=result.dice)]


def read_day(game: Game, text: str, today: int) -> tuple[int, list[Part]]:
    """The day that "+3", "-1", "+1d6", "12", a date or a weekday means, and what was rolled for it."""
    text = {"today": "+0", "tomorrow": "+1", "yesterday": "-1"}.get(text.lower(), text)
    if text.startswith(("+", "-", "−")):
        amount, rolled = read_amount(game, re.sub(r"(?i)\s*days?$", "", text[1:].strip()))
        return checked(today + amount if text[0] == "+" else today - amount), rolled
    try:
        return checked(Calendar.dates_of(game.campaign).day_of(text, today)), []
    except BadDate as error:
        raise Refusal(str(error)) from None


def checked(day: int) -> int:
    if day < 1:
        raise Refusal("That is before day 1, where the count begins.")
    if day > MAX_DAY:
        raise Refusal(f"That is after day {MAX_DAY:,}, where the count ends.")
    return day


def write_day(
    game: Game, day: int, parts: Sequence[Part] = (), text: str = "", journey: Journey | None = None
) -> None:
    heading = Part(Role.DAY, text=f"Day {day}", detail=Calendar.dates_of(game.campaign).beside_number(day))
    game.add(Day(entry=write(game, DAY, [heading, *parts], text=text), number=day, journey=journey))


def date_open_scene(game: Game, day: int) -> None:
    """The scene in which the count begins is dated too."""
    scene = journal.open_scene(game.campaign)
    if scene and not scene.date and not game.is_secret:
        date_scene(game, scene, day)


def begin(game: Game) -> int:
    """Today. A campaign that does not count days yet begins with day 1."""
    if today := Day.today(game.campaign):
        return today
    date_open_scene(game, 1)
    write_day(game, 1)
    return 1


def date_scene(game: Game, scene: Scene, day: int) -> None:
    game.change(scene, day=day, date=Calendar.dates_of(game.campaign).full(day))


def date_new_scene(game: Game) -> None:
    if today := Day.today(game.campaign):
        date_scene(game, next(row for row in reversed(game.added) if isinstance(row, Scene)), today)


def rewrite_dates(game: Game, dates: Dates) -> None:
    """Days keep their numbers under a new calendar. Those in the bin follow too, as they may come back."""
    scenes = defaultdict(list)
    for scene in Scene.objects.filter(campaign=game.campaign).exclude(day=None):
        scenes[scene.day or 1].append(scene)
    for number, alike in scenes.items():
        game.change_all(alike, date=dates.full(number))
    for day in Day.objects.filter(campaign=game.campaign).exclude(number=None).select_related("entry"):
        detail = dates.beside_number(day.number or 1)
        parts = from_facts(day.entry.facts)
        parts = [replace(part, detail=detail) if part.role is Role.DAY else part for part in parts]
        game.change(day.entry, facts=day.entry.facts | to_facts(parts))


def raise_revision(game: Game) -> None:
    """Panels do not watch entries, but a day's entry takes its day to the bin and back."""
    if has_days(game.campaign) and any(entry.kind == DAY for entry in game.changed(Entry, "deleted")):
        game.campaign.changed_in[WATCHED] = game.campaign.revision
