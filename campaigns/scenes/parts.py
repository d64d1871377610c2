"""An entry's facts: what was rolled and what came of it, as data that no edit of a table changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Self

from campaigns.models import Element
from oracles.engines import Die

FACTS_VERSION = 1


@dataclass(slots=True)
class Part:
    """One roll, pick or record within an entry."""

    # "answer", "check", "pick", "record", "dice", "table", or the table role that was rolled.
    role: str
    # What was rolled: an oracle's, table's or list's name. For a record, what happened.
    source: str = ""
    text: str = ""
    detail: str = ""
    dice: tuple[Die, ...] = ()
    working: tuple[str, ...] = ()

    engine: str = ""
    # The engine's parameters for this roll, such as odds and chaos.
    given: dict[str, Any] = field(default_factory=dict)
    odds: str = ""
    chance: str = ""  # of a yes or a success, as an exact fraction
    outcome: str = ""
    tone: str = ""  # "yes" or "no"
    # For a chain of dice: each grade from the worst, with the numbers of the dice that reached it.
    ladder: list[list[Any]] = field(default_factory=list)

    effect: str = ""
    taken: bool = False  # the effect's offer

    # Whom it names: stored as the key of a mention row, and read back as the element.
    mention: str = ""
    element: Element | None = None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        part = cls(**stored)
        part.dice = tuple(Die(**die) for die in stored.get("dice", ()))
        part.working = tuple(part.working)
        return part

    def to_json(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "element"}
        stored["dice"] = [_die_to_json(die) for die in self.dice]
        stored["working"] = list(self.working)
        return {name: value for name, value in stored.items() if value}


def _die_to_json(die: Die) -> dict[str, Any]:
    plain = Die(die.sides, die.face)
    unusual = {
        name: getattr(die, name)
        for name in ("role", "kept", "lowest")
        if getattr(die, name) != getattr(plain, name)
    }
    return {"sides": die.sides, "face": die.face, **unusual}


def to_facts(parts: Iterable[Part]) -> dict[str, Any]:
    return {"version": FACTS_VERSION, "parts": [part.to_json() for part in parts]}


def from_facts(facts: dict[str, Any]) -> list[Part]:
    return [Part.from_json(stored) for stored in facts.get("parts", ())]
