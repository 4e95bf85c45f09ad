"""What `tune` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ._params import typed_values
from ._results import with_float_rates
from ._types import TeamLike


@dataclass(frozen=True)
class Performance:
    """How one set of values fared in the test. The fields are those of a `Comparison`."""

    win_rate: float
    interval: tuple[float, float]
    games: int
    wins: int
    losses: int
    draws: int
    stalemates: int
    forfeits_for: int
    forfeits_against: int
    points_for: int
    points_against: int
    ticks: int


@dataclass(frozen=True)
class Opponent:
    """The part of the test that was played against one opponent."""

    name: str
    before: Performance
    after: Performance


@dataclass(frozen=True)
class Tuning:
    """The fields of `gridsoccer tune --json`."""

    params: dict[str, Any]
    """The best values that were found."""
    start: dict[str, Any]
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


def _before_and_after(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {when: Performance(**with_float_rates(fields[when])) for when in ("before", "after")}


def tuning_from(fields: dict[str, Any], team: TeamLike) -> Tuning:
    nested = _before_and_after(fields)
    nested.update(gain=float(fields["gain"]), gain_interval=tuple(map(float, fields["gain_interval"])))
    nested["opponents"] = tuple(
        Opponent(one["name"], **_before_and_after(one)) for one in fields["opponents"]
    )
    if isinstance(team, type):
        nested.update({name: typed_values(team, fields[name]) for name in ("params", "start")})
    return Tuning(**fields | nested)
