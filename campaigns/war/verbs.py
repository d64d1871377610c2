"""A war's verbs of the typed line. A name may be cut short."""

import re
from collections.abc import Iterable
from typing import TypeVar

from campaigns.core.choosing import choose, matching
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Content
from campaigns.scenes.commands.offers import TakeOffer
from campaigns.scenes.line import verb
from campaigns.skirmish.battlefield import FIGHTING, load_battlefield
from campaigns.skirmish.models import Force, Unit
from campaigns.war import hidden_enemies
from campaigns.war.commands import battles, forces, wars
from campaigns.war.models import Deal, HiddenEnemy, War

Named = TypeVar("Named", bound=Content)


def _find(rows: Iterable[Named], name: str, noun: str) -> Named:
    if not (known := list(rows)):
        raise Refusal(f"There is no {noun} for that.")
    return choose(known, name, noun)


def _two_sides(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"(?<!\S)(?:against|vs\.?)(?!\S)", text, maxsplit=1, flags=re.IGNORECASE)
    return first.strip(), "".join(rest).strip()


def _has_forces(rules: Rules) -> bool:
    return Force.of(rules.campaign).exists()


def _at_war(rules: Rules) -> bool:
    return rules.campaign.has_used(War)


def _in_battle(rules: Rules) -> bool:
    return bool(rules.campaign.state.get(FIGHTING))


def _has_markers(rules: Rules) -> bool:
    return _in_battle(rules) and rules.campaign.has_used(HiddenEnemy)


@verb("war", "side against side", "Start a war, or end it with /war end", rolls=True, offered=_has_forces)
def war(rules: Rules, rest: str) -> Command:
    if rest.lower() == "end":
        return wars.EndWar()
    ours, theirs = _two_sides(rest)
    if not (ours and theirs):
        raise Refusal("Name both sides, as in /war River Column against Hill Clans.")
    known = list(Force.of(rules.campaign))
    friends, foes = matching(known, ours), matching(known, theirs)
    enemies = [force.pk for force in known if (force.enemy or force in foes) and force not in friends]
    return wars.StartWar(ours=ours, theirs=theirs, enemies=enemies)


@verb(
    "battle",
    "force against force",
    "Deal a battle; then /battle again ground, or /battle start",
    rolls=True,
    offered=_has_forces,
)
def battle(rules: Rules, rest: str) -> Command:
    word, _, caption = rest.lower().partition(" ")
    if word == "again" or (word, caption) == ("start", ""):
        return _on_last_deal(rules, caption.strip() if word == "again" else None)
    known, (ours, theirs) = list(Force.of(rules.campaign)), _two_sides(rest)
    if not known:
        raise Refusal("A battle needs a force of yours. Raise one on the Forces page, or take the samples.")
    force = _find(known, ours, "force") if ours else min(known, key=lambda each: each.enemy)
    return battles.DealBattle(force=force.pk, against=_find(known, theirs, "force").pk if theirs else None)


def _on_last_deal(rules: Rules, again: str | None) -> Command:
    deal = Deal.of(rules.campaign).filter(entry__deleted=False).select_related("entry").last()
    parts = deal.entry.parts if deal else []
    if not deal or not parts or parts[0].taken:
        raise Refusal("No dealt battle is waiting. Deal one with /battle.")
    if again is None:
        return TakeOffer(entry=deal.entry_id, part=0)
    captions = [part.source.lower() for part in parts]
    if again not in captions:
        raise Refusal("Say what to roll again: mission, ground, deployment or enemy.")
    return battles.DealPartAgain(entry=deal.entry_id, part=captions.index(again))


@verb("hidden", "", "Put hidden enemies on the table", rolls=True, offered=_in_battle)
def hidden(rules: Rules, rest: str) -> Command:
    if rest:
        raise Refusal("/hidden takes nothing but your own dice, as in /hidden [2 5 6].")
    return battles.HideEnemies()


@verb("seen", "marker", "Find out what a hidden enemy is", rolls=True, offered=_has_markers)
def seen(rules: Rules, rest: str) -> Command:
    markers = hidden_enemies.unseen(load_battlefield(rules.campaign).battle)
    return battles.SeeMarker(marker=_find(markers, rest, "marker on the table").pk)


@verb("aftermath", "", "Roll what a finished battle does to the war", rolls=True, offered=_at_war)
def aftermath(rules: Rules, rest: str) -> Command:
    if rest:
        raise Refusal("/aftermath takes nothing but your own dice.")
    return wars.RollAftermath()


def _before_and_after_colon(text: str, example: str) -> tuple[str, str]:
    before, _, after = text.partition(":")
    if not after.strip():
        raise Refusal(f"Put a colon between the two, as in {example}.")
    return before.strip(), after.strip()


@verb("march", "force: place", "Move a force on the map", offered=_at_war)
def march(rules: Rules, rest: str) -> Command:
    force, place = _before_and_after_colon(rest, "/march River Column: The mill")
    return forces.March(force=_find(Force.of(rules.campaign), force, "force").pk, to=place)


@verb("transfer", "unit: force", "Move a unit to another force", offered=_at_war)
def transfer(rules: Rules, rest: str) -> Command:
    unit, force = _before_and_after_colon(rest, "/transfer Scouts: The Garrison")
    return forces.TransferUnit(
        unit=_find(Unit.of(rules.campaign), unit, "unit").pk,
        force=_find(Force.of(rules.campaign), force, "force").pk,
    )
