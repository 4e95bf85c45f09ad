"""Putting guessed players on squares that the rules allow and that a view does not deny."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count

from .._contract import COMPASS, Occupant, View
from ._compass import Square, distance, nearest, step
from ._rules import RuleSet


def nearest_open(rule_set: RuleSet, near: Square, is_open: Callable[[Square], bool]) -> Square:
    """The nearest square where a player may stand and that `is_open` accepts: of equals, the first by row."""
    if rule_set.can_stand(*near) and is_open(near):
        return near
    widening = (
        Square(x, y)
        for reach in count(1)
        for y in range(near.y - reach, near.y + reach + 1)
        for x in range(near.x - reach, near.x + reach + 1)
    )
    return next(square for square in widening if rule_set.can_stand(*square) and is_open(square))


def fit_to_view(
    rule_set: RuleSet, view: View, occupant: Occupant, guesses: Sequence[Square], taken: Sequence[Square]
) -> list[Square]:
    """Moves the nearest guesses on to the adjacent squares where the view shows this occupant.

    Any other guess that is in sight of the player, or on a square that is taken, moves to the nearest that
    is neither.
    """
    around, x, y = view.around, view.x, view.y
    seen = [step(view, way) for way in COMPASS if around[way] == occupant]
    placed = list(guesses)
    unplaced = list(range(len(guesses)))
    # Squares that a guess is already on come first, so that it is not taken for a neighbour.
    if len(seen) > 1:
        seen.sort(key=lambda square: min(distance(square, guess) for guess in guesses))
    for square in seen:
        placed[unplaced.pop(nearest([guesses[index] for index in unplaced], square))] = square
    used = list(taken)

    def is_open(square: Square) -> bool:
        return not (-1 <= square.x - x <= 1 and -1 <= square.y - y <= 1) and square not in used

    for index in unplaced:
        placed[index] = nearest_open(rule_set, guesses[index], is_open)
        used.append(placed[index])
    return placed
