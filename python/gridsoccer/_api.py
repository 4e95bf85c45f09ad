"""`play_game`, `compare`, `analyze` and `read_replay`.

A team's file may import these and then be judged, so the modules that do the work are imported at the call.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from os import PathLike

    from ._analysis import Analysis
    from ._contract import Team
    from ._results import Comparison, GameResult
    from ._ticks import Tick


class LoadError(Exception):
    """A team cannot be loaded. The message names the cause, with the file and line where there is one."""

    # Tracebacks then give the name by which it is caught.
    __module__ = "gridsoccer"


class Limits(TypedDict, total=False):
    """The command line's --turn-ms, --load-ms, --average-ms and --memory-mb."""

    turn_ms: int
    load_ms: int
    average_ms: int
    memory_mb: int


def play_game(
    west: str | PathLike[str] | type[Team],
    east: str | PathLike[str] | type[Team],
    *,
    rules: Literal["tcl", "classic"] = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: str | Mapping[str, object] | None = None,
    params: Mapping[str, Mapping[str, float | str]] | None = None,
    notes: bool = True,
    limits: Limits | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    on_tick: Callable[[Tick], object] | None = None,
) -> GameResult:
    """Plays the game that `gridsoccer play` plays with this seed. Without a seed, one is drawn.

    A team is a built-in team's id, a path, or a subclass of `Team`. A path plays under the judge and its
    `limits`. A class plays in this process with no limits, and what it raises comes out of this call,
    unless `on_error` is "forfeit". With `notes`, the replay keeps what the teams print and draw. A `scenario`
    is a built-in one's name, or a dict. `params` sets parameters, as in `{"west": {"depth": 12}}`.
    `on_tick` is called for each tick, once the game is over.
    """
    from contextlib import closing

    from ._calls import call_with_teams
    from ._results import game_result_from

    options = dict(rules=rules, kicker_follows=kicker_follows, seed=seed, points=points, notes=notes)
    teams = {"west": west, "east": east}
    answer = call_with_teams(
        "play", teams, {**options, "scenario": scenario, "params": params}, limits, on_error
    )
    result = game_result_from(answer["result"], answer["replay"])
    if on_tick is not None:
        with closing(result.each_tick()) as ticks:
            for tick in ticks:
                on_tick(tick)
    return result


def compare(
    a: str | PathLike[str] | type[Team],
    b: str | PathLike[str] | type[Team],
    *,
    games: int | None = None,
    rules: Literal["tcl", "classic"] = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: str | Mapping[str, object] | None = None,
    params: Mapping[str, Mapping[str, float | str]] | None = None,
    until_decided: bool = False,
    margin: float | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    limits: Limits | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Comparison:
    """Plays the games that `gridsoccer compare` plays with this seed, and says whether `a` is the better.

    The teams are as for `play_game`. `games` is even, and 200 by default: they come in pairs that share a
    seed and swap sides. `until_decided` stops when a sequential test has an answer, or at `games`; `margin`
    is the least distance of the win rate from 0.5 that it should find. `jobs` games are played at once, by
    default one for each core, but a class plays one game at a time. `params` sets the teams' parameters, as
    in `{"a": {"depth": 12}}`. With `queue`, the URL of a Valkey or Redis server, its workers play the games.
    """
    from ._calls import call_with_teams
    from ._results import comparison_from

    if margin is not None and not until_decided:
        raise ValueError("margin goes with until_decided=True")
    options = dict(rules=rules, kicker_follows=kicker_follows, seed=seed, points=points, games=games)
    options.update(until_decided=until_decided, jobs=jobs)
    more = {"margin": margin, "scenario": scenario, "params": params, "queue": queue}
    answer = call_with_teams("compare", {"a": a, "b": b}, {**options, **more}, limits, on_error)
    return comparison_from(answer)


def analyze(
    a: str | PathLike[str] | type[Team],
    b: str | PathLike[str] | type[Team],
    *,
    games: int | None = None,
    rules: Literal["tcl", "classic"] = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: str | Mapping[str, object] | None = None,
    params: Mapping[str, Mapping[str, float | str]] | None = None,
    events: str | PathLike[str] | None = None,
    page: bool = True,
    jobs: int | None = None,
    queue: str | None = None,
    limits: Limits | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Analysis:
    """Plays the games that `compare` plays, measures both teams, and says what goes wrong for `a`.

    `events` names a .csv or .jsonl file for every game's events. With `page`, the result can be shown in
    Jupyter or saved, with heat maps and each finding's moment, for which up to three games are played again.
    """
    from ._analysis import analysis_from
    from ._calls import call_with_teams
    from ._results import checked_event_path

    options = dict(rules=rules, kicker_follows=kicker_follows, seed=seed, points=points, games=games)
    path = None if events is None else checked_event_path(events)
    more = {
        "scenario": scenario,
        "params": params,
        "events": path,
        "page": page,
        "jobs": jobs,
        "queue": queue,
    }
    answer = call_with_teams("analyze", {"a": a, "b": b}, {**options, **more}, limits, on_error)
    return analysis_from(answer["analysis"], answer.get("page"))


def read_replay(path: str | PathLike[str]) -> GameResult:
    """Opens a saved game, as the result that `play_game` gave. Raises `ValueError` if it is no replay."""
    from ._results import game_result_in

    return game_result_in(path)
