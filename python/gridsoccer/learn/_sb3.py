"""The native batch as Stable-Baselines3's own kind of vector environment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ._engine import Flags, Floats
from ._options import warn_of_options
from ._vector import SoccerVectorEnv


class SoccerVecEnv(VecEnv):
    """A game that ends is reset in the same step, and its last observation is in its info."""

    def __init__(self, num_envs: int, **options: Any) -> None:
        self._games = SoccerVectorEnv(num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self._actions: Any = None
        self._masks: NDArray[np.int8] = np.ones((num_envs, 0), np.int8)
        super().__init__(num_envs, self._games.single_observation_space, self._games.single_action_space)

    def reset(self) -> Floats:
        warn_of_options({name for options in self._options for name in options})
        observations, info = self._games.reset(seed=self._seeds)
        self._masks = info["action_mask"]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._games.step(self._actions)
        self._masks = info["action_mask"]
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": each} for each in truncated.tolist()]
        for game in np.flatnonzero(ended):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["result"] = info["final_info"]["result"][game]
        return observations, rewards, ended, infos

    def close(self) -> None:
        self._games.close()

    def get_images(self) -> Sequence[Any]:
        return list(self._games.render())

    def has_attr(self, attr_name: str) -> bool:
        return attr_name == "action_masks" or hasattr(self._games, attr_name)

    def get_attr(self, attr_name: str, indices: int | Iterable[int] | None = None) -> list[Any]:
        return [getattr(self._games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: int | Iterable[int] | None = None) -> None:
        raise AttributeError(f"cannot set {attr_name}: the games' options are fixed when they are made")

    def env_method(
        self, method_name: str, *args: Any, indices: int | Iterable[int] | None = None, **kwargs: Any
    ) -> list[Any]:
        """The games are in the engine, and are no objects with methods. MaskablePPO asks for the masks so."""
        if method_name != "action_masks":
            raise AttributeError(f"the games have no method {method_name}, only action_masks")
        return list(self._masks[list(self._get_indices(indices))].astype(np.bool_))

    def env_is_wrapped(self, wrapper_class: type, indices: int | Iterable[int] | None = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
