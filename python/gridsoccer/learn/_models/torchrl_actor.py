"""An actor of TorchRL: a module that reads and writes a TensorDict."""

from __future__ import annotations

from typing import Any

import torch
from tensordict import TensorDict
from tensordict.nn import InteractionType, ProbabilisticTensorDictModule, set_interaction_type
from torch import Tensor

from .model import is_a
from .pytorch import TorchModel, logits_of


def _parts(key: Any) -> tuple[str, ...]:
    return (key,) if isinstance(key, str) else tuple(key)


class TorchRlModel(TorchModel):
    def __init__(self, actor: Any, initial_state: object) -> None:
        super().__init__(actor, initial_state)
        inputs, outputs = (list(map(_parts, keys)) for keys in (actor.in_keys, actor.out_keys))
        self._states = [key for key in inputs if ("next", *key) in outputs]
        self._starts = [key for key in inputs if key[-1] == "is_init"]
        self._masks = [key for key in inputs if "mask" in key[-1]]
        others = [key for key in inputs if key not in self._states + self._starts + self._masks]
        if len(others) != 1:
            raise ValueError(f"the actor must read one observation, and it reads {others}")
        [self._observation] = others

        parts = list(self.module.modules())
        self._drawing = next(
            (part for part in parts if isinstance(part, ProbabilisticTensorDictModule)), None
        )
        greedy = next((part for part in parts if is_a(part, "torchrl", "QValueModule")), None)
        self._scores = (
            greedy.out_keys[1] if greedy else next(key for key in outputs[::-1] if key[0] != "next")
        )
        if ("logits",) in outputs and not greedy:
            self._scores = "logits"
        if self._masks or self._drawing or greedy:
            self.told["masked"] = bool(self._masks)
        if greedy:
            self.told["sample"] = False

        self._agents = next((part for part in parts if is_a(part, "torchrl", "MultiAgentNetBase")), None)
        if self._agents and self._agents.centralized:
            raise ValueError("the actor is centralized, and a player cannot see the others' observations")

    def forward(self, observation: Tensor, mask: Tensor, state: Any) -> tuple[Tensor, Any, Any]:
        # A network for several agents gives each the observation, and the player on turn takes its own row.
        is_shared = len(observation) == 1 and (not self._agents or self._agents.share_params)
        batch = (1, self._agents.n_agents) if self._agents else (len(observation),)
        given = {
            self._observation: observation.expand(*batch, -1).clone(),
            **dict.fromkeys(self._masks, mask.expand(*batch, -1)),
            **dict.fromkeys(self._starts, torch.full((*batch, 1), state is None)),
            **dict(zip(self._states, state or ())),
        }
        with set_interaction_type(InteractionType.DETERMINISTIC):
            result = self.module(TensorDict(given, batch))
        logits = logits_of(self._drawing.get_dist(result) if self._drawing else result[self._scores])
        rows = logits.reshape(-1, logits.shape[-1])
        return rows[:1] if is_shared else rows, [result[("next", *key)] for key in self._states], None
