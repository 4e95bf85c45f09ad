"""Turns a view into the numbers that a network reads. src/kit/encoder.ts gives the same ones."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Literal

from .._contract import COMPASS, Team, View
from ._ball_tracker import BallTracker
from ._compass import Square, direction_to, distance, dx, dy
from ._player_tracker import PlayerTracker
from ._rules import TELEPORT_TICKS, rule_set_of

Observation = Literal["senses", "tracked", "player"]
OBSERVATION_SIZES: dict[Observation, int] = {"senses": 65, "tracked": 121, "player": 102}

_AROUND = 7
"""Where the adjacent squares start in an observation."""
_FARTHEST = 80
_REACH = 24
_STEPS = {way: (dx(way), dy(way)) for way in COMPASS}
"""A team may change its `gridsoccer.STEPS`, and observations must not follow."""
_OCCUPANTS = ("ball", "teammate", "opponent", "blocked")


class _FixedSeed:
    """Makes the numbers depend on the views alone."""

    def random(self) -> float:
        return 0.5


class _OnePlayersTracker(PlayerTracker):
    _TICKS_BETWEEN_VIEWS = 8


def _across(coordinate: int, size: int) -> float:
    return 2 * coordinate / (size - 1) - 1


def _coarse(squares: int) -> float:
    return max(-_REACH, min(squares, _REACH)) / _REACH


def _offset(player: Square, ball: Square) -> list[float]:
    x, y = player.x - ball.x, player.y - ball.y
    return [_coarse(x), _coarse(y), x / (abs(x) + 2), y / (abs(y) + 2), _coarse(distance(player, ball))]


def _nearest_first(players: Sequence[Square], ball: Square) -> list[int]:
    return sorted(range(4), key=lambda index: distance(players[index], ball))


class Encoder:
    """Give it every turn's view."""

    def __init__(self, team: Team, observation: Observation) -> None:
        self._field = rule_set_of("encoder", team).field
        if observation not in OBSERVATION_SIZES:
            raise ValueError(f"observation must be senses, tracked or player, not {observation!r}")
        self.size = OBSERVATION_SIZES[observation]
        self._pools_views = observation == "tracked"
        self._trackers: list[tuple[BallTracker, PlayerTracker]] = []
        """By player."""
        if observation == "tracked":
            self._trackers = [(BallTracker(team, _FixedSeed()), PlayerTracker(team))] * 4
        elif observation == "player":
            self._trackers = [(BallTracker(team, _FixedSeed()), _OnePlayersTracker(team)) for _ in range(4)]

    def encode(self, view: View) -> array[float]:
        """`size` 32-bit numbers from -1 to 1, which numpy and PyTorch take as they are."""
        numbers = self._senses(view)
        if self._trackers:
            numbers += self._beliefs(view, *self._trackers[view.player - 1])
        return array("f", numbers)

    def _senses(self, view: View) -> list[float]:
        numbers: list[float] = [view.player == player for player in (1, 2, 3, 4)]
        numbers += _across(view.x, self._field.width), _across(view.y, self._field.height)
        numbers.append(view.tick % TELEPORT_TICKS / TELEPORT_TICKS)
        numbers += [view.around[way] == occupant for way in COMPASS for occupant in _OCCUPANTS]
        numbers += [view.ball_direction == way for way in COMPASS]
        if view.ball_distance is None or view.opponents is None:
            return numbers + [0.0] * (OBSERVATION_SIZES["senses"] - len(numbers))
        numbers += view.ball_distance / _FARTHEST, 1 / view.ball_distance
        for way, squares in view.opponents:
            numbers += *_STEPS[way], squares / _FARTHEST, 1 / squares
        return numbers

    def _beliefs(self, view: View, ball_tracker: BallTracker, players: PlayerTracker) -> list[float]:
        ball, flight = ball_tracker.locate(view), ball_tracker.flight()
        players.update(view, ball)
        teammates, opponents, own = players.teammates, players.opponents, view.player - 1
        numbers = [_across(ball.x, self._field.width), _across(ball.y, self._field.height)]
        way, squares = (_STEPS[flight.direction], flight.squares) if flight else ((0, 0), 0)
        numbers += [part * squares / self._field.kick_distance for part in way]
        shown = [own]
        if self._pools_views:
            order = _nearest_first(teammates, ball)
            numbers += [index == own for index in order]
            shown += [index for index in order if index != own]
        for index in shown:
            numbers += _offset(teammates[index], ball)
        for index in _nearest_first(opponents, ball):
            numbers += _offset(opponents[index], ball)
        beside = {direction_to(ball, opponent) for opponent in opponents if distance(opponent, ball) == 1}
        return numbers + [way in beside for way in COMPASS]


def encoder(team: Team, observation: Observation) -> Encoder:
    """The encoder of the training environments. Make one in `__init__`."""
    return Encoder(team, observation)


def action_mask(observation: Sequence[float]) -> list[int]:
    """1 for each action but a step on to a player or a blocked square, and a kick with no ball adjacent."""
    squares = [observation[first : first + 4] for first in range(_AROUND, _AROUND + 32, 4)]
    return [*(int(not any(square[1:])) for square in squares), int(any(square[0] for square in squares)), 1]
