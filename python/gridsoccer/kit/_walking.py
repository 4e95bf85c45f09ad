"""Looking at the adjacent squares, and walking round what is on them."""

from __future__ import annotations

from typing import Literal

from .._contract import COMPASS, Direction, Occupant, View
from ._compass import DX, DY, bearing_of, rounded, xy_of


def look(view: View, direction: Direction) -> Occupant:
    """The same as `view.around[direction]`."""
    return view.around[direction]


def is_free(view: View, direction: Direction) -> bool:
    return view.around[direction] == "empty"


def adjacent_ball(view: View) -> Direction | None:
    """The direction of the ball if it is on an adjacent square."""
    return view.adjacent_ball


def first_free(view: View, *directions: Direction) -> Direction | None:
    """The first of these directions whose square is free."""
    for direction in directions:
        if view.around[direction] == "empty":
            return direction
    return None


def walk_to(view: View, target: tuple[float, float] | View) -> Direction | Literal["STAY"]:
    """A step towards a square, round whatever is in the way.

    It never pushes the ball, and is "STAY" on arrival, beside a target that is taken, or when hemmed in.
    """
    x, y = xy_of(target)  # type: ignore[arg-type]
    if type(x) is not int or type(y) is not int:
        x, y = rounded((x, y))
    across, along = x - view.x, y - view.y
    if across == 0 and along == 0:
        return "STAY"
    straight = bearing_of(across, along)
    if view.around[COMPASS[straight]] == "empty":
        return COMPASS[straight]
    if abs(across) <= 1 and abs(along) <= 1:
        return "STAY"

    # Try first the side of the straight line on which the target lies.
    side = 1 if DX[straight] * along - DY[straight] * across >= 0 else -1
    swerves = [COMPASS[(straight + side * eighths) % 8] for eighths in (1, -1, 2, -2)]
    return first_free(view, *swerves) or "STAY"
