"""Helpers for team authors: those of TypeScript's 'gridsoccer/kit', in snake case."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from ._walking import adjacent_ball, first_free, is_free, look, walk_to

if TYPE_CHECKING:
    from ._ball_tracker import BallTracker, ball_tracker
    from ._drill import Drill, drill
    from ._encoder import Encoder, action_mask, encoder
    from ._forecast import Arrival, Forecast
    from ._forward_model import ForwardModel, forward_model
    from ._network import NetworkPolicy, network_policy
    from ._player_tracker import PlayerTracker, player_tracker
    from ._state import Flight, State

__all__ = [
    "DIRECTIONS",
    "TICKS_PER_ROUND",
    "Arrival",
    "BallTracker",
    "Drill",
    "Encoder",
    "Flight",
    "Forecast",
    "ForwardModel",
    "NetworkPolicy",
    "PlayerTracker",
    "Square",
    "State",
    "action_mask",
    "adjacent_ball",
    "ball_tracker",
    "direction_to",
    "distance",
    "drill",
    "dx",
    "dy",
    "encoder",
    "first_free",
    "forward_model",
    "is_free",
    "look",
    "nearest",
    "network_policy",
    "opposite",
    "player_tracker",
    "random_direction",
    "step",
    "turn",
    "walk_to",
]

# The larger helpers are imported when they are first named, so that a team pays only for those that it uses.
_MODULES = {
    "Arrival": "._forecast",
    "BallTracker": "._ball_tracker",
    "Drill": "._drill",
    "Encoder": "._encoder",
    "Flight": "._state",
    "Forecast": "._forecast",
    "ForwardModel": "._forward_model",
    "NetworkPolicy": "._network",
    "PlayerTracker": "._player_tracker",
    "State": "._state",
    "action_mask": "._encoder",
    "ball_tracker": "._ball_tracker",
    "drill": "._drill",
    "encoder": "._encoder",
    "forward_model": "._forward_model",
    "network_policy": "._network",
    "player_tracker": "._player_tracker",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_MODULES[name], __name__), name))


def __dir__() -> list[str]:
    return list(__all__)
