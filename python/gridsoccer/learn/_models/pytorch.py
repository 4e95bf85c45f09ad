"""What all models on PyTorch share, and the plain module."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten

from ...kit._network import ACTIONS
from .._operators import are_probabilities
from .._traced import Array
from .model import Model, Turn, is_a
from .torch_tracing import copy_for_play, run_torch

_RECURRENT = (nn.RNNBase, nn.RNNCellBase)
_HOW_RECURRENT = (
    "A recurrent module is called as forward(observation, state), and returns (logits, state). "
    "If it cannot start from None, give initial_state."
)


class TorchModel(Model):
    def __init__(self, module: nn.Module, initial_state: object) -> None:
        super().__init__()
        self.module: Any = copy_for_play(module)
        widths = (
            getattr(part, "in_features", getattr(part, "input_size", None)) for part in module.modules()
        )
        self.inputs = next(filter(None, widths), None)
        leaves, self._structure = tree_flatten(initial_state)
        if initial_state is not None:
            self.initial_state = [torch.as_tensor(leaf).detach().cpu().numpy() for leaf in leaves]

    def keeping_random_state(self) -> Any:
        return torch.random.fork_rng(devices=[])

    @abstractmethod
    def forward(self, observation: Tensor, mask: Tensor, state: Any) -> tuple[Tensor, Any, Any]:
        """Returns the parts of a `Turn`. A state is None, or tensors in tuples, lists and dicts."""

    def turn(self, observation: Array, mask: Array, state: Sequence[Array] | None) -> Turn:
        def on_tensors(observation: Tensor, mask: Tensor, *leaves: Tensor) -> list[Any]:
            before = tree_unflatten(leaves, self._structure) if leaves else None
            logits, after, choice = self.forward(observation, mask, before)
            parts, self._structure = tree_flatten(() if after is None else after)
            return [logits, choice, *parts]

        logits, choice, *after = run_torch(
            on_tensors, observation, mask, *(state or self.initial_state or ())
        )
        return Turn(logits, after, choice)


def logits_of(output: Any) -> Tensor:
    """From logits, probabilities or a distribution."""
    if isinstance(output, torch.distributions.Distribution):
        output = output.logits  # type: ignore[attr-defined]
    if not isinstance(output, Tensor):
        raise TypeError(f"it returns a {type(output).__name__}, where logits should come first")
    return output.log() if are_probabilities(output) else output


class PlainModel(TorchModel):
    """`forward` takes the observation, and may take a mask and a state. It returns the logits first."""

    def __init__(self, module: Any, initial_state: object) -> None:
        if isinstance(module, (nn.DataParallel, nn.parallel.DistributedDataParallel)):
            module = module.module
        # What torch.compile wraps.
        super().__init__(getattr(module, "_orig_mod", module), initial_state)
        required, optional = self._parameters()
        self._mask = next((name for name in required + optional if "mask" in name), None)
        if self._mask in required:
            self.told["masked"] = True
        self._required = [name for name in required if name != self._mask]
        self._state_names = self._required + [name for name in optional if name != self._mask]
        self._state_at = slice(0)
        """Which of the outputs are the state."""
        self._has_time_axis = False
        self._gives_probabilities = False

    def prepare(self, observation: Array) -> None:
        try:
            self._has_time_axis = False
            run_torch(self._find_state, observation)
        except Exception as error:
            if not self._recurrent_layers():
                raise
            # Recurrent layers may want their input as (batch, time, features).
            self._has_time_axis = True
            try:
                run_torch(self._find_state, observation)
            except Exception:
                raise ValueError(f"{error}. {_HOW_RECURRENT}") from error

    def check_sampling(self) -> None:
        if self._gives_probabilities and is_a(self.module, "tianshou", "DiscreteActor", "Actor", "Net"):
            raise ValueError(
                "a Tianshou policy may draw from this actor's outputs as probabilities or as logits: "
                "export the policy, and not its actor"
            )

    def forward(self, observation: Tensor, mask: Tensor, state: Any) -> tuple[Tensor, Any, Any]:
        count = self._state_at.stop - (self._state_at.start or 0)
        outputs = self._outputs(observation, mask, [] if state is None else [state] if count == 1 else state)
        after = outputs[self._state_at]
        return logits_of(outputs[0]), plain_state(after[0]) if count == 1 else after, None

    def _outputs(self, observation: Tensor, mask: Tensor, states: Sequence[Any]) -> tuple[Any, ...]:
        named = {**dict.fromkeys(self._required), **dict(zip(self._state_names, states))}
        if self._mask:
            named[self._mask] = mask
        outputs = self.module(observation[None] if self._has_time_axis else observation, **named)
        return tuple(outputs) if isinstance(outputs, (tuple, list)) else (outputs,)

    def _find_state(self, observation: Tensor) -> list[Any]:
        """A state is what, when it is handed back, changes the logits. A critic's value does not."""
        mask = torch.ones(1, len(ACTIONS), dtype=torch.bool)
        given: Sequence[Any] = []
        if self.initial_state:
            start = tree_unflatten(map(torch.tensor, self.initial_state), self._structure)
            given = start if len(self._required) > 1 else [start]
        first = self._outputs(observation.clone(), mask, given)
        self._gives_probabilities = isinstance(first[0], Tensor) and are_probabilities(first[0])
        counts = range(min(len(self._state_names), len(first) - 1), 0, -1)
        places = [slice(at, at + count) for count in counts for at in range(1, len(first) - count + 1)]
        is_surely_recurrent = bool(self._recurrent_layers() or self._required or given)
        self._state_at = slice(0)
        for place in sorted(places, key=lambda place: -_size_of(first[place])):
            try:
                second = self._outputs(observation.clone(), mask, first[place])
            except Exception:
                continue
            if is_surely_recurrent or not torch.equal(logits_of(first[0]), logits_of(second[0])):
                self._state_at = place
                return []
        if self._recurrent_layers():
            raise ValueError("it has recurrent layers, but does not take back a state that it returns")
        return []

    def _recurrent_layers(self) -> bool:
        return any(isinstance(part, _RECURRENT) for part in self.module.modules())

    def _parameters(self) -> tuple[list[str], list[str]]:
        """After the observation: those that have no default, and those whose default is None."""
        if isinstance(self.module, torch.jit.ScriptModule):
            arguments = self.module.forward.schema.arguments[2:]  # type: ignore[attr-defined]
            empty = inspect.Parameter.empty
            defaults = {
                each.name: each.default_value if each.has_default_value() else empty for each in arguments
            }
        else:
            _, *parameters = inspect.signature(self.module.forward).parameters.values()
            starred = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
            defaults = {each.name: each.default for each in parameters if each.kind not in starred}
        return (
            [name for name, default in defaults.items() if default is inspect.Parameter.empty],
            [name for name, default in defaults.items() if default is None],
        )


def plain_state(state: Any) -> Any:
    """Tianshou's networks return a `Batch`, and take a dict as well."""
    return dict(state.items()) if is_a(state, "tianshou", "Batch") else state


def _size_of(outputs: Sequence[Any]) -> int:
    leaves = tree_leaves([plain_state(output) for output in outputs])
    return sum(leaf.numel() for leaf in leaves if isinstance(leaf, Tensor))
