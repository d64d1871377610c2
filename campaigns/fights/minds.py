"""What foes do with no game master. Their minds and their morale are tables, whose rows carry effects."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from campaigns.core.game import Game
from campaigns.core.rules import Rules
from campaigns.fights.arena import Arena
from campaigns.fights.models import Fighter
from campaigns.scenes.parts import Part, Role
from campaigns.sheets.sheet import Sheet
from oracles.engines import Expression, TooCostly
from oracles.models import Effect, Table
from oracles.models.rolling import RolledRow

# The fields of a foe's sheet that these rules read.
MIND, MORALE = "Mind", "Morale"
# A table of the player's own with one of these names stands in for the built-in one.
USUAL_MIND, MORALE_TABLE = ("Foe mind", "foe-mind"), ("Foe morale", "foe-morale")
USUAL_MORALE, FEARLESS = 7, 12
FIRST_LOSS, HALF = 1, 2

URGES: dict[str, str] = {Effect.FLEE: Fighter.Out.FLED, Effect.SURRENDER: Fighter.Out.SURRENDERED}
TARGETING = (Effect.TARGET_ANYONE, Effect.TARGET_WEAKEST, Effect.TARGET_STRONGEST, Effect.TARGET_ATTACKER)


def _table(rules: Rules, name: str, key: str) -> Table:
    return rules.find_table(name) or Table.objects.get(key=key)


def mind_of(game: Game, sheet: Sheet) -> Table:
    """The field "Mind: Beast" means the table "Beast mind"."""
    field = sheet.find(MIND)
    if field and field.text:
        if table := game.rules.find_table(f"{field.text} mind"):
            return table
        game.notice = f"No table is called “{field.text[:40]} mind”, so “{USUAL_MIND[0]}” was rolled."
    return _table(game.rules, *USUAL_MIND)


def roll(game: Game, table: Table, modifier: int = 0) -> tuple[RolledRow, Part]:
    result = game.roll_table(table, modifier)
    row = result.rows[0]
    source = f"{table.name} {modifier:+}" if modifier else table.name
    return row, Part(Role.DICE, source, str(row.total), dice=result.dice)


def choose_target(game: Game, arena: Arena, fighter: Fighter, effect: str) -> Fighter:
    """A die decides between those who fit equally."""
    fitting = _fitting(arena, fighter, effect)
    if len(fitting) == 1:
        return fitting[0]
    names = ", ".join(map(str, fitting[:6]))
    die = Expression(f"1d{len(fitting)}", for_table=True)
    return fitting[int(game.roll(f"Which of {names}", die.roll).outcome) - 1]


def _fitting(arena: Arena, fighter: Fighter, effect: str) -> Sequence[Fighter]:
    enemies = arena.enemies_of(fighter)
    lives = {each: life.value for each in enemies if (life := arena.sheet(each).life)}
    if effect in (Effect.TARGET_WEAKEST, Effect.TARGET_STRONGEST) and lives:
        wanted = (min if effect == Effect.TARGET_WEAKEST else max)(lives.values())
        return [each for each, life in lives.items() if life == wanted]
    if effect == Effect.TARGET_ATTACKER:
        return [each for each in enemies if each.element_id == fighter.hurt_by_id] or enemies
    return enemies


def shock(arena: Arena) -> int:
    """How far the foes' losses go: 0, `FIRST_LOSS` or `HALF`. One that fights alone counts its own life."""
    foes = arena.side(Fighter.Side.FOES)
    lost, of = sum(bool(foe.out) for foe in foes), len(foes)
    if of == 1 and (life := arena.sheet(foes[0]).life) and life.maximum:
        lost, of = life.maximum - life.value, life.maximum
    return 0 if lost <= 0 else HALF if 2 * lost >= of else FIRST_LOSS


def morale_of(arena: Arena) -> int:
    """The best among the foes who still stand."""
    values = (arena.sheet(foe).number(MORALE) for foe in arena.standing(Fighter.Side.FOES))
    return max((USUAL_MORALE if value is None else value for value in values), default=FEARLESS)


def is_check_due(arena: Arena) -> bool:
    return not arena.is_decided and shock(arena) > arena.fight.shaken and morale_of(arena) < FEARLESS


def morale_table(rules: Rules) -> Table:
    return _table(rules, *MORALE_TABLE)


def chance_to_hold(table: Table, modifier: int) -> Fraction | None:
    """A total beyond the rows lands on the nearest, as in `Table.row_at`."""
    rows = list(table.rows.all())
    if rows and not any(row.effect in (Effect.ROLL_AGAIN, Effect.ROLL_TWICE) for row in rows):
        with suppress(ValueError, TooCostly):
            chances = Expression(table.dice, for_table=True).chances().items()
            landed = (
                (next((r for r in rows if r.top >= int(total) + modifier), rows[-1]), p)
                for total, p in chances
            )
            return Fraction(sum(p for row, p in landed if row.effect not in URGES))
    return None
