"""Ending a battle, by a command or because its scene ends."""

from typing import Any

from django.db.models import QuerySet

from campaigns.core.game import Game
from campaigns.core.play import run_hooks
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, kinds
from campaigns.scenes.models import Adventure, Scene
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import place_after, write
from campaigns.skirmish import report
from campaigns.skirmish.battlefield import FIGHTING, Battlefield, current_battle, set_states
from campaigns.skirmish.models import Battle, Figure
from campaigns.skirmish.rosters import Side
from campaigns.skirmish.states import AWAITING_RECOVERY, State
from config.plurals import counted

# A battle's result while its scene is in the bin, and once that is back too late for it to go on.
CALLED_OFF, CALLED_OFF_FOR_GOOD = "Called off", "The battle was called off"
# What other apps do as a battle ends. Each gets the game, the battlefield and the side that holds the field.
AFTER_BATTLE = ("campaigns.war.aftermath.note_battle",)


def awaiting_recovery(campaign: Campaign) -> QuerySet[Figure]:
    figures = Figure.of(campaign).filter(state__in=AWAITING_RECOVERY, fielded=False)
    return figures.select_related("character", "unit__force").order_by("unit__force", "number")


def dead_cast(battle: Battle) -> QuerySet[Element]:
    """The characters whose figures died of this battle, and whom the player has not retired."""
    figures = Figure.objects.filter(campaign=battle.campaign_id, number__in=battle.casualties, deleted=False)
    dead = figures.filter(state=State.DEAD).values("character")
    return Element.objects.filter(pk__in=dead, closed=False, deleted=False).only("name")


def finish(
    game: Game, battlefield: Battlefield, verdict: str = "The battle is over", holder: Side | None = None
) -> None:
    rested = [each for each in battlefield.members if each.state == State.WOUNDED and not each.fielded]
    running = [figure for figure in battlefield.figures if figure.state == State.RUNNING]
    game.change_all(running, state=State.FLED.value)
    survivors = [figure for figure in battlefield.figures if figure.is_on_table]
    game.change_all([*survivors, *rested], state=State.READY.value)
    turns = f"After {counted(battlefield.battle.turn, 'turn')}" if battlefield.battle.turn else ""
    parts = [Part(Role.VERDICT, text=verdict, detail=turns)]
    for side in battlefield.sides:
        lost = {figure: figure.state for figure in side.figures if not figure.is_on_table}
        ran = len(set(running) & lost.keys())
        remark = f"counting {ran} still running" if ran else ""
        parts.append(Part(Role.SIDE, side.force.name, f"{len(lost)} of {len(side.figures)} lost", remark))
        parts += report.new_states(lost)
    write(game, report.END, parts, **_end_of_scene(game, battlefield.battle.scene))
    game.change(battlefield.battle, casualties=[f.number for f in battlefield.figures if not f.is_on_table])
    run_hooks(AFTER_BATTLE, game, battlefield, holder)
    _mark_ended(game, battlefield, verdict)


def _end_of_scene(game: Game, scene: Scene) -> dict[str, Any]:
    if not scene.ended:
        return {"scene": scene}
    # Restoring something from the bin has already ended this one.
    within = scene.entries.filter(deleted=False).exclude(kind=kinds.SCENE_END)
    return place_after(game, within.latest("position"))


def _mark_ended(game: Game, battlefield: Battlefield, verdict: str) -> None:
    game.change_all(battlefield.members, fielded=False)
    game.change_all([roster.unit for roster in battlefield.rosters], doing="")
    game.change(battlefield.battle, ended=True, result=verdict, offers=[])


def end_battle_with_scene(game: Game) -> None:
    battle = current_battle(game.campaign)
    if battle is None:
        return
    if not battle.ended:
        finish(game, Battlefield(battle))
        game.notice = "The battle has ended with its scene."
        if awaiting_recovery(game.campaign).exists():
            game.notify("Its recovery rolls wait on the Forces page.")
    game.set_state({FIGHTING: 0})


def follow_deleted_scenes(game: Game) -> None:
    """A battle follows its scene into the bin and out again, and ends if something restored ends that."""
    scenes = [scene for scene in game.changed(Scene, "deleted") if scene not in game.added]
    if not scenes and not game.changed(Adventure, "deleted"):
        return
    battle = current_battle(game.campaign)
    if battle and battle.scene != journal.open_scene(game.campaign):
        if battle.scene.deleted and not battle.ended:
            _call_off(game, Battlefield(battle))
        end_battle_with_scene(game)
    restored = Battle.of(game.campaign).filter(scene__in=scenes, scene__deleted=False, result=CALLED_OFF)
    for battle in restored:
        _take_up(game, Battlefield(battle))


def _call_off(game: Game, battlefield: Battlefield) -> None:
    """Its report is deleted with the scene, so its losses are cancelled."""
    game.change(battlefield.battle, suspended=[[each.number, each.state] for each in battlefield.figures])
    game.change_all(battlefield.figures, state=State.READY.value)
    _mark_ended(game, battlefield, CALLED_OFF)


def _take_up(game: Game, battlefield: Battlefield) -> None:
    """Its report is back. Either the losses come back too, or the report must say that they do not count."""
    battle, stored = battlefield.battle, dict(battlefield.battle.suspended)
    states = {
        figure: stored[figure.number]
        for figure in battlefield.members
        if figure.number in stored and figure.state == State.READY
    }
    is_latest = (
        battle.scene == journal.open_scene(game.campaign) and battle == Battle.of(game.campaign).last()
    )
    if is_latest and stored and len(states) == len(stored):
        set_states(game, states)
        game.change_all(states, fielded=True)
        game.change(battle, ended=False, result="", suspended=[])
        game.set_state({FIGHTING: 1})
        game.notice = "It is back, and its battle goes on."
    else:
        verdict = Part(Role.VERDICT, text=CALLED_OFF_FOR_GOOD, detail="None of its losses count")
        write(game, report.END, [verdict], **_end_of_scene(game, battle.scene))
        game.change(battle, result=CALLED_OFF_FOR_GOOD, suspended=[])
        game.notice = "It is back. Play has moved on, so its battle stays called off, and nobody is hurt."
