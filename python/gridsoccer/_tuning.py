"""`tune`, and what it returns."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Union

from ._api import Limits
from ._contract import Team
from ._params import typed_values

TeamLike = Union[str, "os.PathLike[str]", type[Team]]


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


def _interval_from(ends: Sequence[float]) -> tuple[float, float]:
    return float(ends[0]), float(ends[1])


def _before_and_after(fields: Mapping[str, Any]) -> dict[str, Any]:
    def performance(found: dict[str, Any]) -> Performance:
        # JSON writes 1.0 as 1.
        floats: dict[str, Any] = {
            "win_rate": float(found["win_rate"]),
            "interval": _interval_from(found["interval"]),
        }
        return Performance(**found | floats)

    return {when: performance(fields[when]) for when in ("before", "after")}


def _tuning_from(fields: dict[str, Any], team: TeamLike) -> Tuning:
    nested = _before_and_after(fields)
    nested.update(gain=float(fields["gain"]), gain_interval=_interval_from(fields["gain_interval"]))
    nested["opponents"] = tuple(
        Opponent(one["name"], **_before_and_after(one)) for one in fields["opponents"]
    )
    if isinstance(team, type):
        nested.update({name: typed_values(team, fields[name]) for name in ("params", "start")})
    return Tuning(**fields | nested)


def tune(
    team: TeamLike,
    against: TeamLike | Sequence[TeamLike],
    *,
    games: int | None = None,
    only: Sequence[str] | None = None,
    start: Mapping[str, float | str] | None = None,
    rules: Literal["tcl", "classic"] = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    jobs: int | None = None,
    queue: str | None = None,
    journal: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    limits: Limits | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Tuning:
    """Searches a team's parameters as `gridsoccer tune` does, in at most `games`, 2,000 by default.

    The teams are as for `play_game`. Paths play on all cores, and a class one game at a time. `only` names
    the parameters to search, and `start` has values in place of the declared ones. With a `journal`, which
    is a file, the same call goes on after Ctrl-C. `on_progress` gets the games played, and the most to play.
    """
    from ._calls import call_with_teams

    opponents = against if isinstance(against, Sequence) and not isinstance(against, str) else [against]
    teams = {"team": team, **{f"against[{place}]": one for place, one in enumerate(opponents)}}
    if journal is not None and any(isinstance(one, type) for one in teams.values()):
        raise ValueError("journal needs teams that are paths, since a change to a class would go unnoticed")
    options = dict(rules=rules, kicker_follows=kicker_follows, seed=seed, points=points, games=games)
    more = dict(jobs=jobs, queue=queue, only=only, start=start, journal=journal)

    def report_progress(line: str) -> None:
        if on_progress:
            on_progress(*json.loads(line))

    answer = call_with_teams(
        "tune", teams, {**options, **more}, limits, on_error, {"progress": report_progress}
    )
    return _tuning_from(answer, team)
