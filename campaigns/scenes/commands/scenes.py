"""Scenes: starting, ending, editing and deleting them, and the chaos that they move."""

from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from campaigns.core import secret_text
from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.core.play import run_hooks
from campaigns.core.refusals import Refusal
from campaigns.core.seen import MovedOn
from campaigns.models import Element
from campaigns.scenes import journal, kinds, procedures, rolling
from campaigns.scenes.commands.lists import add_element, close, put_on_list
from campaigns.scenes.commands.rerolls import chosen_row
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import record, rewrite_parts, write
from config.plurals import counted

# What other apps do as scenes end and start, in the order in which it happens. Each is called with the game.
BEFORE_END = (
    "campaigns.fights.ending.end_fight_with_scene",
    "campaigns.skirmish.ending.end_battle_with_scene",
    "campaigns.tracks.between_scenes.count_scene",
)
# Only when the scene ends through its form. Each also gets the boxes that were ticked there.
AFTER_END_FORM = ("campaigns.tracks.between_scenes.mark_ticked", "campaigns.days.passing.pass_ticked_day")
# The next scene has no check if one of these returns True.
SKIPS_CHECK = ("campaigns.tracks.between_scenes.has_conclusion_due",)
AFTER_START = ("campaigns.days.counting.date_new_scene", "campaigns.tracks.between_scenes.play_what_is_due")

Change = Annotated[int, Field(ge=-1, le=1)]


@command("start-scene", "the scene’s start")
class StartScene(Command):
    """A scene that is still open ends first, with chaos unchanged."""

    title: ShortText = ""
    # A random event sets the scene, with no check.
    interrupt: bool = False
    details: Text = ""
    purpose: Id | None = None  # a row of the purpose table; rolled by default
    thread: Id | None = None
    secret: bool = False
    # The form was opened while no scene was.
    between_scenes: bool = False

    def apply(self, game: Game) -> None:
        if unfinished := journal.open_scene(game.campaign):
            self._refuse_to_end_anothers(game, unfinished)
            end_scene(game, unfinished)
        previous = journal.last_scene(game.campaign)
        scene = Scene(
            adventure=journal.current_adventure(game.campaign) or game.add(Adventure()),
            number=previous.number + 1 if previous else 1,
            title=self.title,
            secret=self.secret,
            chaos_start=game.campaign.chaos,
        )
        # Now, since an interruption moves the title to what was expected.
        vars(scene).update(secret_text.hiding_row(scene, scene.title))
        parts = self._open(game, scene, previous)
        write(game, kinds.SCENE, parts, scene=game.add(scene), text=self.details)
        run_hooks(AFTER_START, game)

    def _refuse_to_end_anothers(self, game: Game, scene: Scene) -> None:
        """Two players who both go on to the next scene start it once."""
        campaign = game.campaign
        headings = (
            Entry.of(campaign).filter(scene=scene, kind=kinds.SCENE).exclude(author=campaign.seat_number)
        )
        is_news = campaign.has_guests and (self.between_scenes or game.seen.missed(campaign, headings))
        if is_news and (heading := headings.first()):
            raise Refusal(f"{campaign.seat_numbered(heading.author)} has just started scene {scene.number}.")

    def _open(self, game: Game, scene: Scene, previous: Scene | None) -> list[Part]:
        is_first = previous is None or previous.adventure_id != scene.adventure_id
        if self.interrupt:
            return procedures.automatic_interrupt(game, scene, is_first)
        match game.rules.options.opening:
            case "check" if not (is_first or any(run_hooks(SKIPS_CHECK, game))):
                return procedures.scene_check(game, scene)
            case "purpose":
                return self._open_with_purpose(game, scene, previous)
            case "complication":
                return procedures.complication(game)
        return []

    def _open_with_purpose(self, game: Game, scene: Scene, previous: Scene | None) -> list[Part]:
        chosen = game.get(Element, self.thread, kind=Element.Kind.THREAD) if self.thread else None
        scene.thread = chosen or procedures.next_thread(game.campaign, previous)
        role = Role.SCENE_PURPOSE
        parts = chosen_row(game, role, self.purpose) if self.purpose else rolling.roll_role(game, role)
        return [*parts, Part(Role.THREAD, "Thread", element=scene.thread)] if scene.thread else parts


def end_scene(game: Game, scene: Scene, change: int = 0, summary: str = "") -> None:
    run_hooks(BEFORE_END, game)
    parts = [procedures.move_chaos(game, change)] if game.rules.uses_chaos else []
    game.change(scene, ended=True, chaos_end=game.campaign.chaos, summary=summary or scene.summary)
    write(game, kinds.SCENE_END, parts, scene=scene)


