"""What `analyze` returns. docs/analyze.md defines each measure."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import Any, cast

from ._bridge import write_files
from ._records import record_from
from ._results import Comparison
from ._ticks import Side
from ._types import StrPath

_FRAME = (
    '<iframe title="Analysis" srcdoc="{page}" sandbox="allow-scripts" '
    'style="width: 100%; height: 800px; border: 0"></iframe>'
)


@dataclass(frozen=True)
class ByObstacle:
    teammate: int
    opponent: int
    edge: int


@dataclass(frozen=True)
class TouchStats:
    forward: int
    sideways: int
    backward: int
    ground_gained: int
    ground_lost: int


@dataclass(frozen=True)
class Races:
    won: int
    lost: int
    nearer: int
    lost_when_nearer: int


@dataclass(frozen=True)
class GroundConceded:
    total: int
    while_bunched: int
    with_nobody_behind: int


@dataclass(frozen=True)
class WingStats:
    rounds: int
    cover: float
    touches: int
    ground_conceded: int


@dataclass(frozen=True)
class Wings:
    north: WingStats
    south: WingStats


@dataclass(frozen=True)
class PlayerStats:
    turns: int
    touches: int
    blocked: ByObstacle


@dataclass(frozen=True)
class TeamStats:
    """Totals over all the games, but for `territory`, `bunching` and `cover`, which are shares."""

    turns: int
    territory: float
    touches: int
    kicks: TouchStats
    pushes: TouchStats
    turnovers: int
    turnovers_in_own_third: int
    races: Races
    blocked: ByObstacle
    stuck: ByObstacle
    empty_kicks: int
    bunching: float
    conceded: int
    own_goals: int
    behind_ball: tuple[int, ...]
    """The goals conceded with 0, 1, 2, 3 and 4 players behind the ball."""
    ground_conceded: GroundConceded
    wings: Wings
    players: tuple[PlayerStats, ...]


@dataclass(frozen=True)
class Stats:
    a: TeamStats
    b: TeamStats


@dataclass(frozen=True)
class Finding:
    """A flaw of the first team. Its moment opens at `tick` of the game with `seed`, played as `side`."""

    kind: str
    text: str
    cost: float
    """An estimate, in points a game."""
    cost_interval: tuple[float, float]
    players: tuple[int, ...]
    """Those who have the flaw, unless it is the whole team's."""
    moment: str
    game: int
    seed: int
    side: Side
    tick: int
    happens_at: int
    player: int | None = None
    """Whom the moment is about. It is on turn at `tick`."""
    command: str | None = None
    """Opens that moment. There is none if a team is a class."""


@dataclass(frozen=True)
class Analysis(Comparison):
    """The fields of `gridsoccer analyze --json`. In Jupyter it shows as its page."""

    # These have defaults only because they come after a field that has one.
    stats: Stats = cast("Stats", None)  # noqa: RUF009
    findings: tuple[Finding, ...] = ()
    """At most three, the costliest first."""

    def save(self, path: StrPath) -> None:
        """Writes the web page, with heat maps and each finding's moment."""
        if self._page is None:
            raise ValueError("this analysis has no page: it was made with page=False, or is a changed copy")
        write_files((path, "page", self._page))

    @property
    def _page(self) -> str | None:
        """Not a field, so that `repr`, `==` and `dataclasses.asdict` leave it out."""
        return vars(self).get("_page_text")

    def _repr_html_(self) -> str | None:
        return self._page and _FRAME.format(page=html.escape(self._page))


def analysis_from(analysis: dict[str, Any], page: str | None = None) -> Analysis:
    result = record_from(Analysis, analysis)
    vars(result)["_page_text"] = page
    return result
