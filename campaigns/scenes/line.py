"""The typed line: prose, a question, or a /verb. Apps add verbs with `@verb`."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from django.utils.text import Truncator
from pydantic import SkipValidation

from campaigns.core import secret_text
from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.scenes import questions
from campaigns.scenes.commands.entries import Interpret, Write
from campaigns.scenes.commands.secrecy import Secretly
from campaigns.scenes.inline_rolls import rolls_in
from campaigns.text import MAX_NAME, MAX_TEXT, clean

VerbParser = Callable[[Rules, str], Command]

OPENERS = ("/", "?", "？", "=>", "⇒")
# The verbs of release 0.1.0. A house oracle's name overrides any newer verb.
FIRST_VERBS = re.compile(
    "act|adventure|chaos|character|clock|close|describe|discover|end|event|fact|flashpoint|grace|hook|"
    "interesting|interrupt|keyed|mark|meaning|npc|pick|reason|redo|resolve|roll|rule|scene|secret|stat|"
    "story|storyline|table|thread|track|trigger|trouble|undo|xp"
)
MAX_COMMANDS = 20
MAX_FACES = 1000
# Beyond the text itself there is room for a verb, odds, faces, and line ends of two characters.
MAX_LINE = 2 * MAX_TEXT
# A bare sign is a Fate die's face.
_FACE = re.compile(r"[-+−]?[0-9]{1,5}|[-+−]")
# A /verb, a question or an interpretation, but not "/usr/bin", "???" or a bare arrow.
_COMMAND = re.compile(r"/[^\W\d][-+−\w]*:?(?!\S)|[?？](?![?？])|(?:=>|⇒) *\S")


class Verb(NamedTuple):
    read: VerbParser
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
) -> Callable[[VerbParser], VerbParser]:
    def register(read: VerbParser) -> VerbParser:
        VERBS[name] = Verb(read, usage, help, rolls, offered, arguments)
        return read

    return register


class TypedLine(Command):
    """Parsed under the campaign's lock, so that the rules cannot change before it is applied."""

    text: SkipValidation[str]  # `parse` checks it
    # What one of the composer's buttons puts before the text: "? likely:" or "=>".
    prefix: SkipValidation[str] = ""

    def resolve(self, game: Game) -> Command:
        if len(self.text) > MAX_LINE:
            length = len(self.text)
            raise Refusal(f"That is too long: it has {length:,} characters, and the limit is {MAX_TEXT:,}.")
        texts, game.notice = split_commands(game.rules, clean(self.text))
        if len(texts) > 1:
            return Several(texts=texts, prefix=self.prefix)
        return _parsed(game, self.text, self.prefix)


class Several(Command):
    """Commands on lines of their own. They are played together or not at all, and undone together."""

    label = "what you sent"

    texts: SkipValidation[list[str]]
    prefix: SkipValidation[str]  # for the last

    def in_turn(self) -> list[Command]:
        # As in any text, /secret hides what follows it, and at the very end everything.
        is_secret = not secret_text.public("\n".join(self.texts))
        commands: list[Command] = []
        for number, text in enumerate(self.texts, start=1):
            played = OneOfSeveral(text=text, prefix=self.prefix if number == len(self.texts) else "")
            commands.append(Secretly(played=played) if is_secret else played)
            is_secret = is_secret or secret_text.split(text)[1] is not None
        return commands


class OneOfSeveral(Command):
    """It is parsed only in its turn, as it may name what the line before it made."""

    text: SkipValidation[str]
    prefix: SkipValidation[str]

    def apply(self, game: Game) -> None:
        try:
            _parsed(game, self.text, self.prefix).apply(game)
            if game.replaying:
                raise Refusal("Send it by itself.")
        except Refusal as refusal:
            if type(refusal) is not Refusal:  # it asks for something, such as dice
                raise
            start = Truncator(self.text.partition("\n")[0]).chars(40)
            raise Refusal(f"Nothing was played, because of “{start}”. {refusal}") from None


class Combined(Command):
    """The parts of one text: narration and a question, or what is open and what is secret."""

    label = "what you sent"

    lines: SkipValidation[list[Line]]

    def apply(self, game: Game) -> None:
        for command, faces in self.lines:
            game.use_faces(faces)
            command.apply(game)


def split_commands(rules: Rules, text: str) -> tuple[list[str], str]:
    """The commands in a text, and a notice where one of its lines only looks like a command.

    After a command, a line that starts like one is the next. Narration keeps all of its lines.
    """
    commands: list[list[str]] = [[]]
    oracles, notice = cache(questions.oracles_by_verb), ""
    # The line that began the present command or narration. None until there is one.
    opening: str | None = None
    for line in text.split("\n"):
        if opening is None or secret_text.starts(line):
            opening = secret_text.unmarked(line)[0] or None
        elif opening.startswith(OPENERS) and _looks_like_another(rules, line, opening):
            name = _verb_and_rest(line)[0]
            if not name or name in VERBS or name in oracles():
                commands.append([])
                opening = line
            elif not notice:
                notice = f"There is no command “/{name[:40]}”, so its line went with the one above."
        commands[-1].append(line)
        if len(commands) > MAX_COMMANDS:
            raise Refusal(f"You can send {MAX_COMMANDS} commands at once, at most.")
    return ["\n".join(lines) for lines in commands], notice


