"""Gives each class the random numbers that it would have in a process of its own."""

from __future__ import annotations

import random
import secrets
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
    seed: int
    """For a library that the other class has imported since."""


def _get_state() -> _State:
    numpy_random = sys.modules.get("numpy.random")
    numpy_state = numpy_random.get_state(legacy=False) if numpy_random else None
    torch = sys.modules.get("torch")
    torch_state = torch.default_generator.get_state() if torch else None
    return _State(
        random.getstate(), chance._entropy.getstate(), numpy_state, torch_state, chance._game["seed"]
    )


def _set_state(state: _State) -> None:
    chance._game["seed"] = state.seed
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
            state = self._states[team_id]
            if (not state.numpy and "numpy.random" in sys.modules) or (
                state.torch is None and "torch" in sys.modules
            ):
                chance.seed_all(state.seed)
            _set_state(state)
        self._current = team_id

    def seed(self, seed: int) -> None:
        """Seeds the stream that was last switched to."""
        chance.seed_all(seed)


def _randbits(bits: int) -> int:
    """Follows the seed only during a game, so numpy may keep it."""
    return random.SystemRandom().getrandbits(bits)


@contextmanager
def random_streams() -> Iterator[RandomStreams]:
    """Afterwards the caller's generators are as they were, and those made with no seed are unseeded again."""
    if "numpy" in sys.modules:
        # numpy imports it only when it is first used, and its state must be there to be put back.
        chance.preload_numpy()
    with ExitStack() as stack:
        stack.callback(_set_state, _get_state())
        stack.enter_context(restoring(random, "seed"))
        stack.enter_context(restoring(random.Random, "seed"))
        stack.enter_context(restoring(random.SystemRandom, "getrandbits", "randbytes", "random"))
        chance.tame_randomness()
        # `default_rng()` takes its seed from numpy's copy of `secrets.randbits`.
        for module in filter(None, (secrets, sys.modules.get("numpy.random.bit_generator"))):
            stack.enter_context(restoring(module, "randbits"))
            vars(module)["randbits"] = _randbits
        late_imports = chance.LateImports("numpy.random", "torch")
        sys.meta_path.insert(0, late_imports)
        stack.callback(sys.meta_path.remove, late_imports)
        yield RandomStreams()
