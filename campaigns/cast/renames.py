"""A rename rewrites every link to the element: also in titles, in the bin and in earlier versions.

Entries are too many to rewrite, and have mentions instead.
"""

from typing import Any

from django.apps import apps

from campaigns.cast.appearances import unlinked
from campaigns.cast.merging import merge
from campaigns.core.content import rows_containing
from campaigns.core.game import Game
from campaigns.links import link_name, name_links
from campaigns.memory.models import Version
from campaigns.models import Element
from campaigns.scenes import names
from campaigns.scenes.models import Entry, Mention
from oracles.folding import fold

# The names and aliases that each element had before this command, and has no more.
Lost = dict[Element, list[str]]


def merge_namesakes(game: Game) -> None:
    """Nobody is renamed to a name in use, since a link could then mean either. The two may be one."""
    renamed = [each for each, old in old_names(game).items() if fold(link_name(each.name)) != fold(old)]
    renamed = [each for each in renamed if each.kind != Element.Kind.FOE]
    if not renamed:
        return
    known = names.by_name(Element.in_story(game.campaign).exclude(pk__in=[each.pk for each in renamed]))
    for element in renamed:
        if not element.deleted and (namesake := known.get(fold(link_name(element.name)))):
            hides = " One is secret, so the result will be." if namesake.secret != element.secret else ""
            game.warn(f"“{namesake}” goes by that name already, so this will merge the two.{hides}")
            merge(game, namesake, element)


def follow_renames(game: Game) -> None:
    """It goes in rounds, since renaming Corin also renames the thread "Find [[Corin]]"."""
    done: set[Element] = set()
    while lost := {element: each for element, each in _lost_names(game).items() if element not in done}:
        done |= lost.keys()
        _mention_in_plain_words(game, lost)
        _rewrite_links(game, lost)


def follow_renames_in_history(game: Game) -> None:
    """Undo ignores versions, so this also runs when a rename is undone."""
    if lost := _lost_names(game):
        moved = _moved_links(game, lost)
        versions = Version.objects.filter(campaign=game.campaign, text__contains="[[")
        for version in versions.exclude(model=Entry._meta.label_lower):
            text = names.with_current_names(version.text, moved)
            if text != version.text and version.has_room_for(text):
                version.text = text
                _save_unless_redundant(version)


def _save_unless_redundant(version: Version) -> None:
    """The rename itself made a version of each text that it rewrote, which now says nothing new."""
    row = apps.get_model(version.model).objects.filter(pk=version.row_id)
    if row.filter(**{version.field: version.text}).exists():
        version.delete()
    else:
        version.save()


def _earlier_values(game: Game, *fields: str) -> dict[Element, dict[str, Any]]:
    """For each element where one of the fields changed, what it held before this command."""
    before: dict[Element, dict[str, Any]] = {}
    for change in game.changes:
        if isinstance(change.row, Element):
            # Popped, so that the key is the instance with the latest values.
            before[change.row] = change.before | before.pop(change.row, {})
    return {element: old for element, old in before.items() if old.keys() & set(fields)}


def old_names(game: Game) -> dict[Element, str]:
    return {element: link_name(old["name"]) for element, old in _earlier_values(game, "name").items()}


def _lost_names(game: Game) -> Lost:
    lost = {
        element: [
            name
            for name in (link_name(old.get("name", element.name)), *old.get("aliases", ()))
            if fold(name) not in map(fold, names.all_names(element))
        ]
        for element, old in _earlier_values(game, "name", "aliases").items()
    }
    return {element: each for element, each in lost.items() if each}


def _moved_links(game: Game, lost: Lost) -> names.Linked:
    known = names.known_names(game.campaign)
    return {
        # After a merge, the name has another bearer.
        f"name:{name}": known.get(fold(link_name(element.name)), element) if element.deleted else element
        for element, each in lost.items()
        for name in map(fold, each)
        # Where an older element has the same name, the links belong to that one.
        if known.get(name, element).pk >= element.pk
    }


def _mention_in_plain_words(game: Game, lost: Lost) -> None:
    """The player's plain words stay as written, and still count as appearances."""
    for element, old in old_names(game).items():
        entries = unlinked(element, old) if old in lost.get(element, ()) else ()
        game.add_all([Mention(entry=entry, element=element, key=f"plain:{old}") for entry in entries])


def _rewrite_links(game: Game, lost: Lost) -> None:
    moved, stranded = _moved_links(game, lost), set()
    # The instances that play() saves, or that later rules read.
    latest = {row: row for row in (game.campaign, *game.changed(Element))}
    for declared, stored in rows_containing(game.campaign, "[[", excluding=(Entry, Version)):
        row = latest.get(stored, stored)
        for field in declared.written:
            new = names.with_current_names(getattr(row, field), moved)
            if len(new) <= (declared.columns[field].max_length or len(new)):
                game.change(row, **{field: new})
            stranded |= set(map(names.mention_key, name_links(getattr(row, field))))
    for element, each in lost.items():
        if kept := [name for name in each if f"name:{fold(name)}" in stranded & moved.keys()]:
            game.change(element, aliases=[*element.aliases, *kept])
            game.notice = f"“{kept[0]}” stays as another name, since the new one does not fit in every link."