@command("end-scene", "the scene’s end")
class EndScene(StartScene):
    """Summary, chaos and list upkeep; then, with `go_on`, the next scene's start, all as one step."""

    scene: Id | None = None  # so that a stale tab cannot end a later scene
    seen: str = ""
    change: Change = 0
    summary: Text = ""
    came_up: list[Id] = []
    finished: list[Id] = []
    new_thread: ShortText = ""
    new_character: ShortText = ""
    ticked: list[ShortText] = []  # the boxes that other apps put on the form
    go_on: bool = False

    def apply(self, game: Game) -> None:
        scene = journal.open_scene(game.campaign)
        if self.scene and (scene is None or scene.pk != self.scene):
            raise Refusal(_already_ended(game, self.scene))
        if scene is None:
            raise Refusal("No scene is open. Start one first.")
        if not self.scene and game.seen.missed(game.campaign, Scene.objects.filter(pk=scene.pk)):
            raise MovedOn(game.campaign, "end the scene")
        self._update_lists(game)
        end_scene(game, scene, self.change, **merged(self.seen, scene.form_values, summary=self.summary))
        run_hooks(AFTER_END_FORM, game, self.ticked)
        if self.go_on:
            super().apply(game)

    def _update_lists(self, game: Game) -> None:
        for element in Element.of(game.campaign).filter(pk__in=self.finished):
            close(game, element)
        for element_id in dict.fromkeys(self.came_up):
            if element_id not in self.finished:
                put_on_list(game, game.get(Element, element_id))  # one by one: making room changes the others
        if self.new_thread:
            add_element(game, Element.Kind.THREAD, self.new_thread)
        if self.new_character:
            add_element(game, Element.Kind.CHARACTER, self.new_character)


def _already_ended(game: Game, scene_id: int) -> str:
    campaign = game.campaign
    end = Entry.of(campaign).filter(scene=scene_id, kind=kinds.SCENE_END).first()
    if end and end.author != campaign.seat_number:
        return f"{campaign.seat_numbered(end.author)} has already ended that scene."
    return "That scene has already ended, perhaps in another tab."


@command("adjust-scene", "the adjustment")
class AdjustScene(Command):
    """Roll how an altered scene differs."""

    entry: Id

    def apply(self, game: Game) -> None:
        heading = game.get(Entry, self.entry, kind=kinds.SCENE)
        parts = [part for part in heading.parts if part.role is not Role.SCENE_ADJUSTMENT]
        rewrite_parts(game, heading, [*parts, *rolling.roll_role(game, Role.SCENE_ADJUSTMENT)])


@command("edit-scene", "the edit")
class EditScene(Command):
    scene: Id
    seen: str = ""
    title: ShortText = ""
    summary: Text = ""
    secret: bool = False

    def apply(self, game: Game) -> None:
        scene = game.get(Scene, self.scene)
        if scene.outcome == Scene.Outcome.ALTERED and not scene.expected and self.title != scene.title:
            game.change(scene, expected=scene.title)  # the next most expected scene: the journal keeps both
        game.edit(scene, self.seen, title=self.title, summary=self.summary, secret=self.secret)
        if game.changed(Scene, "secret") and not scene.secret:
            # Revealing a scene does not reveal its deleted entries.
            binned = scene.entries.filter(deleted=True).exclude(kind__in=kinds.HEADINGS)
            game.change_all(binned, secret=True)


@command("delete-scene", "the deletion", quota_exempt=True)
class DeleteScene(Command):
    scene: Id

    def apply(self, game: Game) -> None:
        scene = game.get(Scene, self.scene)
        entries = Entry.of(game.campaign).filter(scene=scene)
        game.warn(f"This puts all of scene {scene.number} in the bin, with {entry_count(entries)}.")
        game.change_all(entries, deleted=True)
        game.remove(scene)
        renumber_scenes(game)
        game.notice = "The scene and its entries are deleted. Undo brings them back."


def entry_count(entries: QuerySet[Entry]) -> str:
    count = entries.exclude(kind__in=kinds.HEADINGS).count()
    return counted(count, "entry", "entries")


def renumber_scenes(game: Game) -> None:
    for number, scene in enumerate(Scene.of(game.campaign).order_by("id"), start=1):
        game.change(scene, number=number)


@command("set-chaos", "the change of chaos")
class SetChaos(Command):
    """To a value, or by a step from the stored one."""

    chaos: Annotated[int, Field(ge=1, le=9)] | None = None
    by: Change = 0

    def apply(self, game: Game) -> None:
        before = game.campaign.chaos
        game.change(game.campaign, chaos=self.chaos or procedures.within_bounds(before + self.by))
        if self.chaos and self.chaos != before:
            record(game, "Set by hand", detail=procedures.chaos_line(game.rules, before, self.chaos))
