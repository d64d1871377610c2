"""A report's flat parts, grouped as they are read: in the journal, by a reader, or in a book."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar


class Told(Protocol):
    """A part, or what a reader is shown of one."""

    @property
    def role(self) -> str: ...
    @property
    def source(self) -> str: ...
    @property
    def dice(self) -> Sized: ...
    @property
    def working(self) -> Sized: ...


T = TypeVar("T", bound=Told)


@dataclass
class Act(Generic[T]):
    head: T
    # Each is one outcome with all who met it. A figure that has dice of its own to show ends its line.
    lines: list[list[T]] = field(default_factory=list)


def acts(parts: Iterable[T]) -> list[Act[T]]:
    found: list[Act[T]] = []
    for part in parts:
        if part.role != "result" or not found:
            found.append(Act(part))
        elif (lines := found[-1].lines) and _runs_on(lines[-1][-1], part):
            lines[-1].append(part)
        else:
            lines.append([part])
    return found


def _runs_on(before: Told, part: Told) -> bool:
    return before.source == part.source and not (before.dice or before.working)
