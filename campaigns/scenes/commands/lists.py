"""Threads, characters and the other named things: adding, weighting, closing and reopening."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.core import lists
from campaigns.core.choosing import find_element
from campaigns.core.commands import Command, Id, Name, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import NAME_LINK, unbracketed
from campaigns.models import Element
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write


def record_change(game: Game, what: Literal["opened", "closed", "reopened"], element: Element) -> None:
    noun, closed = element.get_kind_display(), element.closed_word
    wording = {"opened": f"New {noun.lower()}", "closed": f"{noun} {closed}", "reopened": f"{noun} reopened"}
    write(game, kinds.RECORD, [Part(Role.RECORD, wording[what], outcome=what, element=element)])


def add_element(game: Game, kind: str, name: str) -> Element:
    """Add a name to the campaign; or, where it is known, give it one more entry on its list."""
    element = find_element(game.campaign, name, [kind])
    if element is None and kind == Element.Kind.PLAYER and (element := _make_player(game, name)):
        return element
    if element is None:
        element = new_element(game, kind, name)
        record_change(game, "opened", element)
    elif not element.closed and kind not in lists.LISTED_KINDS:
        raise Refusal(f"“{element.name}” is already here.")
    elif not element.closed:
        game.notice = f"“{element.name}” has one more entry on the list."
    put_on_list(game, element)
    return element


def new_element(game: Game, kind: str, name: str) -> Element:
    if kind not in (Element.Kind.THREAD, Element.Kind.HOOK) and NAME_LINK.fullmatch(name):
        name = unbracketed(name)  # or the link would make a second of that name
    in_story = [each for each in Element.Kind.values if each != Element.Kind.FOE]
    if namesake := find_element(game.campaign, name, in_story):
        noun = namesake.get_kind_display().lower()
        article = "an" if namesake.kind == Element.Kind.ITEM else "a"
        game.notice = (
            f"There is also {article} {noun} “{namesake}”. If the two are one, merge them under Cast."
        )
    return game.add(Element(kind=kind, name=name))


def _make_player(game: Game, name: str) -> Element | None:
    """An import may have put the player's character on the characters list, as other apps do."""
    character = find_element(game.campaign, name, [Element.Kind.CHARACTER])
    if character:
        game.change(character, kind=Element.Kind.PLAYER.value, weight=0, closed=False)
        game.change(character, played_by=game.campaign.seat_number)
        game.notice = f"“{character.name}” has left the characters list, and is now yours to play."
    return character


def put_on_list(game: Game, element: Element) -> None:
    if element.closed:
        game.change(element, closed=False)
        record_change(game, "reopened", element)
    if element.kind in lists.LISTED_KINDS:
        lists.add_weight(game, element)


def close(game: Game, element: Element) -> None:
    if not element.closed:
        game.change(element, closed=True, weight=0, slot=None)
        record_change(game, "closed", element)


def hook_to_thread(game: Game, hook: Element) -> None:
    game.change(hook, kind=Element.Kind.THREAD.value)
    lists.add_weight(game, hook)
    record_change(game, "opened", hook)


@command("add-element", "the addition")
class AddElement(Command):
    kind: Literal["thread", "character", "place", "player", "hook", "item", "faction", "clue", "feature"]
    name: Name

    def apply(self, game: Game) -> None:
        add_element(game, self.kind, self.name)


@command("weigh", "the change to the list")
class Weigh(Command):
    """One entry more or fewer. Relative, so that a stale tab cannot overwrite a newer weight."""

    element: Id
    by: Annotated[int, Field(ge=-1, le=1)] = 1

    def apply(self, game: Game) -> None:
        element = game.get(Element, self.element)
        if self.by > 0:
            put_on_list(game, element)
        else:
            game.change(element, weight=max(element.weight + self.by, 0))


@command("close", "the closing")
class Close(Command):
    element: Id

    def apply(self, game: Game) -> None:
        close(game, game.get(Element, self.element))


@command("consolidate", "the consolidation")
class Consolidate(Command):
    kind: Literal["thread", "character", "feature"]

    def apply(self, game: Game) -> None:
        lists.consolidate(game, lists.listed(game.campaign, self.kind))
        if not game.changes:
            raise Refusal("Nothing on this list has enough entries to consolidate.")
        game.notice = f"The {self.kind}s list is consolidated."


@command("delete-element", "the deletion", quota_exempt=True)
class DeleteElement(Command):
    element: Id

    def apply(self, game: Game) -> None:
        # Off the list too, so that bringing it back from the bin can never overfill one.
        game.change(game.get(Element, self.element), deleted=True, weight=0, slot=None)
        game.notice = "Deleted. Undo brings it back."


@command("take-up-hook", "taking up the hook")
class TakeUpHook(Command):
    element: Id

    def apply(self, game: Game) -> None:
        hook_to_thread(game, game.get(Element, self.element, kind=Element.Kind.HOOK))
