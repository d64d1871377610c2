"""Dice and oracles as pure Python: no Django, no I/O, no global random state."""

from collections.abc import Mapping
from types import MappingProxyType

from .base import Engine, Outcome, Parameter, Result, TooCostly
from .dice import BadFace, Dice, Die, OutOfFaces, PlayerDice, RandomDice, ScriptedDice

_REGISTERED: tuple[type[Engine], ...] = ()

ENGINES: Mapping[str, type[Engine]] = MappingProxyType({engine.slug: engine for engine in _REGISTERED})

__all__ = [
    "ENGINES",
    "BadFace",
    "Dice",
    "Die",
    "Engine",
    "OutOfFaces",
    "Outcome",
    "Parameter",
    "PlayerDice",
    "RandomDice",
    "Result",
    "ScriptedDice",
    "TooCostly",
]
