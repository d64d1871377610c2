"""The typed lines of a fight. A name may be cut short where only one fits."""

import re
from collections.abc import Sequence
from typing import TypeVar

from campaigns.core.choosing import choose, name_key
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.fights.arena import Arena, running_fight
from campaigns.fights.attacks import attacks_of
from campaigns.fights.commands.attacks import DealDamage, MakeAttack
from campaigns.fights.commands.fighters import Inflict, Leave
from campaigns.fights.commands.foes import AddFoes, saved_foes
from campaigns.fights.commands.minds import AskMind, CheckMorale
from campaigns.fights.commands.turns import EndFight, PassTurn, StartFight
from campaigns.fights.models import IN_FIGHT, Fight, Fighter
from campaigns.scenes.line import verb
from campaigns.sheets.sheet import sheet_of
from campaigns.text import MAX_NAME, one_line

Named = TypeVar("Named")

_COUNT = re.compile(r"(?P<count>-?[0-9][0-9,]*|[0-9]*d[0-9]+(?:[-+][0-9]+)?)\s*[x×]?\s+(?P<name>.+)", re.I)
_FIELD_IN_NAME = re.compile(r" (?:[0-9]*d[0-9]+|[A-Z]{2,} [0-9]+)\b|[0-9],")
_ATTACK = re.compile(
    r"(?:(?P<who>[^:]+):)?(?P<whom>.*?)(?:\bwith (?P<field>.+?))?(?: (?P<modifier>[-+−]\d+))?"
)
_LEAVES = {"flees": "fled", "surrenders": "surrendered", "is beaten": "beaten", "is back": "back"}
_BEFALLS = re.compile(
    rf"(?P<who>.+?) (?:(?P<out>{'|'.join(_LEAVES)})|"
    r"is (?P<condition>.+?)(?: for (?P<rounds>\d+)(?: rounds?)?)?)",
    re.IGNORECASE,
)


def _in_fight(rules: Rules) -> bool:
    return bool(rules.campaign.state.get(IN_FIGHT))


def _pick(typed: str, among: Sequence[Named], what: str) -> Named:
    return choose(among, typed, what, f"No {what} here is called “{typed.strip()[:40]}”.")


def _fighter(arena: Arena, typed: str | None) -> Fighter:
    """Without a name, the one whose turn it is."""
    if typed:
        return _pick(typed, arena.fighters, "fighter")
    if arena.actor is None:
        raise Refusal("It is nobody’s turn. /next begins the next round.")
    return arena.actor


def _short(text: str) -> str:
    if len(text) > 3 * MAX_NAME:
        raise Refusal("That line is too long for a fight. Put what happens in a line of its own.")
    return one_line(text)


@verb(
    "foe",
    "3 Rat: HP 2d4, Bite d3",
    "Add foes. The first field is their life.",
    rolls=True,
    arguments=lambda rules: [saved.name for saved in saved_foes(rules.campaign.player_id)],
)
def foe(rules: Rules, rest: str) -> Command:
    who, _, fields = rest.partition(":")
    counted = _COUNT.fullmatch(_short(who))
    if not fields and _FIELD_IN_NAME.search(counted["name"] if counted else who):
        raise Refusal("Put a colon between the name and the fields, as in “/foe 3 Rat: HP 2d4, Bite d3”.")
    if counted:
        return AddFoes(count=counted["count"], name=counted["name"], fields=fields)
    if not who.strip() or who.strip().replace(",", "").isdecimal():
        raise Refusal("Name the foe, as in “/foe 3 Rat: HP 2d4, Bite d3”.")
    return AddFoes(name=who, fields=fields)


@verb(
    "fight",
    "[side | roll | by DX | none | end]",
    "Start a fight with the foes at hand, or end it",
    rolls=True,
    arguments=lambda rules: ["side", "roll", "by ", "none", "end", "mind", "morale"],
)
def fight(rules: Rules, rest: str) -> Command:
    rest = _short(rest)
    word, _, more = re.sub(r"(?i)^by (?:a )?(?=(?:side|roll)$)", "", rest).partition(" ")
    match word.lower(), more:
        case "", _:
            return StartFight()
        case "side" | "roll" | "none" as by, "":
            return StartFight(initiative=by)
        case "by", _:
            return StartFight(initiative=Fight.Initiative.FIELD, field=more)
        case "end", "":
            return EndFight()
        case "morale", "":
            return CheckMorale()
        case "mind", _:
            return AskMind(fighter=_fighter(Arena(running_fight(rules.campaign)), more).pk)
    return _befalls(rules, rest)


def _befalls(rules: Rules, text: str) -> Command:
    typed = _BEFALLS.fullmatch(text.rstrip("."))
    if typed is None:
        raise Refusal(
            "After /fight comes side, roll, by DX, none, end, mind or morale; "
            "or what befalls someone, such as “Rat 2 flees” or “Mara is Stunned for 2”."
        )
    fighter = _fighter(Arena(running_fight(rules.campaign)), typed["who"])
    if typed["out"]:
        return Leave(fighters=[fighter.pk], out=_LEAVES[typed["out"].lower()])
    return Inflict(fighter=fighter.pk, condition=typed["condition"], rounds=typed["rounds"])


@verb("next", "", "Pass the turn in a fight", rolls=True, offered=_in_fight)
def next_turn(rules: Rules, rest: str) -> Command:
    if rest:
        raise Refusal("/next takes no words. Write what happens in a line of its own.")
    return PassTurn()


@verb("attack", "[Mara:] Rat 2 [with Sword] [+2]", "Attack in a fight", rolls=True, offered=_in_fight)
def attack(rules: Rules, rest: str) -> Command:
    arena, typed = Arena(running_fight(rules.campaign)), _ATTACK.fullmatch(f" {_short(rest)}")
    assert typed  # every group is optional
    attacker = _fighter(arena, typed["who"])
    attacks = attacks_of(sheet_of(attacker.element))
    if not attacks:
        raise Refusal(
            f"{attacker} has no attack. Add one, as in “/stat {attacker} Sword d20+2 vs AC then d8”."
        )
    field = _pick(typed["field"], attacks, "attack") if typed["field"] else attacks[0]
    enemies = arena.enemies_of(attacker)
    chosen = [each for each in enemies if each.element_id == attacker.target_id]
    named = typed["whom"].strip()
    if name_key(named) == name_key(str(attacker)):
        raise Refusal(f"{attacker} is the attacker here. For another, put their name and a colon first.")
    others = [each for each in arena.fighters if each != attacker]
    target = _pick(named, others if named else chosen or enemies or others, "target")
    modifier = (typed["modifier"] or "0").replace("−", "-")
    return MakeAttack(fighter=attacker.pk, field=field.pk, opponent=target.pk, modifier=modifier)


@verb("damage", "[amount]", "Deal the damage that an attack offers", offered=_in_fight)
def damage(rules: Rules, rest: str) -> Command:
    return DealDamage(amount=rest.strip() or None)
