"""The fuzzy balls. They weigh the same, so the weight of a square is the number of them on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from ._fuzzy_ball import (
    MOTION_SHIFT,
    MOVES,
    PLACE_MASK,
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


def _jumps_ahead() -> tuple[int, int]:
    """The multipliers and increments that take the generator 1 to `BATCH` steps on, in 8 bytes each."""
    multiplier, increment, multipliers, increments = 1, 0, 0, 0
    for step in range(BATCH):
        multiplier, increment = multiplier * MULTIPLIER & WORD, (increment * MULTIPLIER + INCREMENT) & WORD
        multipliers |= multiplier << 64 * step
        increments |= increment << 64 * step
    return multipliers, increments


MULTIPLIERS, INCREMENTS = _jumps_ahead()


@lru_cache(maxsize=4096)
def _parent_picker(count: int, start: int) -> Callable[[list[int]], tuple[int, ...]]:
    """Even strides from a random start give each of `count` balls its fair share of a batch."""
    return itemgetter(*[stride // BATCH for stride in range(start, start + BATCH * count, count)])


class BallCloud:
    def __init__(self, rule_set: RuleSet, seed: int) -> None:
        self._field = rule_set.field
        self._moves = move_table(rule_set.name)
        self._in_play = in_play_table(rule_set.field)
        self._balls: list[int] = []
        self._earlier: list[int] = []
        """The balls as they were before the latest turn."""
        self.bits = seed & WORD
        """The state of the generator."""

    def line_up(self, columns: Iterable[int]) -> None:
        """The ball is at rest somewhere on these columns."""
        self._earlier = []
        self._balls = [place_at(x, y) for x in columns for y in range(1, self._field.height - 1)]

    def fill(self, wedge: Wedge) -> None:
        """Nothing is known but the wedge."""
        self._earlier = []
        self._balls = self._search(wedge, place_at(1, 1), self._field.width)

    def collapse(self, ball: int) -> None:
        """The ball is beside the player, and so it is nowhere else."""
        self._earlier, self._balls = self._balls, [ball]

    def spread_and_cut(self, wedge: Wedge) -> None:
        """Moves the balls on by one turn of the team, and keeps those that land in the wedge."""
        self._earlier, self._balls = self._balls, []
        for _ in range(MOST_BATCHES):
            self._send_batch(wedge)
            if len(self._balls) >= ENOUGH:
                return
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
        self.bits = (self.bits * MULTIPLIER + INCREMENT) & WORD
        return (self.bits >> 16) * count >> 16

    def _send_batch(self, wedge: Wedge) -> None:
        """This is where a tracker's time goes, so the loop only looks things up."""
        earlier, moves, in_play, balls = self._earlier, self._moves, self._in_play, self._balls
        senses, origin, known, sensed = wedge.senses, wedge.origin, wedge.known, wedge.sensed
        parents = _parent_picker(len(earlier), self._below(len(earlier)))(earlier)
        # One long multiplication draws the whole batch. A move is chosen by the top byte of its 32 bits.
        words = (self.bits * MULTIPLIERS + INCREMENTS).to_bytes(8 * BATCH, "little")
        self.bits = int.from_bytes(words[-8:-4], "little")
        last_parent = last_move = None
        for parent, drawn in zip(parents, words[3::8]):
            if parent != last_parent:
                last_parent, last_move, choices = parent, None, moves[parent >> MOTION_SHIFT]
            move = choices[drawn]
            # Most balls have the parent and the move of the one before.
            if move is not last_move:
                last_move, ball = move, parent + move
                place = ball & PLACE_MASK
                if not in_play[place]:
                    ball = place = parent & PLACE_MASK
                is_kept = senses[origin + place] & known == sensed
            if is_kept:
                balls.append(ball)

    def _search(self, wedge: Wedge, near: int, reach: int) -> list[int]:
        """The squares of the wedge that are nearest to a place, looking ever wider."""
        width, height, _ = self._field
        near_x, near_y = square_of(near & PLACE_MASK)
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
