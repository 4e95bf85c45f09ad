"""What the environments of a single game share."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from .._contract import View
from ._base import Base
from ._engine import Floats, Frame
from ._options import checked_seed


class OneGame(Base):
    _is_over = False

    @property
    def view(self) -> View:
        """What the player on turn senses, as a team would be given it."""
        return self._engine.view(0)

    def state(self) -> Floats:
        """The whole game on the real field, which no team can know."""
        return self._engine.state().reshape(-1)

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far: a web page if the name ends in .html, or else a file for the studio."""
        self._engine.save_replay(0, path)

    def render(self) -> Any:
        return self._engine.render(0)

    def close(self) -> None:
        self._engine.close()

    def _begin(self, seed: int | None, generator: np.random.Generator | None) -> Frame:
        frame = self._engine.reset([None if seed is None else checked_seed(seed)], None, generator)
        self._is_over = False
        return frame

    def _check_playing(self) -> None:
        if self._is_over:
            raise ResetNeeded("the episode is over: call reset()")

    def _play(self, *actions: int) -> Frame:
        frame = self._engine.step("".join(map(str, actions)))
        self._is_over = bool(frame.endings)
        return frame

    def _info(self, frame: Frame, row: int = 0) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": frame.masks[row]}
        if self._engine.has_expert:
            info["expert_action"] = int(frame.expert_actions[row])
        for ending in frame.endings:
            info.update(result=ending.result, state=ending.last_state.copy())
        return info
