"""Gives each class the random numbers that it would have in a process of its own."""

from __future__ import annotations

import random

# It binds methods of SystemRandom as it is imported, so an import during a game would keep the seeded ones.
import secrets  # noqa: F401
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from ._attributes import restoring
from ._runner import chance


class _State(NamedTuple):
    random: Any
    entropy: Any
    """Of the stream that seeds generators which are made with no seed."""
    numpy: Any
    torch: Any


def _get_state() -> _State:
    numpy_random = sys.modules.get("numpy.random")
    numpy_state = numpy_random.get_state(legacy=False) if numpy_random else None
    torch = sys.modules.get("torch")
    torch_state = torch.default_generator.get_state() if torch else None
    return _State(random.getstate(), chance._entropy.getstate(), numpy_state, torch_state)


def _set_state(state: _State) -> None:
    random.setstate(state.random)
    chance._entropy.setstate(state.entropy)
    if state.numpy is not None:
        sys.modules["numpy.random"].set_state(state.numpy)
    if state.torch is not None:
        sys.modules["torch"].default_generator.set_state(state.torch)


class RandomStreams:
    """Swaps the global generators' state and not the generators, because a team may hold their methods."""

    def __init__(self) -> None:
        self._current: str | None = None
        self._states: dict[str, _State] = {}

    def switch_to(self, team_id: str) -> None:
        if team_id == self._current:
            return
        if self._current is not None:
            self._states[self._current] = _get_state()
        if team_id in self._states:
            _set_state(self._states[team_id])
        self._current = team_id

    def seed(self, seed: int) -> None:
        """Seeds the stream that was last switched to."""
        chance.seed_all(seed)


@contextmanager
def random_streams() -> Iterator[RandomStreams]:
    """Afterwards the caller's generators are as they were, and those made with no seed are unseeded again."""
    if "numpy" in sys.modules:
        # numpy imports it only when it is first used.
        chance.preload_numpy()
    with ExitStack() as stack:
        stack.callback(_set_state, _get_state())
        stack.enter_context(restoring(random, "seed"))
        stack.enter_context(restoring(random.Random, "seed"))
        stack.enter_context(restoring(random.SystemRandom, "getrandbits", "randbytes", "random"))
        chance.tame_randomness()
        # Under the judge numpy is imported after that call, and so `default_rng()` follows the seed.
        if bit_generator := sys.modules.get("numpy.random.bit_generator"):
            stack.enter_context(restoring(bit_generator, "randbits"))
            vars(bit_generator)["randbits"] = random.SystemRandom().getrandbits
        yield RandomStreams()
