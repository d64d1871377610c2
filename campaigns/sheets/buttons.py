"""A sheet as the screen shows it: what a tap on each field does, and the chance of what it rolls."""

import re
from fractions import Fraction
from typing import NamedTuple

from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.links import unbracketed
from campaigns.models import SheetField
from campaigns.scenes.rolling import success_chance
from campaigns.sheets import rolls
from campaigns.sheets.sheet import Kind, Sheet

# A group starts unfolded if it begins within so many fields.
NEAR_TOP = 12


def signed(number: object) -> str:
    return str(number).replace("-", "−")


def face_value(field: SheetField, sheet: Sheet) -> str:
    """A roll is given with its numbers filled in. Of an action roll, the name and the chance say enough."""
    if field.kind != Kind.ROLL:
        return signed(field.shown)
    rolled = "" if field.formula.startswith("/") else sheet.fill_in(field.formula)
    against = f" vs {field.against}" if field.against else ""
    then = f" then {sheet.fill_in(field.follow_up)}" if field.follow_up else ""
    plain = re.sub(r"\+\((-[0-9]+)\)(?![*x/d])", r"\1", rolled + against + then)
    plain = re.sub(r"\(([0-9]+)\)d", r"\1d", plain)
    return signed(re.sub(r"\+0(?![0-9*x/d])", "", plain).strip())


class Button(NamedTuple):
    field: SheetField
    # One tap rolls it. Otherwise a tap opens its dialog.
    rolls: bool = False
    chance: Fraction | None = None
    # In a game with moves, a tap lists those that roll it.
    lists_moves: bool = False

    @property
    def layout(self) -> str:
        field = self.field
        if field.kind in (Kind.METER, Kind.ITEM) or (field.kind == Kind.NUMBER and not field.rolls):
            return "counter"
        return "tile" if field.kind in (Kind.NUMBER, Kind.MODIFIER, Kind.FORMULA) else field.kind


class Group(NamedTuple):
    name: str
    key: str  # by which the browser remembers whether it is folded
    buttons: list[Button]
    is_open: bool

    @property
    def is_card(self) -> bool:
        """Whether it is one of a game's assets, which draws itself."""
        return any(button.field.key.endswith("#card") for button in self.buttons)

    @property
    def summary(self) -> str:
        """What shows while it is folded."""
        fields = (button.field for button in self.buttons)
        briefs = (field.name if field.kind in (Kind.TEXT, Kind.ROLL) else field.brief for field in fields)
        return unbracketed(", ".join(filter(None, briefs)))[:100]


def groups_of(rules: Rules, sheet: Sheet, *, is_alone: bool = True) -> list[Group]:
    """The first groups start unfolded, and the gear. In a party, only the first two do.

    That never depends on a group's own length, or adding to one could fold it under the player's hand.
    """
    groups: list[Group] = []
    above = 0
    for name, fields in sheet.groups.items():
        is_open = above < NEAR_TOP or fields[0].kind == Kind.ITEM if is_alone else len(groups) < 2
        buttons = [_button(rules, sheet, field) for field in fields]
        groups.append(Group(unbracketed(name), f"{sheet.element.pk} {name}", buttons, is_open))
        above += len(fields)
    return groups


def _button(rules: Rules, sheet: Sheet, field: SheetField) -> Button:
    if field.kind != Kind.ROLL and not (field.rolls and Button(field).layout == "tile"):
        return Button(field)
    if field.key.startswith("stat:") and rules.packages:
        return Button(field, lists_moves=True)
    try:
        prepared = rolls.prepare(rules, sheet, field)
    except Refusal:  # its dialog says why
        return Button(field)
    if prepared.wants_target:
        return Button(field)
    if isinstance(prepared, rolls.ActionRoll):
        return Button(field, True, prepared.chance)
    # The sheet's rolls share one bound on the cost of their odds, since every change renders them all.
    return Button(field, True, success_chance(prepared.engine, shared_by=len(sheet.rolls)))
