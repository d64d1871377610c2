"""What holds for maps after every command."""

from django.db.models import Q

from campaigns.core.game import Change, Game
from campaigns.maps import pins
from campaigns.maps.markers import SOURCES
from campaigns.maps.models import WATCHED, Map, Pin, Visit, Way, has_maps
from campaigns.models import Element
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry


def make_room(game: Game) -> None:
    """While a place was in the bin or was no place, another may have taken its spot."""
    back = [each for each in game.changed(Element, "deleted", "kind") if each not in game.added]
    if back and has_maps(game.campaign):
        for pin in Pin.standing(game.campaign).filter(place__in=back).exclude(map__ground=Map.Ground.PICTURE):
            pins.settle(game, pin)


def raise_revision(game: Game) -> None:
    """A map is costly to send, so its panel watches this alone, and not every element and entry."""
    if not (has_maps(game.campaign) or game.changed(Map)):
        return
    old = [
        change for change in game.changes if isinstance(change.row, Entry) and change.row not in game.added
    ]
    entries = [change.row.pk for change in old if change.after.keys() & {"deleted", "position"}]
    has_moved = bool(entries) and Visit.objects.filter(entry__in=entries).exists()
    if has_moved or any(map(_shows, game.changes)):
        game.campaign.changed_in[WATCHED] = game.campaign.revision
        _raise_headings(game, has_moved)


def _raise_headings(game: Game, has_moved: bool) -> None:
    """A scene's heading shows its places. A new arrival leaves the earlier scenes alone."""
    headings = Entry.of(game.campaign).filter(kind=kinds.SCENE)
    renamed = [each for each in game.changed(Element, "name", "kind", "deleted") if each not in game.added]
    since = [visit.entry for visit in game.changed(Visit)]
    if not (has_moved or (renamed and Visit.objects.filter(place__in=renamed).exists())):
        if not since:
            return
        first = min(since, key=lambda entry: entry.position)
        headings = headings.filter(Q(scene=first.scene_id) | Q(position__gt=first.position))
    headings.update(revision=game.campaign.revision)


def _shows(change: Change) -> bool:
    if isinstance(change.row, Element):
        is_place = Element.Kind.PLACE in (change.row.kind, change.before.get("kind"))
        return is_place and bool(change.after.keys() & {"name", "kind", "notes", "secret", "deleted"})
    return isinstance(change.row, (Map, Pin, Way, Visit, *(each for of in SOURCES.values() for each in of)))