def _looks_like_another(rules: Rules, line: str, opening: str) -> bool:
    present = VERBS.get(_verb_and_rest(opening[:MAX_NAME])[0])
    if line.startswith(("=>", "⇒")) and present and "=>" in present.usage_under(rules):
        return False
    return bool(_COMMAND.match(line))


def _verb_and_rest(line: str) -> tuple[str, str]:
    typed = re.fullmatch(r"/(end(?=[-+−])|\S*)\s*(.*)", line, re.DOTALL)
    return (typed[1].lower().rstrip(":"), typed[2]) if typed else ("", line)


def _parsed(game: Game, text: str, prefix: str) -> Command:
    command, faces = parse(game.rules, text, prefix)
    game.use_faces(faces)
    return command


def parse(rules: Rules, line: str, prefix: str = "") -> Line:
    line = clean(line)
    public, secret = split_secret(line)
    if secret is None or not (secret or prefix):
        return _read_with_prefix(rules, line, prefix)
    is_for_secret = not public or (prefix != "=>" and _is_question(rules, secret))
    command, faces = _read_after_pictures(rules, secret, prefix if is_for_secret else "")
    hidden = Line(Secretly(played=command), faces)
    if not public:
        return hidden
    return _combine(_read_with_prefix(rules, public, "" if is_for_secret else prefix), hidden)


def split_secret(text: str) -> tuple[str, str | None]:
    """On the line of a question or a verb, /secret hides the whole text."""
    public, secret = secret_text.split(text)
    if (
        secret
        and public.startswith(("?", "？", "/"))
        and "\n" not in text[: text.lower().find(secret_text.WORD)]
    ):
        return "", f"{public} {secret}"
    return public, secret


def _read_after_pictures(rules: Rules, text: str, prefix: str) -> Line:
    """/secret takes the pictures just before it, which must not turn a verb or a question into prose."""
    start = 0
    while picture := secret_text.PICTURE.match(text, start):
        start = picture.end()
    if start and text.startswith(OPENERS, start):
        return _combine(Line(Write(text=text[:start]), []), _read_with_prefix(rules, text[start:], prefix))
    return _read_with_prefix(rules, text, prefix)


def _read_with_prefix(rules: Rules, text: str, prefix: str) -> Line:
    if not prefix:
        return _read(rules, text)
    if prefix == "=>":
        return _read(rules, f"=> {text.removeprefix('=>')}")
    # Someone who writes a few lines and then asks means only the last as the question.
    narration, _, last = text.rpartition("\n")
    if not narration.strip() or narration.startswith("?") or not _is_question(rules, last):
        return _read(rules, f"{prefix} {text.removeprefix('?')}")
    asked = _read(rules, f"{prefix} {last.removeprefix('?')}")
    return _combine(_with_inline_faces(rules, Write(text=narration)), asked)


def _is_question(rules: Rules, text: str) -> bool:
    words = split_faces(text)[0]
    return words.endswith(("?", "？")) or questions.ends_in_odds(rules.oracle, words)


def _combine(first: Line, then: Line) -> Line:
    return Line(Combined(lines=[first, then]), [])


def _read(rules: Rules, line: str) -> Line:
    if line.startswith(("=>", "⇒")):
        return _with_inline_faces(rules, Interpret(text=line.removeprefix("=>").removeprefix("⇒")))
    if line.startswith(("?", "？")):
        question, faces = split_faces(line.lstrip("?？"))
        return Line(questions.read(rules, rules.oracle, question), faces)
    if not line.startswith("/"):
        return _with_inline_faces(rules, Write(text=line))
    name, rest = _verb_and_rest(line)
    oracles = {} if FIRST_VERBS.fullmatch(name) else questions.oracles_by_verb()
    if name in oracles:
        rest, faces = split_faces(rest)
        return Line(questions.read(rules, oracles[name], rest), faces)
    if name in VERBS and VERBS[name].rolls:
        rest, faces = split_faces(rest)
        return Line(VERBS[name].read(rules, rest), faces)
    if name in VERBS:
        return _with_inline_faces(rules, VERBS[name].read(rules, rest))
    offered = [each for each, known in VERBS.items() if known.offered(rules)]
    hint = suggestion(name, [*offered, *oracles], prefix="/") or " Type / alone to see them all."
    raise Refusal(f"There is no command “/{name[:40]}”.{hint}")


def _with_inline_faces(rules: Rules, command: Command) -> Line:
    """Prose keeps a closing [3 4], unless it has something to roll."""
    if (
        isinstance(command, Write | Interpret)
        and command.text.endswith("]")
        and rolls_in(rules, command.text)
    ):
        text, faces = split_faces(command.text)
        return Line(command.model_copy(update={"text": text}), faces)
    return Line(command, [])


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
