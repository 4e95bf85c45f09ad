"""Plays a trained feed-forward network, on the standard library alone."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from .._contract import COMPASS, Action, Team, View
from ._chance import Generator, draw_number
from ._encoder import Encoder, action_mask

ACTIONS: tuple[Action, ...] = (*COMPASS, "KICK", "STAY")
_ACTIVATIONS: dict[str, Callable[[float], float]] = {
    "tanh": math.tanh,
    "relu": lambda total: max(total, 0.0),
    "none": float,
}


def _check(network: Mapping[str, Any], inputs: int) -> None:
    if network["version"] != 1:
        raise ValueError(f"this gridsoccer plays networks of version 1, not {network['version']}")
    for number, layer in enumerate(network["layers"], start=1):
        outputs = len(layer["biases"])
        if len(layer["weights"]) != outputs or any(len(row) != inputs for row in layer["weights"]):
            raise ValueError(f"layer {number} needs {outputs} rows of {inputs} weights")
        if layer["activation"] not in _ACTIVATIONS:
            raise ValueError(f"layer {number} needs an activation of tanh, relu or none")
        inputs = outputs
    if inputs != len(ACTIONS):
        raise ValueError(f"the last layer needs {len(ACTIONS)} outputs")


class NetworkPolicy:
    """Ask it on every turn."""

    def __init__(self, team: Team, network: Mapping[str, Any], rng: Generator | None = None) -> None:
        self._encoder = Encoder(team, network["observation"])
        _check(network, self._encoder.size)
        self._network = network
        self._rng = rng

    def logits(self, observation: Sequence[float]) -> list[float]:
        """One for each action."""
        values = [float(number) for number in observation]
        for layer in self._network["layers"]:
            activate = _ACTIVATIONS[layer["activation"]]
            rows = zip(layer["weights"], layer["biases"])
            values = [activate(sum(map(operator.mul, row, values), bias)) for row, bias in rows]
        return values

    def act(self, view: View) -> Action:
        observation = self._encoder.encode(view)
        logits = self.logits(observation)
        if self._network["masked"]:
            logits = [
                logit if is_open else -math.inf for logit, is_open in zip(logits, action_mask(observation))
            ]
        greatest = max(logits)
        if not self._network["sample"]:
            return ACTIONS[logits.index(greatest)]
        totals = list(accumulate(math.exp(logit - greatest) for logit in logits))
        drawn = draw_number(self._rng) * totals[-1]
        return next(action for action, total in zip(ACTIONS, totals) if drawn < total)


def network_policy(team: Team, network: Mapping[str, Any], rng: Generator | None = None) -> NetworkPolicy:
    """Plays the contents of a network.json that `learn.export_team` wrote. Make one in `__init__`."""
    return NetworkPolicy(team, network, rng)
