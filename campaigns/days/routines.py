"""What the player has tied to a day. A line that only rolls is played, and any other is offered."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.core.undo import Replay
from campaigns.days.models import Routine
from campaigns.generators.commands import Generate
from campaigns.models import Element
from campaigns.scenes import line, rolling
from campaigns.scenes.commands.asking import Ask
from campaigns.scenes.commands.pairs import RollPair
from campaigns.scenes.commands.rolls import RollDice, RollEvent, RollRoles, RollTable
from campaigns.scenes.commands.secrecy import Secretly, hide
from campaigns.scenes.parts import Part, Role
from campaigns.sheets.sheet import Kind, sheets_of

ONLY_ROLLS = (Ask, Generate, RollDice, RollEvent, RollPair, RollRoles, RollTable)
PRESETS = ("weather", "encounter", "ration")
ENCOUNTER_ONE_IN = 6
RATION = "Spend a ration"
_FOOD = re.compile(r"\b(ration|food|provision|meal)s?\b", re.IGNORECASE)
_NOT_DAILY = re.compile(r"/(day|daily|journey|calendar)(?![\w-])", re.IGNORECASE)
# A link follows a rename, but the verbs of sheets take a plain name.
_WHOSE = re.compile(r"(?i)^(/(?:item|stat|condition|xp|rest) )\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]")


class Plan(NamedTuple):
    """What one day's routines come to."""

    parts: list[Part]  # for the day's entry: its offers, and the dice that said "not today"
    rolls: list[tuple[Routine, Command]]


class Offer(NamedTuple):
    """One button on a day's entry."""

    label: str
    indexes: list[int]  # of the entry's parts whose lines it plays


def read(rules: Rules, text: str) -> Command:
    if found := _NOT_DAILY.match(text):
        raise Refusal(f"{found[0]} cannot be tied to a day.")
    command, faces = line.parse(rules, _WHOSE.sub(r"\1\2", text))
    if faces:
        raise Refusal("Each day rolls anew, so leave out the faces. Give them with the day: “/day +1 [3]”.")
    if isinstance(command, Replay | line.Combined | Secretly):
        raise Refusal(f"“{text[:40]}” cannot be tied to a day.")
    return command


def play(game: Game, command: Command, *, secret: bool) -> None:
    added = len(game.added)
    command.apply(game)
    if secret:
        hide(game, game.added[added:])


def plan(game: Game, yesterday: int, day: int, *, on_journey: bool) -> Plan:
    """Where days were skipped, a routine that was due on any of them comes up once."""
    found = Plan([], [])
    for routine in Routine.of(game.campaign):
        if day // routine.every == yesterday // routine.every or (routine.journeys_only and not on_journey):
            continue
        if _owner_is_gone(game, routine):
            continue
        if routine.one_in > 1:
            dice = game.roll(str(routine), rolling.expression_engine(f"1d{routine.one_in}").roll).dice
            happens = dice[0].face == 1
            found.parts.append(Part(Role.ROUTINE, str(routine), "yes" if happens else "none", dice=dice))
            if not happens:
                continue
        if command := _as_roll(game, routine):
            found.rolls.append((routine, command))
        else:
            given = {"line": routine.line, "secret": routine.secret}
            found.parts.append(Part(Role.ROUTINE, "Offer", str(routine), given=given))
    return found


def _owner_is_gone(game: Game, routine: Routine) -> bool:
    """Someone who has retired or is in the bin eats no rations, until they come back."""
    if not (whose := _WHOSE.match(routine.line)):
        return False
    owner = find_element(game.campaign, whose[2], Element.Kind.values)
    return owner is None or owner.closed


def _as_roll(game: Game, routine: Routine) -> Command | None:
    """A line that cannot be read stays an offer: its table may come back, or be another player's."""
    try:
        command = read(game.rules, routine.line)
    except Refusal as refusal:
        tell(game, f"“{routine}” was left as an offer. {refusal}")
        return None
    return command if isinstance(command, ONLY_ROLLS) else None


def roll(game: Game, rolls: list[tuple[Routine, Command]]) -> None:
    for routine, command in rolls:
        try:
            play(game, command, secret=routine.secret)
        except Refusal as refusal:
            if type(refusal) is not Refusal:  # it asks for something, such as dice
                raise
            raise Refusal(
                f"No day has passed, because of “{routine}”, which is tied to it. {refusal}"
            ) from None


def tell(game: Game, sentence: str) -> None:
    if sentence not in game.notice:
        game.notify(sentence)


def offered_line(part: Part) -> str:
    """Empty unless the part is an offer that is still open."""
    text = part.given.get("line") if part.role is Role.ROUTINE and not part.taken else ""
    return text if isinstance(text, str) else ""


def offers(parts: Sequence[Part]) -> list[Offer]:
    """Those that are still open. The party's rations are one offer, so that a day's meal is one tap."""
    labels = {index: part.text for index, part in enumerate(parts) if offered_line(part)}
    start = f"{RATION}: "
    eaters = {index: text.removeprefix(start) for index, text in labels.items() if text.startswith(start)}
    meal = [Offer(start + ", ".join(eaters.values()), list(eaters))] if eaters else []
    return meal + [Offer(text, [index]) for index, text in labels.items() if index not in eaters]


def preset(rules: Rules, name: str) -> list[Routine]:
    if name == "weather":
        own = rules.find_table("Weather")
        table = own if own and not own.is_built_in else rules.topic_table("weather") or own
        return [Routine(name="Weather", line=f"/table {table.name if table else 'Weather'}")]
    if name == "encounter":
        return [Routine(name="Encounter", line="/generate Foe", one_in=ENCOUNTER_ONE_IN, journeys_only=True)]
    return _rations(rules)


def _rations(rules: Rules) -> list[Routine]:
    """One for each of the party who carries food."""
    party, found = rolling.candidates(rules.campaign, Element.Kind.PLAYER), []
    for sheet in sheets_of(party).values():
        if food := next((f for f in sheet.fields if f.kind == Kind.ITEM and _FOOD.search(f.name)), None):
            who = f"[[{food.element}]]"
            name = f"{RATION}: {who}" if len(party) > 1 else RATION
            found.append(Routine(name=name, line=f"/item {who} {food.name} -1"))
    if not found:
        raise Refusal("Nobody carries rations yet. Add some first, as with “/item Ration 5”.")
    return found
