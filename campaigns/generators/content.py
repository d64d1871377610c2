from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from pydantic import JsonValue

from campaigns.core.content import Declaration, Depth, Record, declare
from campaigns.core.transfers import Exporting, Importing
from campaigns.generators import files
from campaigns.generators.models import Generator, GeneratorPin
from campaigns.generators.rolling import GENERATED
from campaigns.scenes.kinds import KINDS, EntryKind

KINDS[GENERATED] = EntryKind("Generator’s roll", Depth.MECHANICS, "generators/entry.html", style="roll")


@declare
class Pins(Declaration):
    """A pinned generator, as a file of generators would have it."""

    model = GeneratorPin
    name = "generator_pins"
    order = 71
    lends = "generator"
    not_exported = ("deleted",)
    extras = {"generator": dict[str, JsonValue]}

    def export(self, exporting: Exporting, record: Record) -> Record | None:
        if record["deleted"]:
            return None
        return record | {"generator": Generator.objects.get(pins=record["id"]).as_draft()}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for number, record in enumerate(records):
            if number >= GeneratorPin.MOST:
                raise ValueError(f"a campaign can pin {GeneratorPin.MOST} generators at most")
            yield record | {"generator": files.checked(record["generator"])}

    def counted_as(self, record: Record) -> tuple[str, str]:
        return "generator", "generators"

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        """A generator belongs to no campaign, so it waits for the import's last transaction."""
        importing.last_steps += [partial(_pin, importing, each["generator"]) for each in batch.values()]
        return []


def _pin(importing: Importing, record: Record) -> None:
    campaign, owner = importing.campaign, importing.owner
    generator = Generator.objects.get_or_add(record, owner)
    GeneratorPin.objects.get_or_create(campaign=campaign, generator=generator)
    campaign.changed_in[GeneratorPin.WATCHED] = campaign.revision
