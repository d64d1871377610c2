"""Adventures: a campaign's separate stories, each with an arc and a main thread."""

from django.db.models import Q

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command, Id, Name, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.models import STARTING_CHAOS, Element
from campaigns.scenes import journal, kinds
from campaigns.scenes.commands.lists import add_element, hook_to_thread
from campaigns.scenes.commands.scenes import end_scene, entry_count, renumber_scenes
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.scenes.writing import write
from config.plurals import counted


class AdventureCommand(Command):
    title: ShortText = ""
    arc: Text = ""
    main_thread: ShortText = ""

    def find_main_thread(self, game: Game) -> Element | None:
        if not self.main_thread:
            return None
        known = find_element(game.campaign, self.main_thread, [Element.Kind.THREAD, Element.Kind.HOOK])
        if known is None:
            return add_element(game, Element.Kind.THREAD, self.main_thread)
        if known.kind == Element.Kind.HOOK:
            hook_to_thread(game, known)
        return known


@command("start-adventure", "the new adventure")
class StartAdventure(AdventureCommand):
    title: Name

    def apply(self, game: Game) -> None:
        if unfinished := journal.open_scene(game.campaign):
            end_scene(game, unfinished)
        game.change(game.campaign, chaos=STARTING_CHAOS)
        adventure = game.add(Adventure(title=self.title, arc=self.arc))
        write(game, kinds.ADVENTURE, adventure=adventure, scene=None)
        game.change(adventure, main_thread=self.find_main_thread(game))


@command("edit-adventure", "the edit")
class EditAdventure(AdventureCommand):
    adventure: Id | None = None  # the current one by default
    seen: str = ""

    def apply(self, game: Game) -> None:
        if self.adventure:
            adventure = game.get(Adventure, self.adventure)
        else:
            adventure = journal.current_adventure(game.campaign) or game.add(Adventure())
        edit = self.model_copy(update=merged(self.seen, adventure.form_values, main_thread=self.main_thread))
        game.edit(adventure, self.seen, title=self.title, arc=self.arc)
        game.change(adventure, main_thread=edit.find_main_thread(game))


@command("delete-adventure", "the deletion", quota_exempt=True)
class DeleteAdventure(Command):
    """With its scenes, and what was written between them."""

    adventure: Id

    def apply(self, game: Game) -> None:
        adventure = game.get(Adventure, self.adventure)
        scenes = list(Scene.of(game.campaign).filter(adventure=adventure))
        between = Q(scene=None, position__range=journal.positions_of(game.campaign, adventure.pk))
        entries = Entry.of(game.campaign).filter(between | Q(scene__adventure=adventure))
        contents = f"{counted(len(scenes), 'scene')} and {entry_count(entries)}"
        game.warn(f"This puts all of “{adventure}” in the bin, with {contents}.")
        game.change_all(entries, deleted=True)
        game.change_all(scenes, deleted=True)
        game.remove(adventure)
        renumber_scenes(game)
        game.notice = "The adventure and its scenes are deleted. Undo brings them back."
