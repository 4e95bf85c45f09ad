from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .._types import Limits
from ..kit._network import ACTIONS
from ._engine import Engine, Floats
from ._one_game import OneGame
from ._options import RENDER_MODES, GameOptions, Opponents, Side, against, checked_seed, warn_of_options


class SoccerEnv(OneGame, gymnasium.Env[Floats, Any], EzPickle):
    """The learner plays one side, and a step is the turn of one of its players.

    | Observation | 65 numbers for "senses" or 121 for "tracked", from -1 to 1, in the team's own frame |
    | Action      | An index into `ACTIONS`                                                             |
    | Reward      | 1 for a point won and -1 for a point lost, plus any `shaping`                       |
    | Info        | "action_mask", and at the end "result"                                              |

    The other options are those of `GameOptions`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 30}  # noqa: RUF012

    def __init__(
        self,
        opponent: Opponents = "builtin:rollers",
        side: Side = "west",
        limits: Limits | None = None,
        **options: Any,
    ) -> None:
        EzPickle.__init__(self, opponent, side, limits, **options)
        game = GameOptions(**options)
        self._engine = Engine(1, game, against(opponent, side, limits), keeps_actions=True)
        self._mask = np.ones(len(ACTIONS), np.int8)
        self.render_mode = game.render_mode
        self.observation_space = self._engine.observation_space()
        self.state_space = self._engine.state_space()
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Starts the game that `gridsoccer play` plays with this seed. Later seeds follow from it."""
        warn_of_options(options)
        super().reset(seed=None if seed is None else checked_seed(seed))
        frame = self._begin(seed)
        self._mask = frame.masks[0]
        return frame.observations[0], {"action_mask": self._mask}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        frame = self._play(action)
        self._mask = frame.masks[0]
        info: dict[str, Any] = {"action_mask": self._mask}
        if frame.endings:
            info["result"] = frame.endings[0].result
        reward, terminated, truncated = frame.rewards[0], frame.terminated[0], frame.truncated[0]
        return frame.observations[0], float(reward), bool(terminated), bool(truncated), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest mask, as sb3-contrib's MaskablePPO asks for it."""
        return self._mask.astype(np.bool_)
