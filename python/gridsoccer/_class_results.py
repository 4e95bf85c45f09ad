"""What `tournament` and `grade` return. Their rows are dicts, which `pandas.DataFrame` takes as they are."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from ._types import Rules


@dataclass(frozen=True)
class _ClassResult:
    games: int
    """All the games that count, of which this call had to play `played`."""
    played: int
    rejected: list[dict[str, Any]]
    ignored: list[dict[str, Any]]
    copies: dict[str, Any]
    rules: Rules
    kicker_follows: bool
    seed: int
    points: int


@dataclass(frozen=True)
class Tournament(_ClassResult):
    """The fields of `gridsoccer tournament --json`."""

    standings: list[dict[str, Any]]
    unrepeatable: list[str]
    ticks: int
    format: Literal["round-robin", "swiss"]
    rounds: int | None = None
    held: list[dict[str, Any]] = field(default_factory=list)
    params: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Grading(_ClassResult):
    """The fields of `gridsoccer grade --json`."""

    grades: list[dict[str, Any]]
    held: list[dict[str, Any]]
    """Entries that await the instructor's decision. They are in neither `grades` nor `rejected`."""
    excused: list[dict[str, Any]]
    import_notes: list[str]
    out_of: float
    params: dict[str, dict[str, Any]] = field(default_factory=dict)
