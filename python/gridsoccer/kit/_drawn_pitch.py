"""From a picture of part of the pitch to a state."""

from __future__ import annotations

from ._compass import Square, SquareLike, xy_of
from ._rules import RuleSet
from ._state import State, checked_state

BALL, TEAMMATES, OPPONENTS, EMPTY = "o", "1234", "abcd", "."


def _rows_of(drawing: str) -> list[str]:
    """Spaces and blank lines mean nothing, so a drawing can be indented and spread out."""
    if not isinstance(drawing, str):
        raise TypeError('a drill needs a drawing, such as ".o1."')
    rows = ["".join(line.split()) for line in drawing.split("\n") if line.strip()]
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(f"the rows of a drawing must be equally long: write {EMPTY} for an empty square")
    return rows


def _pieces_in(rows: list[str], left: int, top: int) -> dict[str, Square]:
    pieces: dict[str, Square] = {}
    for y, row in enumerate(rows, top):
        for x, letter in enumerate(row, left):
            if letter == EMPTY:
                continue
            if letter not in BALL + TEAMMATES + OPPONENTS:
                raise ValueError(f"a drawing has o for the ball, 1 to 4, a to d and dots, and not {letter}")
            if letter in pieces:
                raise ValueError(f"the drawing has {letter} twice")
            pieces[letter] = Square(x, y)
    return pieces


def _complete_team(letters: str, x: int, height: int, pieces: dict[str, Square]) -> tuple[Square, ...]:
    """Players that are not drawn wait in a column by their own goal, on the half of it away from the ball."""
    column = [Square(x, y) for y in range(1, height - 1)]
    if pieces[BALL].y * 2 < height:
        column.reverse()
    free = [square for square in column if square not in pieces.values()]
    return tuple(pieces.get(letter, waiting) for letter, waiting in zip(letters, free))


def state_from_drawing(rule_set: RuleSet, drawing: str, at: SquareLike | None, player: int | None) -> State:
    """`at` is the drawing's north-west square. The drawing is centred without it."""
    width, height, _ = rule_set.field
    rows = _rows_of(drawing)
    if not any(BALL in row for row in rows):
        raise ValueError("the drawing needs a ball: o")
    left, top = ((width - len(rows[0])) // 2, (height - len(rows)) // 2) if at is None else xy_of(at)
    pieces = _pieces_in(rows, left, top)
    drawn = [int(letter) for letter in TEAMMATES if letter in pieces]
    if not drawn:
        raise ValueError("the drawing needs one of your players: 1 to 4")
    state = State(
        ball=pieces[BALL],
        teammates=_complete_team(TEAMMATES, width - 2, height, pieces),
        opponents=_complete_team(OPPONENTS, 1, height, pieces),
        our_turn=True,
        player=drawn[0] if player is None else player,
        tick=0,
    )
    return checked_state(rule_set, state)
