"""The fuzzy balls of Gary Yngve and Alison Smith's Interrupting Cows, for any team to use."""

from __future__ import annotations

from copy import copy, deepcopy

from .._contract import Team, View
from ._ball_drawing import draw_vision
from ._ball_filter import BallFilter
from ._chance import Generator, draw_number
from ._compass import Square
from ._fuzzy_ball import PLACE_MASK, flight_of, square_of
from ._rules import rule_set_of
from ._state import Flight


class BallTracker:
    """Ask it on every turn."""

    def __init__(self, team: Team, rng: Generator | None = None) -> None:
        rule_set = rule_set_of("ball_tracker", team)
        self._team = team
        self._field = rule_set.field
        self._filter = BallFilter(rule_set, int(draw_number(rng) * 2**32))
        self._picked = 0

    def __deepcopy__(self, memo: dict[int, object]) -> BallTracker:
        """The filter is kept out of `memo`, where a team could reach what the judge's games share."""
        twin = memo[id(self)] = copy(self)
        twin._team, twin._filter = deepcopy(self._team, memo), deepcopy(self._filter)
        return twin

    def locate(self, view: View) -> Square:
        """Takes in what the player on turn senses, and returns a square for the ball, drawn by weight."""
        self._picked = picked = self._filter.step(view)
        return square_of(picked & PLACE_MASK)

    def flight(self) -> Flight | None:
        """How the ball of the latest answer is flying. None if it is at rest, or beside the player."""
        return flight_of(self._picked)

    def squares(self) -> dict[Square, float]:
        """The weight of each square where the ball may be, the likeliest first. They add up to 1."""
        cloud, _ = self._filter.latest()
        weights = sorted(cloud.weights().items(), key=lambda item: -item[1])
        return {square_of(place): weight for place, weight in weights}

    def draw(self) -> None:
        """Shows the viewers the latest wedge, what it cut away and what it left."""
        if self._team.draw.active and self._picked:
            draw_vision(self._team.draw, self._field, *self._filter.latest())


def ball_tracker(team: Team, rng: Generator | None = None) -> BallTracker:
    """Follows the ball by the senses of all four players. Make one in `__init__`."""
    return BallTracker(team, rng)
