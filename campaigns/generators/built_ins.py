"""The generators that ship with Lonefire."""

from functools import cache
from typing import Any

from campaigns.generators.models import Generator
from oracles.built_ins import SHIPPED, sections_in
from oracles.rulesets import genre_of


@cache
def shipped_generators() -> dict[str, dict[str, Any]]:
    return {
        key: Generator(**each | {"parts": each["parts"].strip(), "genre": genre_of(key)}).as_draft()
        for key, each in sections_in("generators").items()
    }


SHIPPED[Generator] = shipped_generators
