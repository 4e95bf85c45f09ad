"""What `play_game`, `check`, `compare` and `gauntlet` return."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ._bridge import Bridge, ask, snake_case
from ._records import record_from
from ._ticks import GameEvent, Side, Tick, event_from, tick_from
from ._types import Rules, StrPath

# The page has styles and keys of its own, and shows text that teams wrote, so it is kept in a frame.
_FRAME = (
    '<iframe title="{title}" srcdoc="{page}" sandbox="allow-scripts allow-downloads" '
    'style="width: 100%; max-width: 900px; height: 740px; border: 0"></iframe>'
)


@dataclass(frozen=True)
class TeamScore:
    name: str
    score: int
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    """The parameters that were set."""


@dataclass(frozen=True)
class PassedLimit:
    name: Literal["turn_ms", "load_ms", "average_ms", "memory_mb"]
    value: int
    cut_short: bool = False

    def __post_init__(self) -> None:
        vars(self)["name"] = snake_case(self.name)


@dataclass(frozen=True)
class Place:
    file: str | None = None
    line: int | None = None
    column: int | None = None
    function: str | None = None
    line_in_function: int | None = None


@dataclass(frozen=True)
class Fault:
    """docs/replays.md describes the fields. `message` is the others in words."""

    side: Side
    kind: Literal["crash", "invalid-action", "timeout", "memory", "violation"]
    tick: int
    """The number of ticks played before it."""
    message: str
    limit: PassedLimit | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    function: str | None = None
    line_in_function: int | None = None
    cause: str | None = None
    call: str | None = None
    error: str | None = None
    words: str | None = None
    note: str | None = None
    hint: str | None = None
    callers: tuple[Place, ...] = ()


@dataclass(frozen=True)
class GameResult:
    """The fields of `gridsoccer play --json`. In Jupyter it shows as the replay viewer."""

    west: TeamScore
    east: TeamScore
    winner: Side | None
    ending: Literal["points", "stalemate", "tick-limit", "forfeit"]
    ticks: int
    rules: Rules
    kicker_follows: bool
    seed: int | None
    """`None` only in a replay from a public site, which keeps the seed back."""
    points: int
    fault: Fault | None = None
    """Why the game was forfeited."""
    game_over_faults: tuple[Fault, ...] = ()
    """Faults in `game_over`, which change no result."""
    scenario: Mapping[str, Any] | None = field(default=None, hash=False)

    def save(self, path: StrPath) -> None:
        """Writes the replay: a web page if the name ends in .html, or else a file for the studio."""
        self._ask("save", path=os.fspath(path))

    def each_tick(self) -> Generator[Tick, None, None]:
        """Every tick in order. They are worked out as they are asked for, so a game of any length fits."""
        return (tick_from(tick) for tick in _items_of(self._required_replay(), "eachTick"))

    def events(self) -> Generator[GameEvent, None, None]:
        """Kicks, blocks, turnovers, goals and the like, in order."""
        return (event_from(event) for event in _items_of(self._required_replay(), "events"))

    def save_events(self, path: StrPath) -> None:
        """As CSV or JSON lines, by whether the name ends in .csv or .jsonl."""
        self._ask("saveEvents", path=os.fspath(path))

    def _ask(self, want: str, **more: str) -> Any:
        return ask({"call": "replay", "want": want, "replay": self._required_replay(), **more})

    def _required_replay(self) -> str:
        if self._replay is None:
            raise ValueError(
                "this result has no replay: it is a changed copy, its game was too long, "
                "or its vector environment was made without replays=True"
            )
        return self._replay

    @property
    def _replay(self) -> str | None:
        """Not a field, so that `repr`, `==` and `dataclasses.asdict` leave it out."""
        return vars(self).get("_replay_text")

    def _repr_html_(self) -> str | None:
        if self._replay is None:
            return None
        title = f"{self.west.name} {self.west.score}, {self.east.name} {self.east.score}"
        return _FRAME.format(title=html.escape(title), page=html.escape(self._ask("page")))


@dataclass(frozen=True)
class Performance:
    """How a team fared in some games."""

    win_rate: float
    """A draw counts as half a win."""
    interval: tuple[float, float]
    """The win rate's 95% interval."""
    point_share: float
    """Of the points, where a forfeit counts as a game lost to nil."""
    point_share_interval: tuple[float, float]
    """Its 95% interval, on which a comparison's verdict rests."""
    games: int
    wins: int
    losses: int
    draws: int
    stalemates: int
    forfeits_for: int
    """Games that its opponent forfeited."""
    forfeits_against: int
    points_for: int
    points_against: int
    ticks: int


@dataclass(frozen=True)
class Comparison(Performance):
    """The fields of `gridsoccer compare --json`: how the first team fared against the second."""

    verdict: Literal["better", "worse", "undecided"]
    stopped_by: Literal["games", "test"]
    rules: Rules
    kicker_follows: bool
    seed: int
    points: int
    scenario: Mapping[str, Any] | None = field(default=None, hash=False)
    params: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)
    """The parameters that were set, under "a" and "b"."""


@dataclass(frozen=True)
class GauntletResult(Comparison):
    opponent: str = ""


@dataclass(frozen=True)
class Gauntlet:
    """The fields of `gridsoccer compare --json` with several opponents."""

    win_rate: float
    """The mean over the opponents."""
    games: int
    results: tuple[GauntletResult, ...]
    rules: Rules
    kicker_follows: bool
    seed: int
    points: int
    scenario: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class CheckedFault(Fault):
    opponent: str = ""
    seed: int = 0


@dataclass(frozen=True)
class LimitUse:
    limit: str
    """As in the JSON: averageMs, turnMs, loadMs, memoryMb, folderMb or folderFiles."""
    used: float
    allowed: float
    share: float
    is_near: bool
    """Whether the share is past half."""


@dataclass(frozen=True)
class TimedFunction:
    name: str
    share: float
    file: str | None = None
    """A library's function has the name of its module here, and no line."""
    line: int | None = None


@dataclass(frozen=True)
class Check:
    """The fields of `gridsoccer check --json`. The team is measured only if it is `ok`."""

    ok: bool
    name: str
    games: int
    faults: tuple[CheckedFault, ...]
    rules: Rules
    kicker_follows: bool
    seed: int
    points: int
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    average_turn_ms: float | None = None
    slowest_turn_ms: float | None = None
    load_ms: float | None = None
    usage: tuple[LimitUse, ...] = ()
    slowest_functions: tuple[TimedFunction, ...] = ()
    repeats: bool | None = None
    batched: bool | None = None
    why_alone: str | None = None


def _items_of(replay: str, want: str) -> Generator[Any, None, None]:
    request = {"call": "replay", "want": want, "replay": replay}
    with Bridge() as bridge:
        answer = bridge.call(request)
        yield from json.loads(answer["items"])
        while answer["more"]:
            answer = bridge.call({})
            yield from json.loads(answer["items"])


def game_result_in(path: StrPath) -> GameResult:
    # This raises FileNotFoundError, as a reader of files is expected to.
    Path(path).stat()
    return game_result_from(**ask({"call": "replay", "want": "result", "path": os.fspath(path)}))


def game_result_from(result: dict[str, Any], replay: str | None) -> GameResult:
    game = record_from(GameResult, {"seed": None} | result)
    vars(game)["_replay_text"] = replay
    return game
