"""Changing a sheet from within a command. Each change returns its words, such as "HP 14 → 9"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from campaigns.core import secret_text
from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import unbracketed
from campaigns.models import Element, SheetField
from campaigns.models.sheet import MAX_VALUE
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.rolling import roll_expression
from campaigns.scenes.stats import as_number, replace_names
from campaigns.scenes.writing import write
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import NAMING, Kind, Sheet, sheet_of
from campaigns.text import MAX_NAME
from oracles.engines import Die

CONDITIONS = "Conditions"


class Amount(NamedTuple):
    total: int
    part: Part


def note(
    game: Game, element: Element, words: str, *, secret: bool = False, dice: Sequence[Die] = (), why: str = ""
) -> None:
    """A line of bookkeeping about a sheet."""
    if words:
        part = Part(Role.RECORD, "Stats", detail=words, dice=tuple(dice), element=element)
        write(game, kinds.RECORD, [part], secret=secret, text=why)


class Report:
    """Several changes to one sheet as one line of the journal, and a secret one for its secret fields."""

    def __init__(self, game: Game, element: Element) -> None:
        self.game, self.element = game, element
        self.words: dict[bool, list[str]] = defaultdict(list)
        self.dice: tuple[Die, ...] = ()

    def add(self, field: SheetField, words: str) -> None:
        if words:
            self.words[field.secret].append(words)

    def added(self, fields: Iterable[SheetField]) -> Self:
        for field in fields:
            is_plain = field.kind not in (Kind.CONDITION, Kind.ROLL) and field.brief not in ("", field.name)
            self.add(field, field.brief if is_plain and _is_short(field.shown) else f"{field.name} added")
        return self

    def change_by(self, sheet: Sheet, field: SheetField, signed: str) -> None:
        """The sign is of all that follows it: "-1d6+1" takes 2 to 7."""
        amount = roll_amount(self.game, sheet, signed[1:], str(field))
        self.dice += amount.part.dice
        by = max(amount.total, 0) * (1 if signed.startswith("+") else -1)
        self.add(field, adjust(self.game, field, by, quietly=True))

    def write(self, why: str = "") -> None:
        for secret, words in sorted(self.words.items()):
            dice = self.dice if secret == max(self.words) else ()
            note(self.game, self.element, ", ".join(words), secret=secret, dice=dice, why=why)


def _is_short(value: str) -> bool:
    return len(value) <= MAX_NAME and "\n" not in value and secret_text.public(value) == value


def altered(field: SheetField, before: str) -> str:
    """The words for a field that was given another value, of any kind."""
    if field.shown == before:
        return ""
    # A roll is left out, since it may name a secret field.
    if field.kind == Kind.ROLL or not (field.shown and _is_short(field.shown)):
        return f"{field.name} changed"
    was_number = as_number(before.partition("/")[0]) is not None
    return f"{field.name} {before} → {field.shown}" if was_number else field.brief or f"{field.name} changed"


def adjust(game: Game, field: SheetField, by: int, *, quietly: bool = False) -> str:
    """Unlike setting a value, this heeds the meter's `blocked_by` and `overflow`."""
    if field.kind == Kind.ITEM and field.value + by < 0:
        left = f"only {field.value} of “{field}”" if field.value else f"no “{field}” left"
        raise Refusal(f"{field.element} has {left}.")
    if by > 0 and field.blocked_by and sheet_of(field.element).number(field.blocked_by):
        raise Refusal(f"“{field}” cannot rise while {field.element} is {field.blocked_by}. Clear that first.")
    wanted = field.value + by
    words = [set_value(game, field, wanted, quietly=quietly)]
    if field.overflow and wanted < field.value and (other := sheet_of(field.element).find(field.overflow)):
        words.append(set_value(game, other, other.value + wanted - field.value, quietly=quietly))
    return ", ".join(filter(None, words))


def set_value(game: Game, field: SheetField, value: int, *, quietly: bool = False) -> str:
    """A meter stops at its maximum and its floor. With `quietly`, the caller writes the journal."""
    if field.kind in (Kind.FORMULA, Kind.ROLL, Kind.TEXT):
        raise Refusal(f"“{field}” is a {field.noun}, so it cannot be counted up or down.")
    before, value = field.value, within_bounds(field, value)
    game.change(field, value=value, unrolled=False)
    if value == before:
        return ""
    if field.kind == Kind.CONDITION:
        words = _ticked(field)
    else:
        sign = "+" if field.kind == Kind.MODIFIER else ""
        words = f"{field.name} {before:{sign}} → {value:{sign}}"
    if not quietly:
        note(game, field.element, words, secret=field.secret)
    return words


def within_bounds(field: SheetField, value: int) -> int:
    if abs(value := field.within_bounds(value)) > MAX_VALUE:
        raise Refusal(f"“{field}” would be too large: the limit is {MAX_VALUE:,}.")
    return value


