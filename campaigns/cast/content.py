from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NotRequired

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import Field

from campaigns.cast import reader_cast
from campaigns.cast.commands import ties_of
from campaigns.cast.merging import merge
from campaigns.core import schema, secret_text
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Item, Record, Summary, declarations, declare
from campaigns.core.game import Game
from campaigns.core.lists import LISTED_KINDS, MAX_WEIGHT, SLOTS
from campaigns.core.transfers import Exporting, Importing
from campaigns.links import link_name, name_links, unbracketed
from campaigns.memory.models import Picture
from campaigns.models import Campaign, Element, SheetField, Tie
from campaigns.models.element import closed_word, finding_word
from campaigns.models.sheet import MAX_FIELDS
from campaigns.scenes.commands.story import STORY_SLOTS
from campaigns.scenes.models import Adventure, Mention
from campaigns.scenes.names import all_names, former_names, known_names
from campaigns.scenes.plain_names import PlainNames
from campaigns.scenes.stats import columns_of
from campaigns.scenes.visibility import positions
from campaigns.text import MAX_TEXT, one_line
from oracles.folding import fold

# Who and what the story is about. The other kinds belong to the mechanics.
CAST = (
    Element.Kind.PLAYER,
    Element.Kind.CHARACTER,
    Element.Kind.FACTION,
    Element.Kind.PLACE,
    Element.Kind.ITEM,
)
KIND_ORDER = (
    *CAST,
    Element.Kind.CLUE,
    Element.Kind.THREAD,
    Element.Kind.FEATURE,
    Element.Kind.STORYLINE,
    Element.Kind.HOOK,
)
Stats = Annotated[
    list[tuple[schema.Name, Annotated[str, Field(max_length=MAX_TEXT)]]],
    Field(max_length=MAX_FIELDS, description="As in version 1: names and values, which become “fields”."),
]


@declare
class Elements(Declaration):
    """A thread, a character, a place or anything else with a name."""

    model = Element
    name = "elements"
    order = 30
    texts = ("name", "status", "notes")
    shown = {
        Depth.STORY: ("kind", "name", "secret"),
        Depth.MECHANICS: ("notes",),
        Depth.CURRENT: ("status", "weight", "slot", "closed", "finding"),
    }
    appendix = "Cast"
    reader_template = "cast/for_readers.html#threads"
    searched = ("name", "aliases", "status", "notes")
    search_heading = bin_heading = "Names"
    # Of a secret element that some text still names, so that readers go on seeing "someone".
    tombstones = Q(name="")
    not_exported = ("holder_erased",)
    extras = {"stats": NotRequired[Stats]}

    def visible(self, audience: Audience) -> QuerySet[Element]:
        """Without whoever is held only in secret, or has appeared only in other adventures."""
        elements = (
            super()
            .visible(audience)
            .filter(kind__in=KIND_ORDER if audience.depth >= Depth.MECHANICS else CAST)
        )
        mentions = Mention.objects.filter(element=OuterRef("pk"))
        is_player = Q(kind=Element.Kind.PLAYER)
        if not audience.keeps_secrets or audience.finished_only:
            elements = elements.exclude(pk__in=reader_cast.unmet(audience))
        if audience.adventure_id:
            live = mentions.filter(deleted=False)
            here = live.filter(entry__position__range=positions(audience))
            is_main = Exists(Adventure.objects.filter(pk=audience.adventure_id, main_thread=OuterRef("pk")))
            elements = elements.filter(is_player | is_main | ~Exists(live) | Exists(here))
        return elements

    def items(self, audience: Audience, records: list[Record]) -> list[Item]:
        portraits = dict(audience.rows(Picture).filter(element__isnull=False).values_list("element", "key"))
        items, sheets = [], _shown_fields(audience)
        for record in sorted(records, key=lambda record: KIND_ORDER.index(record["kind"])):
            record["sheet"] = sheet = sheets[record["id"]]
            record["stats"] = stats = [_stat(field) for field in sheet if field.brief]
            closed = closed_word(record["kind"]) if record.get("closed") else ""
            finding = finding_word(record["kind"], record.get("finding", Element.Finding.FOUND))
            state = ", ".join(filter(None, (finding, record.get("status"), *stats, closed)))
            group = f"{Element.Kind(record['kind']).label}s"
            portrait = portraits.get(record["id"], "")
            items.append(Item(record, record["name"], record.get("notes", ""), state, group, portrait))
        return items

    def search(self, campaign: Campaign, matches: Callable[..., bool]) -> list[int]:
        rows = self.live(campaign).values_list("pk", *self.searched)
        found = {pk: name for pk, name, aliases, *texts in rows if matches(name, *aliases, *texts)}
        return sorted(found, key=lambda pk: not matches(found[pk]))

    def summary(self, row: Element) -> Summary:
        return (
            super()
            .summary(row)
            ._replace(text=" · ".join(filter(None, (*row.aliases, row.status, row.notes))))
        )

    def restore(self, game: Game, row: Element) -> None:
        """Off its list, which may have filled up since. If its name has been taken, the two become one."""
        namesake = known_names(game.campaign).get(fold(link_name(row.name)))
        if namesake and row.kind != Element.Kind.FOE:
            merge(game, game.get(Element, namesake.pk), row)
            return
        slot, closed = None, row.closed
        if row.kind == Element.Kind.STORYLINE and not closed:
            used = set(Element.of(game.campaign).values_list("slot", flat=True))
            slot = next((each for each in STORY_SLOTS if each not in used), None)
            closed = slot is None
        super().restore(game, row)
        game.change(row, weight=0, slot=slot, closed=closed)

    @contextmanager
    def erasing(self, campaign: Campaign) -> Iterator[None]:
        deleted = self.stored(campaign).filter(deleted=True)
        secrets = list(deleted.filter(secret=True).exclude(self.tombstones))
        former = former_names(campaign, secrets)
        for element in secrets:
            names = [*all_names(element), *(name for name, of in former if of == element)]
            tombstone = Element.objects.create(
                campaign=campaign, kind=element.kind, aliases=names, deleted=True, secret=True
            )
            element.mentions.update(element=tombstone)
        yield
        _prune(campaign, list(deleted.filter(self.tombstones)))

    def types(self) -> Mapping[str, Any]:
        return {
            "aliases": list[schema.Name],
            "weight": schema.between(0, MAX_WEIGHT),
            "slot": schema.between(STORY_SLOTS[0], STORY_SLOTS[-1]),
        }

    @transaction.atomic
    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        stats = [record.pop("stats", ()) for record in batch.values()]
        saved = super().save(importing, batch)
        SheetField.objects.bulk_create(
            SheetField(campaign=importing.campaign, element_id=pk, position=position, **columns_of(*stat))
            for pk, own in zip(saved, stats, strict=True)
            for position, stat in enumerate(own, start=1)
        )
        return saved

    def export(self, exporting: Exporting, record: Record) -> Record:
        """A file cannot say that a name's holder was erased. Unless readers met it, it goes as secret."""
        if record.get("finding") == Element.Finding.FOUND:
            del record["finding"]  # the default, which would otherwise stand on every name
        if record.get("holder_erased"):
            owner = exporting.audience
            reader = Audience(owner.campaign, Depth.CURRENT, owner.redactor)
            record["secret"] |= record["id"] in owner.once("unmet", lambda: reader_cast.unmet(reader))
        return record

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        weights = Counter[str]()
        for element in records:
            if not (element["name"].strip() or (element.get("deleted") and element.get("secret"))):
                raise ValueError("it has no name")
            if element["kind"] in LISTED_KINDS and not element.get("deleted"):
                weights[element["kind"]] += element.get("weight", 0)
                if weights[element["kind"]] > SLOTS:
                    raise ValueError(f"the {element['kind']}s list has more than {SLOTS} entries")
            yield element

    def counted_as(self, record: Record) -> tuple[str, str]:
        noun = Element.Kind(record["kind"]).label.lower()
        return noun, f"{noun}s"


