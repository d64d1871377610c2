"""Mythic's lists of threads and characters: 25 slots, in five sections of five."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from .base import Engine, Outcome, Result, parameter
from .dice import Dice, Die, draw

SLOTS = 25
SECTION = 5
CHOOSE = ""


def lay_out(weights: Sequence[int], spread: bool) -> list[int | None]:
    """The 25 slots, each empty or an index into `weights`, which counts every element's entries.

    An entry also catches the empty slots before it. Spreading shares those out, so that each element's
    chance is within 1/25 of its share of the entries.
    """
    if sum(weights) > SLOTS:
        raise ValueError(f"A list holds {SLOTS} entries, not {sum(weights)}.")
    slots: list[int | None] = []
    shares = _apportion(SLOTS, weights) if spread else weights
    for index, (entries, share) in enumerate(zip(weights, shares, strict=True)):
        for reach in _apportion(share, [1] * entries):
            slots += [None] * (reach - 1) + [index]
    return slots + [None] * (SLOTS - len(slots))


def _apportion(places: int, weights: Sequence[int]) -> list[int]:
    """Whole shares of `places`. What is left over goes to the largest remainders."""
    total = sum(weights)
    if not total:
        return list(weights)
    shares = [places * weight // total for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(places * weights[index] % total))
    for index in by_remainder[: places - sum(shares)]:
        shares[index] += 1
    return shares


def _pair(die: Die) -> int:
    """Faces are read in pairs: 1–2 is the first, 3–4 the second. Counts from 0."""
    return (die.face - 1) // 2


def _place(slot: int) -> str:
    return f"Section {slot // SECTION + 1}, line {slot % SECTION + 1}"


@dataclass(frozen=True)
class _List(Engine):
    slots: Sequence[Outcome | None] = parameter(
        "Slots", given_by="campaign", example=("First", "Second", "Third", *[None] * 22)
    )

    def __post_init__(self) -> None:
        if not isinstance(self.slots, list | tuple) or len(self.slots) != SLOTS:
            raise ValueError(f"slots must be {SLOTS} names or blanks.")
        if all(name is None for name in self.slots):
            raise ValueError("The slots are all empty: there is nothing on the list to roll.")


@dataclass(frozen=True)
class ListRoll(_List):
    """An empty slot passes to the next occupied one, and the last wraps round to the first."""

    slug = "list"
    name = "List"

    def roll(self, dice: Dice) -> Result:
        section, line = draw(dice, 10, "section"), draw(dice, 10, "line")
        slot = _pair(section) * SECTION + _pair(line)
        working = _place(slot) + (", then on to the next entry" if self.slots[slot] is None else "")
        return Result(self._read(slot), (section, line), working=(working,))

    def chances(self) -> dict[Outcome, Fraction]:
        return self.tally((self._read(slot), 1) for slot in range(SLOTS))

    def _read(self, slot: int) -> Outcome:
        return next(name for name in (*self.slots[slot:], *self.slots) if name is not None)


@dataclass(frozen=True)
class SecondEditionListRoll(_List):
    """The section die grows with the list, and an empty line leaves the choice to the player."""

    slug = "list-2e"
    name = "List, second edition"

    def roll(self, dice: Dice) -> Result:
        sections = self._sections()
        section = (draw(dice, 2 * sections, "section"),) if sections > 1 else ()
        line = draw(dice, 10, "line")
        slot = (_pair(section[0]) * SECTION if section else 0) + _pair(line)
        return Result(self._read(slot), (*section, line), working=(_place(slot),))

    def chances(self) -> dict[Outcome, Fraction]:
        return self.tally((self._read(slot), 1) for slot in range(self._sections() * SECTION))

    def label(self, outcome: Outcome) -> str:
        return "Choose" if outcome == CHOOSE else str(outcome)

    def _sections(self) -> int:
        return max(slot for slot, name in enumerate(self.slots) if name is not None) // SECTION + 1

    def _read(self, slot: int) -> Outcome:
        name = self.slots[slot]
        return CHOOSE if name is None else name
