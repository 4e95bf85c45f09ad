"""Runs PyTorch code on traced arrays, by watching the operators that it finally calls.

Those are the same whichever module, function, hook or subclass led to them.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

from .._traced import Array, Trace, Traced, trace_of
from .model import EXAMPLE
from .torch_operators import OPERATORS

AnyModule = TypeVar("AnyModule", bound=nn.Module)


def _storage_of(tensor: Tensor) -> int:
    return tensor.untyped_storage().data_ptr()


def _tensors_in(tree: object) -> list[Tensor]:
    return [leaf for leaf in tree_leaves(tree) if isinstance(leaf, Tensor) and leaf.numel() > 0]


class _Tracer(TorchDispatchMode):
    """Keeps an id for each number in a tensor's storage, so views and changes in place need no rules."""

    def __init__(self, trace: Trace) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._trace = trace
        self._ids: dict[int, Array] = {}
        self._kept: list[Tensor] = []
        """So that no storage's address is used again."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Or PyTorch imports its compiler, which takes seconds.
        return False

    def read(self, value: Any) -> Array:
        if not isinstance(value, Tensor):
            return value
        if not self._is_traced(value):
            return value.detach().numpy().copy()
        return self._trace.array(self._ids_of(value).copy())

    def write(self, tensor: Tensor, values: Array) -> None:
        if not self._is_traced(tensor):
            whole = torch.empty(0, dtype=tensor.dtype).set_(tensor.untyped_storage())
            self._ids[_storage_of(tensor)] = self._trace.ids(whole.numpy())
            self._kept.append(tensor)
        self._ids_of(tensor)[...] = self._trace.ids(values)

    def __torch_dispatch__(self, operator: Any, _: Any, given: Any = (), options: Any = None) -> Any:
        options = options or {}
        name = operator.overloadpacket.__name__.rstrip("_")
        takes_only_shape = name.endswith("_like") or name.startswith("new_")
        is_traced = any(map(self._is_traced, _tensors_in((given, options))))
        if not is_traced or takes_only_shape or torch.Tag.inplace_view in operator.tags:
            return operator(*given, **options)
        arguments, named = tree_map(self.read, (given, options))
        result = operator(*given, **options)
        outputs = _tensors_in(result)
        if all(map(self._is_traced, outputs)) and not operator._schema.is_mutable:
            return result
        named.pop("out", None)
        try:
            values = [OPERATORS[name](*arguments, **named)] if name in OPERATORS else []
        except (IndexError, TypeError, NotImplementedError):
            # A form of the operator that the table does not have.
            values = []
        values += [self._trace.unsupported(name, each.shape, arguments) for each in outputs[len(values) :]]
        for output, value in zip(outputs, values):
            self.write(output, value)
        return result

    def _is_traced(self, tensor: Tensor) -> bool:
        return _storage_of(tensor) in self._ids

    def _ids_of(self, tensor: Tensor) -> Array:
        ids = self._ids[_storage_of(tensor)][tensor.storage_offset() :]
        return np.lib.stride_tricks.as_strided(ids, tensor.shape, [ids.itemsize * n for n in tensor.stride()])


def _tensor(array: Array) -> Tensor:
    if isinstance(array, Traced):
        return torch.full(array.shape, EXAMPLE, dtype=torch.float32)
    return torch.tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else None)


def run_torch(function: Callable[..., Sequence[Any]], *arrays: Array) -> list[Array]:
    """Calls a function of tensors on arrays, traced or not."""
    with torch.inference_mode(False), torch.no_grad():
        tensors = [_tensor(array) for array in arrays]
        if not any(isinstance(array, Traced) for array in arrays):
            return [
                each.detach().numpy() if isinstance(each, Tensor) else each for each in function(*tensors)
            ]
        tracer = _Tracer(trace_of(*arrays))
        for tensor, array in zip(tensors, arrays):
            if isinstance(array, Traced):
                tracer.write(tensor, array)
        # With oneDNN, an LSTM is one operator that hides its arithmetic.
        was_enabled, torch.backends.mkldnn.enabled = torch.backends.mkldnn.enabled, False  # type: ignore[assignment]
        try:
            with tracer:
                results = function(*tensors)
        finally:
            torch.backends.mkldnn.enabled = was_enabled
        return [tracer.read(result) for result in results]


class _CopyingResults(TorchFunctionMode):
    """A module in training may hold the results of its last batch, which `deepcopy` refuses."""

    def __torch_function__(self, function: Any, _: Any, given: Any = (), options: Any = None) -> Any:
        if function is Tensor.__deepcopy__ and not given[0].is_leaf:
            return given[0].detach().clone()
        return function(*given, **(options or {}))


def copy_for_play(module: AnyModule) -> AnyModule:
    """So that the caller's module keeps its device, its mode and its statistics."""
    with torch.inference_mode(False), _CopyingResults():
        return copy.deepcopy(module).cpu().float().eval()
