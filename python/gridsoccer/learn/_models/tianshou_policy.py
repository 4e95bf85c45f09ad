"""An algorithm or a policy of Tianshou. Its actors and networks are plain modules."""

from __future__ import annotations

from typing import Any

from tianshou.data import Batch
from torch import Tensor

from .model import is_a
from .pytorch import TorchModel, logits_of, plain_state


class TianshouModel(TorchModel):
    def __init__(self, model: Any, initial_state: object) -> None:
        super().__init__(model.policy if is_a(model, "tianshou", "Algorithm") else model, initial_state)
        if is_a(self.module, "tianshou", "MultiAgentPolicy", "MultiAgentPolicyManager"):
            raise ValueError("the model has a policy for each agent: export one of its `policies`")
        if hasattr(self.module, "compute_q_value"):
            self.told["sample"] = False
        elif hasattr(self.module, "deterministic_eval"):
            self.told["sample"] = not self.module.deterministic_eval
        self.module.deterministic_eval, self.module.is_within_training_step = True, False

    def forward(self, observation: Tensor, mask: Tensor, state: Any) -> tuple[Tensor, Any, Any]:
        result = self.module(
            Batch(obs=observation, info=Batch()), Batch(state) if isinstance(state, dict) else state
        )
        logits = (
            logits_of(result.dist) if "dist" in result else self.module.compute_q_value(result.logits, None)
        )
        return logits, plain_state(result.get("state")), result.act
