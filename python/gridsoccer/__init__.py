"""Grid soccer for teams of four programmed players who sense very little."""

from ._contract import (
    COMPASS,
    STEPS,
    Action,
    Color,
    Direction,
    Draw,
    Field,
    Occupant,
    Sighting,
    Team,
    Terrain,
    View,
)

__all__ = [
    "COMPASS",
    "STEPS",
    "Action",
    "Color",
    "Direction",
    "Draw",
    "Field",
    "Occupant",
    "Sighting",
    "Team",
    "Terrain",
    "View",
]
