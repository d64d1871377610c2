"""Dice and oracles as pure Python: no Django, no I/O, no global random state."""

from collections.abc import Mapping
from types import MappingProxyType

from . import (
    crge,
    discovery,
    fantasy_trip,
    fate_chart,
    fate_check,
    fu,
    graded_d20,
    ironsworn,
    lists,
    miso,
    one_page,
    ranges,
    reaction,
    scene_check,
)
from .base import Engine, Outcome, Parameter, Result, TooCostly
from .dice import BadFace, Dice, Die, OutOfFaces, PlayerDice, RandomDice, ScriptedDice
from .expression import Expression
from .notation.parser import BadExpression

_REGISTERED: tuple[type[Engine], ...] = (
    Expression,
    fate_chart.FateChart,
    scene_check.SceneCheck,
    lists.ListRoll,
    lists.SecondEditionListRoll,
    fate_check.FateCheck,
    discovery.Discovery,
    fu.Chartless,
    fu.FuPool,
    fu.FuEvens,
    fu.Fu,
    fantasy_trip.ThreeD6,
    fantasy_trip.Attribute,
    graded_d20.GradedD20,
    reaction.Reaction,
    crge.LoomOfFate,
    one_page.OnePage,
    miso.Miso,
    ironsworn.AskTheOracle,
    ironsworn.ActionRoll,
    ironsworn.ProgressRoll,
    ranges.Ranges,
)

ENGINES: Mapping[str, type[Engine]] = MappingProxyType({engine.slug: engine for engine in _REGISTERED})

__all__ = [
    "ENGINES",
    "BadExpression",
    "BadFace",
    "Dice",
    "Die",
    "Engine",
    "Expression",
    "OutOfFaces",
    "Outcome",
    "Parameter",
    "PlayerDice",
    "RandomDice",
    "Result",
    "ScriptedDice",
    "TooCostly",
]
