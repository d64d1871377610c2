"""The declarations of adventures and scenes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Record, Summary, declare
from campaigns.core.game import Game
from campaigns.core.transfers import Importing
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, kinds, restoring
from campaigns.scenes.models import MAX_DAY, Adventure, Entry, Mention, Scene
from campaigns.scenes.names import without_links
from campaigns.scenes.visibility import add_mentions


def _secret_numbers(audience: Audience) -> list[int]:
    return list(Scene.of(audience.campaign).filter(secret=True).values_list("number", flat=True))


def _heading_urls(headings: QuerySet[Entry], by: str) -> dict[int, str]:
    return {getattr(entry, by): entry.get_absolute_url() for entry in headings.only("campaign", by)}


def _follow_thread(game: Game, rows: QuerySet[Any], field: str, kept: Element, other: Element) -> None:
    game.change_all(
        rows.filter(**{field: other}), **{field: kept if kept.kind == Element.Kind.THREAD else None}
    )


@declare
class Adventures(Declaration):
    """An adventure: a run of scenes."""

    model = Adventure
    name = "adventures"
    order = 5
    texts = searched = ("title", "arc")
    shown = {Depth.STORY: ("title", "arc")}
    search_heading = "Scenes"
    bin_heading = "Adventures"
    bin_hint = "An adventure’s scenes come back with it."

    def visible(self, audience: Audience) -> QuerySet[Adventure]:
        adventures = super().visible(audience)
        return adventures.filter(pk=audience.adventure_id) if audience.adventure_id else adventures

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        """Readers meet an adventure's words in its heading. Without one, they are the player's own plans."""
        if audience.depth == Depth.PRIVATE:
            return records
        headings = audience.rows(Entry).filter(adventure__in=[record["id"] for record in records])
        headed = set(headings.values_list("adventure", flat=True))
        return [record if record["id"] in headed else record | {"title": "", "arc": ""} for record in records]

    def search(self, campaign: Campaign, matches: Callable[..., bool]) -> list[int]:
        # Sorted in Python, or the database would walk the whole journal for its order.
        headed = Entry.objects.filter(adventure__in=super().search(campaign, matches), deleted=False)
        return [pk for _, pk in sorted(headed.values_list("position", "adventure"), reverse=True)]

    def summaries(self, rows: Sequence[Adventure]) -> list[Summary]:
        urls = _heading_urls(Entry.objects.filter(adventure__in=rows), "adventure_id")
        return [Summary(urls.get(row.pk, ""), "Adventure", str(row), row.arc) for row in rows]

    def binned(self, campaign: Campaign) -> QuerySet[Adventure]:
        """Leaves out an untitled adventure that was deleted with nothing but its first scene."""
        together = {"campaign": campaign, "deleted": True, "revision": OuterRef("revision")}
        scenes = Scene.objects.filter(adventure=OuterRef("pk"), number__gt=1, **together)
        between = Entry.objects.filter(scene=None, **together)
        return super().binned(campaign).filter(~Q(title="", arc="") | Exists(scenes) | Exists(between))

    def restore(self, game: Game, row: Adventure) -> None:
        restoring.restore_adventure(game, row)

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        _follow_thread(game, self.stored(game.campaign), "main_thread", kept, other)


@declare
class Scenes(Declaration):
    """A scene. Scenes are numbered in the order of the file."""

    model = Scene
    name = "scenes"
    order = 10
    texts = ("title", "summary")
    labels = ("expected", "date")
    shown = {
        Depth.STORY: ("adventure", "number", "title", "outcome", "summary", "day", "date", "ended", "secret"),
        # What the player expected did not happen, and may yet.
        Depth.MECHANICS: ("expected", "thread", "chaos_start", "chaos_end"),
    }
    searched = ("title", "expected", "summary", "date")
    search_heading = bin_heading = "Scenes"
    bin_hint = "A scene’s entries come back with it."
    not_exported = ("number",)
    is_counted = True

    def visible(self, audience: Audience) -> QuerySet[Scene]:
        return self.live(audience.campaign).filter(
            pk__in=audience.rows(Entry).filter(kind=kinds.SCENE).values("scene")
        )

    def trim(self, audience: Audience, records: list[Record]) -> list[Record]:
        # The names in a summary belong to the scene's end.
        linking = [record for record in records if "[[" in record["summary"]]
        add_mentions(linking, Mention.objects.filter(entry__kind=kinds.SCENE_END), "entry__scene")
        # Scenes are numbered as the reader meets them, so that a secret one leaves no gap.
        skipped = (
            []
            if audience.keeps_secrets
            else audience.once("secret scenes", partial(_secret_numbers, audience))
        )
        for record in records:
            record["number"] -= bisect_left(skipped, record["number"])
            # How the dice opened it is an answer. The story has only "An interruption" for a missing title.
            if audience.depth < Depth.ANSWERS and (
                record["title"] or record["outcome"] != Scene.Outcome.INTERRUPTED
            ):
                record["outcome"] = ""
            if not record["ended"] and audience.depth < Depth.PRIVATE:
                record["summary"] = ""  # readers meet it at the scene's end
        return records

    def search(self, campaign: Campaign, matches: Callable[..., bool]) -> list[int]:
        """The newest first. A summary's [[names]] count as they are now, like an entry's."""
        names: dict[int, list[str]] = defaultdict(list)
        mentions = Mention.of(campaign).filter(
            entry__kind=kinds.SCENE_END, entry__deleted=False, element__deleted=False
        )
        for scene, name, aliases in mentions.values_list("entry__scene", "element__name", "element__aliases"):
            names[scene] += [name, *aliases]
        rows = self.live(campaign).order_by("-number").values_list("pk", *self.searched)
        return [pk for pk, *texts in rows if matches(*texts, *names[pk])]

    def summaries(self, rows: Sequence[Scene]) -> list[Summary]:
        entries = Entry.objects.filter(scene__in=rows)
        urls = _heading_urls(entries.filter(kind=kinds.SCENE), "scene_id")
        linked = {
            end.scene_id: end.names
            for end in journal.with_names(entries.filter(kind=kinds.SCENE_END, deleted=False))
        }
        summaries = []
        for row in rows:
            text = " · ".join(
                filter(None, (row.date, row.expected, without_links(row.summary, linked.get(row.pk, {}))))
            )
            summaries.append(
                Summary(urls.get(row.pk, ""), f"Scene {row.number}", row.heading, text, row.secret)
            )
        return summaries

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        _follow_thread(game, self.stored(game.campaign), "thread", kept, other)

    def binned(self, campaign: Campaign) -> QuerySet[Scene]:
        return self.stored(campaign).filter(deleted=True)  # its adventure comes back with it

    def restore(self, game: Game, row: Scene) -> None:
        restoring.restore_scene(game, row)

    def types(self) -> Mapping[str, Any]:
        return {"chaos_start": schema.Chaos, "chaos_end": schema.Chaos, "day": schema.between(1, MAX_DAY)}

    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        number = Scene.of(importing.campaign).count() + 1
        for record in batch.values():
            record["number"] = number
            number += not record.get("deleted")
        return super().save(importing, batch)
