"""What a tap on a sheet does: counting up and down, ticking and rolling."""

from typing import Literal

from campaigns.core.commands import Command, Id, Name, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Element, SheetField
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.sheets import changes, rolls
from campaigns.sheets.drafts import Value
from campaigns.sheets.sheet import Kind, Sheet, sheet_of


class FieldCommand(Command):
    field: Id

    def stored(self, game: Game) -> SheetField:
        return game.get(SheetField, self.field, element__deleted=False)

    def find(self, game: Game) -> tuple[Sheet, SheetField]:
        """The field, as one of its sheet's."""
        stored = self.stored(game)
        sheet = sheet_of(stored.element)
        return sheet, sheet.fields[sheet.fields.index(stored)]


def say_if_unchanged(game: Game, field: SheetField, words: str) -> None:
    if not words:
        game.notice = f"“{field}” stays at {field.shown}."


@command("adjust-field", "the change")
class AdjustField(FieldCommand):
    """Relative, so that a hit from each of two tabs counts twice."""

    by: Value

    def apply(self, game: Game) -> None:
        field = self.stored(game)
        say_if_unchanged(game, field, changes.adjust(game, field, self.by))


@command("change-field", "the change")
class ChangeField(FieldCommand):
    how: Literal["lose", "gain", "set"] = "lose"
    amount: Name  # a number, or dice

    def apply(self, game: Game) -> None:
        sheet, field = self.find(game)
        roll = changes.roll_amount(game, sheet, self.amount, str(field))
        # Nobody who taps Lose and types "-3" means to gain.
        amount = abs(roll.total) if self.how != "set" and not roll.part.dice else roll.total
        if self.how == "set":
            words = changes.set_value(game, field, amount, quietly=True)
        else:
            by = max(amount, 0) * (1 if self.how == "gain" else -1)
            words = changes.adjust(game, field, by, quietly=True)
        changes.note(game, sheet.element, words, secret=field.secret, dice=roll.part.dice)
        say_if_unchanged(game, field, words)


@command("tick-field", "the change")
class TickField(FieldCommand):
    on: bool = True

    def apply(self, game: Game) -> None:
        sheet, field = self.find(game)
        changes.tick(game, sheet, field.name, self.on)


@command("roll-field", "the roll")
class RollField(FieldCommand):
    """What follows a success is rolled with it."""

    target: Value | None = None
    text: Text = ""

    def apply(self, game: Game) -> None:
        sheet, field = self.find(game)
        if field.kind in (Kind.TEXT, Kind.CONDITION):
            raise Refusal(f"“{field}” has no number to roll with.")
        prepared = rolls.prepare(game.rules, sheet, field, self.target)
        parts = prepared.roll(game)
        parts[0].element = sheet.element
        if field.follow_up and parts[0].tone != "no":
            game.so_far.append(parts[0].text)
            parts.append(rolls.roll_follow_up(game, sheet, field))
            parts[-1].role = Role.TABLE  # unlike plain dice, readers get it with the success
        kind = kinds.ACTION if prepared.can_fail else kinds.ROLL
        secret = sheet.is_secret(field) or sheet.element.secret
        write(game, kind, parts, text=self.text or field.name, secret=secret)


@command("roll-numbers", "the rolled numbers")
class RollNumbers(Command):
    """Roll the numbers that a new character still lacks, or else all of them again."""

    element: Id

    def apply(self, game: Game) -> None:
        sheet = sheet_of(game.get(Element, self.element))
        fields = changes.in_rolling_order(sheet, sheet.unrolled or sheet.fields)
        if not fields:
            raise Refusal(f"No field of {sheet.element} says what is rolled for it.")
        parts = []
        for field in fields:
            roll, values = changes.roll_new_value(game, sheet, field)
            game.change(field, **values, unrolled=False)
            game.so_far.append(f"{field} {field.shown}")
            parts.append(Part(Role.TRAIT, str(field), field.shown, dice=roll.dice))
        changes.work_out(game, sheet, unrecorded=sheet.fields)
        heading = Part(Role.RECORD, "Rolled up", element=sheet.element)
        write(game, kinds.ROLL, [heading, *parts], secret=any(field.secret for field in fields))


@command("keep-numbers", "keeping the numbers")
class KeepNumbers(Command):
    element: Id

    def apply(self, game: Game) -> None:
        game.change_all(sheet_of(game.get(Element, self.element)).unrolled, unrolled=False)
