"""Arrays that record the arithmetic which is done on them. Every kind of model is read through these."""

from __future__ import annotations

import functools
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = Any
"""A `Traced`, or what numpy takes for an array of numbers."""
Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Operation:
    kind: str
    """One of the network's functions, or "linear", "input", "constant" or "unsupported"."""
    size: int
    arguments: tuple[Ids, ...] = ()
    numbers: Any = None
    """A constant's values, or a row of weights for each output."""
    biases: Any = None
    activation: str = "none"
    name: str = ""
    """What an unsupported operator is called. It is an error only if the logits depend on it."""


class Trace:
    """The operations so far. Their outputs have ids that count up from 0."""

    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.first_ids = [0]
        """Of each operation, and last of the one to come."""

    def add(self, operation: Operation, shape: Sequence[int]) -> Traced:
        first = self.first_ids[-1]
        self.operations.append(operation)
        self.first_ids.append(first + operation.size)
        return self.array(np.arange(first, first + operation.size).reshape(shape))

    def array(self, ids: Array) -> Traced:
        traced = np.asarray(ids, np.float64).view(Traced)
        traced.owner = self
        return traced

    def input(self, shape: Sequence[int]) -> Traced:
        return self.add(Operation("input", int(np.prod(shape))), shape)

    def unsupported(self, name: str, shape: Sequence[int], inputs: Sequence[object]) -> Traced:
        ids = tuple(self.ids(each).ravel() for each in inputs if isinstance(each, Traced))
        return self.add(Operation("unsupported", int(np.prod(shape)), ids, name=name), shape)

    def ids(self, values: Array) -> Ids:
        """Plain numbers become constants."""
        if not isinstance(values, Traced):
            numbers = np.array(values, np.float64)
            values = self.add(Operation("constant", numbers.size, numbers=numbers.ravel()), numbers.shape)
        return np.asarray(values).astype(np.int64)

    def source_of(self, values: Array) -> Operation | None:
        """The operation whose outputs these are, all of them and in order."""
        if not isinstance(values, Traced) or values.size == 0:
            return None
        ids = self.ids(values).ravel()
        index = bisect_right(self.first_ids, ids[0]) - 1
        is_whole = np.array_equal(ids, np.arange(*self.first_ids[index : index + 2]))
        return self.operations[index] if is_whole else None


