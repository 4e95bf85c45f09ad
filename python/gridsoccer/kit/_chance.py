"""Where the kit's random numbers come from."""

from __future__ import annotations

import random
from typing import Protocol


class Generator(Protocol):
    """A `random.Random`, a numpy generator, or anything else that draws numbers in [0, 1)."""

    def random(self) -> float: ...


def draw_number(rng: Generator | None) -> float:
    """`random.random` is looked up at each call, because games that share a process swap it."""
    return random.random() if rng is None else rng.random()