def tick(game: Game, sheet: Sheet, name: str, on: bool = True, *, quietly: bool = False) -> str:
    """Tick or clear a condition, which is added if the sheet lacks it."""
    field = sheet.find(name)
    if field is None and on:
        (field,) = add_fields(game, sheet, [DraftField(name=name, kind=Kind.CONDITION, group=CONDITIONS)])
    if field and field.kind != Kind.CONDITION:
        raise Refusal(f"“{field}” is on the sheet of {sheet.element} already, and is no condition.")
    return set_value(game, field, on, quietly=quietly) if field else ""


def _ticked(field: SheetField) -> str:
    return field.name if field.value else f"no longer {field.name}"


def add_fields(
    game: Game, sheet: Sheet, drafts: Iterable[DraftField], *, rolled: bool = False
) -> list[SheetField]:
    """Add those whose names the sheet lacks, with no record. With `rolled`, each one's `dice` are rolled."""
    return game.add_all(_new_rows(game, sheet, drafts, rolled))


def fill_sheets(game: Game, elements: Sequence[Element], drafts: Sequence[DraftField]) -> dict[int, Sheet]:
    """Give new elements the same fields, rolled for each in turn, in one query."""
    sheets = {element.pk: Sheet(element, []) for element in elements}
    game.add_all([row for sheet in sheets.values() for row in _new_rows(game, sheet, drafts, rolled=True)])
    return sheets


def _new_rows(game: Game, sheet: Sheet, drafts: Iterable[DraftField], rolled: bool) -> list[SheetField]:
    taken = {name_key(field.name) for field in sheet.fields}
    rows: list[SheetField] = []
    last = max((field.position for field in sheet.fields), default=0)
    for draft in drafts:
        if name_key(draft.name) not in taken:
            taken.add(name_key(draft.name))
            place = {"element": sheet.element, "position": last + len(rows) + 1}
            rows.append(draft.row(**place, unrolled=bool(draft.dice) and not rolled))
    sheet.fields += rows
    if rows:
        sheet.check_length()
    sheet.worked_out()  # refuses before any dice are asked for
    for row in in_rolling_order(sheet, rows) if rolled else ():
        vars(row).update(roll_new_value(game, sheet, row)[1])
    for field, result in sheet.worked_out():
        if any(field is row for row in rows):
            vars(field).update(_following(field, result))
    return rows


def roll_amount(game: Game, sheet: Sheet, typed: str, purpose: str) -> Amount:
    """A number, or dice with the sheet's fields in them."""
    if (number := as_number(typed)) is not None:
        return Amount(number, Part(Role.DICE))
    part = roll_expression(game, sheet.fill_in(typed), f"{purpose}: {typed}")
    if (total := as_number(part.outcome)) is None:
        raise Refusal(f"“{typed}” must give a number of {MAX_VALUE:,} at most, and can have no target.")
    return Amount(total, part)


def in_rolling_order(sheet: Sheet, fields: Iterable[SheetField]) -> list[SheetField]:
    """Those that have dice. Plain dice come first, since the others may depend on what they gave."""
    return sorted((field for field in fields if field.dice), key=lambda f: sheet.fill_in(f.dice) != f.dice)


def roll_new_value(game: Game, sheet: Sheet, field: SheetField) -> tuple[Part, dict[str, int]]:
    """Roll a field's `dice`. Returns the roll, and the columns that it sets: a meter starts full."""
    total, part = roll_amount(game, sheet, field.dice, f"{sheet.element}, {field}")
    if field.kind == Kind.METER:
        return part, dict.fromkeys(("value", "maximum"), max(total, 1))
    return part, {"value": within_bounds(field, total)}


def follow_renamed_fields(game: Game, sheet: Sheet) -> None:
    """Formulas and dice take the new name of a field or a group, unless the old one is still in use."""
    in_use = {name_key(name) for field in sheet.fields for name in (field.name, field.group)}
    renamed = {
        unbracketed(old).lower(): unbracketed(change.after[column])
        for change in game.changes
        for column in ("name", "group")
        if change.row in sheet.fields and (old := change.before.get(column)) and name_key(old) not in in_use
    }
    for field in sheet.fields if renamed else ():
        for column in NAMING:
            text = replace_names(getattr(field, column), renamed, lambda old: renamed.get(old.lower()) or old)
            if len(text) > MAX_NAME:
                raise Refusal(f"With that name, the formula of “{field}” would be too long.")
            game.change(field, **{column: text})


def work_out(game: Game, sheet: Sheet, unrecorded: Sequence[SheetField] = ()) -> None:
    """Store what the formulas come to. A meter comes down with its maximum, and a rested one stays full."""
    for field, result in sheet.worked_out():
        before = field.value
        game.change(field, **_following(field, result))
        if field.kind == Kind.METER and field.value != before and field not in (*game.added, *unrecorded):
            note(game, sheet.element, f"{field.name} {before} → {field.value}", secret=field.secret)


def _following(field: SheetField, result: int) -> dict[str, int]:
    if field.kind != Kind.METER:
        return {"value": result}
    is_rested = field.rests and field.value == field.maximum
    return {"maximum": result, "value": result if is_rested else min(field.value, result)}
