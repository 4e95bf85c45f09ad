"""Environments for Gymnasium and PettingZoo, and the way from a trained network to a team."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'gridsoccer.learn needs {missing.name}. In the clone, run: pip install ".[learn]"', name=missing.name
    ) from None

from ..kit._network import ACTIONS
from ._aec import SoccerAECEnv
from ._export import export_team
from ._parallel import SoccerParallelEnv
from ._single import SoccerEnv
from ._vector import SelfPlayEnv, SoccerVectorEnv

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv

__all__ = [
    "ACTIONS",
    "CURRICULUM",
    "SelfPlayEnv",
    "SoccerAECEnv",
    "SoccerEnv",
    "SoccerParallelEnv",
    "SoccerVectorEnv",
    "env",
    "export_team",
    "parallel_env",
    "sb3_env",
]

CURRICULUM = ("empty-goal", "keeper", "two-v-one", "full-game")
"""The built-in scenarios, the easiest first."""

# PettingZoo's usual names for the constructors.
env = SoccerAECEnv
parallel_env = SoccerParallelEnv


def sb3_env(num_envs: int = 1, **options: Any) -> VecEnv:
    """The native batch as a Stable-Baselines3 `VecEnv`. The options are those of `SoccerVectorEnv`."""
    from ._sb3 import SoccerVecEnv

    return SoccerVecEnv(num_envs, **options)


gymnasium.register(
    "gridsoccer/Soccer-v0",
    entry_point="gridsoccer.learn:SoccerEnv",
    vector_entry_point="gridsoccer.learn:SoccerVectorEnv",
)
