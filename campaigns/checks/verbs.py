import re

from campaigns.checks.commands import CheckBehaviour, CheckStatistic, RollReaction, fate_oracle
from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.links import unbracketed
from campaigns.models import Element
from campaigns.scenes import questions
from campaigns.scenes.line import verb
from campaigns.scenes.names import all_names
from campaigns.text import one_line
from oracles.folding import fold

# Whom a check can be about.
SUBJECTS = (Element.Kind.CHARACTER, Element.Kind.FACTION, Element.Kind.FOE)
MOST_WORDS = 20  # in a name


def _odds_and_rest(rules: Rules, text: str) -> tuple[str, str]:
    asked = questions.read(rules, fate_oracle(rules), text)
    return asked.given.get("odds", ""), asked.question


@verb("behaviour", "odds: what you expect them to do", "Check what an NPC does", rolls=True)
def behaviour(rules: Rules, rest: str) -> Command:
    odds, expected = _odds_and_rest(rules, rest)
    return CheckBehaviour(odds=odds, expected=expected)


verb("behavior", "odds: what you expect", "The same as /behaviour", rolls=True, offered=lambda rules: False)(
    behaviour
)


@verb("statistic", "odds: who HP 40", "Check a number that you expect an NPC to have", rolls=True)
def statistic(rules: Rules, rest: str) -> Command:
    odds, text = _odds_and_rest(rules, rest)
    *words, number = one_line(unbracketed(text)).rstrip("?").split(" ")
    if not (words and re.fullmatch("[-+]?[0-9]{1,12}", number)):
        raise Refusal("Give the statistic and the whole number that you expect: /statistic Corin HP 40.")
    subject, name = _subject_and_rest(rules, words)
    return CheckStatistic(odds=odds, element=subject, statistic=name.rstrip(":"), expected=number)


def _subject_and_rest(rules: Rules, words: list[str]) -> tuple[int | None, str]:
    """The longest name in front that leaves a word over."""
    elements = Element.of(rules.campaign).order_by("-closed", "pk").only("name", "aliases")
    known = {fold(name): each.pk for each in elements for name in all_names(each)}
    for length in range(min(len(words) - 1, MOST_WORDS), 0, -1):
        if subject := known.get(fold(re.sub("['’]s$", "", " ".join(words[:length])))):
            return subject, " ".join(words[length:])
    return None, " ".join(words)


@verb("reaction", "who +1", "Roll how someone takes to you", rolls=True)
def reaction(rules: Rules, rest: str) -> Command:
    typed = re.search(r"(?:^|(?<=\s))[-+−][0-9]{1,9}$|^[-+−][0-9]{1,9}(?=[\s:]):?", rest)
    modifier = typed[0].rstrip(":").replace("−", "-") if typed else 0
    text = rest[: typed.start()] + rest[typed.end() :] if typed else rest
    subject = find_element(rules.campaign, text.strip(), SUBJECTS)
    return RollReaction(element=subject and subject.pk, modifier=modifier, text="" if subject else text)
