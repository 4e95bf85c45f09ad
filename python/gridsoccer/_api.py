"""The package's functions. Their keywords are those of src/api/operations.ts, and Node checks them.

A team's file may import these and then be judged, so the modules that do the work are imported at the call.
Each function therefore takes its arguments from `locals()` before anything else.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from ._analysis import Analysis
    from ._class_results import Grading, Tournament
    from ._results import Check, Comparison, GameResult, Gauntlet
    from ._ticks import Tick
    from ._tuning import Tuning
    from ._types import Limits, OnError, Progress, Rules, Scenario, StrPath, TeamLike, Values


def play_game(
    west: TeamLike,
    east: TeamLike,
    *,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: Scenario | None = None,
    params: Mapping[str, Values] | None = None,
    notes: bool = True,
    limits: Limits | None = None,
    on_error: OnError = "raise",
    on_tick: Callable[[Tick], object] | None = None,
) -> GameResult:
    """Plays the game that `gridsoccer play` plays with this seed. Without a seed, one is drawn.

    A team is a built-in team's id, a path, or a subclass of `Team`. A path plays under the judge and its
    `limits`. A class plays in this process with no limits, and what it raises comes out of this call,
    unless `on_error` is "forfeit". With `notes`, the replay keeps what the teams print and draw. A `scenario`
    is a built-in one's name, a JSON file or a dict. `params` sets parameters, as in
    `{"west": {"depth": 12}}`. `on_tick` is called for each tick, once the game is over.
    """
    arguments = dict(locals(), on_tick=None)
    from contextlib import closing

    from ._calls import call
    from ._results import game_result_from

    result = game_result_from(**call(dict, "play", arguments, "west", "east"))
    if on_tick is not None:
        with closing(result.each_tick()) as ticks:
            for tick in ticks:
                on_tick(tick)
    return result


def check(
    team: StrPath,
    *,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    params: Mapping[str, Values] | None = None,
    limits: Limits | None = None,
) -> Check:
    """Tries a team's file as a tournament would play it, as `gridsoccer check` does."""
    arguments = dict(locals())
    from ._calls import call
    from ._results import Check

    return call(Check, "check", arguments, "team")


def compare(
    a: TeamLike,
    b: TeamLike,
    *,
    games: int | None = None,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: Scenario | None = None,
    params: Mapping[str, Values] | None = None,
    until_decided: bool = False,
    margin: float | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    on_error: OnError = "raise",
) -> Comparison:
    """Plays the games that `gridsoccer compare` plays with this seed, and says whether `a` is the better.

    The teams are as for `play_game`. `games` is even, and 200 by default: they come in pairs that share a
    seed and swap sides. `until_decided` stops when a sequential test has an answer, or at `games`; `margin`
    is the least distance of the win rate from 0.5 that it should find. `jobs` games are played at once, by
    default one for each core, but a class plays one game at a time. `params` sets the teams' parameters, as
    in `{"a": {"depth": 12}}`. With `queue`, the URL of a Valkey or Redis server, its workers play the games.
    `on_progress` gets the games played, and the most to play.
    """
    arguments = dict(locals())
    from ._calls import call
    from ._results import Comparison

    return call(Comparison, "compare", arguments, "a", "b")


def gauntlet(
    team: TeamLike,
    opponents: Sequence[TeamLike],
    *,
    games: int | None = None,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: Scenario | None = None,
    params: Mapping[str, Values] | None = None,
    until_decided: bool = False,
    margin: float | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    on_error: OnError = "raise",
) -> Gauntlet:
    """Does what `compare` does against each opponent in turn, on the same seeds."""
    arguments = dict(locals())
    from ._calls import call
    from ._results import Gauntlet

    return call(Gauntlet, "gauntlet", arguments, "team", several="opponents")


def analyze(
    a: TeamLike,
    b: TeamLike,
    *,
    games: int | None = None,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    scenario: Scenario | None = None,
    params: Mapping[str, Values] | None = None,
    html: StrPath | None = None,
    events: StrPath | None = None,
    page: bool = True,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    on_error: OnError = "raise",
) -> Analysis:
    """Plays the games that `compare` plays, measures both teams, and says what goes wrong for `a`.

    `events` names a .csv or .jsonl file for every game's events. With `page`, the result can be shown in
    Jupyter or saved, with heat maps and each finding's moment, for which up to three games are played again.
    `html` names a file for that page.
    """
    arguments = dict(locals())
    from ._analysis import analysis_from
    from ._calls import call

    return analysis_from(**call(dict, "analyze", arguments, "a", "b"))


def tune(
    team: TeamLike,
    against: TeamLike | Sequence[TeamLike],
    *,
    games: int | None = None,
    only: Sequence[str] | None = None,
    start: Values | None = None,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    params: Mapping[str, Values] | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    journal: StrPath | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    on_error: OnError = "raise",
) -> Tuning:
    """Searches a team's parameters as `gridsoccer tune` does, in at most `games`, 2,000 by default.

    The teams are as for `play_game`. Paths play on all cores, and a class one game at a time. `only` names
    the parameters to search, and `start` has values in place of the declared ones. With a `journal`, which
    is a file, the same call goes on after Ctrl-C.
    """
    arguments = dict(locals())
    from ._calls import call
    from ._tuning import tuning_from

    return tuning_from(call(dict, "tune", arguments, "team", several="against"), team)


def tournament(
    teams: StrPath | Sequence[StrPath],
    *,
    out: StrPath,
    games: int | None = None,
    format: Literal["round-robin", "swiss"] | None = None,
    rounds: int | None = None,
    all_replays: bool = False,
    roster: StrPath | None = None,
    decisions: StrPath | None = None,
    names: Literal["show", "hide"] | None = None,
    disqualify: Sequence[str] | None = None,
    clear: Sequence[str] | None = None,
    rules: Rules = "tcl",
    kicker_follows: bool = False,
    seed: int | None = None,
    points: int = 7,
    params: Mapping[str, Values] | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    trust: bool = False,
) -> Tournament:
    """Plays or resumes `gridsoccer tournament` in the folder `out`.

    `teams` are built-in teams' ids, teams' paths, class folders and course systems' downloads.
    """
    arguments = dict(locals())
    from ._calls import call
    from ._class_results import Tournament

    return call(Tournament, "tournament", arguments, several="teams")


def grade(
    submissions: StrPath | Sequence[StrPath],
    *,
    out: StrPath,
    rubric: StrPath | None = None,
    against: StrPath | Sequence[StrPath] | None = None,
    games: int | None = None,
    gradescope: StrPath | None = None,
    roster: StrPath | None = None,
    decisions: StrPath | None = None,
    names: Literal["show", "hide"] | None = None,
    disqualify: Sequence[str] | None = None,
    clear: Sequence[str] | None = None,
    rules: Rules | None = None,
    kicker_follows: bool | None = None,
    seed: int | None = None,
    points: int | None = None,
    params: Mapping[str, Values] | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    trust: bool = False,
) -> Grading:
    """Marks each submission as `gridsoccer grade` does, or resumes that in the folder `out`.

    Give a `rubric`, whose settings apply where none is given here, or some opponents in `against`.
    """
    arguments = dict(locals())
    from ._calls import call
    from ._class_results import Grading

    return call(Grading, "grade", arguments, several="submissions")


def read_replay(path: StrPath) -> GameResult:
    """Opens a saved game, as the result that `play_game` gave. Raises `ValueError` if it is no replay."""
    from ._results import game_result_in

    return game_result_in(path)
