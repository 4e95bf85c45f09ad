"""The contract between gridsoccer and a team in Python.

Everything is in the team's own frame: it attacks west. x grows to the east and y to the south,
from (0, 0) in the north-west corner.

The judge always supplies this module. A copy beside a team serves editors and unit tests only.
"""

from __future__ import annotations

from typing import Literal, Mapping, NamedTuple

__all__ = [
    "COMPASS", "STEPS", "Action", "Color", "Direction", "Draw", "Field",
    "Occupant", "Sighting", "Team", "Terrain", "View",
]

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Action = Literal[Direction, "KICK", "STAY"]
Occupant = Literal["empty", "ball", "teammate", "opponent", "blocked"]
Terrain = Literal["field", "goal", "sideline", "out"]
Color = Literal["red", "orange", "yellow", "green", "blue", "purple", "white"]

COMPASS: tuple[Direction, ...] = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
"""The eight directions, clockwise."""

STEPS: Mapping[Direction, tuple[int, int]] = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}
"""What a step in each direction adds to x and y."""


class Field(NamedTuple):
    width: int
    height: int
    kick_distance: int
    """How many squares a free kick flies."""


class Sighting(NamedTuple):
    direction: Direction
    distance: int


class View(NamedTuple):
    """All that the player on turn senses. It never changes, so you may keep it."""

    player: int
    """1 to 4."""
    tick: int
    """Ticks played so far in this point."""
    x: int
    y: int
    around: Mapping[Direction, Occupant]
    """What is on each adjacent square. "blocked" is where no player may stand."""
    terrain: Mapping[Direction, Terrain]
    """What kind of square each adjacent one is. "out" is off the field."""
    ball_direction: Direction
    """The compass point nearest to the ball's true direction."""
    ball_distance: int | None
    """Steps to the ball. None under classic."""
    opponents: tuple[Sighting, ...] | None
    """The four opponents, nearest first. None under classic."""

    @property
    def adjacent_ball(self) -> Direction | None:
        """The direction of the ball, if it is beside this player."""
        return self.ball_direction if self.around[self.ball_direction] == "ball" else None


class Draw:
    """Marks for the viewers, at (x, y) squares. They stay on the pitch until the team's next turn."""

    active: bool = False
    """False when nobody is recording. Test it to skip work that only feeds a drawing."""

    def square(self, at: tuple[float, float], color: Color | None = None) -> None:
        """Shades one square."""

    def line(self, start: tuple[float, float], end: tuple[float, float], color: Color | None = None) -> None:
        """Joins two squares."""

    def label(self, at: tuple[float, float], text: object, color: Color | None = None) -> None:
        """Writes a few words at a square."""

    def heat(self, weights: Mapping[tuple[int, int], float], color: Color | None = None) -> None:
        """Draws a heat map. Only the proportions of the weights matter."""


class Team:
    """Subclass this, and write `act`. One instance plays one game: it is the four players' shared memory.

    The game's settings below are in place before `__init__` runs.
    """

    name: str = ""
    rules: Literal["tcl", "classic"] = "tcl"
    kicker_follows: bool = False
    """Whether a kicker follows into the square that the ball left."""
    points: int = 7
    """The points needed to win."""
    field: Field = Field(79, 33, 10)
    draw: Draw = Draw()

    def act(self, view: View) -> Action:
        """Answers for the player on turn."""
        raise NotImplementedError("a team needs a method act(self, view)")

    def point_start(self) -> None:
        """Called at each kick-off."""

    def point_won(self) -> None:
        """Called when this team has scored."""

    def point_lost(self) -> None:
        """Called when the other team has scored and, under classic, when the ball teleports."""

    def game_over(self) -> None:
        """Called last."""
