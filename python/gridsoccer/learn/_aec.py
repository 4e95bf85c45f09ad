from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from ..kit._encoder import action_mask
from ..kit._network import ACTIONS
from ._engine import Engine, Floats, Frame
from ._one_game import OneGame
from ._options import BOTH_SIDES, RENDER_MODES, GameOptions, warn_of_options

_AGENTS = [f"{side}_{player}" for side in ("west", "east") for player in (1, 2, 3, 4)]


class SoccerAECEnv(OneGame, AECEnv[str, Floats, Any], EzPickle):
    """All eight players as agents, west_1 to east_4, in the game's order of turns.

    Observations, actions and infos are those of `SoccerEnv`. A player senses only on its turn, so
    `observe` gives what it sensed on its latest. All four players of a side get its reward. Benched
    players are not among `agents`. The options are those of `GameOptions`.
    """

    metadata = {  # noqa: RUF012
        "name": "gridsoccer_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 60,
        "is_parallelizable": False,
    }

    def __init__(self, **options: Any) -> None:
        EzPickle.__init__(self, **options)
        game = GameOptions(**options)
        self._engine = Engine(1, game, BOTH_SIDES, keeps_actions=True, observes_every_player=True)
        self._observations: dict[str, Floats] = {}
        self.render_mode = game.render_mode
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: self._engine.observation_space() for agent in _AGENTS}
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in _AGENTS}
        self.state_space = self._engine.state_space()

    def observation_space(self, agent: str) -> spaces.Space[Floats]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Floats:
        return self._observations[agent].copy()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        warn_of_options(options)
        frame = self._begin(seed)
        self.agents = [agent for agent, is_playing in zip(_AGENTS, self._engine.playing) if is_playing]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {
            agent: {"action_mask": np.ones(len(ACTIONS), np.int8)} for agent in self.agents
        }
        self._observations = {agent: np.zeros_like(frame.observations[0]) for agent in _AGENTS}
        # PettingZoo sets this to None itself, though its type is inferred as str.
        self._skip_agent_selection = None  # type: ignore[assignment]
        self._pass_turn(frame)

    def step(self, action: Any) -> None:
        if self._is_over and self.agents:
            self._was_dead_step(action)
            return
        frame = self._play(action)
        for_west = float(frame.rewards[0])
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = {
            agent: for_west if agent.startswith("west") else 0.0 - for_west for agent in self.agents
        }
        self._accumulate_rewards()
        if frame.endings:
            self._end(frame)
        else:
            self._pass_turn(frame)

    def _pass_turn(self, frame: Frame) -> None:
        # A tick limit can end the game while only benched players have been on turn.
        agent = _AGENTS[frame.turns[0]]
        self.agent_selection = agent if agent in self.agents else self.agents[0]
        self._observations[agent] = frame.observations[0]
        self.infos[self.agent_selection] = {"action_mask": frame.masks[0]}

    def _end(self, frame: Frame) -> None:
        [(_, result, last_observations)] = frame.endings
        self.terminations = dict.fromkeys(self.agents, bool(frame.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(frame.truncated[0]))
        for player, observation in last_observations.items():
            self._observations[_AGENTS[player]] = observation
            mask = np.array(action_mask(observation.tolist()), np.int8)
            self.infos[_AGENTS[player]] = {"action_mask": mask, "result": result}
        self.agent_selection = _AGENTS[next(iter(last_observations))]
