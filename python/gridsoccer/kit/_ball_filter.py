"""One turn of the ball tracker, from a view to a fuzzy ball."""

from __future__ import annotations

from .._contract import View
from ._ball_cloud import BallCloud
from ._rules import TELEPORT_TICKS, RuleSet
from ._wedge import Wedge

LONGEST_GAP = 32
"""After more ticks than this without a view, what was known is worth nothing."""


class BallFilter:
    def __init__(self, rule_set: RuleSet, seed: int) -> None:
        field, centre = rule_set.field, rule_set.centre_column
        # Under classic the centre column depends on the team's side.
        self._centre_columns = sorted({centre, field.width - 1 - centre})
        self._cloud = BallCloud(rule_set, seed)
        self._wedge = Wedge(field)
        self._anywhere = Wedge(field)
        self._last_tick: int | None = None

    def step(self, view: View) -> int:
        """Takes in a view, and returns a fuzzy ball drawn by weight."""
        cloud, wedge = self._cloud, self._wedge
        caught_up = self._catch_up(view.tick)
        wedge.aim(view)
        if wedge.distance == 1:
            cloud.collapse(wedge.ball_at_foot())
        elif caught_up:
            cloud.spread_and_cut(wedge)
        else:
            cloud.fill(wedge)
        return cloud.pick()

    def latest(self) -> tuple[BallCloud, Wedge]:
        """As the latest step left them."""
        return self._cloud, self._wedge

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
        while gap > 2:
            self._cloud.spread_and_cut(self._anywhere)
            gap -= 2
        return True
