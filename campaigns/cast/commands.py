"""Commands for an element's page: its details, portrait and ties, and merging duplicates."""

from typing import Literal

from django.db.models import Q, QuerySet

from campaigns.cast import clues
from campaigns.cast.merging import merge, other_names
from campaigns.core.choosing import find_element
from campaigns.core.commands import Command, Id, Lines, Name, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.core.refusals import Refusal
from campaigns.memory.models import Picture
from campaigns.memory.pictures import make_portrait
from campaigns.models import Element, Tie

# A [[name]] starts as a character unless it says otherwise, so the player can switch between these later.
EXCHANGEABLE_KINDS = (
    Element.Kind.CHARACTER,
    Element.Kind.PLACE,
    Element.Kind.THREAD,
    Element.Kind.FACTION,
    Element.Kind.ITEM,
    Element.Kind.CLUE,
)


def ties_of(element: Element) -> QuerySet[Tie]:
    ties = Tie.of(element.campaign).filter(Q(source=element) | Q(target=element))
    ties = ties.filter(source__deleted=False, target__deleted=False)
    return ties.select_related("source", "target").order_by("id")


@command("edit-element", "the edit")
class EditElement(Command):
    element: Id
    seen: str = ""
    name: Name
    kind: Literal["character", "place", "thread", "faction", "item", "clue"] | None = None
    status: ShortText = ""
    aliases: Lines = ""
    notes: Text = ""
    secret: bool = False

    def apply(self, game: Game) -> None:
        element = game.get(Element, self.element)
        kind = merged(self.seen, element.form_values, kind=self.kind or element.kind)["kind"]
        if kind != element.kind:
            if element.kind not in EXCHANGEABLE_KINDS:
                raise Refusal(f"A {element.get_kind_display().lower()} cannot become a {kind}.")
            game.change(element, kind=kind, weight=0)
        aliases = other_names(self.name, self.aliases.splitlines())
        details = self.model_dump(include={"name", "status", "notes", "secret"})
        game.edit(element, self.seen, aliases=aliases, **details)


class SetPortrait(Command):
    """Not registered for buttons: the upload that stores the picture plays it."""

    label = "the portrait"

    element: Id
    picture: Id

    def apply(self, game: Game) -> None:
        make_portrait(game, game.get(Picture, self.picture), game.get(Element, self.element))


@command("remove-portrait", "removing the portrait", quota_exempt=True)
class RemovePortrait(Command):
    element: Id

    def apply(self, game: Game) -> None:
        game.change_all(game.get(Element, self.element).portraits.all(), deleted=True)


@command("tie", "the tie")
class AddTie(Command):
    source: Id
    tie: Name
    target: Id

    def apply(self, game: Game) -> None:
        source, target = game.get(Element, self.source), game.get(Element, self.target)
        if source == target:
            raise Refusal("A tie runs between two different names.")
        if Tie.of(game.campaign).filter(source=source, target=target, label=self.tie).exists():
            raise Refusal("That tie is already here.")
        game.add(Tie(source=source, target=target, label=self.tie))


@command("untie", "removing the tie")
class Untie(Command):
    tie: Id

    def apply(self, game: Game) -> None:
        game.remove(game.get(Tie, self.tie))


@command("merge", "the merge")
class Merge(Command):
    """`other` turns out to be `element`, which takes over its names, notes, ties and appearances."""

    element: Id
    other: Id

    def apply(self, game: Game) -> None:
        kept, other = game.get(Element, self.element), game.get(Element, self.other)
        if kept == other:
            raise Refusal("Choose two different names to merge.")
        merge(game, kept, other)


@command("mark-clue", "the change to the clue")
class MarkClue(Command):
    element: Id
    finding: Element.Finding

    def apply(self, game: Game) -> None:
        clues.mark(game, game.get(Element, self.element, kind=Element.Kind.CLUE), self.finding)


@command("note-clue", "the clue")
class NoteClue(Command):
    """A new clue, or news of a known one."""

    name: Name
    finding: Element.Finding = Element.Finding.FOUND
    target: Id | None = None

    def apply(self, game: Game) -> None:
        clue = find_element(game.campaign, self.name, [Element.Kind.CLUE])
        if clue is None:
            clue = clues.add(game, self.name, self.finding)
        elif clue.finding != self.finding or not self.target:
            clues.mark(game, clue, self.finding)
        if self.target:
            clues.point(game, clue, game.get(Element, self.target))


@command("point-clue", "the tie")
class PointClue(Command):
    element: Id
    target: Id

    def apply(self, game: Game) -> None:
        clue = game.get(Element, self.element, kind=Element.Kind.CLUE)
        clues.point(game, clue, game.get(Element, self.target))
