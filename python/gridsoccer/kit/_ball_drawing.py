"""A picture of one turn's vision: the cloud as it spread, the player's wedge, and what the wedge left."""

from __future__ import annotations

import math

from .._contract import Draw, Field
from ._ball_cloud import BallCloud
from ._compass import DX, DY, TAN_22_5, distance
from ._fuzzy_ball import square_of
from ._wedge import Wedge

FAINTEST = 1 / 400
"""Squares with less of the weight than this are left out, to keep recordings small."""
OVERSHOOT = 2
"""A wedge's edges run this many squares past the cloud."""


def _heat_of(weights: dict[int, float]) -> dict[tuple[int, int], float]:
    """Most of the weight is often on one square. The root lets the rest of the cloud show beside it."""
    return {square_of(place): math.sqrt(weight) for place, weight in weights.items()}


def _edge_end(wedge: Wedge, side: int, reach: int, field: Field) -> tuple[float, float]:
    """The end of an edge, which is half a compass point to one side (-1 or 1) of the wedge's direction."""
    (x, y), direction = wedge.player, wedge.direction
    across = DX[direction] - side * TAN_22_5 * DY[direction]
    along = DY[direction] + side * TAN_22_5 * DX[direction]
    length = min(
        reach / max(abs(across), abs(along)),
        (field.width - 1 - x if across > 0 else x) / abs(across),
        (field.height - 1 - y if along > 0 else y) / abs(along),
    )
    return x + across * length, y + along * length


def draw_vision(draw: Draw, field: Field, cloud: BallCloud, wedge: Wedge) -> None:
    spread = {place: weight for place, weight in cloud.uncut_weights().items() if weight >= FAINTEST}
    cut_away = {place: weight for place, weight in spread.items() if not wedge.holds(place)}
    # The fuzzy balls are a sample of the spread inside the wedge, which fills the gaps between them.
    inside = {place: weight for place, weight in spread.items() if place not in cut_away}
    kept = _heat_of(inside | cloud.weights())

    if wedge.distance != 1:
        farthest = max(distance(wedge.player, square) for square in kept)
        for side in (-1, 1):
            draw.line(wedge.player, _edge_end(wedge, side, farthest + OVERSHOOT, field), "white")
    if cut_away:
        draw.heat(_heat_of(cut_away), "purple")
    draw.heat(kept, "yellow")
