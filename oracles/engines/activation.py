"""Who moves first in a wargame's turn, and who may act at all."""

from collections.abc import Sequence

from .base import Result
from .dice import Dice, draw


def roll_activation(dice: Dice) -> Result:
    """A die for each side. The outcome is the side that goes first, 0 or 1; doubles set `event` instead."""
    pair = draw(dice, 6, "first side"), draw(dice, 6, "second side")
    faces = [die.face for die in pair]
    return Result(goes_first(faces), pair, event=faces[0] == faces[1])


def goes_first(faces: Sequence[int]) -> int:
    return int(faces[1] > faces[0])


def may_act(face: int, rep: int, leaders_rep: int = 0) -> bool:
    """A figure acts with its leader, or else on its own Rep."""
    return max(rep, leaders_rep) >= face
