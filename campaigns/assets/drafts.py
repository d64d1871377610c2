"""An asset as the fields of its card. moves/cards.py reads them back."""

from collections.abc import Iterator

from campaigns.core.choosing import name_key
from campaigns.core.refusals import Refusal
from campaigns.moves.cards import card_key, fields_of
from campaigns.moves.characters import IMPACTS
from campaigns.moves.entries import without_links
from campaigns.moves.models import Asset
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet
from oracles.credits import credit_line
from oracles.formats.games.shapes import AssetField

ABOARD = "Its troubles count as impacts while this is ticked."
MAX_TITLE = 60


def card_drafts(asset: Asset, sheet: Sheet, *, is_attached: bool) -> list[DraftField]:
    """Each is named after the asset, as "Hawk health" is, so that a typed line can find it."""
    title = asset.name[:MAX_TITLE]
    if name_key(title) in map(name_key, sheet.groups):
        title = f"{title} ({asset.package.title[:MAX_TITLE]})"
    drafts = []
    for part, label, columns in _parts(asset, title, is_attached):
        name = title if label.lower() == title.lower() else f"{title} {label[:MAX_TITLE]}"
        name = sheet.free_name(name, "asset") if sheet.find(name) else name
        key = card_key(asset.source_id, part, shared=asset.shared and part != "aboard")
        try:
            drafts.append(DraftField.model_validate({"name": name, "group": title, "key": key} | columns))
        except ValueError:
            raise Refusal(f"“{title}” has an id or a text that is too long for a sheet.") from None
    return drafts


def _parts(asset: Asset, title: str, is_attached: bool) -> Iterator[tuple[str, str, dict[str, object]]]:
    abilities = asset.read("abilities")
    known = fields_of(asset, abilities)
    for part, field in known.items():
        yield part, field.name[:1].lower() + field.name[1:], _columns(part, field, title)
    if any(field.is_impact for field in known.values()):
        yield "aboard", "aboard", {"kind": Kind.CONDITION, "value": 1, "text": ABOARD}
    if is_attached:
        yield "host", "attached to", {"kind": Kind.TEXT}
    for number, each in enumerate(abilities):
        columns = {"kind": Kind.CONDITION, "value": int(each.enabled), "text": without_links(each.text)}
        yield f"ability.{number}", f"({each.name or number + 1})", columns
    changing = [*abilities, *(choice for field in known.values() for choice in field.choices)]
    if asset.is_impact or any(each.changes.get("count_as_impact") for each in changing):
        yield "impact", "burden", {"kind": Kind.CONDITION, "group": IMPACTS}
    yield "card", "card", {"kind": Kind.TEXT, "text": credit_line(asset)}


def _columns(part: str, field: AssetField, title: str) -> dict[str, object]:
    if part.startswith("option."):
        return {"kind": Kind.TEXT}
    if field.kind in ("checkbox", "card_flip"):
        return {"kind": Kind.CONDITION, "value": field.start}
    return {
        "kind": Kind.METER,
        "value": max(field.low, field.start if field.high is None else min(field.start, field.high)),
        "floor": field.low,
        "maximum": field.high,
        "overflow": "Momentum" if field.suffer else "",
        "blocked_by": next((f"{title} {each.name.lower()}" for each in field.controls if each.is_impact), ""),
    }
