"""A roll as the journal shows it at once: a line or two of phrases, one for each part."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from oracles.engines import Die, Expression
from oracles.engines.ironsworn import ActionRoll, ProgressRoll
from oracles.percent import percent

MOST_FACES = 8
WORDS = (Role.EVENT_ACTION, Role.EVENT_SUBJECT, Role.DESCRIPTOR)
# These go on the line of the part before them.
FOLLOWERS = (Role.PICK, Role.TRAIT, Role.THREAD, Role.EVENT_ACTION, Role.EVENT_SUBJECT)
WITH_FACES = (Role.ANSWER, Role.CHECK, Role.DICE, Role.TABLE, Role.STORY)
OPENING_CAPTIONS = {Role.EVENT_FOCUS: "Event", Role.EVENT_ACTION: "Meaning", Role.DESCRIPTOR: "Described as"}


class Phrase(NamedTuple):
    part: Part
    # What stands between it and the phrase before. Without one it starts a line.
    joint: str
    caption: str
    small_print: str
    # Set where the part's detail explains a rule, and so is needed only while this topic is new to a player.
    topic: str


def phrases(parts: Sequence[Part]) -> list[Phrase]:
    found = []
    for before, part in zip((None, *parts), parts, strict=False):
        joint = _joint(before, part) if before else ""
        found.append(Phrase(part, joint, _caption(part, joint), _small_print(part), _topic(part)))
    return found


def in_gist(found: Sequence[Phrase]) -> list[Phrase]:
    """What was rolled within the interpretation already stands there, and an area’s dice are a detail.

    A prompt that has been played is followed by its own words, as a question, a scene or an event.
    """
    told = (each for each in found if not (each.part.role is Role.PROMPT and each.part.taken))
    return [each for each in told if not each.part.role.is_aside]


def terms(part: Part, kind: str) -> str:
    """What follows a part's source in the details: " · Likely · 75% for Yes · chaos 5"."""
    if part.role in (Role.PICK, *WORDS):  # so that it is clear what ↻ replaces
        return f" · {part.element or part.text}"
    aim = "for A" if part.engine == "miso" else "for Yes" if kind == kinds.QUESTION else "to succeed"
    chance = part.chance and f"{percent(Fraction(part.chance))} {aim}"
    chaos = f"chaos {part.given.get('chaos')}" if part.engine in ("fate-chart", "fate-check") else ""
    return "".join(f" · {each}" for each in (part.odds, chance, chaos) if each)


def _joint(before: Part, part: Part) -> str:
    is_twin = part.role is before.role is Role.TABLE and part.source in (before.source, f"{before.source} 2")
    if is_twin or (before.role in WORDS and part.role in WORDS):
        return ",\N{NO-BREAK SPACE}"  # so that the two words read as a pair
    return "\N{NO-BREAK SPACE}· " if part.role in FOLLOWERS else ""


def _caption(part: Part, joint: str) -> str:
    if joint:
        return part.source if part.role in (Role.TRAIT, Role.THREAD) else ""
    # An oracle's name is in the details. Dice that were rolled against a target keep their label.
    if part.role is Role.ANSWER and part.engine != Expression.slug:
        return ""
    return OPENING_CAPTIONS.get(part.role, part.source)


def _small_print(part: Part) -> str:
    is_only_total = len(part.dice) == 1 and str(part.dice[0].face) in (part.text, part.odds.split(" ")[0])
    faces = _faces(part.dice) if part.role in WITH_FACES and not is_only_total else ""
    return " · ".join(filter(None, (part.odds.lower(), _challenge(part) or faces)))


def _challenge(part: Part) -> str:
    """ "5+1 vs 4, 5": the faces alone would not explain the outcome."""
    names = {ActionRoll.slug: ("stat", "adds"), ProgressRoll.slug: ("boxes",)}.get(part.engine, ())
    numbers = [number for name in names if isinstance(number := part.given.get(name), int)]
    if not numbers or len(part.dice) < 2:
        return ""
    *action, first, second = map(_face, part.dice)
    score = f"{action[0]}{sum(numbers):+}" if action else str(numbers[0])
    return f"{score} vs {first}, {second}".replace("-", "−")


def _faces(dice: Sequence[Die]) -> str:
    """ "4 | 7 2": dice with different roles are set apart, and one that was dropped is in brackets."""
    groups = groupby(dice[:MOST_FACES], key=lambda die: die.role)
    return " | ".join(" ".join(map(_face, group)) for _, group in groups) + "…" * (len(dice) > MOST_FACES)


def _face(die: Die) -> str:
    face = "−0+"[die.face + 1] if die.lowest == -1 else str(die.face)
    return face if die.kept else f"({face})"


def _topic(part: Part) -> str:
    is_rule = part.role in (Role.ANSWER, Role.CHECK, Role.TWIST) or part.role.has_table
    is_dice_hint = part.engine == Expression.slug
    return f"{part.role} {part.outcome or part.text}" if part.detail and is_rule and not is_dice_hint else ""
