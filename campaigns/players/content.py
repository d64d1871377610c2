from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any, NotRequired

from django.db.models import QuerySet
from pydantic import Field

from campaigns.core import schema
from campaigns.core.content import Declaration, Depth, Record, declare
from campaigns.core.transfers import Exporting, Importing
from campaigns.models import Campaign, Seat
from campaigns.models.seat import MAX_SEATS
from campaigns.text import one_line


@declare
class Authors(Declaration):
    """Someone who has played in the campaign. An import keeps only their name, and admits nobody."""

    model = Seat
    name = "authors"
    shown = {Depth.STORY: ("number",)}
    not_exported = (
        *("user", "playing", "last_username", "last_display_name"),
        *("archived", "seen_at", "seen_position", "played_at"),
    )
    extras = {
        "display_name": NotRequired[Annotated[str, Field(max_length=60)]],
        "username": NotRequired[Annotated[str, Field(max_length=150, description="Only with the secrets.")]],
    }

    def stored(self, campaign: Campaign) -> QuerySet[Seat]:
        return super().stored(campaign) if campaign.has_several_authors else Seat.objects.none()

    def types(self) -> Mapping[str, Any]:
        meaning = Field(description="An entry’s “author” and an element’s “played_by” hold it.")
        return {"number": Annotated[schema.between(0, MAX_SEATS - 1), meaning]}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        audience = exporting.audience
        if (seat := audience.campaign.seat_numbered(record["number"])) is None:
            return None  # they have joined since the export began
        if audience.keeps_secrets:
            return record | {"display_name": seat.display_name, "username": seat.username}
        return record | {"display_name": seat.public_name[:60]}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        numbers = set()
        for record in records:
            if record["number"] in numbers:
                raise ValueError("its number is used twice")
            numbers.add(record["number"])
            yield record

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        if not importing.ids[Seat]:
            importing.last_steps.append(partial(_seat_importer, importing.campaign))
        seats = (
            Seat(
                campaign=importing.campaign,
                number=record["number"],
                playing=False,
                last_username=one_line(record.get("username", "")),
                last_display_name=one_line(record.get("display_name", "")),
            )
            for record in batch.values()
        )
        return [seat.pk for seat in Seat.objects.bulk_create(seats)]


def _seat_importer(campaign: Campaign) -> None:
    """They take up the words that bear their own username, or else get a new seat."""
    seats = {seat.number: seat for seat in Seat.objects.filter(campaign=campaign)}
    own = (number for number, seat in seats.items() if seat.last_username == campaign.owner.username)
    number = next(own, min(set(range(MAX_SEATS)) - seats.keys(), default=0))
    values = {"user": campaign.owner, "playing": True, "seen_position": campaign.last_position}
    Seat.objects.update_or_create(values, campaign=campaign, number=number)
    campaign.changed_in["seat"] = campaign.revision
    vars(campaign).pop("seats", None)
