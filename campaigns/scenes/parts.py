"""An entry's facts: what was rolled and what came of it, as data that no edit of a table changes.

`Part` is their one definition: for play, for readers and books, and for checking an imported file.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Literal, NotRequired, Self

from pydantic import AfterValidator, Field, GetPydanticSchema, with_config
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import core_schema
from typing_extensions import TypedDict

from campaigns.core.content import Depth
from campaigns.core.schema import CLOSED
from campaigns.models import Element
from oracles.engines import Die, Expression
from oracles.models.table import LARGEST_ROLL
from oracles.rulesets import ROLES

FACTS_VERSION = 1
KEEP_STORYLINE = "keep-storyline"


class Role(StrEnum):
    """What a part is to its entry."""

    # The depth from which readers see the part, and the one from which they see its `detail`.
    depth: Depth
    detail_depth: Depth

    def __new__(cls, value: str, depth: Depth = Depth.ANSWERS, detail_depth: Depth = Depth.STORY) -> Self:
        role = str.__new__(cls, value)
        role._value_, role.depth, role.detail_depth = value, depth, detail_depth
        return role

    # The detail of these speaks of rules, rolls and lists.
    ANSWER = "answer", Depth.ANSWERS, Depth.MECHANICS
    CHECK = "check", Depth.ANSWERS, Depth.MECHANICS
    PICK = "pick", Depth.ANSWERS, Depth.MECHANICS
    TRACK = "track", Depth.ANSWERS, Depth.MECHANICS
    EVENT_FOCUS = "event-focus", Depth.ANSWERS, Depth.MECHANICS

    CHAOS = "chaos", Depth.MECHANICS
    DICE = "dice", Depth.MECHANICS
    # A roll within a text. Readers get only the text, since the words around it may be secret or gone.
    INLINE = "inline", Depth.PRIVATE
    # The roll for an explored area. Its progress points would count the areas that were explored in secret.
    AREA = "area", Depth.PRIVATE
    # What a new day offers, and its rolls for whether something happens. Either may be for a secret.
    ROUTINE = "routine", Depth.PRIVATE
    DAY = "day", Depth.STORY
    # Suggestions for an interpretation, one a line in the detail. They are not part of the story.
    READINGS = "readings", Depth.PRIVATE
    PROMPT = "prompt"

    TABLE = "table"
    RECORD = "record"
    THREAD = "thread"
    TRAIT = "trait"
    TWIST = "twist"
    MOVE = "move"
    STORY = "story"

    # In a report, such as a battle's, each RESULT belongs to the part before it.
    TURN = "turn"
    ACT = "act"
    SIDE = "side", Depth.STORY
    VERDICT = "verdict", Depth.STORY
    RESULT = "result", Depth.STORY
    # A fight is told in sentences: a DEED, then its TARGET if it has one, then the DICE behind it.
    DEED = "deed", Depth.ANSWERS, Depth.MECHANICS
    TARGET = "target"
    CUE = "cue", Depth.MECHANICS  # whose turn it is

    # Rolls of the table that the campaign has for the role. EVENT_FOCUS is one too.
    EVENT_ACTION = "event-action"
    EVENT_SUBJECT = "event-subject"
    DESCRIPTOR = "descriptor"
    SCENE_ADJUSTMENT = "scene-adjustment"
    SCENE_PURPOSE = "scene-purpose"
    SCENE_COMPLICATION = "scene-complication"
    SCENE_ALTERATION = "scene-alteration"
    INTERESTING = "interesting"
    UNEXPECTEDLY = "unexpectedly"
    REASON = "reason"
    NPC_NAME = "npc-name"
    NPC_ROLE = "npc-role"
    NPC_MANNER = "npc-manner"
    NPC_MOTIVE = "npc-motive"

    @classmethod
    def read(cls, stored: str) -> "Role":
        """Format 1 lets a file name any role. One that is not ours reads as a table's result."""
        return _BY_VALUE.get(stored, cls.TABLE)

    @property
    def is_aside(self) -> bool:
        """Stored with the entry, but not shown among its results."""
        return self.depth == Depth.PRIVATE

    @property
    def has_table(self) -> bool:
        return self in ROLES

    @property
    def needs_caption(self) -> bool:
        """Without their dice, the others read better without their source."""
        return self not in (
            Role.ANSWER,
            Role.CHECK,
            Role.PICK,
            Role.EVENT_ACTION,
            Role.EVENT_SUBJECT,
            Role.VERDICT,
            Role.DAY,
        )


_BY_VALUE = {role.value: role for role in Role}


def _possible(die: Die) -> Die:
    is_known = 1 <= die.sides <= LARGEST_ROLL and (die.lowest in (0, 1) or (die.lowest, die.sides) == (-1, 3))
    if not (is_known and die.lowest <= die.face < die.lowest + die.sides):
        raise ValueError(f"a die with {die.sides} sides has no face {die.face}")
    return die


def _at_most_certain(chance: str) -> str:
    above, _, below = chance.partition("/")
    if int(above) > int(below or 1):
        raise ValueError("a chance is at most 1")
    return chance


