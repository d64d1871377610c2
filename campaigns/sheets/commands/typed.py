"""Fields by name, as typed lines give them: stats, items and conditions."""

import re

from campaigns.core.commands import Command, Id, Name, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal, suggestion
from campaigns.models import Element, SheetField
from campaigns.models.sheet import GEAR
from campaigns.scenes.line import split_faces
from campaigns.scenes.stats import DICE, METER, as_number
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField, read_stat, split_row
from campaigns.sheets.formulas import BadFormula, evaluate
from campaigns.sheets.sheet import Kind, Sheet, sheet_of
from oracles.engines.notation.parser import has_dice

SIGNS = ("+", "-", "−")
COUNTED = (Kind.NUMBER, Kind.METER, Kind.ITEM)
# Only after these is a closing [4] the player's dice, and not part of a text.
_ROLLED = re.compile(r"[\s:][-+−][0-9]*d[0-9%f]", re.IGNORECASE)
# "HP-5", "HP - 5: 3 arrows" or "HP -1d6 fire". Without the colon, a digit may be more dice or another stat.
_CHANGE = re.compile(
    r"(?P<change>(?P<name>[^:=]+?):? ?(?P<sign>[-+−])=? ?(?P<amount>(?:[0-9]*d)?[0-9]+(?:[-+−][0-9]+)?))"
    r"(?:(?:: ?(?![-+−]?[0-9]*d[0-9])| (?!vs |under )(?=\D+$)(?=[\w(\[]))(?P<why>.+))?"
)
_COUNT = r"[-+−]?[0-9]+|[-+−]?[0-9]*d[0-9]+(?:[-+−*x][0-9]+)?"
# A number in front is a count, except in "+1 sword" and "10 foot pole".
_ITEM = re.compile(
    rf"(?P<name>.+?) (?:[x×] ?)?(?P<count>{_COUNT})"
    r"|(?P<first>[-−]?[0-9]+)[x×]? (?!(?:f[oe]{2}t|ft|m|met(?:re|er)s?)\b)(?P<things>.+)"
)


@command("set-stat", "the change of stat")
class SetStat(Command):
    element: Id
    stat: Name  # one stat or a row of them, such as "DX 12, HP -3"

    def apply(self, game: Game) -> None:
        sheet = sheet_of(game.get(Element, self.element))
        report = changes.Report(game, sheet.element)
        stat, faces = split_faces(self.stat) if _ROLLED.search(self.stat) else (self.stat, [])
        game.use_faces(faces)
        stat, why = _read_change(sheet, stat)
        was_blank = not sheet.fields
        for typed in split_row(stat):
            _set_stat(report, sheet, *read_stat(typed), may_add="=" not in typed)
        report.write(why)
        if was_blank and sheet.element.kind != Element.Kind.PLAYER:
            game.notice = f"{sheet.element} has a sheet now. For a stat of your own, start with your name."
        elif not (report.words or game.notice):
            game.notice = "That changes nothing."


def _read_change(sheet: Sheet, stat: str) -> tuple[str, str]:
    """A change to a count in its plain form, and the words that say why. Any other stat stays as it is."""
    match = _CHANGE.fullmatch(stat)
    field = sheet.find(match["name"]) if match else None
    # A name may itself end like a change: "Sword +1".
    if match and field and field.kind in COUNTED and not sheet.find(match["change"]):
        return f"{match['name']}: {match['sign']}{match['amount']}", match["why"] or ""
    return stat, ""


def _set_stat(report: changes.Report, sheet: Sheet, name: str, value: str, *, may_add: bool) -> None:
    game, draft = report.game, _draft(sheet, name, value)
    field = sheet.find(draft.name)
    if field is None:
        report.added(changes.add_fields(game, sheet, [draft]))
        return
    if draft.secret:
        game.change(field, secret=True)
    is_signed = value.startswith(SIGNS)
    is_amount = as_number(value) is not None or DICE.match(value[1:])
    if may_add and is_signed and is_amount and field.kind in (*COUNTED, Kind.FORMULA):
        report.change_by(sheet, field, value)
    elif (number := _new_number(field, value)) is not None:
        report.add(field, changes.set_value(game, field, number, quietly=True))
        if field.value != number:
            game.notice = f"“{field}” stops at {field.value}. To change its limits, tap its name."
    else:
        _replace(report, field, draft, value)


def _draft(sheet: Sheet, name: str, value: str) -> DraftField:
    """Text that uses the sheet's own numbers is a worked-out value, as 10+DX is, or with dice a roll."""
    draft = DraftField.read(name, value)
    if draft.kind != Kind.TEXT or (filled := sheet.fill_in(draft.text)) == draft.text:
        return draft
    if has_dice(filled) and not value.startswith(SIGNS):
        return draft.but(kind=Kind.ROLL, formula=draft.text, text="")
    try:
        evaluate(filled)
    except BadFormula:
        return draft
    return draft.but(kind=Kind.FORMULA, formula=draft.text, text="") if re.search("[-+−*/]", value) else draft


