"""Following the opponents under tcl.

One sighting leaves a row of squares open, but only one opponent takes one step between our turns, so four
players' sightings soon leave a single square.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations
from typing import Optional

from .._contract import View
from ._compass import Square, code_of, sign
from ._fuzzy_ball import ROW
from ._opponent_estimate import opponent_before
from ._rules import TCL, Side
from ._wedge import OWN_SQUARE, SIGHTING_BITS, sense_table

Belief = dict[tuple[int, int], float]
"""The squares where one opponent may be, and the chance of each."""
RankAt = Callable[[int, int], Optional[int]]
"""Which of this turn's sightings a square fits, if any. Sightings that are alike share one rank."""

LEAST_CHANCE = 1e-6
"""No square that the sightings allow is ever dropped, so an opponent cannot be lost."""


def _after_step(belief: Belief, rank_at: RankAt, ball_row: int) -> Belief:
    """An opponent may have stepped anywhere, but players seldom leave the ball's row behind."""
    width, height, _ = TCL.field
    stepped: Belief = {}
    for (from_x, from_y), chance in belief.items():
        away = sign(from_y - ball_row)
        for along in (-1, 0, 1):
            share = chance * 0.5 if along != 0 and along == away else chance
            y = from_y + along
            for x in (from_x - 1, from_x, from_x + 1):
                if 0 <= x < width and 0 <= y < height and rank_at(x, y) is not None:
                    stepped[x, y] = stepped.get((x, y), 0.0) + share
    return stepped


def _anywhere_sighted(rank_at: RankAt) -> Belief:
    width, height, _ = TCL.field
    return {(x, y): 1.0 for y in range(height) for x in range(width) if rank_at(x, y) is not None}


def _fit_of(belief: Belief, rank_at: RankAt) -> list[float]:
    """How well one opponent fits each sighting."""
    fit = [0.0] * 4
    for (x, y), chance in belief.items():
        rank = rank_at(x, y)
        if rank is not None:
            fit[rank] += chance
    return fit


def _joint_fits(fits: list[list[float]], ranks: list[int]) -> list[list[float]]:
    """How well each opponent fits each sighting, given that the other three must fit too."""
    first, second, third, fourth = fits
    joint = [[0.0] * 4 for _ in fits]
    for a, b, c, d in permutations(ranks):
        chance = first[a] and first[a] * second[b] * third[c] * fourth[d]
        if chance:
            for opponent, rank in enumerate((a, b, c, d)):
                joint[opponent][rank] += chance
    return joint


class OpponentFilter:
    def __init__(self) -> None:
        self.squares: list[Square] = []
        self._beliefs: list[Belief] = []
        self._senses = sense_table(TCL.field)

    def line_up(self, kick_off: tuple[Square, ...], our_side: Side) -> None:
        self.squares = list(kick_off)
        # Which side leads the cycle is not told, so after our first player comes their first or second.
        self._beliefs = [{kick_off[index]: 0.5, kick_off[(index + 1) % 4]: 0.5} for index in range(4)]

    def observe(self, view: View, ball: Square, turns: int) -> None:
        sightings = [far * 8 + code_of(way) for way, far in view.opponents or ()]
        rank_of = {sighting: rank for rank, sighting in enumerate(sightings)}
        ranks = [rank_of[sighting] for sighting in sightings]
        senses, origin = self._senses, OWN_SQUARE - view.y * ROW - view.x

        def rank_at(x: int, y: int) -> int | None:
            return rank_of.get(senses[origin + y * ROW + x] & SIGHTING_BITS)

        # A step is allowed only on to a sighted square, so none can follow another of the same opponent.
        if turns <= 4:
            for turn in range(1, turns + 1):
                opponent = opponent_before(view.player, turn)
                self._beliefs[opponent] = _after_step(self._beliefs[opponent], rank_at, ball.y)
            if self._narrow_all(rank_at, ranks):
                return
        # For a drill, or after missed turns: any opponent may be on any square that was sighted.
        self._beliefs = [_anywhere_sighted(rank_at)] * 4
        self._narrow_all(rank_at, ranks)

    def chance(self, square: tuple[int, int], opponents: range) -> float:
        total = 0.0
        for opponent in opponents:
            total += self._beliefs[opponent].get(square, 0.0)
        return total

    def _narrow_all(self, rank_at: RankAt, ranks: list[int]) -> bool:
        """Returns whether the sightings can be of these opponents at all."""
        fits = [_fit_of(belief, rank_at) for belief in self._beliefs]
        joint_fits = _joint_fits(fits, ranks)
        if not any(joint_fits[0]):
            return False
        for opponent in range(4):
            self._narrow(opponent, rank_at, fits[opponent], joint_fits[opponent])
        return True

    def _narrow(self, opponent: int, rank_at: RankAt, fit: list[float], joint: list[float]) -> None:
        # Not `sum`, which rounds differently from Python 3.12 on.
        total = joint[0] + joint[1] + joint[2] + joint[3]
        narrowed: Belief = {}
        best = 0.0
        for square, chance in self._beliefs[opponent].items():
            rank = rank_at(*square)
            if rank is None or joint[rank] == 0:
                continue
            share = (chance / fit[rank]) * (joint[rank] / total)
            narrowed[square] = max(share, LEAST_CHANCE)
            if share > best:
                best, self.squares[opponent] = share, Square(*square)
        self._beliefs[opponent] = narrowed
