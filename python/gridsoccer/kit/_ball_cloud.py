"""The fuzzy balls. They weigh the same, so the weight of a square is the number of them on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from ._compass import DX, DY
from ._fuzzy_ball import (
    MOTION_SHIFT,
    MOVE_BITS,
    MOVES,
    PLACE_MASK,
    at_foot,
    in_play_table,
    move_table,
    place_at,
    runs_of,
    square_of,
)
from ._rules import RuleSet
from ._wedge import Wedge

BATCH = 64
"""How many fuzzy balls are sent out at a time."""
ENOUGH = 24
"""While a wedge leaves fewer than this, more are sent out, up to `MOST_BATCHES`."""
MOST_BATCHES = 4
FIRST_REACH = 4
"""How far from a lost ball the search for it first looks."""

# A linear congruential generator, as in TypeScript: a turn needs many random bits, and no great quality.
MULTIPLIER, INCREMENT, WORD = 1664525, 1013904223, 0xFFFFFFFF


class BallCloud:
    def __init__(self, rule_set: RuleSet, seed: int) -> None:
        self._field = rule_set.field
        self._moves = move_table(rule_set.name)
        self._in_play = in_play_table(rule_set.field)
        self._balls: list[int] = []
        self._earlier: list[int] = []
        """The balls as they were before the latest turn."""
        self._bits = seed

    def line_up(self, columns: Iterable[int]) -> None:
        """The ball is at rest somewhere on these columns."""
        self._earlier = []
        self._balls = [place_at(x, y) for x in columns for y in range(1, self._field.height - 1)]

    def fill(self, wedge: Wedge) -> None:
        """Nothing is known but the wedge."""
        self._earlier = []
        self._balls = self._search(wedge, place_at(1, 1), self._field.width)

    def collapse(self, wedge: Wedge) -> None:
        """The ball is beside the player, and so it is nowhere else."""
        (x, y), direction = wedge.player, wedge.direction
        self._earlier = self._balls
        self._balls = [place_at(x + DX[direction], y + DY[direction]) | at_foot(direction) << MOTION_SHIFT]

    def spread_and_cut(self, wedge: Wedge) -> None:
        """Moves the balls on by one turn of the team, and keeps those that land in the wedge."""
        self._earlier, self._balls = self._balls, []
        for _ in range(MOST_BATCHES):
            if len(self._balls) < ENOUGH:
                self._send_batch(wedge)
        # If none is left, the ball has done the unexpected.
        if not self._balls:
            self._balls = self._search(wedge, self._earlier[0], FIRST_REACH)

    def pick(self) -> int:
        """A fuzzy ball, drawn by weight."""
        return self._balls[self._below(len(self._balls))]

    def weights(self) -> dict[int, float]:
        """The weight of each place. They add up to 1."""
        weights: dict[int, float] = {}
        for ball in self._balls:
            place = ball & PLACE_MASK
            weights[place] = weights.get(place, 0.0) + 1 / len(self._balls)
        return weights

    def uncut_weights(self) -> dict[int, float]:
        """The weights after the latest spread and before its cut, from every move, not only those drawn."""
        parents: defaultdict[int, float] = defaultdict(float)
        for ball in self._earlier:
            parents[ball] += 1 / (len(self._earlier) * MOVES)
        weights: defaultdict[int, float] = defaultdict(float)
        for ball, weight in parents.items():
            runs = [
                (self._place_after(ball, move), odds)
                for move, odds in runs_of(self._moves[ball >> MOTION_SHIFT])
            ]
            # Added up as in TypeScript, so that both round alike and draw the same squares.
            for place, run in groupby(runs, key=itemgetter(0)):
                weights[place] += weight * sum(odds for _, odds in run)
        return weights

    def _place_after(self, ball: int, move: int) -> int:
        place = (ball + move) & PLACE_MASK
        return place if self._in_play[place] else ball & PLACE_MASK

    def _below(self, count: int) -> int:
        self._bits = (self._bits * MULTIPLIER + INCREMENT) & WORD
        return (self._bits >> 16) * count >> 16

    def _send_batch(self, wedge: Wedge) -> None:
        """This is where a tracker's time goes, so it looks things up and calls nothing of ours."""
        earlier, moves, in_play, keep = self._earlier, self._moves, self._in_play, self._balls.append
        senses, origin, known, sensed = wedge.senses, wedge.origin, wedge.known, wedge.sensed
        parents = len(earlier)
        # Even strides from a random start give each earlier ball its fair share of the batch.
        start = self._below(parents)
        bits, unused_bits = self._bits, 32 - MOVE_BITS
        for stride in range(start, start + BATCH * parents, parents):
            bits = (bits * MULTIPLIER + INCREMENT) & WORD
            parent = earlier[stride // BATCH]
            ball = parent + moves[parent >> MOTION_SHIFT][bits >> unused_bits]
            place = ball & PLACE_MASK
            if not in_play[place]:
                ball = place = parent & PLACE_MASK
            if senses[origin + place] & known == sensed:
                keep(ball)
        self._bits = bits

    def _search(self, wedge: Wedge, near: int, reach: int) -> list[int]:
        """The squares of the wedge that are nearest to a place, looking ever wider."""
        width, height, _ = self._field
        near_x, near_y = square_of(near)
        while reach < 2 * width:
            left, right = max(near_x - reach, 1), min(near_x + reach, width - 2)
            found = [
                place
                for y in range(max(near_y - reach, 1), min(near_y + reach, height - 2) + 1)
                for place in range(place_at(left, y), place_at(right, y) + 1)
                if wedge.holds(place)
            ]
            if found:
                return found
            reach *= 2
        # Only a made-up view can point at no square at all.
        return [near]
