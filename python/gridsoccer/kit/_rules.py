"""The fixed facts of each rule set."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

from .._contract import Field, Team, Terrain
from ._compass import Square

Rules = Literal["tcl", "classic"]
Side = Literal["west", "east"]

TELEPORT_TICKS = 3000


class RuleSet(NamedTuple):
    name: Rules
    field: Field
    margin: int
    """How far from the edge of the field players must keep."""
    kick_off_rows: tuple[int, ...]
    """Of the east team's players 1 to 4."""
    centre_column: int
    """A kick-off or a teleport puts the ball here on the real field, on a row up to `last_centre_row`."""
    last_centre_row: int

    def can_stand(self, x: int, y: int) -> bool:
        width, height, _ = self.field
        return self.margin <= x < width - self.margin and self.margin <= y < height - self.margin

    def is_in_play(self, x: int, y: int) -> bool:
        """Whether a square is neither goal, nor sideline, nor off the field."""
        return 0 < x < self.field.width - 1 and 0 < y < self.field.height - 1

    def terrain_at(self, x: int, y: int) -> Terrain:
        width, height, _ = self.field
        if not (0 <= x < width and 0 <= y < height):
            return "out"
        if y in (0, height - 1):
            return "sideline"
        return "goal" if x in (0, width - 1) else "field"

    def in_frame_of(self, side: Side, square: tuple[int, int]) -> Square:
        """Takes a square from the real field to a side's own frame, or back."""
        x, y = square
        if side == "east":
            return Square(x, y)
        return Square(self.field.width - 1 - x, self.field.height - 1 - y)


TCL = RuleSet("tcl", Field(79, 33, 10), 0, (4, 12, 20, 28), 39, 31)
CLASSIC = RuleSet("classic", Field(80, 23, 10), 1, (2, 8, 14, 20), 38, 20)
KICK_OFF_GAP = 8
"""The columns between the ball and each team."""


def rule_set_named(rules: object) -> RuleSet:
    if rules not in ("tcl", "classic"):
        raise ValueError(f"rules must be tcl or classic, not {rules!r}")
    return TCL if rules == "tcl" else CLASSIC


def rule_set_of(helper: str, team: Team) -> RuleSet:
    if not isinstance(team, Team):
        raise TypeError(f"{helper} needs your team: in __init__, call {helper}(self)")
    return rule_set_named(team.rules)


@cache
def kick_off_of(rule_set: RuleSet, side: Side, frame: Side) -> tuple[Square, ...]:
    """Where one side's players 1 to 4 kick off, as the players of `frame` see it."""
    x = rule_set.centre_column + (KICK_OFF_GAP if side == "east" else -KICK_OFF_GAP)
    # Under classic both sides are numbered from the real north.
    is_reversed = side == "west" and rule_set.name == "tcl"
    rows = rule_set.kick_off_rows[::-1] if is_reversed else rule_set.kick_off_rows
    return tuple(rule_set.in_frame_of(frame, (x, y)) for y in rows)
