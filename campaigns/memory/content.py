from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NotRequired

from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from pydantic import Field

from campaigns.core import schema
from campaigns.core.content import Declaration, Depth, Record, Summary, declare
from campaigns.core.game import Game
from campaigns.core.prose import PICTURE_KEY
from campaigns.core.refusals import Refusal
from campaigns.core.transfers import Exporting, Importing
from campaigns.memory.history import versioned_models
from campaigns.memory.models import Note, Picture, Version
from campaigns.memory.pictures import import_picture, make_cover, make_portrait, portrait_of
from campaigns.models import Campaign, Element
from oracles.formats import Unreadable


@declare
class Notes(Declaration):
    """A page outside the journal."""

    model = Note
    name = "notes"
    order = 60
    texts = searched = ("title", "text")
    shown = {Depth.MECHANICS: ("title", "text", "secret")}
    appendix = search_heading = bin_heading = "Notes"
    has_pages = is_counted = True

    def types(self) -> Mapping[str, Any]:
        return {"title": schema.Name}


@declare
class History(Declaration):
    """What a text said before an edit. “section” and “row” say whose text it was."""

    model = Version
    name = "history"
    order = 900  # it refers to every other section
    texts = ("text",)
    not_exported = ("model", "row_id", "was_secret")
    extras = {"section": str, "row": NotRequired[schema.RecordId]}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        of = versioned_models()[record["model"]]
        if of.model is Campaign:
            return record | {"section": of.name}
        row = exporting.ids[of.model].get(record["row_id"])
        return record | {"section": of.name, "row": row} if row else None

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        sections = {each.name: each for each in versioned_models().values()}
        for version in records:
            of, text = sections.get(version["section"]), version["text"]
            if of is None or version["field"] not in of.texts:
                raise ValueError("it names no text that has a history")
            if of.model is not Campaign and version.get("row") not in ids[of.model]:
                raise ValueError(f"“row” points to no record of “{of.name}” in this file")
            if len(text) > (of.columns[version["field"]].max_length or len(text)) or not text.strip():
                raise ValueError(f"its text does not fit a {version['field']}")
            yield version

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        models = {each.name: each.model for each in versioned_models().values()}
        for record in batch.values():
            model, row = models[record.pop("section")], record.pop("row", None)
            record["model"] = model._meta.label_lower
            record["row_id"] = importing.campaign.pk if model is Campaign else importing.ids[model][row]
        return super().save(importing, batch)


@declare
class Pictures(Declaration):
    """The cover, a portrait, or a picture that a text shows as ![caption](picture:KEY)."""

    model = Picture
    name = "pictures"
    order = 910  # after every text that may show one
    # A reader gets only the cover, and those that a shown text or a shown element refers to.
    shown = {Depth.STORY: ("key", "element", "is_cover", "file")}
    verbatim = ("key",)
    bin_heading = "Portraits and covers"
    not_exported = ("file", "width", "height")
    extras = {"data": Annotated[str, Field(description="A PNG or JPEG file, in Base64.")]}
    batch_size = 1
    is_counted = True

    def summary(self, row: Picture) -> Summary:
        return Summary("", "", str(row.element or "A cover"), picture_url=row.get_absolute_url())

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        if not portrait_of(kept) and (portrait := portrait_of(other)):
            make_portrait(game, portrait, kept)

    def binned(self, campaign: Campaign) -> QuerySet[Picture]:
        return super().binned(campaign).filter(Q(element__deleted=False) | Q(is_cover=True))

    def restore(self, game: Game, row: Picture) -> None:
        if row.element:
            make_portrait(game, row, row.element)
        else:
            make_cover(game, row)

    @contextmanager
    def erasing(self, campaign: Campaign) -> Iterator[None]:
        self.stored(campaign).filter(element__deleted=True).delete()
        yield

    def types(self) -> Mapping[str, Any]:
        return {"key": Annotated[str, Field(pattern=f"^{PICTURE_KEY}$")]}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        is_used = record["element"] in exporting.ids[Element] or record["key"] in exporting.pictures
        is_wanted = exporting.is_whole or is_used or record["is_cover"]
        if not is_wanted or not default_storage.exists(record["file"]):
            return None
        with default_storage.open(record["file"]) as file:
            return record | {"data": b64encode(file.read()).decode()}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        keys: set[str | None] = {None}
        for picture in records:
            if picture.get("key") in keys:
                raise ValueError("its key is missing or used twice")
            keys.add(picture["key"])
            try:
                data = b64decode(picture["data"], validate=True)
            except ValueError:
                raise ValueError("its data is not Base64") from None
            yield picture | {"data": data}

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        ((file_id, record),) = batch.items()
        try:
            return [import_picture(importing.campaign, **record).pk]
        except Refusal as refusal:
            raise Unreadable(f"Picture {file_id} cannot be imported. {refusal}") from None