def _stat(field: SheetField) -> str:
    return f"{secret_text.WORD} " * field.secret + one_line(unbracketed(field.brief))


def _shown_fields(audience: Audience) -> dict[int, list[SheetField]]:
    """By element, the fields as this audience sees them."""
    sheets = defaultdict(list)
    for record in audience.records(audience.rows(SheetField).order_by("position", "pk")):
        columns = {
            name: value for name, value in record.items() if name not in ("campaign", "element", "mentions")
        }
        sheets[record["element"]].append(SheetField(**columns))
    return sheets


def _prune(campaign: Campaign, tombstones: list[Element]) -> None:
    """Each keeps only the names that some text still has, and goes once nothing does."""
    finder = PlainNames((name, name) for each in tombstones for name in each.aliases)
    in_use: set[str] = set()
    for declared in declarations() if tombstones else ():
        for texts in declared.stored(campaign).values_list("pk", *declared.written).iterator():
            text = "\n".join(texts[1:])
            in_use |= {*finder.named_in(text), *(link.name for link in name_links(text))}
    in_use = set(map(fold, in_use))
    for tombstone in tombstones:
        tombstone.aliases = [name for name in tombstone.aliases if fold(name) in in_use]
        if tombstone.aliases or tombstone.mentions.filter(deleted=False).exists():
            tombstone.save(update_fields=["aliases"])
        else:
            tombstone.delete()


@declare
class Ties(Declaration):
    """How one element stands to another."""

    model = Tie
    name = "ties"
    order = 40
    labels = ("label",)
    bin_heading = "Ties"

    def summary(self, row: Tie) -> Summary:
        return Summary("", "", f"{row.source} {row.label} {row.target}")

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        existing = {(tie.source, tie.label, tie.target) for tie in ties_of(kept)}
        for tie in self.stored(game.campaign).filter(Q(source=other) | Q(target=other)):
            source, target = (kept if end == other else end for end in (tie.source, tie.target))
            if source != target and (source, tie.label, target) not in existing:
                game.change(tie, source=source, target=target)
