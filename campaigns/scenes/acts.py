"""Groups a report's flat list of parts into acts, for the journal, readers and books."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.text import capfirst

from campaigns.scenes.parts import Part, Role


@dataclass
class Act:
    head: Part
    rolls: list[Part] = field(default_factory=list)
    # A line is one outcome and the figures that had it. A figure with its own dice ends its line.
    lines: list[list[Part]] = field(default_factory=list)

    @property
    def is_sentence(self) -> bool:
        return self.head.role in (Role.DEED, Role.CUE)


def acts(parts: Iterable[Part]) -> list[Act]:
    found: list[Act] = []
    for part in whole_sentences(parts):
        if not found or part.role not in (Role.RESULT, Role.DICE):
            found.append(Act(part))
        elif part.role is Role.DICE:
            found[-1].rolls.append(part)
        elif (lines := found[-1].lines) and _shares_line(lines[-1][-1], part):
            lines[-1].append(part)
        else:
            lines.append([part])
    return found


def _shares_line(before: Part, part: Part) -> bool:
    return before.source == part.source and not (before.dice or before.working)


def whole_sentences(parts: Iterable[Part]) -> list[Part]:
    """Each deed with its target as one part, whose `name` holds the sentence up to its last name."""
    whole: list[Part] = []
    for part in parts:
        name = str(part.element or part.name)  # the owner's parts have an element, and a reader's a name
        if part.role is Role.TARGET and whole:
            opening = " ".join(filter(None, (whole[-1].name, whole[-1].text, name)))
            whole[-1] = replace(whole[-1], name=opening, text=part.text)
        else:
            name = capfirst(name) if part.role in (Role.DEED, Role.CUE) else name
            whole.append(part if name == part.name else replace(part, name=name))
    return whole


def without_sheets(stored: Iterable[dict[str, Any]], hidden: Container[str]) -> Iterator[dict[str, Any]]:
    """Sentences with these mentions lose what would give away a sheet: details, dice and an attack's name."""
    in_hidden_sentence = False
    for part in stored:
        is_hidden = part.get("mention", "") in hidden
        private = {"detail"}
        if part["role"] == Role.TARGET:
            if in_hidden_sentence:  # the attacker is hidden
                private.add("text")
            in_hidden_sentence |= is_hidden
        elif part["role"] != Role.DICE or "mention" in part:
            in_hidden_sentence = is_hidden
        if not in_hidden_sentence:
            yield part
        elif part["role"] != Role.DICE:
            yield {name: value for name, value in part.items() if name not in private}
