"""Plays a trained network, on the standard library alone."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from .._contract import COMPASS, Action, Team, View
from ._chance import Generator, draw_number
from ._encoder import Encoder, action_mask
from ._network_layers import check_network, evaluate

ACTIONS: tuple[Action, ...] = (*COMPASS, "KICK", "STAY")
_FIRST_TICKS = 2
"""The sides take turns, so each has had its first of a point after this many ticks."""


class NetworkPolicy:
    """Ask it on every turn."""

    def __init__(self, team: Team, network: Mapping[str, Any], rng: Generator | None = None) -> None:
        self._encoder = Encoder(team, network["observation"])
        check_network(network, self._encoder.size, len(ACTIONS))
        self._network = network
        self._rng = rng
        self._memory = network.get("memory") or {"per": "team", "episode": "game", "start": ()}
        self._remembered: dict[int, list[float]] = {}

    def logits(self, observation: Sequence[float]) -> list[float]:
        """One for each action. A recurrent network gives those of an episode's first turn."""
        return evaluate(self._network, observation, list(self._memory["start"]))

    def act(self, view: View) -> Action:
        observation = self._encoder.encode(view)
        logits = evaluate(self._network, observation, self._memory_of(view))
        if self._network["masked"]:
            logits = [
                logit if is_open else -math.inf for logit, is_open in zip(logits, action_mask(observation))
            ]
        greatest = max(logits)
        if not self._network["sample"]:
            return ACTIONS[logits.index(greatest)]
        totals = list(accumulate(math.exp(logit - greatest) for logit in logits))
        drawn = draw_number(self._rng) * totals[-1]
        return next(action for action, total in zip(ACTIONS, totals) if drawn < total)

    def _memory_of(self, view: View) -> list[float]:
        if self._memory["episode"] == "point" and view.tick < _FIRST_TICKS:
            self._remembered.clear()
        owner = view.player if self._memory["per"] == "player" else 0
        return self._remembered.setdefault(owner, list(self._memory["start"]))


def network_policy(team: Team, network: Mapping[str, Any], rng: Generator | None = None) -> NetworkPolicy:
    """Plays the contents of a network.json that `learn.export_team` wrote. Make one in `__init__`."""
    return NetworkPolicy(team, network, rng)
