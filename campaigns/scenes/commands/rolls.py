"""Standalone rolls: events, meaning words, tables, lists and plain dice."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.core.commands import Command, Id, Name, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes import kinds, rolling
from campaigns.scenes.stats import names_a_secret, owners_named
from campaigns.scenes.typed_dice import read_rolls
from campaigns.scenes.writing import mention_plainly, write
from oracles.folding import fold

MAX_FAVOURITES = 24


@command("event", "the random event")
class RollEvent(Command):
    text: Text = ""

    def apply(self, game: Game) -> None:
        write(game, kinds.EVENT, rolling.roll_event(game), text=self.text)


@command("roll-roles", "the roll")
class RollRoles(Command):
    """Roll the campaign's table for each role, as one entry."""

    roles: Annotated[list[ShortText], Field(min_length=1, max_length=10)]
    text: Text = ""

    def apply(self, game: Game) -> None:
        parts = [part for role in self.roles for part in rolling.roll_role(game, role)]
        write(game, kinds.ROLL, parts, text=self.text)


@command("roll-table", "the table roll")
class RollTable(Command):
    table: Id
    modifier: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    text: Text = ""

    def apply(self, game: Game) -> None:
        table = game.rules.table_by_id(self.table)
        write(game, kinds.ROLL, rolling.roll_table(game, table, self.modifier), text=self.text)


@command("roll-list", "the list roll")
class RollList(Command):
    kind: Literal["thread", "character", "player", "feature"]

    def apply(self, game: Game) -> None:
        pick = rolling.roll_list(game, self.kind)
        if pick is None:
            raise Refusal(f"The {self.kind}s list is empty, so there is nothing to pick.")
        write(game, kinds.ROLL, [pick])


@command("roll-dice", "the dice roll")
class RollDice(Command):
    """Roll one expression or several, which may name stats, or a favourite by its name."""

    expression: Name
    text: Text = ""

    def apply(self, game: Game) -> None:
        rolls, label = read_rolls(game.campaign, self.expression)
        parts = [
            rolling.roll_expression(game, roll.engine.expression, roll.source, len(rolls)) for roll in rolls
        ]
        hints = [roll.engine.hint for roll in rolls]
        for hint in filter(None, hints):
            parts[hints.index(hint)].detail = hint
        # "Roll for Initiative" comes in two pieces, since a line's text starts at "for" or "to".
        joint = " " if self.text.startswith(("for ", "to ")) else ": "
        kind = kinds.ACTION if any(roll.engine.has_target for roll in rolls) else kinds.ROLL
        sources, text = "\n".join(roll.source for roll in rolls), joint.join(filter(None, (label, self.text)))
        entry = write(game, kind, parts, text=text, secret=names_a_secret(game.campaign, sources))
        mention_plainly(game, entry, owners_named(game.campaign, sources))


@command("save-dice", "the saved roll")
class SaveDice(Command):
    expression: Name
    text: ShortText = ""

    def apply(self, game: Game) -> None:
        read_rolls(game.campaign, self.expression, favourites=False)
        name = self.text or self.expression
        others = [pair for pair in game.campaign.favourite_dice if fold(pair[0]) != fold(name)]
        if len(others) >= MAX_FAVOURITES:
            raise Refusal(f"You can keep {MAX_FAVOURITES} favourite rolls. Forget one first.")
        game.change(game.campaign, favourite_dice=[*others, [name, self.expression]])
        game.notice = f"“{name}” is now under Dice, and “/roll {name}” rolls it."


@command("forget-dice", "forgetting the roll")
class ForgetDice(Command):
    name: Name

    def apply(self, game: Game) -> None:
        others = [pair for pair in game.campaign.favourite_dice if pair[0] != self.name]
        game.change(game.campaign, favourite_dice=others)
