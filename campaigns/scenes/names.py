"""[[Names]] in an entry's text. Each is linked to its element by a mention, and an unknown one is made."""

from typing import Any

from django.dispatch import receiver

from campaigns.game import Game
from campaigns.models import Element
from campaigns.play import played
from campaigns.prose import NameLink, name_links
from campaigns.refusals import Refusal
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry, Mention, Scene
from oracles.folding import fold

MAX_NAMES = 200


def name_key(link: NameLink) -> str:
    return f"name:{fold(link.name)}"


def shown_name(link: NameLink, element: Element | None) -> str:
    """What stands in the text: the player's own label or alias, or else the name as it is now."""
    if link.label or element is None:
        return link.label or link.name
    still_goes_by = fold(link.name) in map(fold, [element.name, *element.aliases])
    return link.name if still_goes_by else element.name


@receiver(played)
def link_names(game: Game, **_: Any) -> None:
    if game.replaying:
        return
    entries = [entry for entry in game.changed(Entry) if entry in game.added]
    entries += game.changed(Entry, *Entry.TEXT_FIELDS)
    if scenes := game.changed(Scene, "summary"):
        entries += Entry.of(game.campaign).filter(scene__in=scenes, kind=kinds.SCENE_END)
    for entry in dict.fromkeys(entries):
        _link(game, entry)


def _link(game: Game, entry: Entry) -> None:
    summary = entry.scene.summary if entry.kind == kinds.SCENE_END and entry.scene else ""
    links = {name_key(link): link for link in name_links(f"{entry.text}\n{entry.interpretation}\n{summary}")}
    if len(links) > MAX_NAMES:
        raise Refusal(f"One entry can link {MAX_NAMES} different names at most.")
    if entry not in game.added:
        old = list(Mention.of(game.campaign).filter(entry=entry, key__startswith="name:"))
        game.change_all([mention for mention in old if links.pop(mention.key, None) is None], deleted=True)
    if not links:
        return
    elements = list(Element.of(game.campaign).order_by("-id"))
    known = {fold(alias): e for e in elements for alias in e.aliases} | {fold(e.name): e for e in elements}
    for key, link in links.items():
        new = Element(kind=link.kind or Element.Kind.CHARACTER, name=link.name, secret=entry.secret)
        game.add(Mention(entry=entry, key=key, element=known.get(fold(link.name)) or game.add(new)))
