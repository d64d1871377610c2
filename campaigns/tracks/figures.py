"""The geometry of a track's picture."""

from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from campaigns.tracks.models import BOXES, PHASE, TICKS_IN_A_BOX, Track

RADIUS = 20
# Beyond this, the lines between the pieces would hide the pieces.
MOST_PIECES = 60
CELL, BOX = 10, 20
_TICKS = ("m4 4l10 10", "m14 4l-10 10", "m9 2v14", "m2 9h14")


class Shape(NamedTuple):
    path: str
    look: str  # a CSS class


class Figure(NamedTuple):
    box: str
    shapes: list[Shape]


def figure(track: Track) -> Figure:
    draw = {Track.Kind.THREAD.value: _bar, Track.Kind.RANKED.value: _boxes}.get(track.kind, _circle)
    return draw(track)


def _pieces(track: Track) -> list[tuple[int, int, str]]:
    """Where each starts and ends, and how it looks."""
    many = track.length > MOST_PIECES
    edges = sorted({0, min(track.progress, track.length), track.length}) if many else range(track.length + 1)
    return [(start, end, "filled" if end <= track.progress else "open") for start, end in pairwise(edges)]


def _circle(track: Track) -> Figure:
    def rim(turn: float) -> str:
        angle = tau * turn / track.length
        return f"{RADIUS * sin(angle):.2f} {-RADIUS * cos(angle):.2f}"

    shapes = []
    for start, end, look in _pieces(track):
        # Two arcs, since one cannot go all the way round.
        arcs = "".join(f"A{RADIUS} {RADIUS} 0 0 1 {rim(turn)}" for turn in ((start + end) / 2, end))
        centre = "" if end - start == track.length else "L0 0"
        shapes.append(Shape(f"M{rim(start)}{arcs}{centre}Z", look))
    return Figure(f"{-RADIUS - 1} {-RADIUS - 1} {2 * RADIUS + 2} {2 * RADIUS + 2}", shapes)


def _bar(track: Track) -> Figure:
    """Points in phases. Each phase ends in a diamond, filled once it has had its flashpoint."""
    if track.length > MOST_PIECES:
        scale = BOX * BOXES / track.length
        runs = [
            Shape(_box(start * scale, (end - start) * scale, CELL), look)
            for start, end, look in _pieces(track)
        ]
        return Figure(f"-1 -1 {BOX * BOXES + 2} {CELL + 2}", runs)
    shapes, left = [], 0
    for _, end, look in _pieces(track):
        shapes.append(Shape(_box(left, CELL, CELL), look))
        left += CELL
        if end % PHASE == 0 or end == track.length:
            had = track.concluded if end == track.length else end // PHASE in track.flashpoints
            shapes.append(Shape(f"M{left + 2} 5l4-5l4 5l-4 5Z", "filled flash" if had else "open flash"))
            left += CELL + 2
    return Figure(f"-1 -1 {max(left, BOX * BOXES)} {CELL + 2}", shapes)


def _boxes(track: Track) -> Figure:
    shapes = []
    for box in range(BOXES):
        shapes.append(Shape(_box(box * BOX, BOX - 2, BOX - 2), "open"))
        if ticks := _TICKS[: max(track.progress - box * TICKS_IN_A_BOX, 0)]:
            shapes.append(Shape("".join(f"M{box * BOX} 0{tick}" for tick in ticks), "ticks"))
    return Figure(f"-1 -1 {BOX * BOXES} {BOX}", shapes)


def _box(left: float, width: float, height: int) -> str:
    return f"M{left:g} 0h{width:g}v{height}h{-width:g}Z"
