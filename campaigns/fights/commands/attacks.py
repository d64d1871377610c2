"""An attack, and the damage that it offers."""

from typing import Annotated

from pydantic import Field

from campaigns.core.commands import Command, Id, Name, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.fights import attacks, report, turns
from campaigns.fights.arena import (
    GONE,
    NO_FIGHT,
    Arena,
    running_fight,
    turn_of,
    waiting_blows,
)
from campaigns.fights.models import Blow, Fight, Fighter
from campaigns.models.sheet import MAX_VALUE, SheetField
from campaigns.scenes.reports import deed
from campaigns.sheets.changes import adjust, roll_amount
from campaigns.sheets.sheet import Sheet, sheet_of, sheets_of

MAX_MODIFIER = 20
# The columns that an attack reads of a fighter.
NEEDED = (
    *("acting", "out", "side", "element__name", "element__deleted"),
    *("fight__round", "fight__initiative", "fight__ended", "fight__deleted"),
)


@command("attack", "the attack")
class MakeAttack(Command):
    """It reads only the two fighters, so that it costs the same in a fight of any size."""

    fighter: Id
    field: Id
    opponent: Id
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0

    def apply(self, game: Game) -> None:
        attacker, target = self._fighters(game)
        sheets = sheets_of([attacker.element, target.element])
        sheet = sheets[attacker.element_id]
        field = next((each for each in sheet.fields if each.pk == self.field), None)
        if not (field and attacks.is_attack(sheet, field)):
            raise Refusal(f"That attack is no longer on the sheet of {attacker}.")
        attack = attacks.aim(game.rules, sheet, field, sheets[target.element_id], self.modifier)
        game.so_far.append(f"{attacker} attacks {target}")
        hits, rolled, rolls = attack.roll(game)
        secret = sheet.is_secret(field) or attack.meets_a_secret
        if rolled is not None:
            game.add(
                Blow(attacker=attacker, target=target, rolled=rolled, stopped=attack.stopped, secret=secret)
            )
        sentence = deed(attacker.element, "hits" if hits else "misses", target.element, f"with {field.name}")
        report.tell(game, attacker.fight, [*sentence, *rolls], secret=secret)
        if not attacker.acting:
            _step_forward(game, attacker)
        # A miss keeps the turn, for a second attack, and changes nothing in the fight's bar.
        if not hits and attacker.acting and not waiting_blows(game.campaign).exists():
            game.notify(f"{attacker} misses. Tap Next to end the turn.")

    def _fighters(self, game: Game) -> tuple[Fighter, Fighter]:
        wanted = (self.fighter, self.opponent)
        rows = Fighter.objects.filter(pk__in=wanted, campaign=game.campaign.pk, deleted=False).order_by()
        rows = rows.select_related("element", "fight").only(*NEEDED)
        found = {each.pk: each for each in rows if each.is_present}
        if self.fighter == self.opponent:
            raise Refusal("Choose someone else to attack.")
        if len(found) < 2:
            raise Refusal(GONE)
        attacker, target = found[self.fighter], found[self.opponent]
        if not attacker.fight.round:
            raise Refusal(NO_FIGHT)
        if attacker.out or target.out == Fighter.Out.FLED:
            raise Refusal(f"{attacker if attacker.out else target} is out of the fight.")
        return attacker, target


def _step_forward(game: Game, attacker: Fighter) -> None:
    """Those who share a turn act in any order. Anyone else's attack is a free one, and leaves the turn."""
    arena = Arena(attacker.fight)
    actor, fight = arena.actor, arena.fight
    if actor and attacker in arena.waiting and turn_of(fight, attacker) == turn_of(fight, actor):
        turns.hand_turn(game, arena, arena.get(attacker.pk))


@command("deal-damage", "the damage")
class DealDamage(Command):
    """Once the last of the acting fighter's blows is dealt, the turn passes."""

    blow: Id | None = None  # by default, the oldest on offer
    amount: Annotated[int, Field(ge=0, le=MAX_VALUE)] | None = None  # in place of what was rolled
    keeps_turn: bool = False

    def apply(self, game: Game) -> None:
        arena, blows = Arena(running_fight(game.campaign)), list(waiting_blows(game.campaign))
        blow = next((each for each in blows if self.blow in (None, each.pk)), None)
        if blow is None:
            raise Refusal("No damage is on offer: it has been dealt, or the turn has passed.")
        actor, target = arena.actor, arena.get(blow.target_id)
        attacker = next((each for each in arena.fighters if each.pk == blow.attacker_id), None)
        game.remove(blow)
        amount = blow.damage if self.amount is None else self.amount
        if amount and attacker:
            game.change(target, hurt_by=attacker.element)
        sum_text = f"{blow.rolled} − {blow.stopped} armour" if blow.stopped and self.amount is None else ""
        _wound(game, arena.fight, target, amount, sum_text, secret=blow.secret)
        is_last = len(blows) == 1 and actor and actor == attacker
        if actor and is_last and not (self.keeps_turn or arena.is_decided):
            turns.pass_turn(game, arena, [actor])


@command("wound", "the change of life")
class Wound(Command):
    """Harm that comes of no attack, such as a fall, or healing."""

    fighter: Id
    amount: Name  # a number, or dice
    heals: bool = False

    def apply(self, game: Game) -> None:
        arena = Arena(running_fight(game.campaign), pk=self.fighter)
        fighter = arena.get(self.fighter)
        sheet = arena.sheet(fighter)
        if sheet.life is None:
            raise Refusal(f"{fighter} has no life to change. Add a meter to the sheet first.")
        total, roll = roll_amount(game, sheet, self.amount.lstrip("-−+"), "How much")
        amount, rolled = max(total, 0), f"{self.amount}: {total}" if roll.dice else ""
        secret = sheet.is_secret(SheetField(formula=self.amount))
        if not self.heals:
            _wound(game, arena.fight, fighter, amount, rolled, secret=secret)
        elif change := adjust(game, sheet.life, amount, quietly=True):
            parts = deed(fighter.element, "is healed")
            parts[0].detail = _small_print(sheet, rolled, change)
            report.tell(game, arena.fight, parts, secret=secret)
        else:
            raise Refusal(f"That leaves {fighter} as they are, at {sheet.life.shown}.")


def _small_print(sheet: Sheet, sum_text: str, change: str) -> str:
    return " · ".join(filter(None, (sum_text, "" if sheet.life and sheet.life.secret else change)))


def _wound(game: Game, fight: Fight, target: Fighter, amount: int, sum_text: str, *, secret: bool) -> None:
    sheet = sheet_of(target.element)
    change = adjust(game, sheet.life, -amount, quietly=True) if sheet.life else f"{amount} damage"
    falls = not target.out and turns.is_spent(sheet)
    if falls:
        game.change(target, out=Fighter.Out.DOWN.value)
    parts = report.leaving(target) if falls else deed(target.element, _how_it_stands(sheet, amount))
    parts[0].detail = _small_print(sheet, sum_text, change)
    report.tell(game, fight, parts, lost=falls, secret=secret)


def _how_it_stands(sheet: Sheet, amount: int) -> str:
    life = sheet.life
    if not amount:
        return "comes to no harm"
    return "is badly wounded" if life and life.maximum and 2 * life.value <= life.maximum else "is wounded"
