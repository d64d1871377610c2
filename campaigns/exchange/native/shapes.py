"""What the models' columns may hold, where their Django fields do not say. Pages rely on all of it."""

from typing import Annotated, Any, Literal, NotRequired, get_type_hints

from pydantic import AfterValidator, ConfigDict, Field, JsonValue, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from campaigns.scenes.parts import FACTS_VERSION
from campaigns.skirmish.offers import TEST
from campaigns.skirmish.reactions import Action
from campaigns.text import MAX_NAME
from oracles.engines import ENGINES
from oracles.formats import MAX_ROWS
from oracles.models.table import LARGEST_ROLL
from oracles.rulesets import Ruleset

CLOSED = ConfigDict(extra="forbid")
LARGEST_COUNT = 1_000_000


def between(low: int, high: int) -> Any:
    return Annotated[int, Field(ge=low, le=high)]


def one_of(values: Any) -> Any:
    return Literal[tuple(values)]


def record_type(name: str, members: dict[str, Any], description: str | None = None) -> Any:
    made: Any = TypedDict(name, members)  # type: ignore[misc]
    made.__doc__ = description
    return with_config(CLOSED)(made)


Name = Annotated[str, Field(max_length=MAX_NAME, pattern=r"\S")]
Count = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]
Chaos = Annotated[int, Field(ge=1, le=9)]
OneToSix = Annotated[int, Field(ge=1, le=6)]


@with_config(CLOSED)
class Die(TypedDict):
    sides: Annotated[int, Field(ge=1, le=LARGEST_ROLL)]
    face: Annotated[int, Field(ge=-1, le=LARGEST_ROLL)]
    role: NotRequired[str]
    kept: NotRequired[bool]
    lowest: NotRequired[Annotated[int, Field(ge=-1, le=1)]]


def _possible(die: Die) -> Die:
    lowest = die.get("lowest", 1)
    if not lowest <= die["face"] < lowest + die["sides"] or (lowest == -1 and die["sides"] != 3):
        raise ValueError(f"a die with {die['sides']} sides has no face {die['face']}")
    return die


def _at_most_certain(chance: str) -> str:
    above, _, below = chance.partition("/")
    if int(above) > int(below or 1):
        raise ValueError("a chance is at most 1")
    return chance


@with_config(CLOSED)
class Part(TypedDict):
    """One roll, pick or record within an entry."""

    role: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
    source: NotRequired[str]
    text: NotRequired[str]
    detail: NotRequired[str]
    dice: NotRequired[list[Annotated[Die, AfterValidator(_possible)]]]
    working: NotRequired[list[str]]
    engine: NotRequired[str]
    given: NotRequired[dict[str, JsonValue]]
    odds: NotRequired[str]
    chance: NotRequired[
        Annotated[str, Field(pattern=r"^[0-9]+(/[1-9][0-9]*)?$"), AfterValidator(_at_most_certain)]
    ]
    outcome: NotRequired[str]
    tone: NotRequired[Literal["yes", "no"]]
    ladder: NotRequired[list[tuple[str, list[int]]]]
    effect: NotRequired[str]
    taken: NotRequired[bool]
    mention: NotRequired[str]


def _playable(part: Part) -> Part:
    given = part.get("given", {})
    if part["role"] == "pick" and given.get("kind") not in ("thread", "character", "player"):
        raise ValueError("a pick must say which list it was from")
    if part.get("effect") == "keep-storyline" and not part.get("dice"):
        raise ValueError("a storyline’s slot needs its die")
    if not isinstance(given.get("chaos", 0), int):
        raise ValueError("chaos must be a whole number")
    return part


@with_config(CLOSED)
class Facts(TypedDict):
    """What was rolled and what came of it."""

    version: NotRequired[Annotated[int, Field(ge=1, le=FACTS_VERSION)]]
    parts: NotRequired[list[Annotated[Part, AfterValidator(_playable)]]]


def _carried(state: dict[str, int]) -> dict[str, int]:
    """Every roll is handed these as parameters."""
    for name, value in state.items():
        declared = (engine.parameters()[name] for engine in ENGINES.values() if name in engine.parameters())
        if name == "self":
            raise ValueError("no roll carries over “self”")
        for parameter in declared:
            if parameter.given_by != "campaign":
                raise ValueError(f"no roll carries over “{name}”")
            parameter.check(name, value)
    return state


State = Annotated[dict[str, Count], AfterValidator(_carried)]
Overrides = record_type(
    "Overrides",
    {
        name: NotRequired[hint]
        for name, hint in get_type_hints(Ruleset).items()
        if name not in ("name", "feel")
    },
    "The parts of the ruleset that were swapped. An oracle goes by its built-in key, or its id here.",
)

_End = Annotated[int, Field(gt=-LARGEST_ROLL, lt=LARGEST_ROLL)] | None


@with_config(CLOSED)
class Row(TypedDict):
    """A row of a table. A null end is an open one."""

    low: _End
    high: _End
    cells: Annotated[list[str], Field(min_length=1)]
    effect: NotRequired[Annotated[str, Field(max_length=30)]]


@with_config(CLOSED)
class Offer(TypedDict):
    """What a battle's last results call for. Figures go by their number."""

    action: Annotated[str, AfterValidator(lambda action: action if action == TEST else Action(action).value)]
    side: Literal[0, 1]
    figures: list[Count]
    foes: list[Count]
    test: NotRequired[str]


Rows = Annotated[list[Row], Field(max_length=MAX_ROWS)]
