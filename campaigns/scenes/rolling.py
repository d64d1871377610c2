"""Rolls of oracles, tables and lists, each with its follow-ups, as the parts of an entry."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from django.utils.module_loading import import_string

from campaigns.core.game import Game
from campaigns.core.lists import StoryList, listed
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, Element
from campaigns.scenes.parts import Part, Role
from oracles.engines import Engine, Expression, Result, TooCostly
from oracles.models import Effect, Oracle, Table, TableResult
from oracles.rulesets import ROLES

PICKED_KIND: dict[str, str] = {
    Effect.PICK_THREAD: Element.Kind.THREAD,
    Effect.CLOSE_THREAD: Element.Kind.THREAD,
    Effect.PICK_CHARACTER: Element.Kind.CHARACTER,
    Effect.CENTRAL_CHARACTER: Element.Kind.CHARACTER,
    Effect.PICK_FEATURE: Element.Kind.FEATURE,
    Effect.PICK_PLAYER: Element.Kind.PLAYER,
}
SELF_EVIDENT = ("yes", "no", "success", "failure", "expected")
# In `Part.given`, marks a part that only carries a further offer of the table roll before it.
FURTHER_EFFECT = "further_effect"
# A dotted path, since the deck is in an app above this one.
DRAW_EVENT = "campaigns.decks.drawing.draw_event"
MEANING = (Role.EVENT_ACTION, Role.EVENT_SUBJECT)


def roll_oracle(
    game: Game, oracle: Oracle, given: Mapping[str, Any], event: Callable[[Game], list[Part]] | None = None
) -> list[Part]:
    """`event` is rolled in place of a random event."""
    values = game.rules.carried_values() | dict(given)
    try:
        engine = oracle.build(**values)
    except ValueError as error:
        raise Refusal(str(error)) from error
    result = game.roll(oracle.name, lambda dice: oracle.ask(dice, **values))
    if result.state:
        game.set_state(result.state)
    answer = engine_part(Role.ANSWER, oracle.name, engine, result)
    answer.tone = "yes" if engine.is_favourable(result.outcome) else "no"
    if (chance := chance_of(oracle, values)) is not None:
        answer.chance = str(chance)
    if not result.event:
        return [answer]
    game.so_far.append(answer.text)
    if engine.event_role == "event":
        return [answer, *(event or roll_event)(game)]
    if engine.event_role in ROLES:
        return [answer, *roll_role(game, engine.event_role)]
    return [answer, Part(Role.TWIST, "Match", "A twist", "Something extreme or unexpected comes with it.")]


def chance_of(oracle: Oracle, values: Mapping[str, Any]) -> Fraction | None:
    """The chance of a yes or a success. None where it is too costly to count."""
    is_favourable = oracle.build(**values).is_favourable
    with suppress(TooCostly):
        return Fraction(sum(p for outcome, p in oracle.chances(**values).items() if is_favourable(outcome)))
    return None


def engine_part(role: Role, source: str, engine: Engine, result: Result) -> Part:
    declared = engine.parameters()
    part = Part(
        role,
        source,
        text=engine.label(result.outcome),
        detail="" if result.outcome in SELF_EVIDENT else engine.meanings.get(str(result.outcome), ""),
        dice=result.dice,
        working=result.working,
        engine=engine.slug,
        given={name: getattr(engine, name) for name in declared if declared[name].given_by != "oracle"},
        outcome=str(result.outcome),
    )
    if engine.ladder:
        part.odds = engine.steps().get(str(getattr(engine, engine.ladder)), "")
    if len(result.trail) > 1:
        part.ladder = [
            (label, [number for number, reached in enumerate(result.trail, start=1) if reached == grade])
            for grade, label in reversed(list(engine.outcomes.items()))
        ]
    return part


def expression_engine(expression: str) -> Expression:
    try:
        return Expression(expression=expression)
    except ValueError as error:
        raise Refusal(str(error)) from error


def success_chance(engine: Expression, shared_by: int = 1) -> Fraction | None:
    """None without a target, or where it is too costly to count."""
    with suppress(TooCostly):
        return engine.chances(shared_by)["success"] if engine.has_target else None
    return None


def roll_expression(game: Game, expression: str, source: str = "", shared_by: int = 1) -> Part:
    return roll_dice(game, expression_engine(expression), source or expression, shared_by)


def roll_dice(game: Game, engine: Expression, source: str, shared_by: int = 1) -> Part:
    result = game.roll(source, engine.roll)
    part = engine_part(Role.ANSWER if engine.has_target else Role.DICE, source, engine, result)
    part.working = (engine.reading,)
    if engine.has_target:
        part.odds, part.tone = result.working[0], "yes" if engine.is_favourable(result.outcome) else "no"
        if (chance := success_chance(engine, shared_by)) is not None:
            part.chance = str(chance)
    return part


def roll_event(game: Game) -> list[Part]:
    game.so_far.append("A random event")
    if game.rules.options.card_events:
        return import_string(DRAW_EVENT)(game)
    return [part for role in (Role.EVENT_FOCUS, *MEANING) for part in roll_role(game, role)]


def roll_role(game: Game, role: str) -> list[Part]:
    """A role that no part has, such as "room", gives a plain table's result."""
    return roll_table(game, game.rules.table(role), role=Role.read(role))


