"""What the environments of a single game share."""

from __future__ import annotations

import os
from typing import Any

from gymnasium.error import ResetNeeded

from .._contract import View
from ._engine import Engine, Floats, Frame
from ._options import checked_action, checked_seed


class OneGame:
    _engine: Engine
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

    def _begin(self, seed: int | None) -> Frame:
        frame = self._engine.reset([None if seed is None else checked_seed(seed)])
        self._is_over = False
        return frame

    def _play(self, action: object) -> Frame:
        if self._is_over:
            raise ResetNeeded("the episode is over: call reset()")
        frame = self._engine.step(str(checked_action(action)))
        self._is_over = bool(frame.endings)
        return frame
