from __future__ import annotations

from typing import Any

import numpy as np
from pettingzoo import AECEnv

from ..kit._network import ACTIONS
from ._agents import AGENTS, STAY, Agents
from ._engine import Floats, Frame, mask_of
from ._options import checked_action


class SoccerAECEnv(Agents, AECEnv[str, Any, Any]):
    """Each of the learner's players as an agent, in the game's order of turns.

    Observations, actions and infos are those of `SoccerEnv`. A player senses only on its turn, so
    `observe` gives what it sensed on its latest. The options are those of `Agents`.
    """

    _PROGRESS = (
        *Agents._PROGRESS,
        *("agent_selection", "_skip_agent_selection", "rewards", "_cumulative_rewards"),
        *("terminations", "truncations", "infos", "_observations"),
    )

    def observe(self, agent: str) -> Any:
        observation, mask = self._observations[agent]
        return self._shown(observation.copy(), mask.copy())

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        frame = self._reset(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {}
        self._observations: dict[str, tuple[Floats, Any]] = {}
        for agent in self.agents:
            self._show_without_turn(agent, frame, np.zeros_like(frame.observations[0]))
        # PettingZoo sets this to None itself, though its type is inferred as str.
        self._skip_agent_selection = None  # type: ignore[assignment]
        self._pass_turn(frame)

    def step(self, action: Any) -> None:
        if self._is_over and self.agents:
            self._was_dead_step(action)
            return
        self._check_playing()
        frame = self._play(checked_action(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = self._rewards(frame)
        self._accumulate_rewards()
        if frame.endings:
            self._end(frame)
        else:
            self._pass_turn(frame)

    def _pass_turn(self, frame: Frame) -> None:
        # A tick limit can end the game before the learner's first turn.
        agent = AGENTS[frame.turns[0]]
        self.agent_selection = agent if agent in self._playing else self._playing[0]
        self._observations[self.agent_selection] = frame.observations[0], frame.masks[0].copy()
        self.infos[self.agent_selection] = self._info(frame)

    def _show_without_turn(self, agent: str, frame: Frame, observation: Floats) -> None:
        """For an agent that has no action to choose, since its first turn is to come or the game is over."""
        mask = mask_of(observation) if observation.any() else np.ones(len(ACTIONS), np.int8)
        self._observations[agent] = observation, mask.copy()
        self.infos[agent] = self._info(frame) | {"action_mask": mask}
        if self._engine.has_expert:
            self.infos[agent]["expert_action"] = STAY

    def _end(self, frame: Frame) -> None:
        last = {AGENTS[player]: each for player, each in frame.endings[0].last_observations.items()}
        self.terminations = dict.fromkeys(self.agents, bool(frame.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(frame.truncated[0]))
        for agent in self.agents:
            self._show_without_turn(agent, frame, last.get(agent, self._observations[agent][0]))
        self.agent_selection = next(iter(last))
