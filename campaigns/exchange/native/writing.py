"""A campaign as JSON, one record a line, read in batches so that neither memory nor a lock is held."""

import json
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from campaigns.core.content import Declaration, Depth, Record, content_declarations
from campaigns.core.prose import picture_keys
from campaigns.core.transfers import Exporting
from campaigns.exchange.native.layout import CAMPAIGN, FORMAT, SECTIONS, VERSION, written_columns
from campaigns.exchange.progress import Progress
from campaigns.sharing.credits import game_credits
from campaigns.sharing.visibility import Visibility

# Sorted, since Postgres does not keep the order of keys.
_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=datetime.isoformat).encode


def write(visibility: Visibility, progress: Progress) -> Iterator[bytes]:
    writer = _Writer(visibility)
    ids = writer.exporting.ids
    done, total = 0, sum(map(len, ids.values()))
    yield f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"campaign": {writer.campaign()}'.encode()
    if credits := sorted(game_credits(visibility.campaign)):
        yield f',\n"credits": {_encode(credits)}'.encode()
    for section in SECTIONS:
        yield f',\n"{section.name}": ['.encode()
        keys, separator = iter(ids[section.model]), "\n"
        while batch := list(islice(keys, section.batch_size)):
            if lines := list(writer.lines(section, batch)):
                yield (separator + ",\n".join(lines)).encode()
                separator = ",\n"
            progress(done := done + len(batch), total)
        yield b"]" if separator == "\n" else b"\n]"
    yield b"\n}\n"


class _Writer:
    def __init__(self, visibility: Visibility) -> None:
        self.visibility, self.is_private = visibility, visibility.depth == Depth.PRIVATE
        self.exporting = Exporting(visibility, is_whole=self.is_private and not visibility.adventure_id)
        for section in SECTIONS:
            self.exporting.ids[section.model] = self._number_rows(section)
        self.deletions = self._number_deletions()

    def _number_rows(self, section: Declaration) -> dict[int, int]:
        """A row goes only if its parents go too, which keeps a file whole while play goes on."""
        visibility = self.visibility
        rows = (
            section.stored(visibility.campaign) if self.exporting.is_whole else visibility.rows(section.model)
        )
        parents = [self.exporting.ids[key.related_model] for key in section.parents]
        kept = (
            pk
            for pk, *keys in rows.values_list("pk", *(key.attname for key in section.parents))
            if all(key is None or key in ids for key, ids in zip(keys, parents, strict=True))
        )
        return {pk: number for number, pk in enumerate(kept, start=1)}

    def _number_deletions(self) -> dict[int, int]:
        """The revisions in which the file's rows were deleted, counted from 1."""
        revisions = {
            revision
            for each in content_declarations()
            for pk, revision in each.stored(self.visibility.campaign)
            .filter(deleted=True)
            .values_list("pk", "revision")
            if pk in self.exporting.ids[each.model]
        }
        return {revision: number for number, revision in enumerate(sorted(revisions), start=1)}

    def campaign(self) -> str:
        (record,) = self._read(CAMPAIGN, [self.visibility.campaign.pk])
        for section in SECTIONS:
            section.export_campaign(self.exporting, record)
        return self._line(CAMPAIGN, record, {})

    def lines(self, section: Declaration, keys: list[int]) -> Iterator[str]:
        ids = self.exporting.ids
        for shown in sorted(self._read(section, keys), key=lambda record: ids[section.model][record["id"]]):
            if record := section.export(self.exporting, shown):
                more = {key.name: ids[key.related_model].get(record[key.name]) for key in section.references}
                if record.get("deleted"):
                    more["deletion"] = self.deletions.get(record["revision"], len(self.deletions) + 1)
                yield self._line(section, record, more | {"id": ids[section.model][record["id"]]})

    def _read(self, section: Declaration, keys: list[int]) -> list[Record]:
        """A column that is not shown is written empty, or left out where its default is not empty."""
        empty = {
            name: value
            for name, each in written_columns(section).items()
            if not (value := each.get_default())
        }
        rows = section.model.objects.filter(pk__in=keys).order_by()
        return [empty | record for record in self.visibility.records(rows, as_typed=self.is_private)]

    def _line(self, section: Declaration, record: Record, more: Record) -> str:
        columns = written_columns(section)
        members = {name: value for name, value in record.items() if name in columns or name in section.extras}
        for name, column in columns.items():
            if column.max_length and members.get(name):  # redaction can lengthen a title
                members[name] = members[name][: column.max_length]
        line = _encode(members | more)
        if "picture:" in line:
            self.exporting.pictures.update(picture_keys(line))
        return line
