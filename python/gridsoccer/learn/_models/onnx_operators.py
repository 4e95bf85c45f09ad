"""ONNX's operators on traced arrays. Each takes its node and its inputs, and returns an array or a list."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .. import _operators as operators
from .._operators import sigmoid
from .._traced import Array, Traced, concatenate, trace_of, where

RECURRENT = ("GRU", "LSTM", "RNN")
_BOOL = 9


class Node(NamedTuple):
    options: dict[str, Any]
    shapes: list[tuple[int, ...]]
    """Of its outputs."""


def _plain(function: Callable[..., Array]) -> Callable[..., Array]:
    return lambda _, *inputs: function(*inputs)


def _reducing(function: Callable[..., Array]) -> Callable[..., Array]:
    return lambda node, x, axes=None: function(x, node.options.get("axes", axes)).reshape(node.shapes[0])


def _gemm(node: Node, left: Array, right: Array, bias: Array = None) -> Array:
    get = node.options.get
    product = (left.T if get("transA") else left) @ ((right.T if get("transB") else right) * get("alpha", 1))
    return product if bias is None else product + bias * get("beta", 1)


def _slice(node: Node, x: Array, *given: Array) -> Array:
    # Early versions of the operator have these as attributes.
    bounds: list[Any] = [*(given or map(node.options.get, ("starts", "ends", "axes"))), None, None]
    starts, ends, axes, steps = bounds[:4]
    slices = [slice(None)] * x.ndim
    for index, (start, end) in enumerate(zip(starts, ends)):
        slices[index if axes is None else axes[index]] = slice(
            start, end, 1 if steps is None else steps[index]
        )
    return x[tuple(slices)]


def _split(node: Node, x: Array, _: Array = None) -> list[Array]:
    axis = node.options.get("axis", 0)
    return np.split(x, np.cumsum([shape[axis] for shape in node.shapes[:-1]]), axis)


def _gather(node: Node, x: Array, indices: Array) -> Array:
    if isinstance(indices, Traced):
        raise NotImplementedError("indices that depend on the observation")
    return x.owner.array(x.owner.ids(x).take(indices, node.options.get("axis", 0)))


def _layer_norm(node: Node, x: Array, scale: Array, shift: Array = None) -> Array:
    axes = range(node.options.get("axis", -1) % x.ndim, x.ndim)
    return operators.layer_norm(x, axes, scale, shift, node.options.get("epsilon", 1e-5))


def _batch_norm(node: Node, x: Array, scale: Array, shift: Array, means: Array, variances: Array) -> Array:
    return operators.batch_norm(x, scale, shift, means, variances, node.options.get("epsilon", 1e-5))


def _rnn(_: Node, fed: Array, recalled: Callable[..., Array], hidden: Array) -> list[Array]:
    return [np.tanh(fed + recalled(hidden))]


def _gru(node: Node, fed: Array, recalled: Callable[..., Array], hidden: Array) -> list[Array]:
    size = hidden.shape[-1]
    gates, last = slice(2 * size), slice(2 * size, None)
    update, reset = np.split(sigmoid(fed[:, gates] + recalled(hidden, gates)), 2, 1)
    is_linear_first = node.options.get("linear_before_reset")
    kept = reset * recalled(hidden, last) if is_linear_first else recalled(reset * hidden, last)
    return [(1 - update) * np.tanh(fed[:, last] + kept) + update * hidden]


def _lstm(_: Node, fed: Array, recalled: Callable[..., Array], hidden: Array, cell: Array) -> list[Array]:
    into, out, forget, new = np.split(fed + recalled(hidden), 4, 1)
    cell = sigmoid(forget) * cell + sigmoid(into) * np.tanh(new)
    return [sigmoid(out) * np.tanh(cell), cell]


def _recurrent(step: Callable[..., list[Array]], parts: int, activations: str) -> Callable[..., list[Array]]:
    usual = {"direction": b"forward", "input_forget": 0, "activations": activations.encode().split()}

    def run(node: Node, x: Array, weights: Array, recurrent: Array, *optional: Array) -> list[Array]:
        biases, _, *start, peepholes = (*optional, *[None] * 5)[:5]
        for name, value in node.options.items():
            if name not in ("hidden_size", "layout", "linear_before_reset") and value != usual.get(name):
                raise NotImplementedError(f"the attribute {name}")
        if peepholes is not None:
            raise NotImplementedError("peepholes")
        trace, size = trace_of(x, *start), recurrent.shape[-1]
        fed_biases, own_biases = np.split(np.zeros(2 * len(weights[0])) if biases is None else biases[0], 2)
        zeros = np.zeros(size)
        state = [
            trace.array(trace.ids(zeros if part is None else part)).reshape(1, size) for part in start[:parts]
        ]

        def recalled(hidden: Array, rows: slice = slice(None)) -> Array:
            return hidden @ recurrent[0, rows].T + own_biases[rows]

        outputs = []
        for inputs in x.reshape(-1, 1, x.shape[-1]):
            state = step(node, inputs @ weights[0].T + fed_biases, recalled, *state)
            outputs.append(state[0])
        results = [concatenate(outputs), *state]
        return [result.reshape(shape or -1) for result, shape in zip(results, node.shapes)]

    return run


_RESHAPING = ("Dropout", "Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze")
_PLAIN: dict[str, Callable[..., Array]] = {
    "Abs": np.abs,
    "Add": lambda a, b: a + b if isinstance(a, Traced) else b + a,
    "Div": np.divide,
    "Equal": np.equal,
    "Erf": operators.erf,
    "Exp": np.exp,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "Log": np.log,
    "MatMul": np.matmul,
    "Max": lambda *inputs: functools.reduce(np.maximum, inputs),
    "Min": lambda *inputs: functools.reduce(np.minimum, inputs),
    "Mish": operators.mish,
    "Mul": np.multiply,
    "Neg": np.negative,
    "Not": lambda x: x == 0,
    "Pow": np.power,
    "PRelu": operators.leaky_relu,
    "Reciprocal": np.reciprocal,
    "Relu": operators.relu,
    "Sigmoid": sigmoid,
    "Sign": np.sign,
    "Softplus": operators.softplus,
    "Sqrt": np.sqrt,
    "Sub": np.subtract,
    "Tanh": np.tanh,
    "Tile": np.tile,
    "Where": where,
}

OPERATORS: dict[str, Callable[..., Array]] = {
    **{name: _plain(function) for name, function in _PLAIN.items()},
    **dict.fromkeys(_RESHAPING, lambda node, x, *_: x.reshape(node.shapes[0])),
    "BatchNormalization": _batch_norm,
    "Cast": lambda node, x: x != 0 if node.options["to"] == _BOOL else x,
    "Clip": lambda node, x, *ends: operators.clip(x, *(ends or map(node.options.get, ("min", "max")))),
    "Concat": lambda node, *parts: concatenate(parts, node.options["axis"]),
    "Elu": lambda node, x: operators.elu(x, node.options.get("alpha", 1)),
    "Expand": lambda node, x, _: np.broadcast_to(x, node.shapes[0], subok=True),
    "Gather": _gather,
    "Gelu": lambda node, x: operators.gelu(x, node.options.get("approximate", b"none").decode()),
    "Gemm": _gemm,
    "GRU": _recurrent(_gru, 1, "Sigmoid Tanh"),
    "LayerNormalization": _layer_norm,
    "LeakyRelu": lambda node, x: operators.leaky_relu(x, node.options.get("alpha", 0.01)),
    "LogSoftmax": lambda node, x: operators.log_softmax(x, node.options.get("axis", -1)),
    "LSTM": _recurrent(_lstm, 2, "Sigmoid Tanh Tanh"),
    "ReduceLogSumExp": _reducing(operators.log_sum_exp),
    "ReduceMax": _reducing(operators.greatest),
    "ReduceMean": _reducing(operators.mean),
    "ReduceSum": _reducing(operators.total),
    "RNN": _recurrent(_rnn, 1, "Tanh"),
    "Slice": _slice,
    "Softmax": lambda node, x: operators.softmax(x, node.options.get("axis", -1)),
    "Split": _split,
    "Transpose": lambda node, x: x.transpose(node.options.get("perm")),
}
