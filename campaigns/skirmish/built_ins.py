"""The reaction set and the sample forces that ship with Lonefire."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.skirmish.models import ReactionSet
from campaigns.skirmish.reactions import Reactions
from oracles.built_ins import SHIPPED

DATA = Path(__file__).parent / "data"
DEFAULT_SET = "powder-and-nerve"


def stored_form(reactions: Reactions) -> dict[str, Any]:
    """Without defaults, so that equal sets are stored alike and saving one unchanged is not an edit."""
    return reactions.model_dump(mode="json", exclude_defaults=True)


@cache
def shipped_sets() -> dict[str, dict[str, Any]]:
    file = tomllib.loads((DATA / "reactions.toml").read_text(encoding="utf-8"))
    return {key: each | {"content": stored_form(Reactions(**each["content"]))} for key, each in file.items()}


def sample_forces() -> list[dict[str, Any]]:
    return tomllib.loads((DATA / "forces.toml").read_text(encoding="utf-8"))["forces"]


SHIPPED[ReactionSet] = shipped_sets
