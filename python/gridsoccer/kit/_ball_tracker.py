"""The fuzzy balls of Gary Yngve and Alison Smith's Interrupting Cows, for any team to use."""

from __future__ import annotations

from .._contract import Team, View
from ._ball_cloud import BallCloud
from ._ball_drawing import draw_vision
from ._chance import Generator, draw_number
from ._compass import Square
from ._fuzzy_ball import flight_of, square_of
from ._rules import TELEPORT_TICKS, rule_set_of
from ._state import Flight
from ._wedge import Wedge

LONGEST_GAP = 32
"""After more ticks than this without a view, what was known is worth nothing."""


class BallTracker:
    """Ask it on every turn."""

    def __init__(self, team: Team, rng: Generator | None = None) -> None:
        rule_set = rule_set_of("ball_tracker", team)
        self._team = team
        self._field = rule_set.field
        # Under classic the centre column depends on the team's side.
        self._centre_columns = sorted(
            {rule_set.centre_column, self._field.width - 1 - rule_set.centre_column}
        )
        self._cloud = BallCloud(rule_set, int(draw_number(rng) * 2**32))
        self._wedge = Wedge(self._field)
        self._anywhere = Wedge(self._field)
        self._last_tick: int | None = None
        self._picked = 0

    def locate(self, view: View) -> Square:
        """Takes in what the player on turn senses, and returns a square for the ball, drawn by weight."""
        caught_up = self._catch_up(view.tick)
        self._wedge.aim(view)
        if self._wedge.distance == 1:
            self._cloud.collapse(self._wedge)
        elif caught_up:
            self._cloud.spread_and_cut(self._wedge)
        else:
            self._cloud.fill(self._wedge)
        self._picked = self._cloud.pick()
        return square_of(self._picked)

    def flight(self) -> Flight | None:
        """How the ball of the latest answer is flying. None if it is at rest, or beside the player."""
        return flight_of(self._picked)

    def squares(self) -> dict[Square, float]:
        """The weight of each square where the ball may be, the likeliest first. They add up to 1."""
        weights = sorted(self._cloud.weights().items(), key=lambda item: -item[1])
        return {square_of(place): weight for place, weight in weights}

    def draw(self) -> None:
        """Shows the viewers the latest wedge, what it cut away and what it left."""
        if self._team.draw.active and self._last_tick is not None:
            draw_vision(self._team.draw, self._field, self._cloud, self._wedge)

    def _catch_up(self, tick: int) -> bool:
        """Allows for a kick-off, a teleport or turns that it was not shown. False if it missed too much."""
        last_tick, self._last_tick = self._last_tick, tick
        since_centred = tick % TELEPORT_TICKS
        if last_tick is not None and tick - since_centred <= last_tick <= tick:
            centred, gap = False, tick - last_tick
        else:
            centred, gap = True, since_centred
        if gap > LONGEST_GAP:
            return False
        if centred:
            self._cloud.line_up(self._centre_columns)
        for _ in range(gap, 2, -2):
            self._cloud.spread_and_cut(self._anywhere)
        return True


def ball_tracker(team: Team, rng: Generator | None = None) -> BallTracker:
    """Follows the ball by the senses of all four players. Make one in `__init__`."""
    return BallTracker(team, rng)