class Traced(np.ndarray[Any, Any]):
    """It holds ids in place of values, so numpy itself does the reshaping, slicing and copying.

    The ids are floats, so that they survive a caller's `astype(np.float32)`.
    """

    owner: Trace

    def __array_finalize__(self, source: Any) -> None:
        if isinstance(source, Traced):
            self.owner = source.owner

    def __getitem__(self, where: Any) -> Any:
        # Numpy would give one element as a plain number.
        return self.owner.array(np.asarray(self)[where])

    def __setitem__(self, where: Any, values: Array) -> None:
        np.asarray(self)[where] = self.owner.ids(values)

    def __array_ufunc__(self, ufunc: Any, method: str, *given: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if method == "reduce" and name in ("add", "maximum", "minimum"):
            result = _reduce(name, given[0], options.get("axis", 0), options.get("keepdims", False))
        elif method == "__call__" and name in _UFUNCS:
            result = _UFUNCS[name](*given)
        else:
            result = self.owner.unsupported(name, np.broadcast(*given).shape, given)
        for target in options.get("out", ()):
            target[...] = result
        return result


def trace_of(*arrays: Array) -> Trace:
    return next(array.owner for array in arrays if isinstance(array, Traced))


def apply(function: str, *arguments: Array) -> Traced:
    """One of the network's functions. It joins the linear layer before it where it can, as that is faster."""
    trace, shape = trace_of(*arguments), np.broadcast(*arguments).shape
    first, *others = (np.broadcast_to(argument, shape, subok=True) for argument in arguments)
    source = trace.source_of(first)
    if source and source.kind == "exp" and function == "log":
        return trace.array(source.arguments[0].reshape(shape))
    is_constant = not any(isinstance(other, Traced) for other in others)
    if source and source.kind == "linear" and source.activation == "none" and is_constant:
        if function == "tanh" or (function == "maximum" and not others[0].any()):
            return trace.add(replace(source, activation="tanh" if function == "tanh" else "relu"), shape)
        if function == "add" and not np.isinf(others[0]).any():
            return trace.add(replace(source, biases=source.biases + others[0].ravel()), shape)
    ids = tuple(trace.ids(argument).ravel() for argument in (first, *others))
    return trace.add(Operation(function, first.size, ids), shape)


def concatenate(arrays: Sequence[Array], axis: int = 0) -> Traced:
    trace = trace_of(*arrays)
    return trace.array(np.concatenate([trace.ids(array) for array in arrays], axis))


def where(test: Array, chosen: Array, other: Array) -> Array:
    if isinstance(test, Traced):
        return apply("where", test, chosen, other)
    if not isinstance(chosen, Traced) and not isinstance(other, Traced):
        return np.where(test, chosen, other)
    trace = trace_of(chosen, other)
    return trace.array(np.where(test, trace.ids(chosen), trace.ids(other)))


def _matmul(left: Array, right: Array) -> Array:
    if left.ndim == 1:
        return _matmul(left[None], right)[..., 0, :]
    if right.ndim == 1:
        return _matmul(left, right[:, None])[..., 0]
    if isinstance(left, Traced) and isinstance(right, Traced):
        return (left[..., None] * right[..., None, :, :]).sum(-2)
    if isinstance(right, Traced):
        return _matmul(right.swapaxes(-1, -2), left.swapaxes(-1, -2)).swapaxes(-1, -2)
    trace, (inputs, outputs) = left.owner, right.shape[-2:]
    rows = (*np.broadcast_shapes(left.shape[:-2], right.shape[:-2]), left.shape[-2])
    ids = np.broadcast_to(trace.ids(left), (*rows, inputs))
    weights = np.broadcast_to(right[..., None, :, :], (*rows, inputs, outputs))
    layers = [
        trace.add(Operation("linear", outputs, (ids[row],), weights[row].T, np.zeros(outputs)), [outputs])
        for row in np.ndindex(*rows)
    ]
    return concatenate(layers).reshape(*rows, outputs)


def _reduce(function: str, values: Traced, axis: int | Sequence[int] | None, keeps_axes: bool) -> Array:
    axes = [int(each) for each in np.ravel(range(values.ndim) if axis is None else axis)]
    moved = np.moveaxis(values, axes, range(-len(axes), 0))
    rows: Array = moved.reshape(*moved.shape[: values.ndim - len(axes)], -1)
    if function == "add":
        rows = rows @ np.ones((rows.shape[-1], 1))
    while (count := rows.shape[-1]) > 1:
        # The halves of an odd number share a value, which changes no maximum or minimum.
        rows = apply(function, rows[..., : (count + 1) // 2], rows[..., count // 2 :])
    return np.expand_dims(rows[..., 0], tuple(axes)) if keeps_axes else rows[..., 0]


def _power(base: Array, exponent: Array) -> Array:
    if isinstance(exponent, Traced) or np.size(exponent) != 1:
        return np.exp(exponent * np.log(base))
    number = float(np.ravel(exponent)[0])
    if number < 0:
        return 1 / _power(base, -number)
    if number in (1, 2, 3, 4):
        return functools.reduce(np.multiply, [base] * int(number))
    return np.sqrt(base) if number == 0.5 else np.exp(number * np.log(base))


_DIRECT = (
    "add",
    "subtract",
    "multiply",
    "divide",
    "maximum",
    "minimum",
    "greater",
    "sqrt",
    "tanh",
    "exp",
    "log",
)
_UFUNCS: dict[str, Callable[..., Array]] = {
    **{name: functools.partial(apply, name) for name in _DIRECT},
    "true_divide": functools.partial(apply, "divide"),
    "matmul": _matmul,
    "power": _power,
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "positive": lambda x: x,
    "negative": lambda x: 0 - x,
    "absolute": lambda x: np.maximum(x, -x),
    "sign": lambda x: (x > 0) - (x < 0),
    "log1p": lambda x: np.log(1 + x),
    "expm1": lambda x: np.exp(x) - 1,
    "clip": lambda x, least, most: np.minimum(np.maximum(x, least), most),
    "less": lambda a, b: apply("greater", b, a),
    "less_equal": lambda a, b: 1 - (a > b),
    "greater_equal": lambda a, b: 1 - (a < b),
    "not_equal": lambda a, b: (a > b) + (a < b),
    "equal": lambda a, b: 1 - (a != b),
}