_ROLE = core_schema.no_info_after_validator_function(
    Role.read, core_schema.str_schema(pattern="^[a-z][a-z0-9-]*$")
)
# No file may give a value for it.
_NOT_STORED = GetPydanticSchema(lambda *_: core_schema.none_schema())


@with_config(CLOSED)
@dataclass(slots=True)
class Part:
    """One roll, pick or record within an entry."""

    role: Annotated[Role, GetPydanticSchema(lambda *_: _ROLE)]
    # What was rolled: an oracle's, table's or list's name. For a record, what happened.
    source: str = ""
    text: str = ""  # inline Markdown, as is the detail
    detail: str = ""
    dice: tuple[Annotated[Die, AfterValidator(_possible)], ...] = ()
    working: tuple[str, ...] = ()
    engine: str = ""
    # The engine's parameters for this roll, such as odds and chaos.
    given: dict[str, Any] = field(default_factory=dict)
    odds: str = ""
    # Of a yes or a success, as an exact fraction.
    chance: Annotated[str, Field(pattern=r"^[0-9]+(/[1-9][0-9]*)?$"), AfterValidator(_at_most_certain)] = ""
    outcome: str = ""
    tone: Literal["", "yes", "no"] = ""
    # For a chain of dice: each grade from the worst, with the numbers of the dice that reached it.
    ladder: list[tuple[str, list[int]]] = field(default_factory=list)
    credit: str = ""  # where its words are from, with their licence
    effect: str = ""
    taken: bool = False  # the effect's offer
    # Whom it names is stored as the key of a mention. The owner gets the element, and a reader only a name.
    mention: str = ""
    element: SkipJsonSchema[Annotated[Element | None, _NOT_STORED]] = None
    name: SkipJsonSchema[Annotated[str, _NOT_STORED]] = ""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        part = cls(**stored)
        part.role = Role.read(part.role)
        part.dice = tuple(Die(**die) for die in stored.get("dice", ()))
        part.working = tuple(part.working)
        return part

    def to_json(self) -> dict[str, Any]:
        stored = {name: getattr(self, name) for name in SHOWN_FROM}
        stored |= {
            "role": self.role.value,
            "dice": list(map(_die_to_json, self.dice)),
            "working": list(self.working),
            "ladder": list(map(list, self.ladder)),
        }
        return {name: value for name, value in stored.items() if value}


# Every stored field of a part, with the depth from which readers see it.
SHOWN_FROM = {
    **dict.fromkeys(
        ("role", "source", "text", "detail", "odds", "outcome", "tone", "mention", "given"), Depth.STORY
    ),
    "credit": Depth.STORY,
    **dict.fromkeys(("dice", "working", "engine", "chance", "ladder"), Depth.MECHANICS),
    **dict.fromkeys(("effect", "taken"), Depth.PRIVATE),
}
GIVEN_SHOWN_FROM = {"kind": Depth.STORY, "turn": Depth.STORY, "chaos": Depth.MECHANICS}


def shown_facts(facts: dict[str, Any], depth: Depth) -> dict[str, Any]:
    if depth == Depth.PRIVATE or not facts.get("parts"):
        return facts
    shown = (_shown_part(part, depth, is_told=facts.get("told", False)) for part in facts["parts"])
    return facts | {"parts": list(filter(None, shown))}


def _shown_part(stored: dict[str, Any], depth: Depth, *, is_told: bool) -> dict[str, Any] | None:
    role = Role.read(stored["role"])
    is_uneventful = role is Role.CHECK and stored.get("outcome") == "expected"
    is_empty_slot = role in (Role.STORY, Role.PICK) and "mention" not in stored
    usual = Depth.ANSWERS if is_told else role.depth
    if depth < (Depth.MECHANICS if is_uneventful or is_empty_slot else usual):
        return None
    part = {name: value for name, value in stored.items() if SHOWN_FROM[name] <= depth}
    if depth < role.detail_depth:
        part.pop("detail", None)
    if depth < Depth.MECHANICS and stored.get("engine") == Expression.slug:
        # "3d6 under DX = 3d6 under 12" and "9 under 12" would show the numbers on a sheet.
        part.pop("odds", None)
        part["source"] = part.get("source", "").partition(" = ")[0]
    given = part.pop("given", {}).items()
    shown = {name: value for name, value in given if GIVEN_SHOWN_FROM.get(name, Depth.PRIVATE) <= depth}
    return part | {"given": shown} if shown else part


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


def _playable(part: Part) -> Part:
    if part.role is Role.PICK and part.given.get("kind") not in ("thread", "character", "player", "feature"):
        raise ValueError("a pick must say which list it was from")
    if part.effect == KEEP_STORYLINE and not part.dice:
        raise ValueError("a storyline’s slot needs its die")
    if not isinstance(part.given.get("chaos", 0), int):
        raise ValueError("chaos must be a whole number")
    return part


@with_config(CLOSED)
class Facts(TypedDict):
    """What was rolled and what came of it."""

    version: NotRequired[Annotated[int, Field(ge=1, le=FACTS_VERSION)]]
    # Plain dice that were rolled in a fight. Readers get them with the answers.
    told: NotRequired[bool]
    parts: NotRequired[list[Annotated[Part, AfterValidator(_playable)]]]
