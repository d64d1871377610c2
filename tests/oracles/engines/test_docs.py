"""The code in docs/oracles.md works as printed."""

import doctest
import re
from fractions import Fraction
from pathlib import Path

from oracles.engines import ENGINES
from tests.oracles.engines.counting import brute_force

PAGE = Path(__file__).parents[3] / "docs" / "oracles.md"


def test_the_session_gives_what_it_shows():
    assert doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8") == (0, 5)


def test_the_example_engine_rolls_what_its_chances_say():
    module = {"__name__": "oracles.engines", "__package__": "oracles.engines"}
    exec(re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[-1], module)
    engine = module["BestOf"]()
    assert engine.chances() == brute_force(engine) == {"yes": Fraction(5, 9), "no": Fraction(4, 9)}


def test_every_engine_is_listed():
    assert [slug for slug in ENGINES if f"`{slug}`" not in PAGE.read_text(encoding="utf-8")] == []
