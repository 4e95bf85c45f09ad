"""Each library's kind of model, behind one interface. None is imported until a model needs it."""

from __future__ import annotations

import os

from .model import Model, is_a


def open_model(model: object, initial_state: object) -> Model:
    if isinstance(model, (str, os.PathLike)) or is_a(model, "onnx", "ModelProto"):
        from .onnx_file import OnnxModel

        return OnnxModel(model, initial_state)
    if is_a(model, "stable_baselines3", "BaseAlgorithm", "BasePolicy"):
        from .sb3 import Sb3Model

        return Sb3Model(model, initial_state)
    if is_a(model, "tensordict", "TensorDictModuleBase"):
        from .torchrl_actor import TorchRlModel

        return TorchRlModel(model, initial_state)
    if is_a(model, "tianshou", "Algorithm", "Policy", "BasePolicy"):
        from .tianshou_policy import TianshouModel

        return TianshouModel(model, initial_state)
    if is_a(model, "torch", "Module"):
        from .pytorch import PlainModel

        return PlainModel(model, initial_state)
    raise TypeError(
        "model must be a PyTorch module, a model of Stable-Baselines3, TorchRL or Tianshou, or the path of "
        f"an ONNX file, not a {type(model).__name__}"
    )
