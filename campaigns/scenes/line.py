"""The typed line: prose, a question, or a /verb. Apps add verbs with `@verb`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from campaigns.commands import Command
from campaigns.models import Campaign
from campaigns.refusals import Refusal, suggestion
from campaigns.rules import Rules
from campaigns.scenes import questions
from campaigns.scenes.commands.entries import Interpret, Write
from campaigns.text import MAX_TEXT, clean

Reader = Callable[[Rules, str], Command]

MAX_FACES = 1000
# Beyond the text itself there is room for a verb, odds, faces, and line ends of two characters.
MAX_LINE = 2 * MAX_TEXT
# A bare sign is a Fate die's face.
_FACE = re.compile(r"[-+−]?[0-9]{1,5}|[-+−]")


class Verb(NamedTuple):
    read: Reader
    usage: str | Callable[[Rules], str]
    help: str
    # Whether a closing [44] gives the player's own dice.
    rolls: bool
    # Whether completion offers it under these rules. It can be typed under any.
    offered: Callable[[Rules], bool]
    # What may follow it, for completion.
    arguments: Callable[[Rules], list[str]]

    def usage_under(self, rules: Rules) -> str:
        return self.usage(rules) if callable(self.usage) else self.usage


class Line(NamedTuple):
    command: Command
    faces: list[int]


VERBS: dict[str, Verb] = {}


def verb(
    name: str,
    usage: str | Callable[[Rules], str],
    help: str,
    *,
    rolls: bool = False,
    offered: Callable[[Rules], bool] = lambda rules: True,
    arguments: Callable[[Rules], list[str]] = lambda rules: [],
) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        VERBS[name] = Verb(read, usage, help, rolls, offered, arguments)
        return read

    return register


def parse(campaign: Campaign, line: str) -> Line:
    if len(line) > MAX_LINE:
        raise Refusal(f"That is too long: it has {len(line):,} characters, and the limit is {MAX_TEXT:,}.")
    line, rules = clean(line), Rules(campaign)
    if line.startswith(("=>", "⇒")):
        return Line(Interpret(text=line.removeprefix("=>").removeprefix("⇒")), [])
    if line.startswith(("?", "？")):
        question, faces = split_faces(line.lstrip("?？"))
        return Line(questions.TypedQuestion(text=question), faces)
    typed = re.fullmatch(r"/(end(?=[-+−])|\S*)\s*(.*)", line, re.DOTALL)
    if typed is None:
        return Line(Write(text=line), [])
    name, rest = typed[1].lower().rstrip(":"), typed[2]
    if name in VERBS:
        rest, faces = split_faces(rest) if VERBS[name].rolls else (rest, [])
        return Line(VERBS[name].read(rules, rest), faces)
    oracles = questions.oracles_by_verb()
    if name in oracles:
        rest, faces = split_faces(rest)
        return Line(questions.read(rules, oracles[name], rest), faces)
    hint = suggestion(name, [*VERBS, *oracles], prefix="/") or " Type / alone to see them all."
    raise Refusal(f"There is no command “/{name[:40]}”.{hint}")


def split_faces(text: str) -> tuple[str, list[int]]:
    """Take the player's own dice, such as [44] or [2 3 3], off the end of a line."""
    start, bracket, end = text.rstrip().rpartition("[")
    words = end.removesuffix("]").replace(",", " ").split()
    if not (bracket and end.endswith("]") and words and all(map(_FACE.fullmatch, words))):
        return text.strip(), []
    return start.strip(), read_faces(words)


def read_faces(words: list[str]) -> list[int]:
    if len(words) > MAX_FACES:
        raise Refusal(f"A roll takes {MAX_FACES:,} faces at most.")
    if wrong := next((word for word in words if not _FACE.fullmatch(word)), None):
        raise Refusal(f"“{wrong[:20]}” is not a face of any die. Give a whole number.")
    return [int(f"{word}{'' if word[-1].isdigit() else 1}".replace("−", "-")) for word in words]
