from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._types import Limits
from ..kit._network import ACTIONS
from ._base import GYMNASIUM_RANDOM, assigned_generator
from ._engine import Engine, Floats
from ._one_game import OneGame
from ._options import (
    RENDER_MODES,
    GameOptions,
    Opponents,
    Side,
    against,
    checked_action,
    checked_seed,
    warn_of_options,
)


class SoccerEnv(OneGame, gymnasium.Env[Floats, Any]):
    """The learner plays one side, and a step is the turn of one of its players.

    | Observation | Numbers from -1 to 1, in the team's own frame: 121 of them for "tracked"   |
    | Action      | An index into `ACTIONS`                                                    |
    | Reward      | 1 for a point won and -1 for a point lost, plus any `shaping`              |
    | Info        | "action_mask", any "expert_action", and at the end "result" and "state"    |

    The other options are those of `GameOptions`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 30}  # noqa: RUF012
    _PROGRESS = ("_is_over", "_mask", *GYMNASIUM_RANDOM)

    def __init__(
        self,
        opponent: Opponents = "builtin:rollers",
        side: Side = "west",
        limits: Limits | None = None,
        **options: Any,
    ) -> None:
        self.game_options = game = GameOptions(**options)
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
        frame = self._begin(seed, assigned_generator(self))
        self._mask = frame.masks[0]
        return frame.observations[0], self._info(frame)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        self._check_playing()
        frame = self._play(checked_action(action))
        self._mask = frame.masks[0]
        reward, terminated, truncated = frame.rewards[0], frame.terminated[0], frame.truncated[0]
        return frame.observations[0], float(reward), bool(terminated), bool(truncated), self._info(frame)

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest mask, as sb3-contrib's MaskablePPO asks for it."""
        return self._mask.astype(np.bool_)
