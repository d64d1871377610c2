"""Reading a typed question or action, and the odds or other values before its colon."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache

from django.utils.text import slugify

from campaigns.core.choosing import find_element
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.models import Element
from campaigns.scenes.commands.asking import Ask, player_parameters
from campaigns.scenes.stats import any_of, stat_values
from oracles.engines import ENGINES, Engine
from oracles.engines.fate_chart import FateChart
from oracles.models import Oracle

EVEN_ODDS = {"50-50", "5050", "50", "even", "evens", "even-odds", "fifty-fifty"}
# "Likly" is nearer than this to "likely", and "Lily" is not.
TYPO_SIMILARITY = 0.81
MAX_PREFIX = 200
# "likely is it locked": a few words, and then the start of a question.
_WITHOUT_COLON = re.compile(r"(.{1,24}?)[ ,]+(?=(?:is|are|was|were|do|does|did|has|have|can|will)\b)", re.I)
# "Is it locked? likely": a few words after the last question mark.
_AFTER_QUESTION = re.compile(r"(?<=[?？])[ ,]*+([^?？\n\[\]]{1,30})$")


def oracle_verb(oracle: Oracle) -> str:
    return oracle.key or slugify(oracle.name, allow_unicode=True)


def oracles_by_verb() -> dict[str, Oracle]:
    return {oracle_verb(oracle): oracle for oracle in Oracle.objects.all()}


def read(rules: Rules, oracle: Oracle, text: str, as_rule: bool = False) -> Ask:
    prefix, colon, question = text.partition(":")
    engine = oracle.build()
    parameters = list(player_parameters(oracle))
    given: dict[str, str] | None = None
    notice = ""
    if len(prefix) > MAX_PREFIX:
        pass
    elif parameters == [engine.ladder] and engine.steps() and oracle.use == Oracle.Use.QUESTION:
        step = _read_odds(rules, engine.steps(), prefix) if colon else None
        if not step and (loose := _WITHOUT_COLON.match(text)):
            step, question = _named_step(engine.steps(), loose[1]), text[loose.end() :]
        question = question if step else text
        if closing := _AFTER_QUESTION.search(question):
            if named := _named_step(engine.steps(), closing[1]):
                # Odds in front win, as those of a button do.
                step, question = step or named, question[: closing.start()]
            elif not step and (mistake := _mistaken_odds(rules, engine.steps(), closing[1])):
                notice = f"Asked without odds: {mistake}"
        given = {engine.ladder: step} if step else None
    elif parameters and (colon or oracle.use == Oracle.Use.ACTION):
        given = _read_values(rules, oracle, prefix, colon=bool(colon))
    elif not parameters and colon and _slug(prefix) in _every_odds_word():
        raise Refusal(f"{oracle.name} takes no odds. Leave out “{prefix.strip()}:”, and ask again.")
    question = text if given is None else question
    return Ask(oracle=oracle.reference, given=given or {}, question=question, as_rule=as_rule, notice=notice)


def ends_in_odds(oracle: Oracle, text: str) -> bool:
    closing = _AFTER_QUESTION.search(text)
    return bool(closing and _named_step(oracle.build().steps(), closing[1]))


def _slug(words: str) -> str:
    return re.sub(r"[\W_]+", "-", words.lower()).strip("-")


def _named_step(steps: Mapping[str, str], words: str) -> str | None:
    typed = _slug(words)
    known = {_slug(word): step for step, label in steps.items() for word in (label, step)}
    if typed in EVEN_ODDS:
        typed = next((word for word in known if word in EVEN_ODDS), typed)
    return known.get(typed) or known.get(f"a-{typed}") or known.get(f"to-{typed}")


def _read_odds(rules: Rules, steps: Mapping[str, str], prefix: str) -> str | None:
    """The step that the words name. None where they are no odds at all, but part of the question."""
    step = _named_step(steps, prefix)
    if not step and (mistake := _mistaken_odds(rules, steps, prefix)):
        raise Refusal(mistake)
    return step


def _mistaken_odds(rules: Rules, steps: Mapping[str, str], words: str) -> str:
    """What to tell the player, if words that name no step were probably meant to."""
    words, known = words.strip(), map(_slug, steps.values())
    # Another oracle's odds word is a mistake too, and answering at even odds would hide it.
    near = max(SequenceMatcher(None, _slug(words), each).ratio() for each in {*known, *_every_odds_word()})
    if near < TYPO_SIMILARITY or find_element(rules.campaign, words, Element.Kind.values):
        return ""
    hint = suggestion(words, steps.values()) or f" Choose from: {', '.join(steps.values())}."
    return f"“{words}” is not one of this oracle’s odds.{hint}"


@cache
def _every_odds_word() -> frozenset[str]:
    engines: list[Engine] = [FateChart(edition="2e")]
    engines += [engine(**engine.starting_values()) for engine in ENGINES.values() if engine.ladder == "odds"]
    return frozenset(_slug(label) for engine in engines for label in engine.steps().values())


def usage(oracle: Oracle) -> str:
    names = " ".join(player_parameters(oracle))
    text = "what you try" if oracle.use == Oracle.Use.ACTION else "question"
    return f"{names}: {text}" if names else text


def _read_values(rules: Rules, oracle: Oracle, typed: str, *, colon: bool) -> dict[str, str] | None:
    """Values such as "15 +3", "Hild DX" or "target 15 threat=19". None if the words are ordinary text."""
    free, is_action = list(player_parameters(oracle)), oracle.use == Oracle.Use.ACTION
    stat = any_of(stat_values(rules.campaign))
    # Only an oracle of questions takes a die's size, such as d8. In an action, "d20" is a mistake.
    term = rf"(?:{stat}|{'' if is_action else 'd?'}[0-9]+)"
    # "DX -2" is one value and "15 +3" is two. An action that has adds takes the -2 as those.
    gap = "" if "adds" in free else r"\s*"
    terms = rf"(?:[0-9]+[-+−])*(?:{stat})(?:{gap}[-+−]{gap}{term})*|{term}(?:[-+−]{term})*"
    # A stat's name may hold spaces, so the values are matched and not split.
    value = re.compile(rf"\s*(?:({any_of(free)})[ =]+)?([-+−]?(?:{terms}))(?:[\s,]+|$)", re.I)
    given: dict[str, str] = {}
    position = 0
    while position < len(typed.rstrip()):
        match = value.match(typed, position)
        if match is None:
            looks_like_values = re.search(r"\d", typed) or len(typed.split()) <= 2
            if not given and not (is_action and (looks_like_values if colon else re.match(r"d\d", typed))):
                return None
            word = typed[position:].split()[0]
            raise Refusal(f"“{word}” is neither a number nor a stat. {oracle.name} takes “{usage(oracle)}”.")
        for_stat = oracle.engine_class.stat_parameter
        is_stat = for_stat in free and re.search(stat, match[2], re.I)
        name = (match[1] or (for_stat if is_stat else next(iter(free), ""))).lower()
        if name not in free:
            raise Refusal(f"That is one value too many. {oracle.name} takes “{usage(oracle)}”.")
        free.remove(name)
        given[name], position = match[2], match.end()
    return given
