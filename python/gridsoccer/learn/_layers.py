"""Turns a trace into the layers that the kit plays. src/kit/network-format.ts describes them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._traced import Array, Ids, Operation, Trace

OTHERWISE = "Any model can play as a Python team, with kit.encoder."
_GREATEST = float(np.finfo(np.float32).max)


def _numbers(values: Array) -> list[float]:
    """Nine digits hold any 32-bit number exactly."""
    if not np.isfinite(values).all():
        raise ValueError("the model has weights that are NaN or infinite")
    return [float(f"{number:.9g}") for number in values.tolist()]


def _constants(values: Array) -> list[float]:
    """JSON has no infinity, with which models rule actions out."""
    return _numbers(np.clip(values, -_GREATEST, _GREATEST))


def _unshifted(trace: Trace, logits: Array) -> Array:
    """Drops a log_softmax at the end: taking one number from every logit changes no choice."""
    source = trace.source_of(logits)
    if source and source.kind == "subtract" and len(set(source.arguments[1])) == 1:
        return _unshifted(trace, trace.array(source.arguments[0]))
    return logits


def _needed(trace: Trace, results: Ids) -> NDArray[np.bool_]:
    """For each id, whether the results depend on it. A critic's layers are so left out."""
    is_needed = np.zeros(trace.first_ids[-1], np.bool_)
    is_needed[results] = True
    unsupported = set()
    for operation, first in reversed(list(zip(trace.operations, trace.first_ids))):
        if is_needed[first : first + operation.size].any():
            unsupported.add(operation.name)
            for ids in operation.arguments:
                is_needed[ids] = True
    if names := sorted(unsupported - {""}):
        raise ValueError(f"export_team does not have the operator {' or '.join(names)}. {OTHERWISE}")
    return is_needed


class _Layout:
    """Gives each value its place in the list that a turn fills."""

    def __init__(self, ids: int, observation_size: int) -> None:
        self.places = np.zeros(ids, np.int64)
        self.layers: list[dict[str, Any]] = []
        self._count = 0
        self._previous = list(range(observation_size))

    def place(self, ids: Ids) -> None:
        self.places[ids] = self._take(len(ids))

    def add(self, operation: Operation, ids: Ids) -> None:
        arguments = [self.places[each].tolist() for each in operation.arguments]
        if operation.kind == "linear":
            weights = [_numbers(row) for row in operation.numbers]
            layer = {
                "weights": weights,
                "biases": _numbers(operation.biases),
                "activation": operation.activation,
            }
            start = self._start_of(arguments[0])
            if self._previous != list(range(start, start + len(arguments[0]))):
                layer["from"] = start
        else:
            layer = {"apply": operation.kind, "from": list(map(self._start_of, arguments)), "size": len(ids)}
        self.places[ids] = self._append(layer, len(ids))

    def end_with(self, ids: Ids) -> None:
        if (places := self.places[ids].tolist()) != self._previous:
            self._append({"pick": places}, len(places))

    def _start_of(self, places: list[int]) -> int:
        """A layer's inputs lie in a row, so any others are copied first."""
        is_row = places == list(range(places[0], places[0] + len(places)))
        return places[0] if is_row else self._append({"pick": places}, len(places))[0]

    def _append(self, layer: dict[str, Any], size: int) -> list[int]:
        self.layers.append(layer)
        self._previous = self._take(size)
        return self._previous

    def _take(self, size: int) -> list[int]:
        self._count += size
        return list(range(self._count - size, self._count))


def describe_layers(trace: Trace, logits: Array, start: Array, state: Array) -> dict[str, Any]:
    """The trace's inputs are the observation and then the memory, which goes from `start` to `state`."""
    logit_ids, state_ids = trace.ids(_unshifted(trace, logits)).ravel(), trace.ids(state)
    is_needed = _needed(trace, np.concatenate([logit_ids, state_ids]))
    layout = _Layout(len(is_needed), trace.operations[0].size)
    constants: list[float] = []
    computed = []
    for operation, first in zip(trace.operations, trace.first_ids):
        ids = np.arange(first, first + operation.size)
        if operation.kind == "input":
            layout.place(ids)
        elif operation.kind == "constant":
            layout.place(ids[is_needed[ids]])
            constants += _constants(operation.numbers[is_needed[ids]])
        elif is_needed[ids].any():
            computed.append((operation, ids))
    for operation, ids in computed:
        layout.add(operation, ids)
    layout.end_with(logit_ids)
    memory = {"start": _numbers(start), "next": layout.places[state_ids].tolist()}
    return {"memory": memory, "constants": constants, "layers": layout.layers}
