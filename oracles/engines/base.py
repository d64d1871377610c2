"""What an engine declares. Forms, odds displays and journal entries are built from this alone."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, Literal

from .dice import Dice, Die

Outcome = str | int


class TooCostly(Exception):
    """The exact odds would take too long to work out. The roll itself still works."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    dice: tuple[Die, ...]
    event: bool = False
    # How the dice gave the outcome, one short line a step.
    working: tuple[str, ...] = ()
    # Parameters for the next roll, such as a surge count.
    state: Mapping[str, int] = field(default_factory=dict)
    # The outcome as it stood after each die, where the dice come in a chain.
    trail: tuple[Outcome, ...] = ()
    # What a dice expression came to, which is also its outcome unless it has a target.
    total: int | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)


@dataclass(frozen=True, slots=True)
class Parameter:
    """A value that a form may ask for: a whole number from `low` to `high`, one of `choices`, or text."""

    label: str
    low: int | None = None
    high: int | None = None
    choices: Mapping[str, str] | None = None
    # The player gives it for each roll, the campaign keeps it (chaos, a surge count), or the oracle fixes it.
    given_by: Literal["player", "campaign", "oracle"] = "player"
    # What a form starts with, where the engine has no default.
    example: Any = None
    hint: str = ""

    def check(self, name: str, value: object) -> None:
        if self.choices is not None and not (isinstance(value, str) and value in self.choices):
            raise ValueError(f"{name} must be one of {', '.join(self.choices)}, not {value!r}.")
        if self.low is None or self.high is None:
            return
        if type(value) is not int or not self.low <= value <= self.high:
            raise ValueError(f"{name} must be a whole number from {self.low} to {self.high}, not {value!r}.")


def parameter(label: str, *, default: Any = MISSING, **details: Any) -> Any:
    """Declare an engine's field as a `Parameter`."""
    return field(default=default, metadata={"parameter": Parameter(label, **details)})


def chaos_parameter() -> Any:
    return parameter("Chaos Factor", default=5, low=1, high=9, given_by="campaign", example=5)


@dataclass(frozen=True)
class Engine(ABC):
    slug: ClassVar[str]
    name: ClassVar[str]
    # Each outcome's label, best first. Empty where outcomes are totals or names.
    outcomes: ClassVar[Mapping[str, str]] = {}
    # A line on what an outcome means at the table.
    meanings: ClassVar[Mapping[str, str]] = {}
    # The outcomes that count as a yes or a success: a button shows their joint chance.
    favourable: ClassVar[frozenset[str]] = frozenset()
    # The parameter whose `steps()` make the row of buttons.
    ladder: ClassVar[str] = ""
    # The parameter that a character's stat fills in.
    stat_parameter: ClassVar[str] = ""
    # The table role that is rolled when a result has `event` set. "event" is a whole random event.
    event_role: ClassVar[str] = "event"

    def __post_init__(self) -> None:
        for name, declared in self.parameters().items():
            declared.check(name, getattr(self, name))

    @classmethod
    @cache
    def parameters(cls) -> Mapping[str, Parameter]:
        return {each.name: each.metadata["parameter"] for each in fields(cls) if "parameter" in each.metadata}

    @classmethod
    def starting_values(cls) -> dict[str, Any]:
        """A value for every declared parameter, so that any engine can be shown before it is filled in."""
        defaults = {each.name: each.default for each in fields(cls)}
        return {
            name: declared.example if defaults[name] is MISSING else defaults[name]
            for name, declared in cls.parameters().items()
        }

    @abstractmethod
    def roll(self, dice: Dice) -> Result: ...

    @abstractmethod
    def chances(self) -> Mapping[Any, Fraction]:
        """Each outcome's exact chance. They sum to 1."""

    def event_chance(self) -> Fraction | None:
        """The chance that a roll sets `event`, or None where that is too costly to count."""
        return Fraction(0)

    def steps(self) -> Mapping[str, str]:
        """The values of the `ladder` parameter with their labels, least likely first."""
        return (self.parameters()[self.ladder].choices or {}) if self.ladder else {}

    @property
    def caveat(self) -> str:
        """A note to show beside `chances()`, such as that they are cut off."""
        return ""

    def label(self, outcome: Outcome) -> str:
        return self.outcomes.get(str(outcome), str(outcome))

    def is_favourable(self, outcome: Outcome) -> bool:
        return outcome in self.favourable

    def tally(self, cases: Iterable[tuple[Outcome, int]]) -> dict[Any, Fraction]:
        """Chances from outcomes and the number of ways each comes about, in the order of `outcomes`."""
        ways: Counter[Outcome] = Counter(dict.fromkeys(self.outcomes, 0))
        for outcome, count in cases:
            ways[outcome] += count
        total = ways.total()
        return {outcome: Fraction(count, total) for outcome, count in ways.items()}

    def chance(self) -> Fraction:
        """The chance of a yes or a success."""
        return sum((p for outcome, p in self.chances().items() if self.is_favourable(outcome)), Fraction(0))
