"""What waits in the bin, and bringing it back so that the campaign is whole again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.commands import Command, Id, command
from campaigns.game import Game
from campaigns.memory.cast import make_portrait
from campaigns.memory.models import Note, Picture
from campaigns.models import Campaign, Content, Element, Tie
from campaigns.refusals import Refusal
from campaigns.scenes import journal, kinds
from campaigns.scenes.commands.scenes import renumber_scenes
from campaigns.scenes.commands.story import STORY_SLOTS
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.writing import place_after, write
from campaigns.tracks.models import Trace, Track

# What emptying the bin leaves of an entry. No real note is without text.
TOMBSTONE = Q(kind=kinds.NOTE, text="")


@dataclass(frozen=True)
class Shelf:
    """One kind of thing in the bin. `listed` leaves out what comes back only with something else."""

    title: str
    model: type[Content]
    restore: Callable[[Game, Any], None]
    listed: Q

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        rows = self.model._default_manager.filter(self.listed, campaign=campaign, deleted=True)
        related = [field.name for field in self.model._meta.fields if field.is_relation]
        return rows.select_related(*related).order_by("-revision", "-id")


def _revive(game: Game, row: Content) -> None:
    game.change(row, deleted=False)


def _restore_element(game: Game, element: Element) -> None:
    """Off its list, which may have filled up since."""
    slot, closed = None, element.closed
    if element.kind == Element.Kind.STORYLINE and not closed:
        used = set(Element.of(game.campaign).values_list("slot", flat=True))
        slot = next((each for each in STORY_SLOTS if each not in used), None)
        closed = slot is None
    game.change(element, deleted=False, weight=0, slot=slot, closed=closed)


def _revive_entries(game: Game, entries: QuerySet[Entry], revision: int) -> list[Entry]:
    """With what went at the same time: an undone entry took its mentions along, and any name it made."""
    together = {"entry__in": entries.values("pk"), "deleted": True, "revision": revision}
    mentions, traces = list(Mention.objects.filter(**together)), list(Trace.objects.filter(**together))
    made = Element.objects.filter(pk__in=[m.element_id for m in mentions], deleted=True, revision=revision)
    for element in made:
        _restore_element(game, element)
    revived = list(entries.order_by("position"))
    game.change_all(mentions, deleted=False)
    game.change_all(traces, deleted=False)
    game.change_all(revived, deleted=False)
    return revived


def _restore_entry(game: Game, entry: Entry) -> None:
    if entry.scene and entry.scene.deleted:
        _restore_scene(game, entry.scene)
        game.notice = f"It is back, and so is its scene, as scene {entry.scene.number}."
    (entry,) = _revive_entries(game, Entry.objects.filter(pk=entry.pk), entry.revision)
    previous = Entry.of(game.campaign).filter(position__lt=entry.position).order_by("position").last()
    around = previous.scene if previous and previous.kind != kinds.SCENE_END else None
    if around == entry.scene:
        return
    if entry.scene:
        game.change(entry, **place_after(game, _last_within(entry.scene, apart_from=entry)))
    else:
        game.change(entry, scene=around)


def _restore_scene(game: Game, scene: Scene) -> None:
    campaign = game.campaign
    earlier = Scene.of(campaign).filter(pk__lt=scene.pk).order_by("id").last()
    later = Scene.of(campaign).filter(pk__gt=scene.pk).order_by("id").first()
    start = _end(game, earlier) if earlier else None
    own = scene.entries.filter(revision__gte=scene.revision)
    entries = _revive_entries(game, own if scene.ended else own.exclude(kind=kinds.SCENE_END), scene.revision)
    _fit_between(game, entries, start, later)
    if scene.adventure.deleted:
        neighbour = earlier or later
        if adventure := neighbour.adventure if neighbour else journal.current_adventure(campaign):
            game.change(scene, adventure=adventure)
        else:
            _revive(game, scene.adventure)
    _revive(game, scene)
    if Entry.of(campaign).filter(position__gt=entries[-1].position).exists():
        _end(game, scene)
    renumber_scenes(game)
    scene.refresh_from_db()


def _fit_between(game: Game, entries: Sequence[Entry], start: Entry | None, later: Scene | None) -> None:
    """Where a scene's start was undone, the scene before it may have gone on past its entries."""
    low, high = entries[0].position, entries[-1].position
    others = Entry.of(game.campaign).exclude(scene=entries[0].scene_id).order_by("position")
    limit = others.filter(scene=later).earliest("position").position if later else high + 1
    in_order = (start is None or start.position < low) and high < limit
    if in_order and not others.filter(position__range=(low, high)).exists():
        return
    previous = start or others.filter(position__lt=min(low, limit)).last()
    for entry in entries:
        game.change(entry, position=place_after(game, previous)["position"])
        previous = entry


def _last_within(scene: Scene, apart_from: Entry | None = None) -> Entry:
    entries = scene.entries.filter(deleted=False).exclude(kind=kinds.SCENE_END)
    return (entries.exclude(pk=apart_from.pk) if apart_from else entries).latest("position")


def _end(game: Game, scene: Scene) -> Entry:
    """Only the last scene may be open. Chaos stays as it is: this ends no play."""
    if scene.ended:
        return scene.entries.filter(deleted=False).latest("position")
    game.change(scene, ended=True, chaos_end=scene.chaos_start)
    return write(game, kinds.SCENE_END, **place_after(game, _last_within(scene)))


def _restore_portrait(game: Game, picture: Picture) -> None:
    assert picture.element
    make_portrait(game, picture, picture.element)


def _restore_track(game: Game, track: Track) -> None:
    if track.thread and Track.of(game.campaign).filter(thread=track.thread).exists():
        raise Refusal(f"“{track.thread}” has another progress track now. Delete that one first.")
    _revive(game, track)


_WITH_ITS_SCENE = Q(scene__deleted=True, revision__gte=F("scene__revision"))
SHELVES = {
    "scenes": Shelf("Scenes", Scene, _restore_scene, Q()),
    "entries": Shelf(
        "Entries", Entry, _restore_entry, ~Q(kind__in=kinds.HEADINGS) & ~TOMBSTONE & ~_WITH_ITS_SCENE
    ),
    "names": Shelf("Names", Element, _restore_element, Q()),
    "notes": Shelf("Notes", Note, _revive, Q()),
    "portraits": Shelf("Portraits", Picture, _restore_portrait, Q(element__deleted=False)),
    "ties": Shelf("Ties", Tie, _revive, Q(source__deleted=False, target__deleted=False)),
    "tracks": Shelf("Tracks and clocks", Track, _restore_track, Q(thread=None) | Q(thread__deleted=False)),
}


@command("restore", "bringing it back from the bin")
class Restore(Command):
    shelf: str
    row: Id

    def apply(self, game: Game) -> None:
        shelf = SHELVES.get(self.shelf)
        row = shelf and shelf.rows(game.campaign).filter(pk=self.row).first()
        if not shelf or not row:
            raise Refusal("That is no longer in the bin.")
        game.notice = "It is back."
        shelf.restore(game, row)
