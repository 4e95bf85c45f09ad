"""An ONNX file. The `onnx` package runs it, and its graph is followed for the layers."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...kit._network import ACTIONS
from .._layers import OTHERWISE
from .._operators import as_logits
from .._traced import Array, Traced
from .model import EXAMPLE, Model, Turn
from .onnx_operators import OPERATORS, RECURRENT, Node

try:
    import onnx
    from onnx.inliner import inline_local_functions
    from onnx.reference import ReferenceEvaluator
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("to export an ONNX file, run: pip install onnx", name=missing.name) from None

_SHAPE_ONLY = ("Shape", "Size")


def _load(source: Any) -> Any:
    if isinstance(source, onnx.ModelProto):
        return source
    try:
        model = onnx.load(os.fspath(source), "protobuf")
    except OSError:
        raise
    except Exception as error:
        model, cause = None, f" ({error})"
    else:
        cause = ""
    if not (model and model.graph.node):
        raise ValueError(
            f"{os.fspath(source)} is not an ONNX model{cause}. Load any other kind of file with its own "
            "library, and give export_team the model."
        )
    return model


def _name_of(node: Any) -> str:
    return str(node.op_type if node.domain in ("", "ai.onnx") else f"{node.domain}.{node.op_type}")


def _shape_of(value: Any) -> list[int]:
    """The axes that the file leaves open are those of the batch and of time."""
    return [axis.dim_value or 1 for axis in value.type.tensor_type.shape.dim]


class OnnxModel(Model):
    """The first input is the observation, one named for a mask is the action mask, and others are the state.

    The logits are the first output with a number for each action. The state's keep the order of its inputs.
    """

    def __init__(self, source: Any, initial_state: Any) -> None:
        super().__init__()
        model = inline_local_functions(_load(source))
        self._graph = model.graph
        try:
            self._evaluator = ReferenceEvaluator(model)
        except RuntimeError as error:
            unknown = sorted({_name_of(node) for node in self._graph.node if "." in _name_of(node)})
            raise ValueError(
                f"export_team does not have the operator {' or '.join(unknown) or error}. {OTHERWISE}"
            ) from error
        weights = {each.name for each in self._graph.initializer}
        inputs = [each for each in self._graph.input if each.name not in weights]
        self._masks = [each for each in inputs if "mask" in each.name]
        self._observation, *self._states = (each for each in inputs if "mask" not in each.name)
        self.inputs = next(reversed(_shape_of(self._observation)), None)
        if self._masks:
            self.told["masked"] = True
        if not self._states and any(node.op_type in RECURRENT for node in self._graph.node):
            raise ValueError("the file has recurrent layers, but no input for their state")
        if initial_state is not None:
            parts = initial_state if isinstance(initial_state, (tuple, list)) else [initial_state]
            self.initial_state = [np.asarray(part) for part in parts]

    def turn(self, observation: Array, mask: Array, state: Sequence[Array] | None) -> Turn:
        state = state or self.initial_state or [np.zeros(_shape_of(each)) for each in self._states]
        inputs = [self._observation, *self._masks, *self._states]
        given, examples = {}, {}
        for each, array in zip(inputs, [observation, *[mask] * len(self._masks), *state]):
            shape = _shape_of(each)
            given[each.name] = array = array.reshape([*shape[:-1], -1] if shape else array.shape)
            kind = onnx.helper.tensor_dtype_to_np_dtype(each.type.tensor_type.elem_type)
            is_traced = isinstance(array, Traced)
            examples[each.name] = np.full(array.shape, EXAMPLE, kind) if is_traced else array.astype(kind)
        with np.errstate(all="ignore"):
            real: Any = self._evaluator.run(None, examples, intermediate=True)
        values = self._follow(given, real) if isinstance(observation, Traced) else real

        names = [each.name for each in self._graph.output]
        logits = self._take(names, real, len(ACTIONS), "the logits")
        after = [
            self._take(names, real, real[each.name].size, f"the next {each.name}") for each in self._states
        ]
        return Turn(as_logits(values[logits], real[logits]), [values[name] for name in after])

    @staticmethod
    def _take(names: list[str], real: dict[str, Array], size: int, what: str) -> str:
        for name in names:
            if real[name].size == size:
                names.remove(name)
                return name
        raise ValueError(f"it has no output of {size} numbers for {what}")

    def _follow(self, given: dict[str, Array], real: dict[str, Array]) -> dict[str, Array]:
        """Replaces each value that depends on the inputs with a traced one."""
        values = {
            **real,
            "": None,
            **{name: each for name, each in given.items() if isinstance(each, Traced)},
        }
        trace = given[self._observation.name].owner
        for node in self._graph.node:
            name, arguments = _name_of(node), [values[each] for each in node.input]
            options = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
            # A branch or a loop may read any value, without naming it as an input.
            has_body = any(isinstance(option, onnx.GraphProto) for option in options.values())
            if name in _SHAPE_ONLY or not (has_body or any(isinstance(each, Traced) for each in arguments)):
                continue
            shapes = [np.shape(real.get(each, 0)) for each in node.output]
            results: Any = []
            try:
                if name in OPERATORS:
                    results = OPERATORS[name](Node(options, shapes), *arguments)
            except NotImplementedError as error:
                name = f"{name} with {error}"
            results = results if isinstance(results, list) else [results]
            results += [trace.unsupported(name, shape, arguments) for shape in shapes[len(results) :]]
            values.update((each, result) for each, result in zip(node.output, results) if each)
        return values
