"""What `play_game` and `compare` return."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from ._bridge import Bridge
from ._ticks import GameEvent, Side, Tick, event_from, tick_from

ResultT = TypeVar("ResultT")

# The page has styles and keys of its own, and shows text that teams wrote, so it is kept in a frame.
_FRAME = (
    '<iframe title="{title}" srcdoc="{page}" sandbox="allow-scripts allow-downloads" '
    'style="width: 100%; max-width: 900px; height: 740px; border: 0"></iframe>'
)


@dataclass(frozen=True)
class TeamScore:
    name: str
    score: int

    @property
    def params(self) -> dict[str, Any]:
        """The parameters that were set. Not a field, so that `asdict` and `astuple` keep their shape."""
        return dict(vars(self).get("_params", {}))


@dataclass(frozen=True)
class Fault:
    side: Side
    kind: Literal["crash", "invalid-action", "timeout", "memory", "violation"]
    tick: int
    """The number of ticks played before it."""
    message: str


@dataclass(frozen=True)
class GameResult:
    """The fields of `gridsoccer play --json`. In Jupyter it shows as the replay viewer."""

    west: TeamScore
    east: TeamScore
    winner: Side | None
    ending: Literal["points", "stalemate", "tick-limit", "forfeit"]
    ticks: int
    rules: Literal["tcl", "classic"]
    kicker_follows: bool
    seed: int
    points: int
    fault: Fault | None = None
    """Why the game was forfeited."""
    game_over_faults: tuple[Fault, ...] = ()
    """Faults in `game_over`, which change no result."""
    scenario: Mapping[str, Any] | None = field(default=None, hash=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the replay: a web page if the name ends in .html, or else a file for the studio."""
        replay = self._required_replay()
        is_page = Path(path).suffix.lower() == ".html"
        Path(path).write_bytes((_page_of(replay) if is_page else replay).encode())

    def each_tick(self) -> Generator[Tick, None, None]:
        """Every tick in order. They are worked out as they are asked for, so a game of any length fits."""
        return (tick_from(tick) for tick in _items_of(self._required_replay(), "ticks"))

    def events(self) -> Generator[GameEvent, None, None]:
        """Kicks, blocks, turnovers, goals and the like, in order."""
        return (event_from(event) for event in _items_of(self._required_replay(), "events"))

    def save_events(self, path: str | os.PathLike[str]) -> None:
        """As CSV or JSON lines, by whether the name ends in .csv or .jsonl."""
        request = {"replay": self._required_replay(), "path": checked_event_path(path)}
        with Bridge() as bridge:
            bridge.call({"call": "replay", "want": "event file", **request})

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
        return _FRAME.format(title=html.escape(title), page=html.escape(_page_of(self._replay)))


@dataclass(frozen=True)
class Comparison:
    """The fields of `gridsoccer compare --json`: how the first team fared against the second."""

    win_rate: float
    """A draw counts as half a win."""
    interval: tuple[float, float]
    """The win rate's 95% interval."""
    verdict: Literal["better", "worse", "undecided"]
    games: int
    wins: int
    losses: int
    draws: int
    stalemates: int
    forfeits_for: int
    """Games that the second team forfeited."""
    forfeits_against: int
    points_for: int
    points_against: int
    ticks: int
    stopped_by: Literal["games", "test"]
    rules: Literal["tcl", "classic"]
    kicker_follows: bool
    seed: int
    points: int
    scenario: Mapping[str, Any] | None = field(default=None, hash=False)

    @property
    def params(self) -> dict[str, dict[str, Any]]:
        """The parameters that were set, under "a" and "b". Not a field, as in a game's result."""
        return dict(vars(self).get("_params", {}))


def _with_params(result_class: type[ResultT], fields: dict[str, Any]) -> ResultT:
    result = result_class(**{name: value for name, value in fields.items() if name != "params"})
    vars(result)["_params"] = fields.get("params", {})
    return result


def _page_of(replay: str) -> str:
    with Bridge() as bridge:
        return str(bridge.call({"call": "page", "replay": replay}))


def _items_of(replay: str, want: str) -> Generator[Any, None, None]:
    request = {"call": "replay", "want": want, "replay": replay}
    with Bridge() as bridge:
        answer = bridge.call(request)
        yield from json.loads(answer["items"])
        while answer["more"]:
            answer = bridge.call({})
            yield from json.loads(answer["items"])


def checked_event_path(path: str | os.PathLike[str]) -> str:
    if Path(path).suffix.lower() not in (".csv", ".jsonl"):
        raise ValueError(f"the name of a file of events must end in .csv or .jsonl, not {os.fspath(path)!r}")
    return os.fspath(path)


def game_result_in(path: str | os.PathLike[str]) -> GameResult:
    # This raises FileNotFoundError, as a reader of files is expected to.
    Path(path).stat()
    with Bridge() as bridge:
        answer = bridge.call({"call": "replay", "want": "result", "path": os.fspath(path)})
    if "problem" in answer:
        raise ValueError(answer["problem"])
    return game_result_from(answer["result"], answer["replay"])


def game_result_from(fields: dict[str, Any], replay: str | None) -> GameResult:
    nested: dict[str, Any] = {
        "west": _with_params(TeamScore, fields["west"]),
        "east": _with_params(TeamScore, fields["east"]),
        "fault": Fault(**fields["fault"]) if "fault" in fields else None,
        "game_over_faults": tuple(Fault(**fault) for fault in fields.get("game_over_faults", ())),
    }
    result = GameResult(**fields | nested)
    vars(result)["_replay_text"] = replay
    return result


def comparison_from(fields: dict[str, Any]) -> Comparison:
    low, high = map(float, fields["interval"])
    # JSON writes 1.0 as 1.
    floats: dict[str, Any] = {"win_rate": float(fields["win_rate"]), "interval": (low, high)}
    return _with_params(Comparison, fields | floats)
