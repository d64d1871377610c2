"""The published Fate Chart numbers, read once at import: the only file that any engine reads."""

import json
from collections.abc import Mapping
from pathlib import Path

# The highest Exceptional Yes, the highest Yes and the lowest Exceptional No.
Cell = tuple[int, int, int]

_SOURCE = Path(__file__).parent.parent / "data" / "fate-charts.json"

# Edition → odds, least likely first → the cells for chaos 1 to 9.
CHARTS: Mapping[str, Mapping[str, tuple[Cell, ...]]] = {
    edition: {odds: tuple((a, b, c) for a, b, c in row) for odds, row in chart.items()}
    for edition, chart in json.loads(_SOURCE.read_bytes())["charts"].items()
}
