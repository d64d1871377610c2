"""Which of a sheet's rolls are attacks, and how one meets a target's defence and armour."""

import re
from dataclasses import dataclass
from fractions import Fraction

from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.fights.dice import small_print, total_of
from campaigns.fights.initiative import INITIATIVE
from campaigns.fights.minds import MORALE
from campaigns.models import SheetField
from campaigns.scenes.parts import Part
from campaigns.scenes.rolling import roll_dice
from campaigns.sheets import rolls
from campaigns.sheets.rolls import DiceRoll, Prepared
from campaigns.sheets.sheet import Kind, Sheet
from oracles.engines import Expression

# For a target that lacks the field which an attack goes against.
USUAL_DEFENCE = 10
ARMOUR = ("Armour", "Armor")
# Checks are made with these dice, and damage is not.
CHECK_SIDES = (20, 100)


def attacks_of(sheet: Sheet) -> list[SheetField]:
    """The rolls with a target or something to follow, and then dice that can only be damage: "Bite d3"."""
    return sorted((field for field in sheet.rolls if is_attack(sheet, field)), key=_always_hits)


def is_attack(sheet: Sheet, field: SheetField) -> bool:
    return field.kind == Kind.ROLL and (not _always_hits(field) or _is_damage(sheet, field))


def _always_hits(field: SheetField) -> bool:
    return not (field.follow_up or field.against)


def _is_damage(sheet: Sheet, field: SheetField) -> bool:
    """A roll that can fail, or that counts successes, is a check."""
    if field.formula.startswith("/") or name_key(field.name) in map(name_key, (INITIATIVE, MORALE)):
        return False
    try:
        pools = rolls.prepare_amount(sheet, field, field.formula).engine.pools
    except Refusal:
        return False
    return not any(pool.counts or pool.sides in CHECK_SIDES for pool in pools)


@dataclass(frozen=True)
class Attack:
    """One attack on one target."""

    field: SheetField
    to_hit: Prepared | None  # None where it always hits
    damage: DiceRoll | None
    defence: SheetField | None
    armour: SheetField | None

    @property
    def chance(self) -> Fraction | None:
        return self.to_hit.chance if self.to_hit else Fraction(1)

    @property
    def stopped(self) -> int:
        return max(self.armour.value, 0) if self.armour else 0

    @property
    def meets_a_secret(self) -> bool:
        return any(field.secret for field in (self.defence, self.armour) if field)

    def roll(self, game: Game) -> tuple[bool, int | None, list[Part]]:
        """Whether it hits, its damage before armour, and the rolls as a report's small print."""
        parts = self.to_hit.roll(game) if self.to_hit else []
        hits = not parts or parts[0].tone == "yes"
        if parts:
            game.so_far.append(parts[0].text)
            parts[0] = small_print(parts[0], "To hit")
        if not (hits and self.damage):
            return hits, None, parts
        dice = self.damage.engine
        damage = small_print(roll_dice(game, dice, f"Damage of {self.field}"), f"Damage {_plainly(dice)}")
        return True, total_of(damage, str(self.field)), [*parts[:1], damage, *parts[1:]]


def _plainly(dice: Expression) -> str:
    """As it reads once a bonus is filled in: "1d8+0" is "1d8", and "1d8+(-1)" is "1d8-1"."""
    return re.sub(r"\+\((-[0-9]+)\)", r"\1", dice.expression.removesuffix("+0"))


def aim(rules: Rules, sheet: Sheet, field: SheetField, target: Sheet, modifier: int = 0) -> Attack:
    """A positive `modifier` always makes it easier, whether the game rolls high or low."""
    defence, armour = _number(target, field.against), _armour(field, target)
    if _always_hits(field):
        return Attack(field, None, rolls.prepare_amount(sheet, field, field.formula), None, armour)
    to_hit = rolls.prepare(rules, sheet, field, defence.value if defence else None)
    if to_hit.wants_target:
        to_hit = rolls.prepare(rules, sheet, field, USUAL_DEFENCE)
    if not to_hit.can_fail:
        raise Refusal(f"“{field}” cannot miss. On the sheet, give it a target, as in “d20+2 vs AC then d8”.")
    follow_up = rolls.prepare_follow_up(sheet, field) if field.follow_up else None
    return Attack(field, to_hit.eased(modifier) if modifier else to_hit, follow_up, defence, armour)


def _number(sheet: Sheet, name: str) -> SheetField | None:
    field = sheet.find(name) if name else None
    return field if field and field.has_number else None


def _armour(field: SheetField, target: Sheet) -> SheetField | None:
    """The field that the attack names. Or else "Armour", unless that counts towards a defence already."""
    if _number(target, field.against) and not field.less:
        return None
    names = ARMOUR if name_key(field.less) in ("", *map(name_key, ARMOUR)) else (field.less,)
    armour = next(filter(None, (_number(target, name) for name in names)), None)
    return None if armour and not field.less and _raises_another(target, armour) else armour


def _raises_another(sheet: Sheet, field: SheetField) -> bool:
    """Whether some worked-out value would rise with it, as an armour class does."""
    more = SheetField(name=field.name, kind=Kind.NUMBER, value=field.value + 10)
    trial = Sheet(sheet.element, [more if each is field else each for each in sheet.fields])
    return any(each.kind == Kind.FORMULA and value > each.value for each, value in trial.worked_out())
