import re

from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.decks.commands import Draw, ReadCard, Shuffle
from campaigns.decks.drawing import CARD_DICE, FOCUS_TABLES
from campaigns.scenes.line import verb

FOCUSES = (*FOCUS_TABLES, "event")
JOKERS = {"": None, "jokers": True, "with jokers": True, "no jokers": False, "without jokers": False}
# A closing [QH 7S], but not the end of a [[name]].
_OWN_CARDS = re.compile(r"\[([^\[\]]*)\]$")


def _readings(rules: Rules) -> list[str]:
    tables = rules.tables().filter(dice__in=CARD_DICE).exclude(key__in=FOCUS_TABLES.values())
    return [*FOCUSES, *tables.values_list("name", flat=True)]


# A closing […] holds cards, never dice.
@verb("draw", "3|action|detail|topic|event", "Draw cards, or read one as an oracle", arguments=_readings)
def draw(rules: Rules, rest: str) -> Command:
    own = _OWN_CARDS.search(rest)
    # As in /roll, a label starts at a colon, "for" or "to".
    what, text = [
        *re.split(r":|(?:^|\s)(?=(?:for|to)\s)", rest[: own.start()] if own else rest, maxsplit=1),
        "",
    ][:2]
    what, given = what.strip(), {"cards": own[1] if own else "", "text": text}
    if counted := re.fullmatch("([-+]?[0-9]{1,9})?(?: ?cards?)?", what, re.IGNORECASE):
        return Draw(count=counted[1] or 1, **given)
    if what.lower() in FOCUSES:
        return ReadCard(focus=what.lower(), **given)
    if table := rules.find_table(what):
        return ReadCard(table=table.pk, **given)
    hint = suggestion(what, _readings(rules)) or " Put a label after a colon: /draw 2: for the guards."
    raise Refusal(f"“{what[:60]}” is not a number of cards, a card oracle or a table.{hint}")


@verb(
    "shuffle",
    "jokers|no jokers",
    "Put every card back in the deck",
    arguments=lambda r: ["jokers", "no jokers"],
)
def shuffle(rules: Rules, rest: str) -> Command:
    if rest.lower() not in JOKERS:
        raise Refusal("Type /shuffle by itself, or with “jokers” or “no jokers”.")
    return Shuffle(jokers=JOKERS[rest.lower()])
