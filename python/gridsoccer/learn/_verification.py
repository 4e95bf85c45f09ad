"""Holds an exported team against the caller's model, on the observations of real games."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Optional

import numpy as np

from ..kit._encoder import action_mask
from ..kit._network import ACTIONS
from ._layers import OTHERWISE
from ._models.model import Turn
from ._traced import Array

Policy = Callable[[Array, Array, Optional[Sequence[Array]]], Turn]
"""From a raw observation, a mask and a state to one row of logits."""

# The model rounds to 32 bits and the team to 64. Each of these is a share of the greatest logit, or of 1.
_TIE = 1e-4
_LOGIT_TOLERANCE = 1e-3
_CHANCE_TOLERANCE = 1e-3
_LEAST_GAP = -30
"""An action whose logit is so far below the best is never chosen, however far below it is."""


class _TeamTurn(NamedTuple):
    game: int
    point: int
    player: int
    action: int
    logits: Array
    observation: Array


def _team_turns(trial: Array) -> list[_TeamTurn]:
    """From the rows of src/runtime/network/trial.ts."""
    numbers, logits, observations = np.split(trial, [4, 4 + len(ACTIONS)], axis=1)
    return [
        _TeamTurn(*each, *arrays)
        for each, *arrays in zip(numbers.astype(int).tolist(), logits, observations.astype(np.float32))
    ]


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def _is_best(action: int, logits: Array) -> bool:
    return bool(logits[action] >= logits.max() - _TIE * max(1, abs(logits.max())))


def _difference(team: _TeamTurn, model: Turn, mask: Array, samples: bool) -> tuple[int, str] | None:
    """How they differ on one turn, with a rank that is least for the plainest kind of difference."""
    own = model.logits.ravel().astype(np.float64)
    logits = np.where(mask, own, -np.inf)
    if not np.isfinite(logits.max()):
        return 0, "the model's logits are NaN or infinite"
    if team.action < 0:
        return 0, "the team's logits are NaN"
    if model.choice is not None and not _is_best(choice := int(model.choice.item()), own):
        best = ACTIONS[own.argmax()]
        return 1, f"the model chooses {ACTIONS[choice]}, though its greatest logit is for {best}"
    scale = max(1, abs(logits.max()))
    if samples:
        worst = abs(_softmax(logits) - _softmax(team.logits)).argmax()
        expected, found = _softmax(logits)[worst], _softmax(team.logits)[worst]
        if abs(expected - found) > max(_CHANCE_TOLERANCE, _TIE * scale):
            return 1, f"the model gives {ACTIONS[worst]} a chance of {expected:.1%}, and the team {found:.1%}"
    elif not _is_best(team.action, logits):
        return 1, f"the model chooses {ACTIONS[logits.argmax()]}, and the team {ACTIONS[team.action]}"
    # Logits that differ would choose differently in some other game.
    gaps = [np.maximum(each - each.max(), _LEAST_GAP) for each in (logits, team.logits)]
    error = abs(gaps[0] - gaps[1]).max()
    return None if error <= _LOGIT_TOLERANCE * scale else (2, f"their logits differ by {error:.3g}")


def verify(policy: Policy, network: Mapping[str, Any], trial: Array) -> None:
    """The model's states are kept as a training loop keeps them, and not by the team's code."""
    memory = network.get("memory", {})
    states: dict[object, Sequence[Array]] = {}
    turns = _team_turns(trial)
    differences = []
    for turn in turns:
        episode = turn.game, turn.point if memory.get("episode") == "point" else None
        owner = episode, turn.player if memory.get("per") == "player" else None
        mask = np.array(action_mask(turn.observation.tolist()), np.bool_) | (not network["masked"])
        played = policy(turn.observation[None], mask[None], states.get(owner))
        states[owner] = played.state
        if difference := _difference(turn, played, mask, network["sample"]):
            differences.append(difference)
    if differences:
        _, plainest = min(differences, key=lambda difference: difference[0])
        start = ", start from a state that initial_state does not give" if memory else ""
        raise ValueError(
            "the team would not play as the model does, so nothing was written. They differ on "
            f"{len(differences)} of {len(turns)} turns: on one, {plainest}. The model may draw random "
            f"numbers, keep a state of its own{start}, branch on the observation, or work on it outside its "
            f"library. {OTHERWISE}"
        )
