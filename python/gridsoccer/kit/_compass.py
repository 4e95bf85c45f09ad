"""Squares and directions."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple, Union

from .._contract import COMPASS, Direction, View
from ._chance import Generator, draw_number

DIRECTIONS: tuple[Direction, ...] = COMPASS
"""The eight directions, clockwise from north."""

TICKS_PER_ROUND = 8
"""In a round each of the eight players has one turn, and a turn is one tick."""

# Inside the kit a direction is often its code: its index in DIRECTIONS.
DX = (0, 1, 1, 1, 0, -1, -1, -1)
DY = (-1, -1, 0, 1, 1, 1, 0, -1)
HALF_TURN = 4
"""Exclusive-or with this turns a code by 180 degrees."""

TAN_22_5 = math.sqrt(2) - 1


class Square(NamedTuple):
    """An (x, y) tuple with names."""

    x: int
    y: int


SquareLike = Union[tuple[int, int], View]


def xy_of(square: SquareLike) -> tuple[int, int]:
    try:
        x, y = (square.x, square.y) if isinstance(square, View) else square
    except (TypeError, ValueError):
        raise TypeError(f"a square is an (x, y) pair or a view, not {square!r}") from None
    return x, y


def rounded(square: tuple[float, float] | View) -> Square:
    """Halves round up, as they do in TypeScript."""
    x, y = xy_of(square)  # type: ignore[arg-type]
    return Square(math.floor(x + 0.5), math.floor(y + 0.5))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def code_of(direction: object) -> int:
    try:
        return COMPASS.index(direction)
    except ValueError:
        raise ValueError(f"{direction!r} is not a direction: those are {', '.join(COMPASS)}") from None


def bearing_of(across: int, along: int) -> int:
    """The code of the nearest compass point by true angle."""
    columns, rows = abs(across), abs(along)
    if rows < columns * TAN_22_5:
        return 2 if across > 0 else 6
    if columns < rows * TAN_22_5:
        return 4 if along > 0 else 0
    if across > 0:
        return 3 if along > 0 else 1
    return 5 if along > 0 else 7


def dx(direction: Direction) -> int:
    """How a step in this direction changes x: -1, 0 or 1."""
    return DX[code_of(direction)]


def dy(direction: Direction) -> int:
    """How a step in this direction changes y: -1, 0 or 1."""
    return DY[code_of(direction)]


def step(start: SquareLike, direction: Direction, steps: int = 1) -> Square:
    """The square that is `steps` away in a direction."""
    x, y = xy_of(start)
    code = code_of(direction)
    return Square(x + DX[code] * steps, y + DY[code] * steps)


def turn(direction: Direction, eighths: int) -> Direction:
    """Turns clockwise by eighths of a circle; a negative number turns the other way."""
    return COMPASS[(code_of(direction) + eighths) % 8]


def opposite(direction: Direction) -> Direction:
    return turn(direction, 4)


def distance(start: SquareLike, end: SquareLike) -> int:
    """The steps between two squares, as the game measures them."""
    x, y = xy_of(start)
    end_x, end_y = xy_of(end)
    across, along = abs(end_x - x), abs(end_y - y)
    return along if along > across else across


def nearest(squares: Iterable[SquareLike], target: SquareLike) -> int:
    """The index of the square that is fewest steps from `target`: the first of equals, or -1 of none."""
    distances = [distance(square, target) for square in squares]
    return distances.index(min(distances)) if distances else -1


def direction_to(start: SquareLike, end: SquareLike) -> Direction | None:
    """The direction in which a player on `start` would sense `end`. None if they are one square."""
    x, y = xy_of(start)
    end_x, end_y = xy_of(end)
    return None if x == end_x and y == end_y else COMPASS[bearing_of(end_x - x, end_y - y)]


def random_direction(rng: Generator | None = None) -> Direction:
    """One of the eight directions, drawn with `random.random` or with your generator."""
    return COMPASS[int(draw_number(rng) * 8)]
