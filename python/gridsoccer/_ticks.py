"""A game tick by tick, and as events. docs/analyze.md describes both."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from ._contract import Action, Sighting, View

Side = Literal["west", "east"]
Obstacle = Literal["teammate", "opponent", "edge"]


class Square(NamedTuple):
    x: int
    y: int


class Turn(NamedTuple):
    side: Side
    player: int


class Position(NamedTuple):
    """On the real field."""

    ball: Square
    west: tuple[Square, ...]
    """Players 1 to 4."""
    east: tuple[Square, ...]
    turn: Turn


class Score(NamedTuple):
    west: int
    east: int


class Goal(NamedTuple):
    side: Side
    """The side that scored."""
    x: int
    y: int


class Step(NamedTuple):
    outcome: Literal["stay", "move", "block", "push", "kick", "stuck"]
    blocked_by: Obstacle | None
    jump: bool
    teleport: bool
    goal: Goal | None


class Tick(NamedTuple):
    """The game before a tick, what the player on turn sensed and answered, and what came of it."""

    tick: int
    position: Position
    score: Score
    view: View
    """In the own frame of the player on turn, as is the action."""
    action: Action
    step: Step


class GameEvent(NamedTuple):
    tick: int
    kind: Literal["kick", "push", "stuck", "block", "empty-kick", "turnover", "race", "goal", "own-goal"]
    side: Side
    player: int | None
    x: int
    y: int
    heading: Literal["backward", "sideways", "forward"] | None
    blocked_by: Obstacle | None
    behind: int | None
    """For a goal: how many of the side that conceded it were behind the ball."""


def _view_from(view: dict[str, Any]) -> View:
    opponents = view.get("opponents")
    return View(
        player=view["player"],
        tick=view["tick"],
        x=view["x"],
        y=view["y"],
        around=view["around"],
        terrain=view["terrain"],
        ball_direction=view["ballDirection"],
        ball_distance=view.get("ballDistance"),
        opponents=opponents and tuple(Sighting(**sighting) for sighting in opponents),
    )


def _position_from(position: dict[str, Any]) -> Position:
    west, east = (tuple(Square(**square) for square in position[side]) for side in ("west", "east"))
    return Position(Square(**position["ball"]), west, east, Turn(**position["turn"]))


def tick_from(fields: dict[str, Any]) -> Tick:
    step = fields["step"]
    goal = Goal(**step["goal"]) if "goal" in step else None
    return Tick(
        tick=fields["tick"],
        position=_position_from(fields["position"]),
        score=Score(**fields["score"]),
        view=_view_from(fields["view"]),
        action=fields["action"],
        step=Step(step["outcome"], step.get("blockedBy"), step["jump"], step["teleport"], goal),
    )


def event_from(fields: dict[str, Any]) -> GameEvent:
    return GameEvent._make(
        fields.get("blockedBy" if name == "blocked_by" else name) for name in GameEvent._fields
    )
