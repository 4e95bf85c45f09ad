"""What a library did to observations in training, as its own code with the statistics held still."""

from __future__ import annotations

import copy
import functools
import os
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from ._models.model import is_a
from ._traced import Array

Normalizer = Callable[[Array], Array]

_WHAT_IT_TAKES = (
    "normalize must be a VecNormalize or the path of a saved one, an environment with wrappers that change "
    "its observations, a TorchRL transform, a function on numpy arrays, or False"
)


def _unpickled(path: str | os.PathLike[str]) -> object:
    with open(path, "rb") as file:
        try:
            return pickle.load(file)
        except (pickle.UnpicklingError, EOFError) as error:
            raise ValueError(f"{os.fspath(path)} is not a file that VecNormalize.save wrote") from error


def _of_torchrl(transform: Any, written: set[object]) -> list[Normalizer]:
    """`written` gathers the keys under which transforms have put the observation."""
    from tensordict import TensorDict

    from ._models.torch_tracing import run_torch

    if is_a(transform, "torchrl", "Compose"):
        return [step for part in transform for step in _of_torchrl(part, written)]
    keys = [
        key for key in transform.in_keys or () if key in written or str(np.ravel(key)[-1]).startswith("obs")
    ]
    if not keys:
        return []
    frozen = transform.to_observation_norm() if hasattr(transform, "to_observation_norm") else transform
    if is_a(frozen, "torchrl", "Compose"):
        return _of_torchrl(frozen, written)
    if len(keys) > 1:
        raise ValueError(f"normalize changes several observations, and the team has one: {keys}")
    output = frozen.out_keys[frozen.in_keys.index(keys[0])]
    written.add(output)

    def on_tensor(observation: Any) -> list[Any]:
        return [frozen(TensorDict({keys[0]: observation}, []))[output]]

    return [lambda observation: run_torch(on_tensor, observation)[0]]


def _of_wrapper(wrapper: Any) -> list[Normalizer]:
    if is_a(wrapper, "stable_baselines3", "VecNormalize"):
        return [wrapper.normalize_obs]
    if is_a(wrapper, "tianshou", "VectorEnvNormObs"):
        return [wrapper.obs_rms.norm]
    if is_a(wrapper, "torchrl", "TransformedEnv"):
        return _of_torchrl(wrapper.transform, set())
    if not is_a(wrapper, "gymnasium", "ObservationWrapper", "VectorObservationWrapper"):
        return []
    frozen = copy.copy(wrapper)
    frozen.update_running_mean = False
    if is_a(wrapper, "gymnasium", "ObservationWrapper"):
        return [lambda batch: frozen.observation(batch[0])[None]]
    if is_a(wrapper, "gymnasium", "VectorizeTransformObservation"):
        return [lambda batch: frozen.wrapper.func(batch[0])[None]]
    return [frozen.observations]


def _of_environment(env: Any) -> list[Normalizer]:
    """The innermost wrapper's comes first."""
    # A VecNormalize that was loaded alone has no inner environment, and recurses for ever if asked for one.
    inner = vars(env).get("venv") or vars(env).get("env") if hasattr(env, "__dict__") else None
    return (_of_environment(inner) if inner else []) + _of_wrapper(env)


def normalizer_of(source: Any) -> Normalizer:
    """The function takes a batch of one observation, traced or not."""
    if isinstance(source, (str, os.PathLike)):
        source = _unpickled(source)
    if source is False:
        return lambda observation: observation
    if is_a(source, "torchrl", "Transform"):
        steps = _of_torchrl(source, set())
    elif is_a(source, "tianshou", "RunningMeanStd"):
        steps = [source.norm]
    elif callable(source) and not is_a(source, "torch", "Module"):
        steps = [source]
    else:
        steps = _of_environment(source)
    if not steps:
        raise ValueError(f"{_WHAT_IT_TAKES}. This {type(source).__name__} changes no observation.")
    return lambda observation: functools.reduce(lambda batch, step: step(batch), steps, observation.copy())
