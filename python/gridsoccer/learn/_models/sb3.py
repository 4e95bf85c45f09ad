"""A model or a policy of Stable-Baselines3 or sb3-contrib."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .model import is_a
from .pytorch import TorchModel

_GIVE_STATISTICS = (
    "Give its statistics as normalize=: the VecNormalize, the path that its save() wrote, or the environment "
    "with its wrappers. If observations were not normalised, give normalize=False."
)


class Sb3Model(TorchModel):
    def __init__(self, model: Any, initial_state: object) -> None:
        is_policy = is_a(model, "stable_baselines3", "BasePolicy")
        super().__init__(model if is_policy else model.policy, initial_state)
        self._algorithm = None if is_policy else model
        self._player = self.module
        if not is_policy:
            self._player = copy.copy(model)
            self._player.policy = self.module
        self._is_maskable = is_a(self.module, "sb3_contrib", "MaskableActorCriticPolicy")
        self._is_recurrent = hasattr(self.module, "lstm_actor")
        self.told = {"masked": self._is_maskable, "memory": None, **self._told_by_environment()}
        if not hasattr(self.module, "get_distribution"):
            self.told["sample"] = False

    def forward(self, observation: Tensor, mask: Tensor, state: Any) -> tuple[Tensor, Any, Any]:
        policy = self.module
        masks = {"action_masks": mask.numpy()} if self._is_maskable else {}
        before = state and tuple(part.numpy() for part in state)
        choice, _ = self._player.predict(observation.numpy().copy(), before, deterministic=True, **masks)
        if hasattr(policy, "quantile_net"):
            return policy.quantile_net(observation).mean(1), None, choice
        if hasattr(policy, "q_net"):
            return policy.q_net(observation), None, choice
        if self._is_recurrent:
            state = state or (torch.zeros(policy.lstm_hidden_state_shape),) * 2
            actions, state = policy.get_distribution(observation, state, torch.zeros(1))
        else:
            actions = policy.get_distribution(observation, **masks)
        return actions.distribution.logits, state, choice

    def own_normalization(self) -> object:
        """A saved model has no statistics. It does keep its last observations, and its observation space."""
        model, space = self._algorithm, self.module.observation_space
        if is_a(space, "gymnasium", "Box") and (np.any(space.low != -1) or np.any(space.high != 1)):
            raise ValueError(f"a wrapper changed the model's observations. {_GIVE_STATISTICS}")
        if model is None:
            return False
        attached = model.get_vec_normalize_env()
        if attached is not None and attached.norm_obs:
            # A model that is loaded into a new VecNormalize has statistics, but not its own.
            if attached.obs_rms.count < model.num_timesteps / 2 or _are_raw(model._last_obs):
                raise ValueError(f"the model's VecNormalize has not seen its training. {_GIVE_STATISTICS}")
            return attached
        if model._last_obs is not None and not _are_raw(model._last_obs):
            raise ValueError(f"the model was trained on normalised observations. {_GIVE_STATISTICS}")
        # Loading with env= drops the last observations. These are set by VecNormalize, and by every DQN.
        if model._last_obs is None and model._last_original_obs is not None:
            raise ValueError(f"the model may have been trained with VecNormalize. {_GIVE_STATISTICS}")
        return False

    def _told_by_environment(self) -> dict[str, object]:
        """In Gymnasium's environments and `sb3_env`, one state serves all four players."""
        model = self._algorithm
        # With no last observations, the environment came after the training.
        if not (self._is_recurrent and model and model._last_obs is not None):
            return {}
        try:
            [options] = model.get_env().get_attr("game_options", 0)
        except (AttributeError, NotImplementedError):
            return {}
        return {"memory": "team", "episode": "point" if options.points == 1 else "game"}


def _are_raw(observations: Any) -> bool:
    """As the engine gives them, the first four numbers are one 1 and three 0s."""
    return isinstance(observations, np.ndarray) and bool((np.sort(observations[:, :4]) == [0, 0, 0, 1]).all())
