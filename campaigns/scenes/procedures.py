"""How each system opens a scene, and how chaos moves when one ends."""

from campaigns.core.game import Game
from campaigns.core.lists import listed
from campaigns.core.rules import Rules
from campaigns.models import Campaign, Element
from campaigns.scenes import journal, kinds, rolling
from campaigns.scenes.models import Entry, Scene
from campaigns.scenes.parts import Part, Role, from_facts
from oracles.engines.scene_check import PreparedSceneCheck, SceneCheck
from oracles.models import Effect

ONE_PAGE_ALTERS_FROM = 5


def check_engine(rules: Rules) -> SceneCheck:
    engine = PreparedSceneCheck if rules.options.prepared else SceneCheck
    return engine(chaos=rules.campaign.chaos, by_order=rules.options.by_order)


def scene_check(game: Game, scene: Scene) -> list[Part]:
    engine = check_engine(game.rules)
    result = game.roll("The scene check", engine.roll)
    check = rolling.engine_part(Role.CHECK, "Scene check", engine, result)
    if game.rules.options.order_rank and not engine.by_order:
        check.working += (f"Order Rank {game.campaign.order_rank} counts as chaos {game.campaign.chaos}",)
    adds_event = result.outcome == "event"
    scene.outcome = Scene.Outcome.EXPECTED.value if adds_event else str(result.outcome)
    if scene.outcome == Scene.Outcome.INTERRUPTED:
        scene.expected, scene.title = scene.title, ""
    elif not adds_event:
        return [check]
    game.so_far.append(check.text)
    return [check, *rolling.roll_event(game)]


def automatic_interrupt(game: Game, scene: Scene, is_first: bool) -> list[Part]:
    if is_first:  # nothing was under way, so the event is only a prompt
        return rolling.roll_event(game)
    scene.outcome = Scene.Outcome.INTERRUPTED
    declared = Part(Role.CHECK, "Scene", "A surprise", "The random event gives the scene.")
    return [declared, *rolling.roll_event(game)]


def complication(game: Game) -> list[Part]:
    """The One Page Solo Engine's: always a complication, and on a high d6 an alteration too."""
    parts = rolling.roll_role(game, Role.SCENE_COMPLICATION)
    die = rolling.roll_expression(game, "1d6", "Is the scene altered?").dice
    is_altered = die[0].face >= ONE_PAGE_ALTERS_FROM
    parts.append(Part(Role.CHECK, "Altered?", "Yes" if is_altered else "No", dice=die))
    return parts + rolling.roll_role(game, Role.SCENE_ALTERATION) if is_altered else parts


def must_switch_thread(scene: Scene) -> bool:
    """Whether a roll in the scene said that the next one has a different thread."""
    entries = Entry.objects.filter(scene=scene, deleted=False).exclude(kind=kinds.NARRATION)
    rolls = entries.values_list("facts", flat=True)
    return any(part.effect == Effect.SWITCH_THREAD for facts in rolls for part in from_facts(facts))


def next_thread(campaign: Campaign, previous: Scene | None) -> Element | None:
    """What the next scene is about by default: the same thread, or else the main one."""
    adventure = journal.current_adventure(campaign)
    if previous and adventure and previous.adventure_id != adventure.pk:
        previous = None
    last = previous.thread_id if previous else None
    threads = listed(campaign, Element.Kind.THREAD)
    if previous and must_switch_thread(previous):
        threads = [thread for thread in threads if thread.pk != last]
    main = adventure.main_thread_id if adventure else None
    return min(threads, key=lambda thread: (thread.pk != last, thread.pk != main), default=None)


def within_bounds(chaos: int) -> int:
    return max(1, min(chaos, 9))


def chaos_after(rules: Rules, change: int) -> int:
    """`change` is the player's verdict, +1 for more chaotic. The campaign's option says what comes of it."""
    direction = {"reversed": -1, "fixed": 0}.get(rules.options.chaos, 1)
    return within_bounds(rules.campaign.chaos + direction * change)


def move_chaos(game: Game, change: int) -> Part:
    before = game.campaign.chaos
    part = Part(Role.CHAOS, given={"change": change})
    if game.rules.options.chaos == "random":
        part.dice = rolling.roll_expression(game, "1d10", "Random chaos").dice
        change = -1 if part.dice[0].face <= before else 1
    game.change(game.campaign, chaos=chaos_after(game.rules, change))
    part.text = chaos_line(game.rules, before, game.campaign.chaos)
    return part


def chaos_line(rules: Rules, before: int, after: int) -> str:
    name, old, new = "Chaos", before, after
    if rules.options.order_rank:
        name, old, new = "Order", 10 - before, 10 - after
    return f"{name} stays at {new}" if old == new else f"{name} {old} → {new}"
