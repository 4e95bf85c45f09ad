"""What `tune` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from ._params import typed_values
from ._records import record_from
from ._results import Performance
from ._types import TeamLike


@dataclass(frozen=True)
class Opponent:
    """The part of the test that was played against one opponent."""

    name: str
    before: Performance
    after: Performance
    params: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class ValueAtEdge:
    name: str
    edge: Literal["min", "max"]


@dataclass(frozen=True)
class Tuning:
    """The fields of `gridsoccer tune --json`."""

    params: dict[str, Any]
    """The best values that were found."""
    start: dict[str, Any]
    at_edge: tuple[ValueAtEdge, ...]
    """The parameters whose best value is at an end of its range, so that a better one may lie beyond."""
    before: Performance
    """With the starting values, on seeds that the search never had."""
    after: Performance
    """With the best values, on the same seeds."""
    gain: float
    """The win rate after, less that before."""
    gain_interval: tuple[float, float]
    verdict: Literal["better", "worse", "undecided"]
    """Unless it is "better", keep the values that you have."""
    opponents: tuple[Opponent, ...]
    games: int
    forfeits: int
    rules: Literal["tcl", "classic"]
    kicker_follows: bool
    seed: int
    points: int


def tuning_from(fields: dict[str, Any], team: TeamLike) -> Tuning:
    if isinstance(team, type):
        fields |= {name: typed_values(team, fields[name]) for name in ("params", "start")}
    return record_from(Tuning, fields)
