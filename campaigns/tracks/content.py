from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import QuerySet

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Item, Record, declare
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import unbracketed
from campaigns.models import Element
from campaigns.tracks.models import MAX_LENGTH, Trace, Track


@declare
class Tracks(Declaration):
    """A progress track, a clock or a keyed scene."""

    model = Track
    name = "tracks"
    order = 50
    texts = searched = ("name", "notes", "trigger", "event")
    shown = {
        Depth.CURRENT: (
            *("kind", "name", "thread", "rank", "progress", "length", "closed", "secret"),
            *("flashpoints", "armoured", "concluded", "exhausted"),
        )
    }
    appendix = search_heading = bin_heading = "Tracks and clocks"
    reader_template = "tracks/for_readers.html"

    def visible(self, audience: Audience) -> QuerySet[Track]:
        tracks = super().visible(audience)
        # Keyed scenes are plans for what is to come.
        return tracks if audience.depth == Depth.PRIVATE else tracks.exclude(kind=Track.Kind.KEYED)

    def is_open(self, row: Track) -> bool:
        return super().is_open(row) and row.kind != Track.Kind.KEYED

    def items(self, audience: Audience, records: list[Record]) -> list[Item]:
        running = set(Track.in_play(audience.campaign).values_list("pk", flat=True))
        items = []
        for record in records:
            track = Track(kind=record["kind"], progress=record["progress"], length=record["length"])
            title = audience.redactor.name(record["thread"]) if record["thread"] else record["name"]
            state = (track.get_kind_display(), track.standing, record.get("trigger"), record.get("event"))
            more = {"standing": track.standing, "is_running": record["id"] in running}
            items.append(Item(record | more, title, state=unbracketed(" · ".join(filter(None, state)))))
        return items

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        tracks = self.live(game.campaign)
        if tracks.filter(thread=other) and (kept.kind != Element.Kind.THREAD or tracks.filter(thread=kept)):
            raise Refusal(f"“{kept}” cannot take over the progress track of “{other}”. Delete it first.")
        super().merge(game, kept, other)

    def restore(self, game: Game, row: Track) -> None:
        if row.thread and row.thread.kind != Element.Kind.THREAD:
            raise Refusal(f"“{row.thread}” is no longer a thread, so it can have no progress track.")
        if row.thread and self.live(game.campaign).filter(thread=row.thread).exists():
            raise Refusal(f"“{row.thread}” has another progress track now. Delete that one first.")
        super().restore(game, row)

    def types(self) -> Mapping[str, Any]:
        return {
            "length": schema.between(0, MAX_LENGTH),
            "progress": schema.Count,
            "flashpoints": list[schema.Count],
        }

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for track in records:
            kind, length = track["kind"], track.get("length", 0)
            if (kind == Track.Kind.THREAD) != bool(track.get("thread")):
                raise ValueError("a thread’s track, and no other, must have a “thread”")
            if kind == Track.Kind.RANKED and not track.get("rank"):
                raise ValueError("a ranked track must have a “rank”")
            if kind != Track.Kind.KEYED and not length:
                raise ValueError("only a keyed scene can do without a “length”")
            yield track

    def counted_as(self, record: Record) -> tuple[str, str]:
        noun = Track.Kind(record["kind"]).label.lower()
        return noun, f"{noun}s"


@declare
class Traces(Declaration):
    """Links an entry to the track that wrote it."""

    model = Trace
    name = "traces"
