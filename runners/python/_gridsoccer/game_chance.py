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
        numpy_random = sys.modules.get("numpy.random")
        self.random = random.Random(0)
        self.entropy = random.Random(0)
        self.numpy = numpy_random.RandomState(0) if numpy_random else None


class Current:
    """Holds the generators of the game whose call is being made. Changing those costs far less than their state."""

    __slots__ = ("generators",)

    def __init__(self) -> None:
        self.generators = Generators()

    def _forward(self, generator: str, method: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            return getattr(getattr(self.generators, generator), method)(*args, **kwargs)

        return call

    def _redirect(self, owner: object, generator: str, names: list[str]) -> None:
        methods = getattr(self.generators, generator)
        for name in names:
            if callable(getattr(methods, name, None)):
                setattr(owner, name, self._forward(generator, name))

    def install(self) -> Callable[[], object]:
        """Returns a function that gives the state of the real generators, which should then never change."""
        real: Any = vars(random)["_inst"]
        self._redirect(random, "random", random.__all__)
        self._redirect(vars(chance)["_entropy"], "entropy", ["getrandbits", "random", "seed"])
        numpy_random = sys.modules.get("numpy.random")
        if not numpy_random:
            return lambda: real.getstate()
        self._redirect(numpy_random, "numpy", numpy_random.__all__)
        return lambda: (real.getstate(), repr(numpy_random.mtrand._rand.get_state()[2:]))
