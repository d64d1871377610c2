"""Saves checked records into a hidden campaign, in short batches that do not block other players."""

import time
from collections.abc import Iterator

from django.db import transaction

from campaigns.core.content import Declaration, Record
from campaigns.core.services import BATCH_PAUSE
from campaigns.core.transfers import Importing
from campaigns.exchange.models import Import
from campaigns.exchange.native.checking import Checker
from campaigns.exchange.native.layout import CAMPAIGN, SECTIONS
from campaigns.exchange.parsed_file import ParsedCampaign
from campaigns.exchange.progress import Advance
from campaigns.exchange.shared_objects import with_oracle_ids
from campaigns.models import Campaign
from oracles.models import Oracle

# Of text in one batch, which bounds its memory and its time under the write lock.
BATCH_CHARACTERS = 100_000


class Saver:
    """Saves one campaign. `finish` runs in the import's last transaction, and makes it visible."""

    def __init__(
        self, job: Import, parsed: ParsedCampaign, *, may_add_oracles: bool, may_shadow_house: bool
    ) -> None:
        self._checker, self._sections = Checker(), parsed.sections
        (record,) = self._records(CAMPAIGN)
        self.campaign = Campaign(
            owner=job.owner, ready=False, **record, **dict.fromkeys(parsed.shelves, True)
        )
        self.importing = Importing(
            self.campaign, job.owner, parsed.sections, job.remember, may_add_oracles, may_shadow_house
        )

    def save(self, advance: Advance) -> None:
        with transaction.atomic():
            self.campaign.save()
            self.importing.remember(self.campaign)
        for section in SECTIONS:
            for number, chunk in enumerate(_batches(self._records(section), section.batch_size)):
                if number:
                    time.sleep(BATCH_PAUSE)
                batch = {record["id"]: self._values(section, record) for record in chunk}
                saved = section.save(self.importing, batch)
                self.importing.ids[section.model].update(zip(batch, saved, strict=False))
                advance(len(batch))

    def finish(self) -> None:
        for step in self.importing.last_steps:
            step()
        self.campaign.overrides = with_oracle_ids(self.campaign.overrides, self.importing.ids[Oracle])
        self.campaign.note_models_in_use()
        self.campaign.ready = True
        self.campaign.save()

    def _records(self, section: Declaration) -> Iterator[Record]:
        return self._checker.checked(section, self._sections.get(section.name, ()))

    def _values(self, section: Declaration, record: Record) -> Record:
        """A record as arguments for the model's constructor."""
        values = {name: value for name, value in record.items() if name != "id"}
        if deletion := values.pop("deletion", 0):  # the bin groups rows by revision
            values["revision"] = deletion
            self.campaign.revision = max(self.campaign.revision, deletion)
        for key in section.references:
            target = values.pop(key.name, None)
            values[key.attname] = None if target is None else self.importing.ids[key.related_model][target]
        return values


def _batches(records: Iterator[Record], most: int) -> Iterator[list[Record]]:
    batch, characters = [], 0
    for record in records:
        batch.append(record)
        characters += sum(len(value) for value in record.values() if isinstance(value, str))
        if len(batch) == most or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
