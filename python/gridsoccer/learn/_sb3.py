"""The native batch as Stable-Baselines3's own kind of vector environment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ._base import State
from ._engine import Flags, Floats
from ._options import Opponents, Scenario, warn_of_options
from ._vector import SoccerVectorEnv

_FOR_ALL_GAMES = ("set_opponents", "set_scenario")


class SoccerVecEnv(VecEnv):
    """A game that ends is reset in the same step. Its last observation, mask and state are in its info."""

    def __init__(self, num_envs: int, **options: Any) -> None:
        self._games = SoccerVectorEnv(num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self._actions: Any = None
        self._masks: NDArray[np.int8] = np.ones((num_envs, 0), np.int8)
        super().__init__(num_envs, self._games.single_observation_space, self._games.single_action_space)

    def reset(self) -> Floats:
        warn_of_options({name for options in self._options for name in options})
        observations, info = self._games.reset(seed=self._seeds)
        self._masks = info["action_mask"]
        self.reset_infos = self._infos(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._games.step(self._actions)
        self._masks = info["action_mask"]
        ended = terminated | truncated
        infos = self._infos(info)
        for each, is_truncated in zip(infos, truncated.tolist()):
            each["TimeLimit.truncated"] = is_truncated
        for game in np.flatnonzero(ended):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["result"] = info["final_info"]["result"][game]
            infos[game]["terminal_state"] = info["final_info"]["state"][game]
            infos[game]["terminal_action_mask"] = info["final_info"]["action_mask"][game]
        return observations, rewards, ended, infos

    def set_opponents(self, opponent: Opponents) -> None:
        self._games.set_opponents(opponent)

    def set_scenario(self, scenario: Scenario) -> None:
        self._games.set_scenario(scenario)

    def state(self) -> Floats:
        return self._games.state()

    def get_state(self) -> tuple[State, NDArray[np.int8]]:
        return self._games.get_state(), self._masks.copy()

    def set_state(self, state: tuple[State, NDArray[np.int8]]) -> None:
        self._games.set_state(state[0])
        self._masks = state[1].copy()

    def close(self) -> None:
        self._games.close()

    def get_images(self) -> Sequence[Any]:
        return list(self._games.render())

    def has_attr(self, attr_name: str) -> bool:
        return attr_name == "action_masks" or hasattr(self._games, attr_name)

    def get_attr(self, attr_name: str, indices: int | Iterable[int] | None = None) -> list[Any]:
        return [getattr(self._games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: int | Iterable[int] | None = None) -> None:
        raise AttributeError(f"cannot set {attr_name}: only set_opponents and set_scenario change the games")

    def env_method(
        self, method_name: str, *args: Any, indices: int | Iterable[int] | None = None, **kwargs: Any
    ) -> list[Any]:
        """The games are in the engine, and are no objects with methods. MaskablePPO asks for the masks so."""
        if method_name in _FOR_ALL_GAMES:
            if indices is not None:
                raise ValueError(f"{method_name} is for all the games, and takes no indices")
            return [getattr(self, method_name)(*args, **kwargs)] * self.num_envs
        if method_name != "action_masks":
            known = ", ".join(("action_masks", *_FOR_ALL_GAMES))
            raise AttributeError(f"the games have no method {method_name}, only {known}")
        return list(self._masks[list(self._get_indices(indices))].astype(np.bool_))

    def env_is_wrapped(self, wrapper_class: type, indices: int | Iterable[int] | None = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _infos(self, info: dict[str, Any]) -> list[dict[str, Any]]:
        if "expert_action" in info:
            return [{"expert_action": action} for action in info["expert_action"].tolist()]
        return [{} for _ in range(self.num_envs)]
