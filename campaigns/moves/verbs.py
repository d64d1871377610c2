"""/move and /burn."""

import re

from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.links import unbracketed
from campaigns.models import Element
from campaigns.moves import entries, ways
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import character, party
from campaigns.moves.commands import BurnMomentum, MakeMove
from campaigns.moves.models import Move
from campaigns.scenes.line import verb
from campaigns.scenes.names import all_names
from oracles.folding import fold
from oracles.rulesets import RULESETS

MAX_HEAD = 500
# A sign starts a number anywhere, but only a plus starts a name: "Shadow-Walk +shadow -1".
_TERM = re.compile(r"\s*(\+|-(?=\s*\d+\s*(?:[-+]|$)))\s*")


def has_games(rules: Rules) -> bool:
    return bool(rules.packages)


@verb(
    "move",
    "name +stat +1: what you do",
    "Make one of your game’s moves",
    rolls=True,
    offered=has_games,
    arguments=lambda rules: [f"{move.name} " for move in Catalogue(rules).moves],
)
def move(rules: Rules, rest: str) -> Command:
    catalogue = Catalogue(rules)
    if not (rules.packages or rules.campaign.ruleset in RULESETS):
        raise Refusal(f"This campaign’s moves are in “{rules.ruleset.name}”. Add that to the library first.")
    if not catalogue.moves:
        raise Refusal("This campaign has no moves. Choose a game from the library in its settings.")
    head, words = _split(catalogue, rest)
    typed, *terms = _TERM.split(unbracketed(head)[:MAX_HEAD].replace("−", "-"))
    players = party(rules.campaign)
    typed = typed.strip()
    # A character's name may come first, unless the words are a move's name as they stand.
    element, name = (None, typed) if catalogue.matching(typed) else leading_player(players, typed)
    if not name:
        raise Refusal(f"Say which move, such as “/move {catalogue.moves[0].name}”.")
    start, _, last = name.rpartition(" ")
    if start and not catalogue.matching(name) and catalogue.matching(start) and _is_stat(catalogue, last):
        name, terms = start, ["+", last, *terms]  # the plus was left out
    found = catalogue.named(name)
    signed = list(zip(terms[::2], map(str.strip, terms[1::2]), strict=True))
    numbers = [int(sign + term) for sign, term in signed if re.fullmatch("[0-9]{1,9}", term)]
    names = [term for _, term in signed if not re.fullmatch("[0-9]{1,9}", term)]
    if len(names) > 1:
        raise Refusal(f"A move is rolled with one value, not with “{names[0]}” and “{names[1]}”.")
    element = element or entries.last_mover(rules.campaign, players)
    way, value = "".join(names), None
    if not way and element:
        known = ways.ways(catalogue, found, character(element, catalogue.rulebook))
        if found.roll == Move.Roll.PROGRESS:  # the words may be the track's name
            way = next(
                (each.name for each in known if words and fold(unbracketed(words)) in fold(each.name)), ""
            )
        if numbers and not known and found.roll != Move.Roll.NONE:
            value = numbers.pop(0)
    who = element.pk if element else None
    return MakeMove(
        move=found.source_id, element=who, way=way, value=value, adds=sum(numbers), question=words
    )


def _is_stat(catalogue: Catalogue, word: str) -> bool:
    return any(
        fold(each.name) == fold(word) for each in (*catalogue.rulebook.stats, *catalogue.rulebook.meters)
    )


def _split(catalogue: Catalogue, rest: str) -> tuple[str, str]:
    """At the first colon that is not in a move's own name."""
    start = max((len(m.name) for m in catalogue.moves if rest.lower().startswith(m.name.lower())), default=0)
    head, words = re.split(r":|\n|$", rest[start:], maxsplit=1)
    return rest[:start] + head, words.strip()


def leading_player(players: list[Element], typed: str) -> tuple[Element | None, str]:
    """The character whose name or first name the words start with, and the rest of the words."""
    words = typed.replace(",", " ").split()
    for count in range(len(words), 0, -1):
        start = fold(" ".join(words[:count]))
        for player in players:
            if any(start in (fold(name), fold(name).partition(" ")[0]) for name in all_names(player)):
                return player, " ".join(words[count:])
    return None, typed


@verb("burn", "", "Burn momentum on the last move", offered=has_games)
def burn(rules: Rules, rest: str) -> Command:
    return BurnMomentum()
