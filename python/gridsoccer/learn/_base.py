"""What every environment has: opponents and a scenario that can change, and a state that can be saved."""

from __future__ import annotations

import dataclasses
import pickle
from typing import Any

import numpy as np

from ._engine import Engine, SavedGames
from ._options import GameOptions, Opponents, Scenario

GYMNASIUM_RANDOM = ("_np_random", "_np_random_seed")
_ASSIGNED = -1
"""The seed that Gymnasium reports for a generator that was assigned to `np_random`."""


def assigned_generator(env: Any) -> np.random.Generator | None:
    return env.np_random if env._np_random_seed == _ASSIGNED else None


@dataclasses.dataclass(frozen=True, repr=False)
class State:
    """What `get_state` returns. It holds its teams' code, so it needs none of their files."""

    kind: str
    games: SavedGames
    progress: bytes


class Base:
    game_options: GameOptions
    _engine: Engine
    _PROGRESS: tuple[str, ...]
    """The attributes that change as it plays."""

    def set_opponents(self, opponent: Opponents) -> None:
        """Takes what `opponent` does, for each game's next episode."""
        self._engine.set_opponents(opponent)

    def set_scenario(self, scenario: Scenario) -> None:
        """Takes what `scenario` does, for each game's next episode."""
        self._note_scenario(scenario, self._engine.set_scenario(scenario))

    def get_state(self) -> State:
        """All that decides what happens next, with the opponents and the scenario. It can be pickled."""
        progress = {name: getattr(self, name, None) for name in ("game_options", *self._PROGRESS)}
        return State(self._kind(), self._engine.save(), pickle.dumps(progress))

    def set_state(self, state: State) -> None:
        """Goes on from a state of this environment, or of one like it, by playing its episodes again."""
        if not isinstance(state, State):
            raise TypeError(f"state must be what get_state() returned, not a {type(state).__name__}")
        if state.kind != self._kind():
            raise ValueError(f"the state is from {state.kind}, and this is {self._kind()}")
        self._engine.restore(state.games)
        vars(self).update(pickle.loads(state.progress))

    def _kind(self) -> str:
        return f"a {type(self).__name__}"

    def _note_scenario(self, scenario: Scenario, playing: list[bool]) -> None:
        self.game_options = dataclasses.replace(self.game_options, scenario=scenario)
