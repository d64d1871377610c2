from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from pydantic import JsonValue

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Record, Summary, declare
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.core.rules import named_by
from campaigns.core.transfers import Exporting, Importing
from campaigns.links import unbracketed
from campaigns.models import Campaign, Element, SheetField
from campaigns.models.sheet import MAX_FIELDS
from campaigns.scenes.stats import replace_names
from campaigns.sheets import files
from campaigns.sheets.changes import within_bounds, work_out
from campaigns.sheets.drafts import Value
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import NAMING, Kind, Sheet, sheets_of
from oracles.formats import Unreadable

WITHOUT_FORMULA = {Kind.FORMULA.value: Kind.NUMBER.value, Kind.ROLL.value: Kind.TEXT.value}
# A key with PART in it marks a field of an asset's card, and the field with WHOLE stands for them all.
PART, WHOLE = "#", "#card"
CALCULATED = ("name", "kind", "group", "value", "formula")


@declare
class Fields(Declaration):
    """One field of an element's sheet."""

    model = SheetField
    name = "fields"
    order = 35
    texts = searched = ("name", "text")
    labels = ("group",)
    shown = {
        Depth.CURRENT: (
            *("element", "name", "kind", "group", "position", "key", "secret", "text"),
            *("value", "maximum", "floor", "dice", "rolls", "rests", "overflow", "blocked_by"),
            *("formula", "against", "follow_up", "less"),
        )
    }
    search_heading = bin_heading = "On sheets"

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        """A formula would give away the name of a secret field, and could not do without it in a file."""
        if audience.keeps_secrets:
            return records
        secrets = audience.once("secret fields", lambda: self._secret_names(audience.campaign))
        for record in records:
            for column in NAMING if record["element"] in secrets else ():
                if replace_names(record[column], secrets[record["element"]], lambda _: "") != record[column]:
                    record[column] = ""
            if not record["formula"]:
                record["kind"] = WITHOUT_FORMULA.get(record["kind"], record["kind"])
        return records

    def _secret_names(self, campaign: Campaign) -> dict[int, list[str]]:
        names: dict[int, list[str]] = defaultdict(list)
        for field in self.live(campaign).filter(secret=True):
            names[field.element_id] += filter(None, (str(field), unbracketed(field.group)))
        return names

    def search(self, campaign: Campaign, matches: Callable[..., bool]) -> list[int]:
        rows = self.live(campaign).filter(element__deleted=False).values_list("pk", *self.searched)
        return [pk for pk, *values in rows if matches(*values)]

    def summary(self, row: SheetField) -> Summary:
        value = row.shown if row.kind != Kind.TEXT else ""
        text = " · ".join(filter(None, (value, row.text)))
        return (
            super()
            .summary(row)
            ._replace(text=text, where=str(row.element), secret=row.secret or row.element.secret)
        )

    def binned(self, campaign: Campaign) -> QuerySet[SheetField]:
        """A discarded card is listed once."""
        rows = super().binned(campaign)
        card = rows.filter(element=OuterRef("element"), revision=OuterRef("revision"), key__endswith=WHOLE)
        return rows.exclude(Exists(card.exclude(pk=OuterRef("pk"))), key__contains=PART)

    def restore(self, game: Game, row: SheetField) -> None:
        """A card comes back whole, and to all who shared it."""
        parts = super().binned(game.campaign).filter(revision=row.revision, key__contains=PART)
        game.change_all(parts if row.key.endswith(WHOLE) else [row], deleted=False)

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        """Items add up. Where any other two differ, both stay, and the other's is named after its owner."""
        sheet, others = sheets_of([kept, other]).values()
        last = max((field.position for field in sheet.fields), default=0)
        for number, field in enumerate(others.fields, start=1):
            own = sheet.find(field.name)
            is_alike = own and (own.kind, own.text, own.secret) == (field.kind, field.text, field.secret)
            if own and is_alike and (own.shown == field.shown or own.kind == Kind.ITEM):
                total = own.value + field.value * (own.kind == Kind.ITEM)
                game.change(own, value=within_bounds(own, total))
                game.remove(field)
                continue
            name = sheet.free_name(field.name, str(other)) if own else field.name
            key = "" if sheet.keyed(field.key) else field.key  # a game's rules must find only one
            game.change(field, element=kept, name=name, key=key, position=last + number)
            sheet.fields.append(field)
            if own:
                game.notify(f"Their {own} differed, so the other’s is kept as “{field}”.")
        if others.fields:
            work_out(game, sheet)

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        sheets: dict[int, list[SheetField]] = defaultdict(list)
        for record in records:
            if not record.get("deleted"):
                columns = {name: record[name] for name in CALCULATED if name in record}
                sheets[record["element"]].append(SheetField(**columns))
                if len(sheets[record["element"]]) > MAX_FIELDS:
                    raise ValueError(f"a sheet can have {MAX_FIELDS} fields at most")
            yield record
        try:
            for fields in sheets.values():
                Sheet(Element(), fields).worked_out()
        except Refusal as fault:
            raise Unreadable(f"The file is damaged in “{self.name}”. {fault}") from None

    def types(self) -> Mapping[str, Any]:
        return {"name": schema.Name, **dict.fromkeys(("value", "maximum", "floor", "position"), Value)}


@declare
class Templates(Declaration):
    """The template of new player characters, where it is no built-in."""

    model = SheetTemplate
    name = "sheet_templates"
    not_exported = ("key",)
    batch_size = 1

    def stored(self, campaign: Campaign) -> QuerySet[SheetTemplate]:
        chosen = SheetTemplate.objects.filter(named_by(campaign.overrides.get("sheet", "")), key=None)
        return chosen.visible_to(campaign.owner_id)

    def types(self) -> Mapping[str, Any]:
        return {"name": schema.Name, "fields": list[dict[str, JsonValue]]}

    def export_campaign(self, exporting: Exporting, record: Record) -> None:
        record["overrides"] = _with_template_id(record["overrides"], exporting.ids[SheetTemplate])

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for number, record in enumerate(records):
            if number:
                raise ValueError("a campaign has one template at most")
            yield {"id": record.pop("id"), **files.checked(record)}

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        """It belongs to no campaign, so it waits for the import's last transaction."""
        importing.last_steps += [partial(_add_template, importing, *each) for each in batch.items()]
        return []


def _add_template(importing: Importing, file_id: int, record: Record) -> None:
    campaign, owner = importing.campaign, importing.owner
    template = SheetTemplate.objects.get_or_add(record, owner)
    campaign.overrides = _with_template_id(campaign.overrides, {file_id: template.pk})


def _with_template_id(overrides: dict[str, Any], ids: Mapping[int, int]) -> dict[str, Any]:
    """A built-in goes by its key. An id is mapped, and dropped where its template is missing."""
    reference = overrides.get("sheet", "")
    if not reference.isdecimal():
        return overrides
    mapped = {str(old): str(new) for old, new in ids.items()}.get(reference)
    return {part: value for part, value in (overrides | {"sheet": mapped}).items() if value is not None}
