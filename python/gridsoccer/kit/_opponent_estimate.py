"""What a team knows of the opponents. Opponent 0 is whoever moves just after our first player, and so on."""

from __future__ import annotations

from typing import Protocol

from .._contract import View
from ._compass import Square
from ._rules import Side


class OpponentEstimate(Protocol):
    squares: list[Square]
    """The likeliest square of each."""

    def line_up(self, kick_off: tuple[Square, ...], our_side: Side) -> None:
        """Starts a point, with the squares of their players 1 to 4."""

    def observe(self, view: View, ball: Square, turns: int) -> None:
        """Takes in a view, before which the opponents have had so many turns that it has not been told of."""

    def chance(self, square: tuple[int, int], opponents: range) -> float:
        """The chance that one of these opponents stands on a square."""


def opponent_before(player: int, turns: int) -> int:
    """The opponent that moved so many of their turns before our player's."""
    return (player - 1 - turns) % 4
