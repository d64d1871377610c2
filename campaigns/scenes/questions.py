"""Reading what stands before the colon of a typed question or action: odds, or an oracle's other values."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from django.utils.text import slugify

from campaigns.lists import find_element
from campaigns.models import Element
from campaigns.refusals import Refusal, suggestion
from campaigns.rules import Rules, oracle_reference
from campaigns.scenes.commands.asking import Ask, players_parameters
from oracles.engines import ENGINES, Engine
from oracles.engines.fate_chart import FateChart
from oracles.models import Oracle

EVEN_ODDS = {"50-50", "5050", "50", "even", "evens", "even-odds", "fifty-fifty"}
# "Likly" is nearer than this to "likely", and "Lily" is not.
MISSPELT_FROM = 0.81
LONGEST_PREFIX = 200


def oracle_verb(oracle: Oracle) -> str:
    return oracle.key or slugify(oracle.name, allow_unicode=True)


def oracles_by_verb() -> dict[str, Oracle]:
    return {oracle_verb(oracle): oracle for oracle in Oracle.objects.all()}


def read(rules: Rules, oracle: Oracle, text: str, **fields: Any) -> Ask:
    prefix, colon, question = text.partition(":")
    engine = oracle.build()
    parameters = list(players_parameters(oracle))
    given: dict[str, str] | None = None
    if len(prefix) > LONGEST_PREFIX:
        pass
    elif parameters == [engine.ladder] and engine.steps() and oracle.use == Oracle.Use.QUESTION:
        step = _read_odds(rules, engine.steps(), prefix) if colon else None
        given = {engine.ladder: step} if step else None
    elif parameters and (colon or oracle.use == Oracle.Use.ACTION):
        given = _read_values(rules, oracle, prefix, colon=bool(colon))
    return Ask(
        oracle=oracle_reference(oracle),
        given=given or {},
        question=text if given is None else question,
        **fields,
    )


def _slug(words: str) -> str:
    return re.sub(r"[\W_]+", "-", words.lower()).strip("-")


def _read_odds(rules: Rules, steps: Mapping[str, str], prefix: str) -> str | None:
    """The step that the words name. None where they are no odds at all, but part of the question."""
    typed = _slug(prefix)
    known = {_slug(word): step for step, label in steps.items() for word in (label, step)}
    if typed in EVEN_ODDS:
        typed = next((word for word in known if word in EVEN_ODDS), typed)
    if step := known.get(typed) or known.get(f"a-{typed}") or known.get(f"to-{typed}"):
        return step
    # Another oracle's odds word is a slip too, and answering at even odds would hide it.
    near = (
        SequenceMatcher(None, typed, word).ratio() >= MISSPELT_FROM for word in {*known, *_every_odds_word()}
    )
    if not any(near) or find_element(rules.campaign, prefix.strip(), Element.Kind.values):
        return None
    hint = suggestion(prefix.strip(), steps.values()) or f" Choose from: {', '.join(steps.values())}."
    raise Refusal(f"“{prefix.strip()}” is not one of this oracle’s odds.{hint}")


@cache
def _every_odds_word() -> frozenset[str]:
    engines: list[Engine] = [FateChart(edition="2e")]
    engines += [engine(**engine.starting_values()) for engine in ENGINES.values() if engine.ladder == "odds"]
    return frozenset(_slug(label) for engine in engines for label in engine.steps().values())


def _read_values(rules: Rules, oracle: Oracle, prefix: str, *, colon: bool) -> dict[str, str] | None:
    """Values in the order of the oracle's form, or by name: "15 +3", "DX", "target=15 threat=19"."""
    stats = {
        form.lower()
        for player in Element.of(rules.campaign).filter(kind=Element.Kind.PLAYER)
        for name, _ in player.stats
        for form in (name, f"{player.name.split()[0]}.{name}")
    }
    # A stat's name may hold spaces, so the words are matched and not split.
    names = "".join(f"{re.escape(stat)}|" for stat in sorted(stats, key=len, reverse=True))
    term = rf"(?:{names}d?[0-9]+)"
    value = re.compile(rf"\s*(?:(\w+)=)?([-+−]?{term}(?:[-+−]{term})*)(?:[\s,]+|$)", re.IGNORECASE)
    free, position = list(players_parameters(oracle)), 0
    given: dict[str, str] = {}
    while position < len(prefix.rstrip()):
        match = value.match(prefix, position)
        if match is None:
            if not given and not (colon and len(prefix.split()) == 1 and oracle.use == Oracle.Use.ACTION):
                return None
            word = prefix[position:].split()[0]
            raise Refusal(
                f"“{word}” is neither a number nor a stat. Put a colon between the values and the text."
            )
        name = (match[1] or (free or [""])[0]).lower()
        if name not in free:
            raise Refusal(
                f"{oracle.name} takes these values, once each: {', '.join(players_parameters(oracle))}."
            )
        free.remove(name)
        given[name], position = match[2], match.end()
    return given
