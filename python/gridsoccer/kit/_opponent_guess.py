"""Guessing at the opponents under classic, which shows only those that are adjacent."""

from __future__ import annotations

from .._contract import View
from ._compass import Square, distance, sign
from ._opponent_estimate import opponent_before
from ._placing import fit_to_view
from ._rules import CLASSIC, Side

NEAREST_UNSEEN = 2
"""A guess stops this far from the ball, since an opponent that has not been seen there may never come."""


class OpponentGuess:
    """Supposes that each runs at the square behind the ball, and corrects that whenever one is seen."""

    def __init__(self) -> None:
        self.squares: list[Square] = []

    def line_up(self, kick_off: tuple[Square, ...], our_side: Side) -> None:
        # East leads the cycle, so after west's first player comes east's second.
        first = 1 if our_side == "west" else 0
        self.squares = [*kick_off[first:], *kick_off[:first]]

    def observe(self, view: View, ball: Square, turns: int) -> None:
        for turn in range(turns, 0, -1):
            opponent = opponent_before(view.player, turn)
            x, y = self.squares[opponent]
            if distance((x, y), ball) > NEAREST_UNSEEN:
                self.squares[opponent] = Square(x + sign(ball.x - 1 - x), y + sign(ball.y - y))
        self.squares = fit_to_view(CLASSIC, view, "opponent", self.squares, [ball])

    def chance(self, square: tuple[int, int], opponents: range) -> float:
        return float(any(self.squares[opponent] == square for opponent in opponents))
