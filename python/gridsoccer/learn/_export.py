"""Writes a trained model as a team that needs no Python."""

from __future__ import annotations

import difflib
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._bridge import Bridge
from ..kit._encoder import OBSERVATION_SIZES
from ..kit._network import ACTIONS
from ._layers import describe_layers
from ._models import open_model
from ._models.model import EXAMPLE, Model, Turn
from ._normalization import Normalizer, normalizer_of
from ._options import check_choice
from ._team_files import team_files
from ._traced import Array, Trace, concatenate, where
from ._verification import Policy, verify

_SIZES: dict[str, int] = {**OBSERVATION_SIZES, "champion": 248}  # type: ignore[dict-item]
_CHOICES: dict[str, Sequence[object]] = {
    "masked": [True, False],
    "sample": [True, False],
    "observation": list(_SIZES),
    "memory": ["player", "team"],
    "episode": ["point", "game"],
}
_QUESTIONS = {
    "masked": "masked=True if it was trained with the action mask, or else masked=False",
    "sample": "sample=True to draw actions by their chances, as in training, or sample=False for the best",
    "memory": (
        'memory="team" if one state ran through the turns of all four players, as in Soccer-v0 and sb3_env, '
        'or memory="player" if each had its own, as in PettingZoo'
    ),
}
_PLAYERS = 4
_ALL_ACTIONS = np.ones((1, len(ACTIONS)), np.bool_)


def export_team(
    model: object,
    folder: str | os.PathLike[str],
    *,
    name: str | None = None,
    masked: bool | None = None,
    sample: bool | None = None,
    observation: str | None = None,
    normalize: object = None,
    memory: Literal["player", "team"] | None = None,
    episode: Literal["point", "game"] | None = None,
    initial_state: object = None,
    **unknown: object,
) -> Path:
    """Writes team.js and network.json into the folder, and returns its path.

    `model` is a PyTorch module from observations to logits, a model of Stable-Baselines3, TorchRL or
    Tianshou, or the path of an ONNX file. The model and the team are first run on the same games. If they
    choose differently, or the model does not settle an option, it raises `ValueError` and writes nothing.

    With `masked` the team keeps to the action mask. With `sample` it draws its actions by the game's seed,
    and otherwise takes the greatest logit. `observation` is the environment's, and `normalize` is what
    normalised it. A recurrent team has a `memory` for each player or for the team, which goes back to
    `initial_state`, or zeros, at the start of each `episode`.
    """
    stated = dict(masked=masked, sample=sample, observation=observation, memory=memory, episode=episode)
    stated = {option: value for option, value in stated.items() if value is not None}
    _check_options(stated, unknown)
    path = Path(folder)
    source = open_model(model, initial_state)
    normalizer = normalizer_of(source.own_normalization() if normalize is None else normalize)
    policy = _policy_of(source, normalizer)
    with source.keeping_random_state(), Bridge() as bridge:
        kinds, example = _observations_taken(source, normalizer, observation)
        options = _settled(source, stated, kinds, is_recurrent=bool(example.state))
        start = source.initial_state or [np.zeros_like(part) for part in example.state]
        network = _network_of(policy, start, options)
        files = team_files(path, str(name or path.resolve().name), network)
        trial = np.empty(bridge.call({"call": "export", "files": files}))
        bridge.read_into(trial.data)
        verify(policy, network, trial)
        bridge.call({"call": "write"})
    return path


def _check_options(stated: Mapping[str, object], unknown: Mapping[str, object]) -> None:
    known = ["name", *_CHOICES, "normalize", "initial_state"]
    for option in unknown:
        guess = "".join(f" Did you mean {each}?" for each in difflib.get_close_matches(option, known, 1))
        raise TypeError(f"export_team has no option {option!r}.{guess} It takes {', '.join(known)}.")
    for option, value in stated.items():
        check_choice(option, value, _CHOICES[option])


