"""What the player on turn in a state senses."""

from __future__ import annotations

from functools import cache
from operator import attrgetter
from types import MappingProxyType

from .._contract import COMPASS, Direction, Occupant, Sighting, Terrain, View
from ._compass import DX, DY, Square, bearing_of
from ._rules import RuleSet
from ._state import State


@cache
def _surroundings(
    rule_set: RuleSet, x: int, y: int
) -> tuple[MappingProxyType[Direction, Terrain], MappingProxyType[Direction, Occupant]]:
    """The terrain beside a square, and what is there on an empty field."""
    beside = [(way, x + DX[code], y + DY[code]) for code, way in enumerate(COMPASS)]
    terrain = {way: rule_set.terrain_at(x, y) for way, x, y in beside}
    around: dict[Direction, Occupant] = {
        way: "empty" if rule_set.can_stand(x, y) else "blocked" for way, x, y in beside
    }
    return MappingProxyType(terrain), MappingProxyType(around)


@cache
def _sighting(across: int, along: int) -> Sighting:
    return Sighting(COMPASS[bearing_of(across, along)], max(abs(across), abs(along)))


def view_of(rule_set: RuleSet, state: State) -> View:
    own, others = (state.teammates, state.opponents) if state.our_turn else (state.opponents, state.teammates)
    mover_x, mover_y = mover = own[state.player - 1]
    sign = 1 if state.our_turn else -1
    x, y = mover if state.our_turn else rule_set.in_frame_of("west", mover)

    def sight(square: Square) -> Sighting:
        return _sighting(sign * (square.x - mover_x), sign * (square.y - mover_y))

    # Squares clear of the edges share one entry, which keeps the cache small.
    width, height, _ = rule_set.field
    shared_terrain, empty = _surroundings(
        rule_set, 2 if 2 < x < width - 2 else x, 2 if 2 < y < height - 2 else y
    )
    terrain, around = shared_terrain.copy(), empty.copy()
    ball = sight(state.ball)
    if ball.distance == 1:
        around[ball.direction] = "ball"
    for square in (*own, *others):
        if -1 <= square.x - mover_x <= 1 and -1 <= square.y - mover_y <= 1 and square != mover:
            around[sight(square).direction] = "teammate" if square in own else "opponent"

    if rule_set.name != "tcl":
        return View(state.player, state.tick, x, y, around, terrain, ball.direction, None, None)
    opponents = tuple(sorted(map(sight, others), key=attrgetter("distance")))
    return View(state.player, state.tick, x, y, around, terrain, ball.direction, ball.distance, opponents)
