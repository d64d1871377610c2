"""Writing, editing, moving and deleting entries."""

from typing import Literal

from campaigns.core import secret_text
from campaigns.core.commands import Command, Id, Name, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import NAME_LINK, NameLink
from campaigns.scenes import kinds
from campaigns.scenes.inline_rolls import outside_code, roll_inline
from campaigns.scenes.models import Entry, Scene
from campaigns.scenes.names import is_dice
from campaigns.scenes.parts import Part
from campaigns.scenes.writing import add_parts, place_after, write
from campaigns.text import MAX_TEXT


@command("write", "what you wrote")
class Write(Command):
    text: Text
    secret: bool = False
    pinned: bool = False
    # The entry that it goes in front of; the end of the journal by default.
    before: Id | None = None

    def apply(self, game: Game) -> None:
        if not self.text:
            raise Refusal("Write something first.")
        place = place_after(game, game.get(Entry, self.before).previous()) if self.before else {}
        text, rolled = roll_inline(game, self.text)
        write(game, kinds.NARRATION, rolled, text=text, secret=self.secret, pinned=self.pinned, **place)


@command("interpret", "the interpretation")
class Interpret(Command):
    """Say what the last roll means. A second interpretation is added to the first.

    Among several players, a roll of one's own that still waits for its meaning comes before another's.
    """

    text: Text

    def apply(self, game: Game) -> None:
        if not self.text:
            raise Refusal("Write what the last roll means in your story, then press Interpret.")
        rolls = Entry.objects.filter(campaign=game.campaign).exclude(kind__in=_passed_over())
        entry = rolls.filter(deleted=False).order_by("-position").first()
        if entry and game.campaign.has_guests and (own := _waiting_for_meaning(game, entry.scene_id)):
            entry, rolls = own, rolls.filter(author=own.author)
        if entry is None or not entry.parts:
            raise Refusal("There is no roll to interpret yet. Ask a question first, or press Write.")
        game.seen.require(game.campaign, rolls, since=entry.revision, verb="interpret")
        text, rolled = roll_inline(game, self.text)
        joined = secret_text.joined(entry.interpretation, text)
        if len(joined) > MAX_TEXT:
            raise Refusal(f"The interpretation would be too long: the limit is {MAX_TEXT:,} characters.")
        game.change(entry, interpretation=joined)
        add_parts(game, entry, rolled)


def _passed_over() -> set[str]:
    return {slug for slug, kind in kinds.KINDS.items() if not kind.takes_meaning}


def _waiting_for_meaning(game: Game, scene_id: int | None) -> Entry | None:
    """The player's last roll in this scene, unless they have interpreted it or written on."""
    own = Entry.of(game.campaign).filter(scene=scene_id, author=game.campaign.seat_number)
    last = own.exclude(kind__in=_passed_over() - {kinds.NARRATION}).order_by("-position").first()
    is_roll = last and last.kind not in (kinds.NARRATION, *kinds.HEADINGS) and last.parts
    return last if last and is_roll and not last.interpretation else None


@command("edit-entry", "the edit")
class EditEntry(Command):
    entry: Id
    seen: str = ""
    text: Text | None = None
    interpretation: Text | None = None
    secret: bool | None = None
    pinned: bool | None = None

    def apply(self, game: Game) -> None:
        entry = game.get(Entry, self.entry)
        if entry.kind == kinds.NARRATION and self.text == "":
            raise Refusal("Narration needs some text. To be rid of it, press Delete.")
        values = self.model_dump(exclude={"entry", "seen"}, exclude_none=True)
        field, rolled = "text" if entry.kind == kinds.NARRATION else "interpretation", list[Part]()
        if field in values:
            values[field], rolled = roll_inline(game, values[field], stored=getattr(entry, field))
        game.edit(entry, self.seen, **values)
        add_parts(game, entry, rolled)


@command("roll-link", "the dice roll")
class RollLink(Command):
    """Roll the [[1d8+2]] in an entry, as other journals write it, and put the result in its place."""

    entry: Id
    expression: Name

    def apply(self, game: Game) -> None:
        entry = game.get(Entry, self.entry)
        for field, text in entry.texts.items():
            for match in outside_code(NAME_LINK, text):
                link = NameLink.from_match(match)
                if link.name == self.expression and is_dice(link):
                    result, rolled = roll_inline(game, f"{{{{{link.name}}}}}")
                    game.change(entry, **{field: text[: match.start()] + result + text[match.end() :]})
                    add_parts(game, entry, rolled)
                    return
        raise Refusal("Those dice are no longer in the text. They may have been rolled in another tab.")


@command("delete-entry", "the deletion", quota_exempt=True)
class DeleteEntry(Command):
    entry: Id

    def apply(self, game: Game) -> None:
        entry = game.get(Entry, self.entry)
        if entry.is_heading:
            raise Refusal("A heading goes with its scene or adventure: delete that instead.")
        game.remove(entry)
        game.notice = "Deleted. Undo brings it back."


@command("move-entry", "the move")
class MoveEntry(Command):
    """Move an entry past its neighbour, or to the end of a scene."""

    entry: Id
    direction: Literal["up", "down"] = "up"
    scene_number: Id | None = None
    # The dialog's unsaved edit, which goes with the move.
    seen: str = ""
    text: Text | None = None
    interpretation: Text | None = None

    def apply(self, game: Game) -> None:
        EditEntry(**self.model_dump(exclude={"direction", "scene_number"})).apply(game)
        entry = game.get(Entry, self.entry)
        if entry.is_heading:
            raise Refusal("A heading stays where it is. Move the entries around it instead.")
        place = place_after(game, self._new_predecessor(game, entry))
        entry.refresh_from_db()  # making room may have moved it
        game.change(entry, **place)

    def _new_predecessor(self, game: Game, entry: Entry) -> Entry | None:
        entries = Entry.of(game.campaign).order_by("position")
        if self.scene_number is not None:
            scene = Scene.of(game.campaign).filter(number=self.scene_number).first()
            if scene is None:
                raise Refusal(f"There is no scene {self.scene_number}.")
            return entries.filter(scene=scene).exclude(kind=kinds.SCENE_END).last()
        if self.direction == "down":
            if following := entries.filter(position__gt=entry.position).first():
                return following
            raise Refusal("This entry is already the last.")
        if previous := entry.previous():
            return previous.previous()
        raise Refusal("This entry is already the first.")
