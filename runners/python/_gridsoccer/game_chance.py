"""Gives each of the games in one process a `random` and a `numpy.random` of its own."""

from __future__ import annotations

import random
import sys
from typing import Any

from . import chance


class Generators:
    """One game's. `seed_all` seeds them once they are current."""

    def __init__(self) -> None:
        self.random = random.Random(0)
        self.entropy = random.Random(0)
        self.numpy: object = None


class Current:
    """The generators of the game that is being called. Swapping those costs far less than their state."""

    __slots__ = ("generators", "view")
    generators: Generators
    view: object
    """The one that its player was last given."""

    def new_game(self) -> None:
        self.generators = Generators()
        # Even with a seed, making this draws entropy, which must not be another game's.
        if numpy_random := sys.modules.get("numpy.random"):
            self.generators.numpy = numpy_random.RandomState(0)

    def _redirect(self, owner: object, generator: str, names: list[str]) -> None:
        methods = getattr(self.generators, generator)
        for name in names:
            if callable(getattr(methods, name, None)):
                setattr(owner, name, Forward(self, generator, name))

    def install(self) -> None:
        self.new_game()
        self._redirect(random, "random", random.__all__)
        self._redirect(vars(chance)["_entropy"], "entropy", ["getrandbits", "random", "seed"])
        if numpy_random := sys.modules.get("numpy.random"):
            self._redirect(numpy_random, "numpy", numpy_random.__all__)


class Forward:
    """Takes the place of a method of a global generator, for the libraries that call it."""

    def __init__(self, current: Current, generator: str, method: str) -> None:
        self._current, self._generator, self._method = current, generator, method

    def for_current_game(self) -> Any:
        return getattr(getattr(self._current.generators, self._generator), self._method)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.for_current_game()(*args, **kwargs)
