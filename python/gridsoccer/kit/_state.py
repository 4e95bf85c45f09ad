"""A position as a team believes it to be, in the team's own frame."""

from __future__ import annotations

import operator
from typing import Literal, NamedTuple

from .._contract import COMPASS, Direction
from ._compass import Square
from ._rules import RuleSet, Side

Goal = Literal["for", "against"]


class Flight(NamedTuple):
    """A ball's direction, and the squares that it has left to fly."""

    direction: Direction
    squares: int


class State(NamedTuple):
    """It never changes, so it can be kept, shared, and used as a key. `_replace` gives a changed copy."""

    ball: Square
    teammates: tuple[Square, ...]
    """Our players 1 to 4."""
    opponents: tuple[Square, ...]
    """Numbered by turn: opponent 1 is whoever moves just after our player 1."""
    our_turn: bool
    """Whether the player on turn is a teammate or an opponent."""
    player: int
    tick: int
    """Ticks played so far in this point."""
    flight: Flight | None = None
    """None for a ball at rest."""
    stuck_count: int = 0
    """The attempt count of tcl, or the stall count of classic."""
    side: Side = "east"
    """Our real side, which matters only to the few rules of classic that know north."""
    goal: Goal | None = None
    """Set once the ball is in a goal, which ends the point."""


def with_square(squares: tuple[Square, ...], player: int, square: Square) -> tuple[Square, ...]:
    return (*squares[: player - 1], square, *squares[player:])


def _piece_name(index: int) -> str:
    if index == 0:
        return "the ball"
    return f"teammate {index}" if index <= 4 else f"opponent {index - 4}"


def _checked_squares(rule_set: RuleSet, pieces: tuple[Square, ...]) -> tuple[Square, ...]:
    checked: list[Square] = []
    for index, piece in enumerate(pieces):
        name = _piece_name(index)
        try:
            square = Square(*(int(operator.index(number)) for number in piece))
        except TypeError:
            raise TypeError(f"{name} needs a whole x and y, not {piece!r}") from None
        if not (rule_set.can_stand(*square) if index else rule_set.is_in_play(*square)):
            raise ValueError(f"{name} cannot be at {tuple(square)} under {rule_set.name}")
        if square in checked:
            raise ValueError(f"{_piece_name(checked.index(square))} and {name} are both at {tuple(square)}")
        checked.append(square)
    return tuple(checked)


def _are_plainly_right(rule_set: RuleSet, pieces: tuple[Square, ...]) -> bool:
    """A quick test that the kit's own states pass, since a search checks thousands."""
    low = rule_set.margin
    right, bottom = rule_set.field.width - low, rule_set.field.height - low
    for piece in pieces:
        if type(piece) is not Square:
            return False
        x, y = piece
        if not (type(x) is type(y) is int and low <= x < right and low <= y < bottom):
            return False
    return len(set(pieces)) == len(pieces) and rule_set.is_in_play(*pieces[0])


def checked_state(rule_set: RuleSet, state: State) -> State:
    """The state with any plain pair made a `Square`. Raises with the reason if play cannot go on from it."""
    if not isinstance(state, State) or len(state.teammates) != 4 or len(state.opponents) != 4:
        raise TypeError("a state is a kit.State, with four teammates and four opponents")
    ball, teammates, opponents, our_turn, player, tick, flight, _, _, goal = state
    if goal:
        raise ValueError("the point is over: look at state.goal before going on")
    if not isinstance(our_turn, bool) or player not in (1, 2, 3, 4):
        raise TypeError("a state needs our_turn, True or False, and a player, 1 to 4")
    if not isinstance(tick, int):
        raise TypeError(f"a state needs a tick, not {tick!r}")
    if flight is not None and not (isinstance(flight, Flight) and flight.direction in COMPASS):
        raise TypeError(f"a flight is a kit.Flight, with a direction and a number of squares, not {flight!r}")
    pieces = (ball, *teammates, *opponents)
    if _are_plainly_right(rule_set, pieces):
        return state
    pieces = _checked_squares(rule_set, pieces)
    return state._replace(ball=pieces[0], teammates=pieces[1:5], opponents=pieces[5:])
