"""The arguments that the environments share, and their checks. Node checks the game's settings."""

from __future__ import annotations

import math
import numbers
import os
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Union

import numpy as np

from .._calls import checked_team
from .._types import Limits
from ..kit._encoder import OBSERVATION_SIZES, Observation
from ..kit._network import ACTIONS

RENDER_MODES = ["ansi", "rgb_array"]
MOST_SEEDS = 2**32

TeamName = Union[str, "os.PathLike[str]"]
Opponents = Union[TeamName, Collection[TeamName], Mapping[str, float]]
"""A built-in team's id or a path, several of equal weight, or a dict of them and their weights."""
Scenario = Union[str, "os.PathLike[str]", Mapping[str, object], None]
Side = Literal["west", "east", "random"]


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not any(value == choice for choice in choices if isinstance(value, type(choice))):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


@dataclass(frozen=True)
class GameOptions:
    """What every environment takes."""

    rules: Literal["tcl", "classic"] = "tcl"
    kicker_follows: bool = False
    points: int = 1
    scenario: Scenario = None
    observation: Observation | Literal["champion"] = "tracked"
    shaping: float = 0.0
    """The reward for moving the ball the length of the field."""
    render_mode: str | None = None
    expert: TeamName | None = None
    """A team that is shown the learner's views, and whose action is in `info["expert_action"]`."""

    def for_engine(self) -> dict[str, object]:
        check_choice("observation", self.observation, [*OBSERVATION_SIZES, "champion"])
        check_choice("render_mode", self.render_mode, [None, *RENDER_MODES])
        names = ("rules", "kicker_follows", "points", "shaping", "observation")
        if not isinstance(self.expert, (str, os.PathLike, type(None))):
            raise TypeError(f"expert must be a built-in team's id or a path, not {self.expert!r}")
        return {name: getattr(self, name) for name in names} | {"has_expert": self.expert is not None}


def _weighted(team: object, weight: object) -> dict[str, object]:
    if not isinstance(team, (str, os.PathLike)):
        raise TypeError(f"opponent must be a built-in team's id or a path, or a pool of them, not {team!r}")
    if not (isinstance(weight, numbers.Real) and 0 < float(weight) < math.inf):
        raise ValueError(f"opponent {os.fspath(team)!r} needs a weight above 0, not {weight!r}")
    return {"team": checked_team("opponent", team), "weight": float(weight)}


def pool_of(opponent: Opponents) -> list[dict[str, object]]:
    if isinstance(opponent, Mapping):
        pool = [_weighted(team, weight) for team, weight in opponent.items()]
    else:
        teams = opponent if isinstance(opponent, (list, tuple)) else [opponent]
        pool = [_weighted(team, 1) for team in teams]
    if not pool:
        raise ValueError("opponent is an empty pool")
    return pool


class Sides(NamedTuple):
    """Which the learner plays, and against whom."""

    side: Side | Literal["both"]
    opponent: Opponents | None = None
    limits: Limits | None = None


def against(opponent: Opponents, side: Side, limits: Limits | None) -> Sides:
    check_choice("side", side, ["west", "east", "random"])
    pool_of(opponent)
    return Sides(side, opponent, limits)


def checked_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, numbers.Integral) or not 0 <= int(seed) < MOST_SEEDS:
        raise ValueError(f"seed must be a whole number from 0 to {MOST_SEEDS - 1}, not {seed!r}")
    return int(seed)


def not_an_action(what: str, action: object) -> ValueError:
    return ValueError(
        f"{what} must be an index into learn.ACTIONS, from 0 to {len(ACTIONS) - 1}, not {action!r}"
    )


def checked_action(action: object) -> int:
    given = np.asarray(action)
    if given.shape != () or given.dtype.kind not in "iu" or not 0 <= given < len(ACTIONS):
        raise not_an_action("action", action)
    return int(given)


def warn_of_options(options: Collection[str] | None) -> None:
    for name in options or ():
        warnings.warn(f"reset() ignores the option {name!r}", stacklevel=3)
