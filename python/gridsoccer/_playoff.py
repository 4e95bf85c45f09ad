"""The knockout among a league's or a tournament's leaders."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ._calls import call
from ._types import Limits, Progress, Rules, StrPath


@dataclass(frozen=True)
class Playoff:
    """The fields of `gridsoccer playoff --json`."""

    rounds: list[dict[str, Any]]
    winner: dict[str, str]
    tie_break: str
    page: str
    rules: Rules
    kicker_follows: bool
    seed: int
    points: int


def playoff(
    folder: StrPath,
    *,
    out: StrPath,
    top: int | None = None,
    without: Sequence[str] | None = None,
    games: int = 2,
    title: str = "The final",
    rules: Rules | None = None,
    kicker_follows: bool | None = None,
    seed: int | None = None,
    points: int | None = None,
    jobs: int | None = None,
    queue: str | None = None,
    on_progress: Progress | None = None,
    limits: Limits | None = None,
    trust: bool = False,
) -> Playoff:
    """Plays `gridsoccer playoff` among the leaders of a league's or a tournament's folder.

    The page is written in the folder `out`. The rules, points and limits are by default the folder's.
    """
    return call(Playoff, "playoff", dict(locals()), "folder")
