import pytest

from oracles.engines import ENGINES, ScriptedDice
from tests.oracles.engines.counting import brute_force, possible

Discovery = ENGINES["discovery"]
BY_TOTAL = (
    ["Progress +2"] * 9
    + ["Flashpoint +2"]
    + ["Track +1"] * 4
    + ["Progress +3"] * 3
    + ["Flashpoint +3", "Track +2"]
    + ["Strengthen +1"] * 5
    + ["Strengthen +2"] * 6
)


@pytest.mark.parametrize("points", [0, 6, 10, 20])
def test_every_face_reads_the_table_at_face_plus_points(points):
    engine = Discovery(points)

    read = [engine.label(engine.roll(ScriptedDice([face])).outcome) for face in range(1, 11)]

    assert read == BY_TOTAL[points : points + 10]
    assert possible(engine) == brute_force(engine)
