"""A ruleset names the oracle, the action roll, the scene procedure and the table for each role."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Literal, NamedTuple


class Role(NamedTuple):
    label: str
    default: str  # a built-in table's key


ROLES = {
    "event-focus": Role("Event focus", "event-focus-1e"),
    "event-action": Role("Action word", "event-action"),
    "event-subject": Role("Subject word", "event-subject"),
    "descriptor": Role("Descriptor word", "descriptor"),
    "scene-adjustment": Role("Scene adjustment", "scene-adjustment-1e"),
    "scene-purpose": Role("Scene purpose", "scene-purpose"),
    "scene-complication": Role("Scene complication", "one-page-complication"),
    "scene-alteration": Role("Altered scene", "one-page-altered"),
    "interesting": Role("Interesting", "interesting"),
    "unexpectedly": Role("Unexpectedly", "crge-unexpectedly"),
    "reason": Role("Reason Oracle", "reason-oracle"),
    "npc-name": Role("NPC name", "npc-name"),
    "npc-role": Role("NPC role", "npc-role"),
    "npc-manner": Role("NPC manner", "npc-manner"),
    "npc-motive": Role("NPC motive", "npc-motive"),
}


@dataclass(frozen=True, slots=True)
class Ruleset:
    name: str
    feel: str
    # Oracles go by their reference: a built-in's key, or a house oracle's id.
    oracle: str = "fate-chart-1e"
    action: str = "fu"
    further_oracles: list[str] = field(default_factory=list)
    scenes: Literal["mythic", "purpose", "one-page", "free"] = "mythic"
    chaos: Literal["normal", "reversed", "fixed", "random"] = "normal"
    lists: Literal["spread", "top", "sections"] = "spread"
    order_rank: bool = False
    by_order: bool = False
    rule_questions: bool = False
    story_oracle: bool = False
    reason_oracle: bool = False
    vampire_moves: bool = False
    tables: Mapping[str, str] = field(default_factory=dict)

    def table_key(self, role: str) -> str:
        return self.tables.get(role, ROLES[role].default)


RULESETS = {
    slug: Ruleset(**parts)
    for slug, parts in tomllib.loads(
        files("oracles").joinpath("data/rulesets.toml").read_text("utf-8")
    ).items()
}
DEFAULT_RULESET = "mythic-1e"
