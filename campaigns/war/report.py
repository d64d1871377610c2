"""A war's entries in the journal, and rolls on its tables."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from campaigns.core.game import Game
from oracles.engines import Die
from oracles.engines.war import roll_row

START, DEAL, AFTERMATH, END = "war-start", "battle-deal", "war-aftermath", "war-end"

Row = TypeVar("Row")


def roll_on(game: Game, purpose: str, rows: Sequence[Row]) -> tuple[Row, tuple[Die, ...]]:
    roll = game.roll(purpose, partial(roll_row, len(rows)))
    return rows[int(roll.outcome)], roll.dice
