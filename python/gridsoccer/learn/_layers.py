"""Reads the layers of a PyTorch or Stable-Baselines3 policy, in the form that the kit plays."""

from __future__ import annotations

import copy
import operator
from typing import Any

import torch
from torch import fx, nn

from .._contract import Team
from ..kit._encoder import OBSERVATION_SIZES
from ..kit._network import ACTIONS, NetworkPolicy

_ACTIVATIONS: dict[object, str] = {
    **dict.fromkeys([nn.Tanh, torch.tanh, nn.functional.tanh, "tanh"], "tanh"),
    **dict.fromkeys([nn.ReLU, torch.relu, nn.functional.relu, "relu"], "relu"),
}
_NO_EFFECT = (nn.Identity, nn.Flatten, nn.Dropout, torch.flatten, "flatten", "float")
_TOLERANCE = 1e-4
_WHAT_WORKS = (
    "It takes linear layers with tanh or ReLU. Any other model can play as a Python team, with kit.encoder."
)


def _logits_module(model: Any) -> nn.Module:
    normalizer = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
    if normalizer is not None and normalizer.norm_obs:
        raise ValueError("export_team cannot follow VecNormalize: train with norm_obs=False")
    policy = model if isinstance(model, nn.Module) else getattr(model, "policy", None)
    if not isinstance(policy, nn.Module):
        raise TypeError(f"model must be a PyTorch module or a model of Stable-Baselines3, not {model!r}")
    if hasattr(policy, "lstm_actor"):
        raise ValueError(f"export_team cannot export a recurrent policy. {_WHAT_WORKS}")
    parts: Any = policy
    if hasattr(policy, "mlp_extractor"):
        return nn.Sequential(parts.pi_features_extractor, parts.mlp_extractor.policy_net, parts.action_net)
    if hasattr(policy, "q_net_target"):
        return nn.Sequential(parts.q_net.features_extractor, parts.q_net.q_net)
    return policy


def _first(output: Any) -> Any:
    """An actor-critic returns its logits first."""
    return output[0] if isinstance(output, (tuple, list)) else output


def _chain_of(module: nn.Module) -> list[Any]:
    """The modules and functions that lead from the observation to the logits, in order."""
    try:
        traced = fx.symbolic_trace(nn.Sequential(module))
    except Exception as error:
        raise ValueError(
            f"export_team cannot follow the model's forward(): {error}. {_WHAT_WORKS}"
        ) from error
    *_, output = traced.graph.nodes
    node, chain = _first(output.args[0]), []
    while node.op != "placeholder":
        step = traced.get_submodule(node.target) if node.op == "call_module" else node.target
        chain.append(step)
        if len(node.all_input_nodes) != 1:
            raise _cannot_export(step)
        [node] = node.all_input_nodes
    return chain[::-1]


def _cannot_export(step: object) -> ValueError:
    return ValueError(f"export_team cannot export {getattr(step, '__name__', step)}. {_WHAT_WORKS}")


def _numbers(tensor: torch.Tensor) -> list[float]:
    """Nine digits hold any 32-bit number exactly."""
    if not tensor.isfinite().all():
        raise ValueError("the model has weights that are NaN or infinite")
    return [float(f"{number:.9g}") for number in tensor.tolist()]


def _layers_of(module: nn.Module) -> list[dict[str, Any]]:
    layers: list[dict[str, Any]] = []
    for step in _chain_of(module):
        kind = type(step) if isinstance(step, nn.Module) else step
        if isinstance(step, nn.Linear):
            biases = [0.0] * step.out_features if step.bias is None else _numbers(step.bias)
            layers.append(
                {"weights": list(map(_numbers, step.weight)), "biases": biases, "activation": "none"}
            )
        elif kind in _ACTIVATIONS and layers and layers[-1]["activation"] == "none":
            layers[-1]["activation"] = _ACTIVATIONS[kind]
        elif kind not in _NO_EFFECT:
            raise _cannot_export(step)
    if not layers:
        raise ValueError(f"the model has no linear layer. {_WHAT_WORKS}")
    return layers


def _observation_for(layers: list[dict[str, Any]]) -> str:
    inputs, outputs = len(layers[0]["weights"][0]), len(layers[-1]["biases"])
    if outputs != len(ACTIONS):
        raise ValueError(f"the model has {outputs} outputs, and needs one for each of {len(ACTIONS)} actions")
    for observation, size in OBSERVATION_SIZES.items():
        if size == inputs:
            return observation
    sizes = " and ".join(f"{size} for {observation!r}" for observation, size in OBSERVATION_SIZES.items())
    raise ValueError(f"the model takes {inputs} numbers, and an observation has {sizes}")


def _check_agreement(module: nn.Module, network: dict[str, Any]) -> None:
    """A hook or a subclass can do what the trace does not show."""
    size = OBSERVATION_SIZES[network["observation"]]
    observation = torch.rand(1, size, generator=torch.Generator().manual_seed(0))
    expected = _first(module(observation))[0].tolist()
    logits = NetworkPolicy(Team(), network).logits(observation[0].tolist())
    if max(map(abs, map(operator.sub, logits, expected))) > _TOLERANCE * max(1, *map(abs, expected)):
        raise ValueError(f"the model's layers alone do not give its logits. {_WHAT_WORKS}")


def describe_network(model: Any, *, sample: bool, masked: bool | None) -> dict[str, Any]:
    module = copy.deepcopy(_logits_module(model)).to("cpu", torch.float32).eval()
    if masked is None:
        masked = type(model).__name__.startswith("Maskable")
    with torch.no_grad():
        layers = _layers_of(module)
        network = {"version": 1, "observation": _observation_for(layers), "masked": bool(masked)}
        network.update(sample=sample, layers=layers)
        _check_agreement(module, network)
    return network
