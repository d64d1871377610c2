"""Making figures: the values that they may have, their numbers, and rolled names and Reps."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated, Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Max
from pydantic import AfterValidator, BeforeValidator

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.skirmish.models import Figure, Unit
from campaigns.skirmish.reactions import MAX_LABEL, REP
from campaigns.text import MAX_NAME, one_line
from oracles.engines import Expression
from oracles.folding import fold
from oracles.models import Table

MAX_UNIT = 100
MAX_FORCE = 500
MAX_CHARACTERISTICS = 10
NAME_TABLE = "family-name"
NAME_ATTEMPTS = 3
# What a d6 adds to the unit's training, to give a figure's Rep.
REP_BY_FACE = {1: -1, 2: -1, 3: 0, 4: 0, 5: 0, 6: 1}


def one_to_six(what: str, value: int) -> int:
    if not 1 <= value <= 6:
        raise ValueError(f"{what} runs from 1 to 6, so it cannot be {value}.")
    return value


def read_characteristics(typed: Any) -> list[list[Any]]:
    """From "Willpower 4, Agility: 3"."""
    pairs: dict[str, list[Any]] = {}
    for item in filter(None, map(one_line, re.split(r"[,;\n]", str(typed)))):
        found = re.fullmatch(r"(.*?[^\s:=])[\s:=]*?([-−]?[0-9]{1,9})", item[:200])
        if found is None or len(found[1]) > MAX_LABEL or found[1].isdigit():
            raise ValueError(f"“{item[:40]}” is not a characteristic. Give a name and a value: Willpower 4.")
        name, value = found[1], int(found[2].replace("−", "-"))
        if fold(name) == fold(REP):
            raise ValueError("Rep has a box of its own. Leave it out of the characteristics.")
        if fold(name) in pairs:
            raise ValueError(f"{name} is given twice.")
        pairs[fold(name)] = [name, one_to_six(name, value)]
    if len(pairs) > MAX_CHARACTERISTICS:
        raise ValueError(f"A figure can have {MAX_CHARACTERISTICS} characteristics at most.")
    return list(pairs.values())


Rep = Annotated[int, AfterValidator(partial(one_to_six, "Rep"))]
Training = Annotated[int, AfterValidator(partial(one_to_six, "Training"))]
Morale = Annotated[int, AfterValidator(partial(one_to_six, "Morale"))]
Characteristics = Annotated[Any, BeforeValidator(read_characteristics)]


def check_limits(game: Game, unit: Unit, more: int) -> None:
    figures = Figure.of(game.campaign)
    if figures.filter(unit=unit).count() + more > MAX_UNIT:
        raise Refusal(f"A unit can have {MAX_UNIT} figures at most.")
    if figures.filter(unit__force=unit.force_id).count() + more > MAX_FORCE:
        raise Refusal(f"A force can have {MAX_FORCE} figures at most.")


def add_figures(game: Game, figures: Sequence[Figure]) -> None:
    # Deleted figures keep their numbers, because they can be restored.
    last = Figure.objects.filter(campaign=game.campaign).aggregate(last=Max("number"))["last"] or 0
    for number, figure in enumerate(figures, start=last + 1):
        figure.number = number
    game.add_all(figures)


def unused_name(name: str, taken: Collection[str]) -> str:
    """For a force or a unit. A number after it would run into those of its figures and losses."""
    others = (f"{ordinal(number)} {name[: MAX_NAME - 10]}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *others) if each not in taken)


def numbered(name: str, place: int) -> str:
    """The name of a figure that has none of its own."""
    return f"{name[: MAX_NAME - 10]} #{place}".strip()


def last_place(names: Sequence[str]) -> int:
    """No figure of a unit with these names has a higher number after its name."""
    shown = (int(found[1]) for name in names if (found := re.search("#([0-9]{1,7})$", name)))
    return max([len(names), *shown])


def numbered_name(figure: Figure) -> str:
    """By its place in the unit, or past all the others if that number is in use."""
    members = dict(figure.unit.figures.values_list("number", "name"))
    place, names = sum(number <= figure.number for number in members), list(members.values())
    is_free = numbered(figure.unit.name, place) not in names
    return numbered(figure.unit.name, place if is_free else last_place(names) + place)


def roll_reps(game: Game, training: int, count: int) -> list[int]:
    faces = game.roll("The figures’ Reps", Expression(f"{count}d6").roll).faces
    return [max(1, min(training + REP_BY_FACE[face], 6)) for face in faces]


def roll_name(game: Game, table: Table, taken: Sequence[str]) -> str:
    for _ in range(NAME_ATTEMPTS):
        rolled = game.roll_table(table)
        name = one_line(rolled.text)[: MAX_NAME - 10]
        if name and name not in taken:
            return name
    return numbered(name, last_place(taken) + 1)