def _policy_of(model: Model, normalizer: Normalizer) -> Policy:
    def policy(observation: Array, mask: Array, state: Sequence[Array] | None) -> Turn:
        turn = model.turn(normalizer(observation), mask, state)
        if turn.logits.shape[-2:] != (_PLAYERS, len(ACTIONS)):
            return turn
        logits, *others = turn.logits.reshape(_PLAYERS, -1)
        # An observation's first numbers say which player is on turn.
        for player, row in enumerate(others, start=1):
            logits = where(observation[0, player], row, logits)
        return turn._replace(logits=logits)

    return policy


def _observations_taken(model: Model, normalizer: Normalizer, stated: str | None) -> tuple[list[str], Turn]:
    """The kinds of observation on which the model runs, and a turn on the last of them."""
    sizes = {kind: size for kind, size in _SIZES.items() if stated in (None, kind)}
    turns, errors = {}, {}
    for size in sorted(set(sizes.values()), key=lambda size: size == model.inputs):
        observation = np.full((1, size), EXAMPLE, np.float32)
        try:
            model.prepare(normalizer(observation))
            turns[size] = _policy_of(model, normalizer)(observation, _ALL_ACTIONS, None)
        except Exception as error:
            errors[size] = error
    if not turns:
        *_, cause = errors.values()
        if model.inputs is None or model.inputs in errors:
            raise ValueError(f"export_team cannot run the model on an observation: {cause}") from cause
        widths = ", ".join(f"{size} for {kind!r}" for kind, size in sizes.items())
        raise ValueError(
            f"the model takes {model.inputs} numbers, and an observation has {widths}"
        ) from cause
    *_, turn = turns.values()
    if turn.logits.size != len(ACTIONS):
        raise ValueError(
            f"the model has {turn.logits.size} outputs, and needs one for each of {len(ACTIONS)} actions"
        )
    return [kind for kind, size in sizes.items() if size in turns], turn


def _settled(
    model: Model, stated: Mapping[str, object], kinds: list[str], is_recurrent: bool
) -> dict[str, Any]:
    """Asks at once for every option that neither the caller nor the model has settled."""
    if not is_recurrent and (stated.keys() & {"memory", "episode"} or model.initial_state):
        raise ValueError("memory, episode and initial_state are for a model that takes and returns a state")
    known = {**model.told, **stated}
    options = {
        "observation": kinds[0] if len(kinds) == 1 else None,
        "memory": "player",
        "episode": "point",
        **known,
    }
    questions = {
        **_QUESTIONS,
        "observation": f"observation={' or '.join(map(repr, kinds))}, as in its environment",
    }
    if not is_recurrent:
        del questions["memory"]
    if open_questions := [question for option, question in questions.items() if options.get(option) is None]:
        raise ValueError("\n  ".join(["the model does not tell how it should play. Give:", *open_questions]))
    if options["sample"]:
        model.check_sampling()
    if is_recurrent and "memory" not in known and options["observation"] != "player":
        warnings.warn(
            f"each player has a state of its own. To be sure, give {_QUESTIONS['memory']}.", stacklevel=3
        )
    return options


def _network_of(policy: Policy, start: Sequence[Array], options: Mapping[str, Any]) -> dict[str, Any]:
    trace = Trace()
    observation = trace.input((1, _SIZES[options["observation"]]))
    try:
        turn = policy(observation, _ALL_ACTIONS, [trace.input(part.shape) for part in start])
    except Exception as error:
        raise ValueError(f"export_team cannot follow the model: {error}") from error
    before = np.concatenate([[], *(part.ravel() for part in start)])
    after = concatenate([trace.array([]), *(part.ravel() for part in turn.state)])
    parts = describe_layers(trace, turn.logits, before, after)
    parts["memory"] = start and {"per": options["memory"], "episode": options["episode"], **parts["memory"]}
    settings = {option: options[option] for option in ("observation", "masked", "sample")}
    return {"version": 2, **settings, **{name: part for name, part in parts.items() if part}}
