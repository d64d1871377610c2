"""The parts of a dealt story, as plain text that the player may type over. Nothing here rolls or reads."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from campaigns.links import NAME_LINK, unbracketed

# Each part's text, by its name.
Hand = dict[str, str]


class Group(NamedTuple):
    """Parts that are rolled and kept together. It goes by the name of the first."""

    label: str
    parts: dict[str, str]  # each with its own label


GROUPS = {
    "title": Group("Title", {"title": "Title"}),
    "setting": Group("Setting", {"setting": "Setting"}),
    "hero": Group("Your hero", {"hero": "Your hero"}),
    "someone": Group("Someone who matters", {"someone": "Someone who matters"}),
    "place": Group("The place", {"place": "The place"}),
    "goal": Group("Your goal", {"goal": "Your goal", "why": "Why it matters"}),
    "scene": Group("The opening scene", {"scene": "The scene’s name", "opening": "What is happening"}),
    "question": Group("A first question", {"question": "A first question"}),
}
PARTS = {name: label for group in GROUPS.values() for name, label in group.parts.items()}
# These are a name, and after a comma what it is: "Otterwick, a toll bridge". The others may mention them.
NAMED = ("hero", "someone", "place")


def name_in(text: str) -> str:
    return unbracketed(text).partition(",")[0].strip()


def description_in(text: str) -> str:
    return unbracketed(text).partition(",")[2].strip().removesuffix(".")


def quoted_in(text: str) -> list[str]:
    return re.findall("“([^“”]+)”", text)


def following(hand: Mapping[str, str], before: Mapping[str, str], threads: Collection[str] = ()) -> Hand:
    """The hand, in which whatever mentioned a name that has changed mentions the new one.

    The campaign's own `threads` keep their names, as the goal or in quotation marks.
    """
    pairs = ((name_in(before.get(part, "")), name_in(hand.get(part, ""))) for part in NAMED)
    names = {old: new for old, new in pairs if new} | {f"“{each}”": f"“{each}”" for each in threads}
    return {
        part: text if part in NAMED or text in threads else replaced(text, names)
        for part, text in hand.items()
    }


def replaced(text: str, names: Mapping[str, str]) -> str:
    """Whole names only, all at once, and not within a [[link]], which means something that exists."""
    wanted = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    if not wanted:
        return text
    pattern = re.compile(rf"(?i:{NAME_LINK.pattern})|(?<!\w)(?:{wanted})(?!\w)")
    return pattern.sub(lambda found: names.get(found[0], found[0]), text)
