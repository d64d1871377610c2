"""Whether some fields make a sheet that works, before they are kept as a template."""

from collections.abc import Sequence

from campaigns.core.choosing import name_key
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.sheets import rolls
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet


def check(drafts: Sequence[DraftField]) -> None:
    """Refuses the first fault. An action roll is checked when it is made, since its oracle may come later."""
    sheet = Sheet(Element(), [draft.row() for draft in drafts])
    sheet.check_length()
    sheet.worked_out()
    names = [name_key(field.name) for field in sheet.fields]
    for field, name in zip(sheet.fields, names, strict=True):
        if names.count(name) > 1:
            raise Refusal(f"“{field}” is here twice.")
        if not name:
            raise Refusal("A field has no name.")
        if field.kind in (Kind.FORMULA, Kind.ROLL) and not field.formula:
            raise Refusal(f"“{field}” is a {field.noun}, and needs a formula.")
        if field.kind == Kind.METER and field.maximum is None and not (field.formula or field.dice):
            raise Refusal(f"“{field}” is a meter, and needs a maximum, a formula or dice.")
        if not field.is_worked_out and field.value != field.within_bounds(field.value):
            raise Refusal(f"“{field}” cannot start at {field.value}.")
        if field.kind == Kind.ROLL and not field.formula.startswith("/"):
            rolls.prepare_dice(sheet, field, field.formula)
        for dice in filter(None, (field.follow_up, field.dice)):
            rolls.prepare_amount(sheet, field, dice)
