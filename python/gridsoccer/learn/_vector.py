"""Environments that step many games in one exchange with the engine."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._contract import View
from .._types import Limits
from ..kit._network import ACTIONS
from ._base import GYMNASIUM_RANDOM, Base, assigned_generator
from ._engine import NEXT_EPISODE, Engine, Flags, Floats, Frame, mask_of
from ._options import (
    MOST_SEEDS,
    RENDER_MODES,
    GameOptions,
    Opponents,
    Side,
    Sides,
    against,
    check_choice,
    checked_seed,
    not_an_action,
    warn_of_options,
)

Info = dict[str, Any]


class _Batch(Base, VectorEnv[Floats, Any, Any]):
    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 30,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }
    autoreset_mode: AutoresetMode
    _is_over: Flags
    _PROGRESS = ("_is_over", *GYMNASIUM_RANDOM)

    def __init__(
        self,
        num_envs: int,
        sides: Sides,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        replays: bool = False,
        jobs: int | None = None,
        **options: Any,
    ) -> None:
        # Some versions of VectorEnv call close() as an environment is collected, even a half-made one.
        self.closed = True
        if isinstance(num_envs, bool) or not isinstance(num_envs, numbers.Integral):
            raise TypeError(f"num_envs must be a whole number, not {num_envs!r}")
        if not isinstance(autoreset_mode, AutoresetMode):
            check_choice("autoreset_mode", autoreset_mode, [mode.value for mode in AutoresetMode])
        check_choice("replays", replays, [False, True])
        self.game_options = game = GameOptions(**options)
        self.num_envs = int(num_envs)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        resets_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self._engine = Engine(
            self.num_envs, game, sides, jobs, keeps_actions=replays, resets_at_once=resets_at_once
        )
        self.closed = False
        self._is_over = np.zeros(self.num_envs, np.bool_)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = game.render_mode
        self.single_observation_space = self._engine.observation_space()
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.single_state_space = self._engine.state_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, Info]:
        """Game i gets `seed + i`. The option "reset_mask" resets only the games that it marks."""
        others = dict(options or {})
        chosen = others.pop("reset_mask", None)
        warn_of_options(others)
        if chosen is not None and np.shape(chosen) != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), not {np.shape(chosen)}")
        frame = self._engine.reset(self._seeds_from(seed), chosen, assigned_generator(self))
        self._is_over = self._is_over & (False if chosen is None else ~np.asarray(chosen, np.bool_))
        return frame.observations, self._info(frame)

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, Info]:
        commands = self._checked(actions).astype(np.uint8) + ord("0")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._is_over.any():
            raise ResetNeeded(f'game {self._is_over.argmax()} is over: reset it with the option "reset_mask"')
        commands[self._is_over] = ord(NEXT_EPISODE)
        frame = self._engine.step(commands.tobytes().decode())
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._is_over = frame.terminated | frame.truncated
        return frame.observations, self._rewards(frame), frame.terminated, frame.truncated, self._info(frame)

    def state(self) -> Floats:
        """Each game whole, on the real field, for a centralised critic."""
        return self._engine.state()

    def view(self, game: int) -> View:
        """What the player on turn senses in one game."""
        return self._engine.view(range(self.num_envs)[game])

    def render(self) -> Any:
        return tuple(self._engine.render(game) for game in range(self.num_envs))

    def close_extras(self) -> None:
        self._engine.close()

    def _kind(self) -> str:
        return f"a batch with autoreset_mode {self.autoreset_mode.value!r}"

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, (list, tuple, np.ndarray)):
            first = checked_seed(seed)
            super().reset(seed=first)
            return [(first + game) % MOST_SEEDS for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must be one number or a list of {self.num_envs}, not of {len(seed)}")
        return [None if each is None else checked_seed(each) for each in seed]

    def _checked(self, actions: Any) -> NDArray[np.integer[Any]]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,):
            raise ValueError(f"actions must have shape ({self.num_envs},), not {given.shape}")
        if given.dtype.kind not in "iu":
            raise not_an_action("each of actions", given.tolist()[0])
        if given.min() < 0 or given.max() >= len(ACTIONS):
            game = np.argmax((given < 0) | (given >= len(ACTIONS)))
            raise not_an_action(f"actions[{game}]", given[game].item())
        return given

    def _rewards(self, frame: Frame) -> Floats:
        return frame.rewards

    def _info(self, frame: Frame) -> Info:
        info: Info = {"action_mask": frame.masks, "_action_mask": np.ones(self.num_envs, np.bool_)}
        if self._engine.has_expert:
            info.update(expert_action=frame.expert_actions, _expert_action=np.ones(self.num_envs, np.bool_))
        if not frame.endings:
            return info
        results, last = np.empty(self.num_envs, object), np.empty(self.num_envs, object)
        states = np.zeros((self.num_envs, self._engine.state_size), np.float32)
        for game, result, observations, state in frame.endings:
            results[game], [last[game]], states[game] = result, observations.values(), state
        ended = frame.terminated | frame.truncated
        final = {"result": results, "_result": ended, "state": states, "_state": ended.copy()}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return info | final
        masks = np.zeros_like(frame.masks)
        masks[ended] = [mask_of(observation) for observation in last[ended]]
        final.update(action_mask=masks, _action_mask=ended.copy())
        return info | {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": final,
            "_final_info": ended.copy(),
        }


class SoccerVectorEnv(_Batch):
    """`num_envs` games of `SoccerEnv`, stepped together. `gym.make_vec` makes this.

    `autoreset_mode` is any of Gymnasium's, NEXT_STEP by default. With `replays`, every result can be saved.
    `jobs` is how many Node processes share the games. It changes nothing but the speed.
    """

    def __init__(
        self,
        num_envs: int = 1,
        opponent: Opponents = "builtin:rollers",
        side: Side = "west",
        limits: Limits | None = None,
        **options: Any,
    ) -> None:
        self.closed = True
        super().__init__(num_envs, against(opponent, side, limits), **options)


class SelfPlayEnv(_Batch):
    """`num_envs` games in which the learner plays both sides. A step is one turn in each game.

    An observation is in the frame of the side on turn, so one policy can play both. `info["side"]` says
    whose it is: 0 for west and 1 for east. Rewards have a column for each side, in that order.
    """

    def __init__(self, num_envs: int = 1, limits: Limits | None = None, **options: Any) -> None:
        super().__init__(num_envs, Sides("both", limits=limits), **options)

    def _rewards(self, frame: Frame) -> Floats:
        return np.stack([frame.rewards, 0 - frame.rewards], axis=1)

    def _info(self, frame: Frame) -> Info:
        info = super()._info(frame)
        info.update(side=frame.turns.astype(np.int64) // 4, _side=np.ones(self.num_envs, np.bool_))
        if "final_info" in info:
            sides = np.zeros(self.num_envs, np.int64)
            for game, _, observations, _ in frame.endings:
                sides[game] = next(iter(observations)) // 4
            info["final_info"].update(side=sides, _side=info["_final_info"].copy())
        return info
