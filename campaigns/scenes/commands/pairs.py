"""Two words from one word table."""

from campaigns.core.commands import Command, Id, Text, command
from campaigns.core.game import Game
from campaigns.core.rules import Rules
from campaigns.scenes import kinds, rolling
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from oracles.models import Table
from oracles.models.rolling import TableRoll
from oracles.models.table import NAME_LENGTH, TableQuerySet


def named_word_tables(rules: Rules) -> TableQuerySet:
    """Those that `/meaning` knows by name. After it, a built-in's name has always been a label."""
    return rules.tables().filter(key=None).of_words()


@command("roll-pair", "the table roll")
class RollPair(Command):
    """The second word comes from the table's second column, or its twin ("Actions 2"), if it has one."""

    table: Id
    text: Text = ""

    def apply(self, game: Game) -> None:
        table = game.rules.table_by_id(self.table)
        if len(table.columns) == 2 and table.has_words_in_both_columns():
            parts = [*_roll_column(game, table, 0), *_roll_column(game, table, 1)]
        else:
            twin = game.rules.tables().named(f"{table.path} 2").filter(owner=table.owner_id).first()
            parts = [*rolling.roll_table(game, table), *rolling.roll_table(game, twin or table)]
        write(game, kinds.ROLL, parts, text=self.text)


def named_in(rules: Rules, text: str) -> RollPair | None:
    """From "Table" or "Table: a label". A table's name may have a colon of its own."""
    colons = [at for at, each in enumerate(text[:NAME_LENGTH]) if each == ":"][:3]
    for end in (len(text), *reversed(colons)) if text else ():
        if table := rules.find_table(text[:end], among=named_word_tables(rules)):
            return RollPair(table=table.pk, text=text[end + 1 :])
    return None


def _roll_column(game: Game, table: Table, column: int) -> list[Part]:
    source = f"{table}: {table.columns[column]}"
    table = game.rules.prepared(table)
    result = game.roll(source, lambda dice: TableRoll(dice, game.rules.find_table).column(table, column))
    return rolling.table_parts(game, Role.TABLE, source, result)
