"""Drawing a battle's report and its offers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django import template

from campaigns.scenes.parts import Part
from campaigns.skirmish.models import Figure, Unit
from campaigns.skirmish.reactions import Row

register = template.Library()

NAMES_SHOWN = 2


@dataclass
class Act:
    head: Part
    # Each is one result, in several parts where it names the campaign's characters.
    lines: list[list[Part]] = field(default_factory=list)


@register.filter
def acts(parts: Iterable[Part]) -> list[Act]:
    found: list[Act] = []
    for part in parts:
        if part.role != "result":
            found.append(Act(part))
        elif (lines := found[-1].lines) and _runs_on(lines[-1][-1], part):
            lines[-1].append(part)
        else:
            lines.append([part])
    return found


def _runs_on(before: Part, part: Part) -> bool:
    return before.source == part.source and not (before.text or before.dice or before.working)


@register.filter
def in_brief(figures: Sequence[Figure]) -> str:
    if len(figures) > NAMES_SHOWN:
        return f"{figures[0]} and {len(figures) - 1} more"
    return " and ".join(map(str, figures))


@register.filter
def within(figure: Figure, unit: Unit) -> str:
    """Under its unit's heading a numbered figure needs only its number, which a long name would push out."""
    name = str(figure)
    return name.removeprefix(f"{unit} ") if name.startswith(f"{unit} #") else name


@register.simple_tag
def case(row: Row, choice: str = "") -> str:
    """The value of a button that takes a test in this row's circumstances."""
    values = [("circumstances", name) for name in row.when] + ([("choice", choice)] if choice else [])
    return f"react?{urlencode(values)}"
