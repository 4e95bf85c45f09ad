from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from ._agents import AGENTS, STAY, Agents
from ._engine import Frame
from ._options import checked_action

ByAgent = dict[str, Any]


class SoccerParallelEnv(Agents, ParallelEnv[str, Any, Any]):
    """The learner's players as agents that choose together, though the game's players move in turn.

    A step is eight ticks: one turn for every player, in the game's order. All agents sense the field as it
    is before the first of those turns, and an opponent senses on its own turns as always. A goal or the
    game's end cuts the step short, and the actions that are left are dropped.

    Observations, actions and infos are those of `SoccerEnv`. The options are those of `Agents`.
    """

    metadata = {**Agents.metadata, "render_fps": 8, "is_parallelizable": True}  # noqa: RUF012
    _STEPS_BY_CYCLE = True

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        return self._observations_and_infos(self._reset(seed, options))

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        self._check_playing()
        self._engine.check_begun()
        if not isinstance(actions, Mapping) or not set(self._playing) <= set(actions) <= set(self.agents):
            given = list(actions) if isinstance(actions, Mapping) else actions
            raise ValueError(f"actions must be a dict for the agents {self.agents}, not {given!r}")
        frame = self._play(
            *(checked_action(actions[each]) if each in self._playing else STAY for each in AGENTS)
        )
        observations, infos = self._observations_and_infos(frame)
        rewards = self._rewards(frame)
        terminations = dict.fromkeys(self.agents, bool(frame.terminated[0]))
        truncations = dict.fromkeys(self.agents, bool(frame.truncated[0]))
        if frame.endings:
            self.agents = []
        return observations, rewards, terminations, truncations, infos

    def _observations_and_infos(self, frame: Frame) -> tuple[ByAgent, ByAgent]:
        observations, infos = {}, {}
        for agent in self.agents:
            row = AGENTS.index(agent)
            if agent not in self._playing:
                frame.masks[row, :STAY] = 0
                frame.expert_actions[row] = STAY
            observations[agent] = self._shown(frame.observations[row], frame.masks[row])
            infos[agent] = self._info(frame, row)
        return observations, infos
