"""The squares where the ball can be, going by one player's senses."""

from __future__ import annotations

from functools import cache

from .._contract import Field, View
from ._compass import DX, DY, bearing_of, code_of
from ._fuzzy_ball import MOTION_SHIFT, ROW, at_foot, place_at

# What a player would sense of a ball is `distance * 8 + direction`, plus a flag if it is adjacent.
DIRECTION_BITS = 7
ADJACENT = 1 << 15
SIGHTING_BITS = ADJACENT - 1
EVERY_BIT = 0xFFFF
OWN_SQUARE = 40 * ROW + ROW // 2


@cache
def sense_table(field: Field) -> tuple[int, ...]:
    """What a player would sense, by `OWN_SQUARE + the ball's place - the player's`."""
    table = [0] * (2 * OWN_SQUARE)
    for along in range(-field.height, field.height + 1):
        for across in range(-field.width, field.width + 1):
            distance = max(abs(across), abs(along))
            sense = distance * 8 + bearing_of(across, along)
            table[OWN_SQUARE + along * ROW + across] = sense if distance > 1 else sense | ADJACENT
    return tuple(table)


class Wedge:
    """A new wedge holds every square."""

    def __init__(self, field: Field) -> None:
        self.senses = sense_table(field)
        self.player = (0, 0)
        self.direction = 0
        self.distance = 0
        """0 where it is unknown."""
        # A place is in the wedge if the known bits of its sense are the ones that were sensed.
        self.origin = OWN_SQUARE - place_at(0, 0)
        self.known = 0
        self.sensed = 0

    def aim(self, view: View) -> None:
        adjacent = view.adjacent_ball is not None
        self.player = x, y = view.x, view.y
        self.direction = code_of(view.ball_direction)
        self.distance = 1 if adjacent else view.ball_distance or 0
        self.origin = OWN_SQUARE - place_at(x, y)
        self.known = EVERY_BIT if self.distance else ADJACENT | DIRECTION_BITS
        self.sensed = self.distance * 8 + self.direction + (ADJACENT if adjacent else 0)

    def ball_at_foot(self) -> int:
        """The fuzzy ball that is one step from the player in the wedge's direction."""
        (x, y), direction = self.player, self.direction
        # A plain int, because places are keys of a cache that games share.
        return int(place_at(x + DX[direction], y + DY[direction]) | at_foot(direction) << MOTION_SHIFT)

    def holds(self, place: int) -> bool:
        return self.senses[self.origin + place] & self.known == self.sensed
