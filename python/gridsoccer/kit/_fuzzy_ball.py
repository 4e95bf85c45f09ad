"""One fuzzy ball is one guess at the ball: a square and a motion, packed so that a move is an addition."""

from __future__ import annotations

from functools import cache
from itertools import groupby

from .._contract import COMPASS, Field
from ._compass import DX, DY, Square
from ._rules import Rules
from ._state import Flight

ROW = 256
BORDER = 8
"""Room round the field, so that a move off it does not wrap."""
MOTION_SHIFT = 16
PLACE_MASK = (1 << MOTION_SHIFT) - 1

# A motion is `squares left to fly * 8 + direction`, with two more cases.
AT_REST = 0
KICK_DISTANCE = 10
MOTIONS = (KICK_DISTANCE + 1) * 8

MOVE_BITS = 8
MOVES = 1 << MOVE_BITS
"""A motion has this many equally likely moves, many of them alike."""

OPPONENT_KICKS = (1, 6, 6, 6, 1, 0, 0, 0)
"""Opponents mostly kick towards our goal. By direction, in 256ths of a turn's moves."""
SHIFTS = ((0, 2, 1), (2, 2, 1), (2, 1, 1), (1, 1, 0))
"""Pushes, jumps and kicks that are soon stopped, likewise, by the rows and then the columns moved."""


def place_at(x: int, y: int) -> int:
    return (y + BORDER) * ROW + x + BORDER


@cache
def square_of(place: int) -> Square:
    row, column = divmod(place, ROW)
    return Square(column - BORDER, row - BORDER)


def flight_of(ball: int) -> Flight | None:
    squares, heading = divmod(ball >> MOTION_SHIFT, 8)
    return Flight(COMPASS[heading], squares) if 0 < squares < KICK_DISTANCE else None


def at_foot(direction: int) -> int:
    """Beside one of our players, who is about to act and may send it in this direction."""
    return KICK_DISTANCE * 8 + direction


def _moves_of(motion: int, rules: Rules) -> tuple[int, ...]:
    """What may become of a ball in the two ticks between a team's turns: a teammate's, then an opponent's."""
    moves: list[int] = []

    def add(odds: int, across: int, along: int, next_motion: int) -> None:
        moves.extend([along * ROW + across + ((next_motion - motion) << MOTION_SHIFT)] * odds)

    def send(odds: int, direction: int, squares: int, left: int) -> None:
        add(odds, DX[direction] * squares, DY[direction] * squares, left * 8 + direction if left else AT_REST)

    left, heading = divmod(motion, 8)
    # Under classic a kick is a push as well as a flight.
    push = 1 if rules == "classic" else 0
    in_flight = 0 < left < KICK_DISTANCE

    for direction, odds in enumerate(OPPONENT_KICKS):
        send(odds // 2 if in_flight else odds, direction, 1 + push, KICK_DISTANCE - 1)
    if in_flight:
        squares = min(left, 2)
        send(216, heading, squares, left - squares)
        send(12, heading, 1, 0)
    else:
        for along in range(-3, 4):
            for across in range(-2, 3):
                add(SHIFTS[abs(along)][abs(across)], across, along, AT_REST)
    if left == KICK_DISTANCE:
        send(140 if DX[heading] < 0 else 12, heading, 2 + push, KICK_DISTANCE - 2)
        send(12, heading, 1 + push, 0)
    add(MOVES - len(moves), 0, 0, AT_REST)
    return tuple(moves)


@cache
def move_table(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """What to add to a fuzzy ball, by its motion and a random number."""
    return tuple(_moves_of(motion, rules) for motion in range(MOTIONS))


@cache
def runs_of(moves: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Like moves lie side by side in a row of the table. This gives each run's move and length."""
    return tuple((move, len(list(run))) for move, run in groupby(moves))


@cache
def in_play_table(field: Field) -> bytes:
    """1 for each place where a ball can be. One that would leave those stops where it is."""
    table = bytearray(place_at(0, field.height + BORDER))
    for y in range(1, field.height - 1):
        table[place_at(1, y) : place_at(field.width - 1, y)] = [1] * (field.width - 2)
    return bytes(table)
