"""The reaction set and the sample forces that ship with Lonefire."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.skirmish.models import ReactionSet
from campaigns.skirmish.reactions import Reactions
from oracles.built_ins import fingerprint

DATA = Path(__file__).parent / "data"
DEFAULT_SET = "powder-and-nerve"
SHIPPED_FIELDS = ("name", "description", "content")


def stored_form(reactions: Reactions) -> dict[str, Any]:
    """Without defaults, so that equal sets are stored alike and saving one unchanged is no edit."""
    return reactions.model_dump(mode="json", exclude_defaults=True)


@cache
def shipped_sets() -> dict[str, dict[str, Any]]:
    file = tomllib.loads((DATA / "reactions.toml").read_text(encoding="utf-8"))
    return {key: each | {"content": stored_form(Reactions(**each["content"]))} for key, each in file.items()}


def sample_forces() -> list[dict[str, Any]]:
    return tomllib.loads((DATA / "forces.toml").read_text(encoding="utf-8"))["forces"]


def load_built_ins() -> None:
    """Add what is missing, and bring up to date what nobody has edited."""
    for key, shipped in shipped_sets().items():
        stored = ReactionSet.objects.filter(key=key).first()
        if stored is None or (stored.shipped_hash != fingerprint(shipped) and not is_edited(stored)):
            reset(stored or ReactionSet(key=key))


def can_reset(reaction_set: ReactionSet) -> bool:
    return reaction_set.key in shipped_sets()


def reset(reaction_set: ReactionSet) -> None:
    shipped = shipped_sets()[reaction_set.key or ""]
    for field in SHIPPED_FIELDS:
        setattr(reaction_set, field, shipped[field])
    reaction_set.shipped_hash = fingerprint(shipped)
    reaction_set.save()


def is_edited(reaction_set: ReactionSet) -> bool:
    content = {field: getattr(reaction_set, field) for field in SHIPPED_FIELDS}
    return reaction_set.is_built_in and fingerprint(content) != reaction_set.shipped_hash
