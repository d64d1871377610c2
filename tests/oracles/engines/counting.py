"""Odds found the slow way, by rolling an engine with every sequence of faces."""

from collections import Counter
from fractions import Fraction

from oracles.engines import ENGINES, ScriptedDice


class _NeedsADie(Exception):
    pass


class _Unscripted:
    def roll(self, sides, lowest=1):
        raise _NeedsADie(range(lowest, lowest + sides))


def every_roll(engine, rarest=0):
    """Each result with its chance. Sequences rarer than `rarest` are left out."""
    waiting = [((), 1)]
    while waiting:
        faces, one_in = waiting.pop()
        try:
            yield engine.roll(ScriptedDice(faces, rest=_Unscripted())), Fraction(1, one_in)
        except _NeedsADie as need:
            (die,) = need.args
            if not rarest or Fraction(1, one_in * len(die)) >= rarest:
                waiting += [((*faces, face), one_in * len(die)) for face in die]


def brute_force(engine, rarest=0):
    chances = Counter()
    for result, chance in every_roll(engine, rarest):
        chances[result.outcome] += chance
    return dict(chances)


def possible(engine):
    return {outcome: chance for outcome, chance in engine.chances().items() if chance}


def roll(slug, faces, **parameters):
    """Roll with exactly these faces: none may be left over."""
    result = ENGINES[slug](**parameters).roll(ScriptedDice(faces))
    assert result.faces == tuple(faces)
    return result
