"""What `export_team` needs of a model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from .._traced import Array

EXAMPLE = 0.5
"""Each number of an input whose values do not matter. Models divide by 0 more often than by this."""


class Turn(NamedTuple):
    logits: Array
    """A row of them, or a row for each of the four players."""
    state: Sequence[Array]
    choice: Array = None
    """The action that the model's own code finds best, where it has such code."""


class Model(ABC):
    """It is run on traced arrays to find its layers, and on real ones to check the team."""

    def __init__(self) -> None:
        self.told: dict[str, Any] = {}
        """The options of `export_team` that the model settles. None marks one that must have no default."""
        self.inputs: int | None = None
        """How many numbers it seems to take, for a message."""
        self.initial_state: Sequence[Array] | None = None
        """None for zeros."""

    def keeping_random_state(self) -> AbstractContextManager[object]:
        """An export in the midst of training must not change the run."""
        return nullcontext()

    def prepare(self, observation: Array) -> None:  # noqa: B027
        """Finds how the model is called on observations like this one."""

    def check_sampling(self) -> None:  # noqa: B027
        """Raises if the model does not say how its actions are drawn."""

    def own_normalization(self) -> object:
        """What normalised its observations, or False. Raises if the caller must say."""
        return False

    @abstractmethod
    def turn(self, observation: Array, mask: Array, state: Sequence[Array] | None) -> Turn:
        """For a batch of one. With no state, the model starts an episode in its own way."""


def is_a(value: object, package: str, *names: str) -> bool:
    """`isinstance`, without importing the package."""
    return any(
        kind.__name__ in names and kind.__module__.partition(".")[0] == package
        for kind in type(value).__mro__
    )
