"""Checks and works out a network's layers. src/kit/network-format.ts describes them."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Layer = Mapping[str, Any]

_LOG_OF_GREATEST = 709.78

_ACTIVATIONS: dict[str, Callable[[float], float]] = {
    "tanh": math.tanh,
    "relu": lambda total: max(total, 0.0),
    "none": float,
}

# Where Python would raise, these give infinity or NaN as TypeScript's do, since `where` may then drop it.
_FUNCTIONS: dict[str, tuple[int, Callable[..., float]]] = {
    "add": (2, operator.add),
    "subtract": (2, operator.sub),
    "multiply": (2, operator.mul),
    "divide": (2, lambda a, b: a / b if b else a * math.copysign(math.inf, b)),
    "maximum": (2, max),
    "minimum": (2, min),
    "greater": (2, lambda a, b: float(a > b)),
    "where": (3, lambda test, a, b: a if test else b),
    "sqrt": (1, lambda x: math.sqrt(x) if x >= 0 else math.nan),
    "sigmoid": (1, lambda x: (1 + math.tanh(x / 2)) / 2),
    "tanh": (1, math.tanh),
    "exp": (1, lambda x: math.inf if x > _LOG_OF_GREATEST else math.exp(x)),
    "log": (1, lambda x: math.log(x) if x > 0 else math.nan if x else -math.inf),
    "erf": (1, math.erf),
}
"""Each with the number of its arguments."""


def _are_before(end: int, starts: Sequence[int], size: int = 1) -> bool:
    return all(isinstance(start, int) and 0 <= start <= start + size <= end for start in starts)


def _need_of(layer: Layer, previous: int, place: int) -> str | None:
    """`previous` is how many values the layer before gave, and `place` where this one's go."""
    earlier = "inputs that come before it"
    if "pick" in layer:
        return None if _are_before(place, layer["pick"]) else earlier
    if "apply" in layer:
        if layer["apply"] not in _FUNCTIONS:
            return f"a function of {', '.join(_FUNCTIONS)}"
        arguments, _ = _FUNCTIONS[layer["apply"]]
        if len(layer["from"]) != arguments:
            return f"{arguments} inputs for {layer['apply']}"
        return None if _are_before(place, layer["from"], layer["size"]) else earlier
    weights, outputs = layer["weights"], len(layer["biases"])
    inputs = len(weights[0]) if weights and "from" in layer else previous
    if len(weights) != outputs or any(len(row) != inputs for row in weights):
        return f"{outputs} rows of {inputs} weights"
    if layer["activation"] not in _ACTIVATIONS:
        return "an activation of tanh, relu or none"
    return None if _are_before(place, [layer.get("from", 0)], inputs) else earlier


def _need_of_memory(memory: Mapping[str, Any], end: int) -> str | None:
    if memory["per"] not in ("player", "team"):
        return "to be per player or team"
    if memory["episode"] not in ("point", "game"):
        return "an episode of point or game"
    is_whole = len(memory["next"]) == len(memory["start"]) and _are_before(end, memory["next"])
    return None if is_whole else "a place for each next value"


def check_network(network: Mapping[str, Any], inputs: int, actions: int) -> None:
    if network["version"] not in (1, 2):
        raise ValueError(f"this gridsoccer plays networks of version 1 or 2, not {network['version']}")
    memory = network.get("memory")
    previous = inputs
    place = inputs + len(memory["start"] if memory else ()) + len(network.get("constants", ()))
    for number, layer in enumerate(network["layers"], start=1):
        if need := _need_of(layer, previous, place):
            raise ValueError(f"layer {number} needs {need}")
        previous = layer["size"] if "apply" in layer else len(layer["pick" if "pick" in layer else "biases"])
        place += previous
    if previous != actions:
        raise ValueError(f"the last layer needs {actions} outputs")
    if memory and (need := _need_of_memory(memory, place)):
        raise ValueError(f"the memory needs {need}")


def _outputs_of(layer: Layer, previous: list[float], values: list[float]) -> list[float]:
    if "pick" in layer:
        return [values[place] for place in layer["pick"]]
    if "apply" in layer:
        _, function = _FUNCTIONS[layer["apply"]]
        return list(map(function, *(values[start : start + layer["size"]] for start in layer["from"])))
    inputs = values[layer["from"] :] if "from" in layer else previous
    activate = _ACTIVATIONS[layer["activation"]]
    rows = zip(layer["weights"], layer["biases"])
    return [activate(sum(map(operator.mul, row, inputs), bias)) for row, bias in rows]


def evaluate(network: Mapping[str, Any], observation: Sequence[float], memory: list[float]) -> list[float]:
    """Returns the logits, and replaces the memory with the next."""
    outputs = [float(number) for number in observation]
    values = [*outputs, *memory, *network.get("constants", ())]
    for layer in network["layers"]:
        outputs = _outputs_of(layer, outputs, values)
        values += outputs
    if memory:
        memory[:] = [values[place] for place in network["memory"]["next"]]
    return outputs
