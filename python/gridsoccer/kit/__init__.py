"""Helpers for team authors: those of TypeScript's 'gridsoccer/kit', in snake case."""

from ._ball_tracker import BallTracker, ball_tracker
from ._compass import (
    DIRECTIONS,
    TICKS_PER_ROUND,
    Square,
    direction_to,
    distance,
    dx,
    dy,
    nearest,
    opposite,
    random_direction,
    step,
    turn,
)
from ._drill import Drill, drill
from ._forecast import Arrival, Forecast
from ._forward_model import ForwardModel, forward_model
from ._player_tracker import PlayerTracker, player_tracker
from ._state import Flight, State
from ._walking import adjacent_ball, first_free, is_free, look, walk_to

__all__ = [
    "DIRECTIONS",
    "TICKS_PER_ROUND",
    "Arrival",
    "BallTracker",
    "Drill",
    "Flight",
    "Forecast",
    "ForwardModel",
    "PlayerTracker",
    "Square",
    "State",
    "adjacent_ball",
    "ball_tracker",
    "direction_to",
    "distance",
    "drill",
    "dx",
    "dy",
    "first_free",
    "forward_model",
    "is_free",
    "look",
    "nearest",
    "opposite",
    "player_tracker",
    "random_direction",
    "step",
    "turn",
    "walk_to",
]
