"""Writing to the journal from within a command: new entries, their positions and their mentions."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from campaigns.core.game import Game
from campaigns.models import Element
from campaigns.scenes import journal, kinds
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.parts import Part, Role, to_facts

# Room for twenty insertions at one spot before any other entry has to move.
GAP = 2**20


def write(game: Game, kind: str, parts: Sequence[Part] = (), **fields: Any) -> Entry:
    """Add an entry: at the end and in the open scene, unless `position` and `scene` say otherwise."""
    if "position" not in fields:
        game.campaign.last_position += GAP
        fields["position"] = game.campaign.last_position
    if "scene" not in fields:
        fields["scene"] = journal.open_scene(game.campaign)
    new = _key_new_mentions(parts, taken=set())
    entry = game.add(Entry(kind=kind, facts=to_facts(parts), **fields))
    _mention(game, entry, new)
    return entry


def record(
    game: Game, what: str, element: Element | None = None, *, detail: str = "", **fields: Any
) -> Entry:
    """A line of bookkeeping, such as "Thread closed"."""
    return write(game, kinds.RECORD, [Part(Role.RECORD, what, detail=detail, element=element)], **fields)


def mention_plainly(game: Game, entry: Entry, elements: Mapping[str, Element]) -> None:
    """Store mentions for names that are not [[linked]], so that a secret one is redacted too."""
    _mention(game, entry, {f"plain:{word}": element for word, element in elements.items()})


def rewrite_parts(game: Game, entry: Entry, parts: Sequence[Part]) -> None:
    mentions = list(Mention.of(game.campaign).filter(entry=entry, key__startswith="part:"))
    kept = {part.mention for part in parts}
    game.change_all([mention for mention in mentions if mention.key not in kept], deleted=True)
    new = _key_new_mentions(parts, taken={mention.key for mention in mentions})
    game.change(entry, facts={**entry.facts, **to_facts(parts)})
    _mention(game, entry, new)


def add_parts(game: Game, entry: Entry, parts: Sequence[Part], first: Part | None = None) -> None:
    """`first` replaces the first part, and the rest stay as stored. One mention serves each element."""
    if not parts:
        return
    new: dict[str, Element] = {}
    keys: dict[Element | None, str] = {
        element: key for key, element in entry.names.items() if key.startswith("part:")
    }
    for part in (part for part in parts if part.element):
        part.mention = keys.get(part.element, "")
        new |= _key_new_mentions([part], taken={*entry.names, *new})
        keys[part.element] = part.mention
    stored = entry.facts.get("parts", [])
    stored = [first.to_json(), *stored[1:]] if first else stored
    added = to_facts(parts)
    game.change(entry, facts=entry.facts | added | {"parts": [*stored, *added["parts"]]})
    _mention(game, entry, new)


def place_after(game: Game, previous: Entry | None) -> dict[str, Any]:
    """The `position` and `scene` for an entry that is to follow `previous`, or to come first."""
    low = previous.position if previous else 0
    # Deleted entries keep their places, since they can come back.
    following = Entry.objects.filter(campaign=game.campaign, position__gt=low).order_by("position")
    high = following.values_list("position", flat=True).first() or low + 2 * GAP
    if high - low < 2:
        high = _make_room(game, low)
    position = (low + high) // 2
    game.campaign.last_position = max(game.campaign.last_position, position)
    return {"position": position, "scene": scene_after(previous)}


def scene_after(previous: Entry | None) -> Scene | None:
    return previous.scene if previous and previous.kind != kinds.SCENE_END else None


def _make_room(game: Game, low: int) -> int:
    step = GAP // 1024
    following = Entry.objects.filter(campaign=game.campaign, position__gt=low).order_by("position")
    for position, entry in zip(count(low + step, step), following[:2048], strict=False):
        if entry.position >= position:
            break
        game.change(entry, position=position)
        game.campaign.last_position = max(game.campaign.last_position, position)
    return low + step


def _key_new_mentions(parts: Sequence[Part], taken: set[str]) -> dict[str, Element]:
    free = (key for number in count(1) if (key := f"part:{number}") not in taken)
    new = {}
    for part in parts:
        if part.element and not part.mention:
            part.mention = next(free)
            new[part.mention] = part.element
    return new


def _mention(game: Game, entry: Entry, elements: dict[str, Element]) -> None:
    game.add_all([Mention(entry=entry, element=element, key=key) for key, element in elements.items()])
    vars(entry).get("names", {}).update(elements)  # if they have been loaded
