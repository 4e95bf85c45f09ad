"""Gives each of the games in one process a `random` and a `numpy.random` of its own."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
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

    __slots__ = ("generators",)
    generators: Generators

    def new_game(self) -> None:
        self.generators = Generators()
        # Even with a seed, making this draws entropy, which must not be another game's.
        if numpy_random := sys.modules.get("numpy.random"):
            self.generators.numpy = numpy_random.RandomState(0)

    def _forward(self, generator: str, method: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            return getattr(getattr(self.generators, generator), method)(*args, **kwargs)

        return call

    def _redirect(self, owner: object, generator: str, names: list[str]) -> None:
        methods = getattr(self.generators, generator)
        for name in names:
            if callable(getattr(methods, name, None)):
                setattr(owner, name, self._forward(generator, name))

    def install(self) -> None:
        self.new_game()
        self._redirect(random, "random", random.__all__)
        self._redirect(vars(chance)["_entropy"], "entropy", ["getrandbits", "random", "seed"])
        if numpy_random := sys.modules.get("numpy.random"):
            self._redirect(numpy_random, "numpy", numpy_random.__all__)
