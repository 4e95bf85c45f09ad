"""PyTorch's operators on traced arrays, by their names and arguments in ATen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from .. import _operators as operators
from .._traced import Array, Traced, concatenate, where


def _times(x: Array, factor: float) -> Array:
    return x if factor == 1 else x * factor


def _converted(x: Array, dtype: Any = torch.float32, **_: object) -> Array:
    """What is traced is never rounded, so an integer is right only if it was 0 or 1. The check tells."""
    return x != 0 if dtype is torch.bool else x


def _fixed(indices: Sequence[Array]) -> tuple[Any, ...]:
    if any(isinstance(index, Traced) for index in indices):
        raise NotImplementedError
    return tuple(slice(None) if index is None else index for index in indices)


def _index_put(x: Array, indices: Sequence[Array], values: Array) -> Array:
    if len(indices) == 1 and np.shape(indices[0]) == x.shape and np.size(values) == 1:
        return where(indices[0], values, x)
    result = concatenate([x[None], np.broadcast_to(values.ravel()[0], (1, *x.shape), subok=True)])[0]
    result[_fixed(indices)] = values
    return result


def _add_product(bias: Array, left: Array, right: Array, beta: float = 1, alpha: float = 1) -> Array:
    return _times(left @ right, alpha) + _times(bias, beta)


def _extreme(pairwise: np.ufunc) -> Callable[..., Array]:
    def extreme(x: Array, other: Array = None, keepdim: bool = False) -> Array:
        is_axis = other is None or isinstance(other, int)
        return pairwise.reduce(x, other, keepdims=keepdim) if is_axis else pairwise(x, other)

    return extreme


def _batch_norm(x: Array, *given: Any) -> Array:
    scale, shift, means, variances, is_training, _, epsilon = given
    if is_training:
        raise NotImplementedError
    return operators.batch_norm(x, scale, shift, means, variances, epsilon)


_AS_IN_NUMPY = "abs exp expm1 log log1p maximum minimum reciprocal sign sqrt tanh"

OPERATORS: dict[str, Callable[..., Array]] = {
    **{name: getattr(np, name) for name in _AS_IN_NUMPY.split()},
    **dict.fromkeys(["mm", "bmm", "mv", "dot"], np.matmul),
    **dict.fromkeys(["addmm", "baddbmm", "addmv"], _add_product),
    **dict.fromkeys(["clamp", "clamp_min", "hardtanh"], operators.clip),
    **dict.fromkeys(["logical_not", "bitwise_not"], lambda x: x == 0),
    **dict.fromkeys(["logical_or", "bitwise_or"], lambda a, b: np.maximum(a != 0, b != 0)),
    **dict.fromkeys(["logical_and", "bitwise_and"], lambda a, b: np.minimum(a != 0, b != 0)),
    "add": lambda a, b, alpha=1: a + _times(b, alpha),
    "sub": lambda a, b, alpha=1: a - _times(b, alpha),
    "rsub": lambda a, b, alpha=1: b - _times(a, alpha),
    "mul": np.multiply,
    "div": lambda a, b: a / b,
    "neg": np.negative,
    "pow": np.power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "gt": np.greater,
    "ge": np.greater_equal,
    "lt": np.less,
    "le": np.less_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "where": where,
    "masked_fill": lambda x, mask, value: where(mask, value, x),
    "clamp_max": np.minimum,
    "relu": operators.relu,
    "leaky_relu": operators.leaky_relu,
    "_prelu_kernel": operators.leaky_relu,
    "elu": operators.elu,
    "gelu": operators.gelu,
    "erf": operators.erf,
    "sigmoid": operators.sigmoid,
    "silu": lambda x: x * operators.sigmoid(x),
    "mish": operators.mish,
    "softplus": lambda x, beta=1, threshold=20: operators.softplus(x * beta) / beta,
    "_softmax": lambda x, axis, _: operators.softmax(x, axis),
    "_log_softmax": lambda x, axis, _: operators.log_softmax(x, axis),
    "logsumexp": operators.log_sum_exp,
    "sum": operators.total,
    "mean": operators.mean,
    "amax": operators.greatest,
    "max": _extreme(np.maximum),
    "min": _extreme(np.minimum),
    "native_layer_norm": lambda x, shape, *rest: operators.layer_norm(x, range(-len(shape), 0), *rest),
    "native_batch_norm": _batch_norm,
    "clone": lambda x, **_: x,
    "_to_copy": _converted,
    "copy": lambda _, x, non_blocking=False: x,
    "fill": lambda _, value: value,
    "zero": lambda _: 0,
    "cat": concatenate,
    "stack": lambda parts, axis=0: concatenate([np.expand_dims(part, axis) for part in parts], axis),
    "repeat": np.tile,
    "flip": np.flip,
    "index": lambda x, indices: x[_fixed(indices)],
    "index_select": lambda x, axis, index: x.take(*_fixed([index]), axis),
    "index_put": _index_put,
}
