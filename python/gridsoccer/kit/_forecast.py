"""Where the ball will stop if nobody gets in its way, and the race to it."""

from __future__ import annotations

from operator import attrgetter
from typing import Literal, NamedTuple

from .._contract import COMPASS, Direction
from ._compass import TICKS_PER_ROUND, Square, step
from ._state import Goal, State, with_square
from ._transition import Transition

Touch = Literal["kick", "push"]


class Arrival(NamedTuple):
    """When one player could first kick the ball towards the goal that it attacks."""

    ours: bool
    player: int
    ticks: int
    """From now until that turn."""


class Forecast(NamedTuple):
    ball: Square
    """Where the ball stops."""
    ticks: int
    """From now until it is there. 0 if it does not move."""
    goal: Goal | None
    arrivals: tuple[Arrival, ...]
    """All eight players, the soonest first."""


def _behind_ball(state: State, direction: Direction) -> State:
    """The state with the player on turn where it must stand to send the ball in a direction of its own."""
    behind = step(state.ball, direction, -1 if state.our_turn else 1)
    if state.our_turn:
        return state._replace(teammates=with_square(state.teammates, state.player, behind))
    return state._replace(opponents=with_square(state.opponents, state.player, behind))


def _arrivals_at(
    ball: Square, end: State, start: State, stop_ticks: int, is_turn_spent: bool
) -> tuple[Arrival, ...]:
    """Each player runs straight from where it stands in `end` to one of the three squares behind the ball."""
    arrivals = []
    first = (start.player - 1) * 2 + (0 if start.our_turn else 1)
    for wait in range(TICKS_PER_ROUND):
        index, is_theirs = divmod((first + wait) % TICKS_PER_ROUND, 2)
        x, y = (end.opponents if is_theirs else end.teammates)[index]
        steps = max(abs(ball.x + (-1 if is_theirs else 1) - x), abs(ball.y - y) - 1)
        turns_in_flight = -((wait - stop_ticks) // TICKS_PER_ROUND)
        turns_before = max(steps + 1 if wait == 0 and is_turn_spent else steps, turns_in_flight)
        arrivals.append(Arrival(not is_theirs, index + 1, wait + turns_before * TICKS_PER_ROUND))
    return tuple(sorted(arrivals, key=attrgetter("ticks")))


def _check_touch(touch: object, direction: object) -> None:
    if touch is None and direction is None:
        return
    if touch not in ("kick", "push"):
        raise ValueError(f'a forecast is of a "kick" or a "push", not {touch!r}')
    if direction not in COMPASS:
        raise ValueError(f"a {touch} needs a direction, not {direction!r}")


def forecast_of(
    transition: Transition, start: State, touch: Touch | None, direction: Direction | None
) -> Forecast:
    _check_touch(touch, direction)
    state, ticks = start, 0
    if direction:
        behind = _behind_ball(start._replace(tick=0, stuck_count=0), direction)
        state = transition.advance(behind, "KICK" if touch == "kick" else direction)
    ball, squares, goal = transition.let_fly(state)
    if squares or ball != start.ball:
        ticks = squares + bool(direction)
    return Forecast(ball, ticks, goal, _arrivals_at(ball, state, start, ticks, direction is not None))
