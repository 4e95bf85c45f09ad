"""The usual operators of neural networks on traced arrays, for the readers of PyTorch and ONNX."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Union

import numpy as np

from ._traced import Array, apply, where

Axes = Union[int, Sequence[int], None]


def _as_tuple(axes: Axes) -> tuple[int, ...] | None:
    """No axes means all of them."""
    return None if axes is None else tuple(map(int, np.ravel(axes))) or None


def total(x: Array, axes: Axes = None, keeps_axes: bool = False) -> Array:
    return x.sum(_as_tuple(axes), keepdims=keeps_axes)


def greatest(x: Array, axes: Axes = None, keeps_axes: bool = False) -> Array:
    return x.max(_as_tuple(axes), keepdims=keeps_axes)


def mean(x: Array, axes: Axes = None, keeps_axes: bool = False) -> Array:
    sums = total(x, axes, keeps_axes)
    return sums / (x.size // sums.size)


def log_sum_exp(x: Array, axes: Axes, keeps_axes: bool = False) -> Array:
    most = greatest(x, axes, True)
    logs = np.log(total(np.exp(x - most), axes, True)) + most
    return logs if keeps_axes else logs.squeeze(_as_tuple(axes))


def log_softmax(x: Array, axis: int = -1) -> Array:
    return x - log_sum_exp(x, axis, True)


def softmax(x: Array, axis: int = -1) -> Array:
    return np.exp(log_softmax(x, axis))


def clip(x: Array, least: Array = None, most: Array = None) -> Array:
    raised = x if least is None else np.maximum(x, least)
    return raised if most is None else np.minimum(raised, most)


def relu(x: Array) -> Array:
    return np.maximum(x, 0)


def leaky_relu(x: Array, slope: Array = 0.01) -> Array:
    return where(x > 0, x, x * slope)


def elu(x: Array, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> Array:
    return scale * where(x > 0, x, alpha * np.expm1(x * input_scale))


def sigmoid(x: Array) -> Array:
    return apply("sigmoid", x)


def erf(x: Array) -> Array:
    return apply("erf", x)


def softplus(x: Array) -> Array:
    return relu(x) + np.log1p(np.exp(-abs(x)))


def mish(x: Array) -> Array:
    return x * np.tanh(softplus(x))


def gelu(x: Array, approximate: str = "none") -> Array:
    if approximate == "none":
        return x * (1 + erf(x / math.sqrt(2))) / 2
    return x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))) / 2


def _scaled(x: Array, scale: Array, shift: Array) -> Array:
    scaled = x if scale is None else x * scale
    return scaled if shift is None else scaled + shift


def layer_norm(x: Array, axes: Axes, scale: Array, shift: Array, epsilon: float) -> Array:
    centred = x - mean(x, axes, True)
    return _scaled(centred / np.sqrt(mean(centred * centred, axes, True) + epsilon), scale, shift)


def batch_norm(x: Array, scale: Array, shift: Array, means: Array, variances: Array, epsilon: float) -> Array:
    """By the statistics of training, with the features on axis 1."""
    return _scaled((x.swapaxes(1, -1) - means) / np.sqrt(variances + epsilon), scale, shift).swapaxes(1, -1)


def as_logits(output: Array, example: Array) -> Array:
    """A model that ends in a softmax gives probabilities, which `example`, its real output, shows."""
    with np.errstate(divide="ignore"):
        return np.log(output) if are_probabilities(example) else output


def are_probabilities(output: Array) -> bool:
    return bool(output.min() >= 0 and abs(output.sum() - 1) < 1e-5)
