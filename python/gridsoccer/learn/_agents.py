"""What PettingZoo's two kinds of environment share."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._types import Limits
from ..kit._network import ACTIONS
from ._engine import Engine, Floats, Frame
from ._one_game import OneGame
from ._options import (
    RENDER_MODES,
    GameOptions,
    Opponents,
    Scenario,
    Side,
    Sides,
    against,
    check_choice,
    warn_of_options,
)

AGENTS = [f"{side}_{player}" for side in ("west", "east") for player in (1, 2, 3, 4)]
STAY = ACTIONS.index("STAY")


class Agents(OneGame):
    """The agents are west_1 to east_4, or with an `opponent` one side's four. Each gets its side's reward.

    A player that every scenario so far has benched is no agent. With `mask_in_observation`, an observation
    is a dict of "observation" and "action_mask". The other options are those of `GameOptions`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "gridsoccer_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 60,
        "is_parallelizable": False,
    }
    np_random: np.random.Generator | None = None
    """If one is assigned, `reset` draws its seeds from it until it is given one."""
    _STEPS_BY_CYCLE = False
    _PROGRESS: tuple[str, ...] = ("_is_over", "np_random", "agents", "possible_agents", "_playing", "_due")

    def __init__(
        self,
        opponent: Opponents | None = None,
        side: Side | None = None,
        limits: Limits | None = None,
        mask_in_observation: bool = False,
        **options: Any,
    ) -> None:
        check_choice("mask_in_observation", mask_in_observation, [False, True])
        if side is not None and opponent is None:
            raise ValueError("side needs an opponent, since without one the agents play both sides")
        # An agent's name has its side, so that cannot be drawn.
        check_choice("side", side or "west", ["west", "east"])
        sides = (
            Sides("both", limits=limits) if opponent is None else against(opponent, side or "west", limits)
        )
        game = self.game_options = GameOptions(**options)
        if self._STEPS_BY_CYCLE and game.observation == "champion":
            raise ValueError('observation "champion" needs each action before the next player senses')
        flags = {"keeps_actions": True, "observes_every_player": True, "steps_by_cycle": self._STEPS_BY_CYCLE}
        self._engine = Engine(1, game, sides, None, **flags)
        self._rewarded_side = side or "west"
        self._has_mask_in_observation = mask_in_observation
        self.render_mode = game.render_mode
        self.state_space = self._engine.state_space()
        self.observation_spaces = {agent: self._new_observation_space() for agent in AGENTS}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in AGENTS
        }
        self._note_scenario(game.scenario, self._engine.playing)
        self._playing = self._due
        """Those off the bench in this episode."""
        self.possible_agents = list(self._playing)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def _new_observation_space(self) -> spaces.Space[Any]:
        numbers = self._engine.observation_space()
        if not self._has_mask_in_observation:
            return numbers
        return spaces.Dict(observation=numbers, action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8))

    def _shown(self, observation: Floats, mask: NDArray[np.int8]) -> Any:
        return (
            {"observation": observation, "action_mask": mask}
            if self._has_mask_in_observation
            else observation
        )

    def _note_scenario(self, scenario: Scenario, playing: list[bool]) -> None:
        super()._note_scenario(scenario, playing)
        self._due = [agent for agent, is_playing in zip(AGENTS, playing) if is_playing]
        """Those off the bench in the next episode."""

    def _reset(self, seed: int | None, options: dict[str, Any] | None) -> Frame:
        warn_of_options(options)
        frame = self._begin(seed, self.np_random)
        if seed is not None:
            self.np_random = None
        self._playing = self._due
        # Libraries read the agents once, and raise if one is later missing.
        self.possible_agents = [each for each in AGENTS if each in self.possible_agents + self._playing]
        self.agents = list(self.possible_agents)
        return frame

    def _rewards(self, frame: Frame) -> dict[str, float]:
        reward = float(frame.rewards[0])
        return {
            agent: reward if agent.startswith(self._rewarded_side) else 0.0 - reward for agent in self.agents
        }