def roll_table(game: Game, table: Table, modifier: int = 0, role: Role = Role.TABLE) -> list[Part]:
    source = ROLES[role].label if role.has_table else table.name
    result = game.roll_table(table, modifier, source)
    return table_parts(game, role, source, result, (f"Modifier {modifier:+}",) if modifier else ())


def table_parts(
    game: Game, role: Role, source: str, result: TableResult, working: tuple[str, ...] = ()
) -> list[Part]:
    """The result, and what follows from each effect in it. A part can carry only one offer."""
    part = Part(
        role, source, result.text, result.detail, result.dice, working, credit="\n".join(result.credits)
    )
    game.so_far.append(part.text)
    # Events come last, so that a new roll can tell where this one's picks and offers end.
    effects = sorted(result.effects, key=lambda row: row.effect == Effect.RANDOM_EVENT)
    part.effect = effects[0].effect if effects else ""
    parts = with_follow_ups(game, part)
    for row in effects[1:]:
        if row.effect != Effect.RANDOM_EVENT:
            also = Part(Role.TABLE, "Also", row.text, effect=row.effect, given={FURTHER_EFFECT: True})
            parts += (each for each in with_follow_ups(game, also) if each is not also or also.effect)
    if any(row.effect == Effect.RANDOM_EVENT for row in effects[1:]) and part.effect != Effect.RANDOM_EVENT:
        parts += [] if role in (Role.EVENT_FOCUS, *MEANING) else roll_event(game)
    return parts


def with_follow_ups(game: Game, part: Part) -> list[Part]:
    """A table's result, and what its effect picks or rolls."""
    if part.effect == Effect.RANDOM_EVENT and part.role not in (Role.EVENT_FOCUS, *MEANING):
        return [part, *roll_event(game)]
    kind = PICKED_KIND.get(part.effect)
    if kind is None:
        return [part]
    if pick := roll_list(game, kind):
        # The offer concerns the picked element, so the effect moves to that part.
        pick.effect, part.effect = part.effect, ""
        return [part, pick]
    if kind == Element.Kind.PLAYER:
        part.effect = ""
    elif part.role is Role.EVENT_FOCUS:
        part.detail = (
            f"The roll was {part.text}, but the {kind}s list is empty: it is about what is going on now."
        )
        part.text, part.effect = "Current Context", ""
    elif kind == Element.Kind.FEATURE:
        part.effect = ""
    elif part.effect != Effect.CENTRAL_CHARACTER:
        part.effect = Effect.NEW_THREAD if kind == Element.Kind.THREAD else Effect.NEW_CHARACTER
    return [part]


def candidates(campaign: Campaign, kind: str) -> list[Element]:
    if kind == Element.Kind.PLAYER:
        return list(Element.party(campaign))
    return listed(campaign, kind)


def roll_list(game: Game, kind: str) -> Part | None:
    """Pick a thread, a character, a feature or a player character. None where there is nobody to pick."""
    elements = candidates(game.campaign, kind)
    if not elements:
        return None
    pick = Part(Role.PICK, Element.Kind(kind).label, given={"kind": str(kind)})
    engine = None if kind == Element.Kind.PLAYER else StoryList(elements, game.rules.options.lists).engine()
    # The player is not asked for real dice when only one result is possible.
    if engine and not (game.asks_for_dice and len(engine.chances()) == 1):
        result = game.roll(f"The {kind}s list", engine.roll)
        pick.dice = result.dice
        if result.outcome == "":
            pick.text, pick.detail = "Choose", "The dice found an empty line: choose who fits, or roll again."
        else:
            pick.element = elements[int(result.outcome)]
    elif len(elements) > 1:
        result = game.roll("Which player character", Expression(expression=f"1d{len(elements)}").roll)
        pick.dice, pick.element = result.dice, elements[int(result.outcome) - 1]
    else:
        pick.element = elements[0]
    return pick
