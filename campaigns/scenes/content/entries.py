"""The declarations of entries and their mentions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from django.db import models
from django.db.models import F, Q, QuerySet
from pydantic import Field, WrapValidator

from campaigns.core import schema, secret_text
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Record, Summary, declare, references_to
from campaigns.core.game import Game
from campaigns.core.transfers import Exporting, Importing
from campaigns.links import name_links
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, kinds, restoring
from campaigns.scenes.acts import without_sheets
from campaigns.scenes.excerpts import entry_line
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.names import mention_key
from campaigns.scenes.parts import Facts, Role, shown_facts
from campaigns.scenes.visibility import add_mentions, entries_at_any_depth, positions
from campaigns.scenes.writing import GAP
from campaigns.text import MAX_TEXT
from oracles.folding import fold
from oracles.formats import Unreadable


def _is_empty(entry: Record, audience: Audience) -> bool:
    """Whether nothing of it is left for this audience."""
    if entry["kind"] == kinds.NARRATION:
        # An interpretation, or narration from an import, may be all secret without being marked as such.
        return not (audience.keeps_secrets or secret_text.public(entry["text"]))
    roles = [part["role"] for part in entry["facts"].get("parts", ())]
    is_bare_round = roles == [Role.TURN] and audience.depth < Depth.MECHANICS  # in which turns only passed
    return is_bare_round and not (entry["text"] or entry["interpretation"])


@declare
class Entries(Declaration):
    """An entry of the journal, in order. The heading and the end of a scene are entries too."""

    model = Entry
    name = "entries"
    order = 20
    texts = ("text", "interpretation")
    # Each kind of entry, and each role and field of a part, has a depth of its own.
    shown = {
        Depth.STORY: (
            *("scene", "adventure", "position", "kind", "text", "interpretation"),
            *("facts", "pinned", "secret", "created_at", "author"),
        )
    }
    verbatim = ("kind",)
    markdown_columns = {"text", "interpretation", "facts"}
    bin_heading = "Entries"
    # It tells a tab or a reader that still shows the entry to drop it. No real narration is without text.
    tombstones = Q(kind=kinds.NARRATION, text="")
    not_exported = ("position",)

    def stored(self, campaign: Campaign) -> QuerySet[Entry]:
        return super().stored(campaign).exclude(self.tombstones, deleted=True).order_by("position")

    def visible(self, audience: Audience) -> QuerySet[Entry]:
        shown = [slug for slug, kind in kinds.KINDS.items() if kind.depth <= audience.depth]
        # An interpretation is the player's own prose: the story would have holes without it.
        wanted = Q(kind__in=shown) | ~Q(interpretation="")
        if Depth.ANSWERS <= audience.depth < kinds.KINDS[kinds.ROLL].depth:
            wanted |= Q(kind=kinds.ROLL, facts__told=True)
        entries = entries_at_any_depth(audience).filter(wanted)
        if audience.adventure_id:
            entries = entries.filter(position__range=positions(audience))
        return entries.order_by("position")

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        for record in records:
            depth = Depth.ANSWERS if record["facts"].get("told") else kinds.KINDS[record["kind"]].depth
            if depth > audience.depth:
                record.update(
                    kind=kinds.NARRATION, text=record["interpretation"], interpretation="", facts={}
                )
            record["facts"] = shown_facts(record["facts"], audience.depth)
        add_mentions(records, Mention.objects.all(), "entry")
        for record in records:
            if any(part["role"] == Role.DEED for part in record["facts"].get("parts", ())):
                mentions = record.get("mentions", {}).items()
                hidden = {key for key, element in mentions if audience.redactor.hides(element)}
                parts = list(without_sheets(record["facts"]["parts"], hidden))
                record["facts"] = record["facts"] | {"parts": parts}
        return [each for each in records if not _is_empty(each, audience)]

    def summaries(self, rows: Sequence[Entry]) -> list[Summary]:
        return super().summaries(journal.with_names(rows))

    def summary(self, row: Entry) -> Summary:
        label, where = "Fact" if row.pinned else row.kind_details.label, str(row.scene or "")
        return Summary(row.get_absolute_url(), label, "", entry_line(row), row.is_secret, where=where)

    def binned(self, campaign: Campaign) -> QuerySet[Entry]:
        with_its_scene = Q(scene__deleted=True, revision__gte=F("scene__revision"))
        return (
            self.stored(campaign)
            .filter(deleted=True)
            .exclude(kind__in=kinds.HEADINGS)
            .exclude(with_its_scene)
        )

    def restore(self, game: Game, row: Entry) -> None:
        restoring.restore_entry(game, row)

    @contextmanager
    def erasing(self, campaign: Campaign) -> Iterator[None]:
        gone = Mention.of(campaign).filter(element__deleted=True).exclude(element__name="")
        naming = Entry.of(campaign).filter(pk__in=gone.values("entry"))
        naming.update(revision=campaign.revision)
        # "New character:" with nobody after it would tell nothing.
        naming.filter(kind=kinds.RECORD, text="").update(deleted=True)
        erased = self.stored(campaign).filter(deleted=True)
        for key in references_to(Entry):
            if key.remote_field.on_delete is models.CASCADE:
                key.model.objects.filter(**{f"{key.name}__in": erased}).delete()
        blank = {"text": "", "interpretation": "", "folded": "", "facts": {}, "pinned": False}
        erased.update(kind=kinds.NARRATION, scene=None, adventure=None, **blank)
        yield

    def types(self) -> Mapping[str, Any]:
        text = Annotated[str, Field(max_length=MAX_TEXT)]
        facts = Annotated[Facts, WrapValidator(_as_stored)]
        return {"kind": schema.one_of(kinds.KINDS), "text": text, "interpretation": text, "facts": facts}

    def export(self, exporting: Exporting, record: Record) -> Record:
        for part in () if exporting.is_whole else record["facts"].get("parts", ()):
            element = record["mentions"].get(part.get("mention"))
            if "mention" in part and element not in exporting.ids[Element]:
                part["text"] = f"{exporting.audience.redactor.name(element)} {part.get('text', '')}".strip()
                del part["mention"]
                part.pop("effect", None)
        return record

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        headless = set(ids[Scene])
        for entry in records:
            kind, roles = entry["kind"], (part["role"] for part in entry.get("facts", {}).get("parts", ()))
            if (kind == kinds.ADVENTURE) != bool(entry.get("adventure")):
                raise ValueError("an adventure’s heading, and no other entry, must have an “adventure”")
            if kind in (kinds.SCENE, kinds.SCENE_END) and not entry.get("scene"):
                raise ValueError("a scene’s heading or end must have a “scene”")
            if (
                kinds.KINDS[kind].is_report
                and next((r for r in roles if r != Role.TURN), None) == Role.RESULT
            ):
                raise ValueError("a result in a report must follow the act that it comes of")
            if kind == kinds.SCENE:
                headless.discard(entry["scene"])
            yield entry
        if headless:
            raise Unreadable(f"The file is damaged: scene {min(headless)} has no heading among the entries.")

    def counted_as(self, record: Record) -> tuple[str, str] | None:
        return None if record["kind"] in kinds.HEADINGS else ("entry", "entries")

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        for record in batch.values():
            importing.campaign.last_position += GAP
            record["position"] = importing.campaign.last_position
        return super().save(importing, batch)


def _as_stored(written: Any, validate: Callable[[Any], Facts]) -> Any:
    facts = validate(written)
    if "parts" not in facts:
        return facts
    parts = zip(facts["parts"], written["parts"], strict=True)
    return {**facts, "parts": [part.to_json() | {"role": original["role"]} for part, original in parts]}


@declare
class Mentions(Declaration):
    """An entry’s naming of an element."""

    model = Mention
    name = "mentions"
    order = 45
    shown = {Depth.STORY: ("entry", "element", "key")}
    verbatim = ("key",)

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        """Only where the entry, as it is shown, has the element's own name. An alias must not lead to it."""
        if audience.depth == Depth.PRIVATE:
            return records
        entries = list(audience.records(Entry.objects.filter(pk__in={record["entry"] for record in records})))
        ends = {entry["scene"] for entry in entries if entry["kind"] == kinds.SCENE_END}
        summaries = {
            scene["id"]: scene["summary"] for scene in audience.records(Scene.objects.filter(pk__in=ends))
        }
        named = set()
        for entry in entries:
            summary = summaries[entry["scene"]] if entry["kind"] == kinds.SCENE_END else ""
            links = name_links("\n".join((entry["text"], entry["interpretation"], summary)))
            keys = (
                *map(mention_key, links),
                *(part.get("mention") for part in entry["facts"].get("parts", ())),
            )
            named |= {(entry["id"], key) for key in keys}
        for record in records:
            if not record["key"].startswith("part:"):
                record["key"] = f"name:{fold(audience.redactor.name(record['element']))}"
        return [record for record in records if (record["entry"], record["key"]) in named]