def _new_number(field: SheetField, value: str) -> int | None:
    """The value, where it leaves the field the kind that it is."""
    if field.kind == Kind.CONDITION:
        return {"yes": 1, "on": 1, "1": 1, "no": 0, "off": 0, "0": 0}.get(value.lower())
    keeps_kind = {
        Kind.METER: not field.unrolled,
        Kind.ITEM: True,
        Kind.NUMBER: not value.startswith("+"),
        Kind.MODIFIER: value.startswith(SIGNS),
    }
    return as_number(value) if keeps_kind.get(Kind(field.kind)) else None


def _replace(report: changes.Report, field: SheetField, draft: DraftField, value: str) -> None:
    """The field keeps its name, its place and its note."""
    if field.kind == Kind.METER and draft.kind == Kind.NUMBER:
        draft = draft.as_life()
    elif field.kind == Kind.METER and (over := METER.fullmatch(value)) and draft.kind == Kind.TEXT:
        draft = DraftField.read(draft.name, f"{over[2]}/{over[2]}")
    before, new = field.shown, draft.row()
    columns = ["kind", "value", "maximum", "formula", "against", "follow_up", "less"]
    if Kind.TEXT in (field.kind, new.kind):
        columns.append("text")
    if field.kind != new.kind:
        columns += ["floor", "rests"]
    if field.kind == new.kind == Kind.METER and field.maximum == new.maximum:
        columns.remove("formula")
    values = {column: getattr(new, column) for column in columns}
    report.game.change(field, **values, rolls=field.rolls or new.rolls, unrolled=False)
    if field.kind == Kind.METER:
        report.game.change(field, value=changes.within_bounds(field, field.value))
    report.add(field, changes.altered(field, before))


@command("set-item", "the change of item")
class SetItem(Command):
    """It takes "Torch 5" to set a count, "Torch -1" to change it, and "Chain mail: dented" to add one."""

    element: Id
    item: Name

    def apply(self, game: Game) -> None:
        sheet = sheet_of(game.get(Element, self.element))
        name, count, note = self._read(sheet)
        report, field = changes.Report(game, sheet.element), sheet.find(name)
        is_new, is_change = field is None, count.startswith(SIGNS)
        if field is None and count.startswith(("-", "−")):
            items = (str(each) for each in sheet.fields if each.kind == Kind.ITEM)
            raise Refusal(f"{sheet.element} has no “{name}”.{suggestion(name, items)}")
        if field is None:
            group = next((each.group for each in reversed(sheet.fields) if each.kind == Kind.ITEM), GEAR)
            draft = DraftField(name=name, kind=Kind.ITEM, group=group, value=0)
            (field,) = changes.add_fields(game, sheet, [draft])
        elif field.kind not in (Kind.ITEM, Kind.NUMBER):
            raise Refusal(f"{sheet.element} has a {field.noun} called “{field}”. Give the item another name.")
        game.change(field, kind=Kind.ITEM, rolls=False, text=note or field.text)
        if is_change or not (count or (note and not is_new)):
            report.change_by(sheet, field, count or "+1")
        elif count:
            roll = changes.roll_amount(game, sheet, count, str(field))
            report.dice = roll.part.dice
            report.add(field, changes.set_value(game, field, roll.total, quietly=True))
        if is_new:
            report.words.clear()
            report.added([field])
        elif note:
            report.add(field, f"{field.name} noted")
        report.write()

    def _read(self, sheet: Sheet) -> tuple[str, str, str]:
        """The name, the count and the note. A name on the sheet may itself end in a number: Sword +1."""
        colon = re.search(r":(?![^\[]*\]\])", self.item)  # not the one in [[place: The mill]]
        words, note = (self.item[: colon.start()], self.item[colon.end() :]) if colon else (self.item, "")
        words, note = words.strip(), note.strip()
        if re.fullmatch(_COUNT, note):
            return words, note, ""
        if not words:
            raise Refusal("Say which item, such as /item Torch 5.")
        counted = None if sheet.find(words) else _ITEM.fullmatch(words)
        if counted is None:
            return words, "", note
        return counted["name"] or counted["things"], counted["count"] or counted["first"], note


@command("set-condition", "the condition")
class SetCondition(Command):
    element: Id
    name: Name
    on: bool = True

    def apply(self, game: Game) -> None:
        sheet = sheet_of(game.get(Element, self.element))
        if not changes.tick(game, sheet, self.name, self.on):
            state = "is already" if self.on else "is not"
            hint = "" if self.on else suggestion(self.name, map(str, sheet.conditions))
            raise Refusal(f"{sheet.element} {state} “{self.name}”.{hint}")
