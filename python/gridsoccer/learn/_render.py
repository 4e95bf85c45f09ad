"""Draws the real field, as text or as an image."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_PIXELS = 8
"""Along each side of a square."""
_COLORS = {
    "grass": (46, 125, 72),
    "sideline": (28, 78, 46),
    "goal": (205, 214, 205),
    "west": (64, 156, 255),
    "east": (255, 146, 43),
    "ball": (255, 255, 255),
}
_FROM_CENTRE = np.arange(_PIXELS) - (_PIXELS - 1) / 2
_DISC = np.hypot(*np.meshgrid(_FROM_CENTRE, _FROM_CENTRE)) <= _PIXELS / 2


def _pieces(picture: Mapping[str, Any]) -> Iterator[tuple[str, str, int, int]]:
    """The kind, the character and the square of each."""
    for side, characters in (("west", "1234"), ("east", "abcd")):
        for character, square in zip(characters, picture[side]):
            yield side, character, square["x"], square["y"]
    yield "ball", "o", picture["ball"]["x"], picture["ball"]["y"]


def draw_text(picture: Mapping[str, Any]) -> str:
    width, height = picture["field"]["width"], picture["field"]["height"]
    rows = [list("-" * width if y in (0, height - 1) else f"|{' ' * (width - 2)}|") for y in range(height)]
    for _, character, x, y in _pieces(picture):
        rows[y][x] = character
    score = picture["score"]
    heading = f"west (1-4) {score['west']} - {score['east']} east (a-d), tick {picture['ticks']}"
    return "\n".join([heading, *map("".join, rows), ""])


def draw_image(picture: Mapping[str, Any]) -> NDArray[np.uint8]:
    width, height = picture["field"]["width"], picture["field"]["height"]
    image = np.full((height * _PIXELS, width * _PIXELS, 3), _COLORS["grass"], np.uint8)
    image[:, :_PIXELS] = image[:, -_PIXELS:] = _COLORS["goal"]
    image[:_PIXELS] = image[-_PIXELS:] = _COLORS["sideline"]
    for kind, _, x, y in _pieces(picture):
        square = image[y * _PIXELS : (y + 1) * _PIXELS, x * _PIXELS : (x + 1) * _PIXELS]
        # An edge, so that the ball can be seen in a goal.
        square[~_DISC] = _COLORS["grass"]
        square[_DISC] = _COLORS[kind]
    return image
