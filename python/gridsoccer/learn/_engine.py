"""The Node process that holds an environment's games. src/bridge/environment.ts is the other end."""

from __future__ import annotations

import os
import secrets
import warnings
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .._bridge import Bridge
from .._contract import View
from .._results import GameResult, game_result_from
from .._runner import senses
from ..kit._network import ACTIONS
from ._options import MOST_SEEDS, GameOptions
from ._render import draw_image, draw_text

NEXT_EPISODE = "n"
"""In place of an action or a seed: begin the episode that follows the game's last."""
_TERMINATED, _TRUNCATED = 1, 2

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


class Ending(NamedTuple):
    game: int
    result: GameResult
    last_observations: dict[int, Floats]
    """By player, starting with the one who would have been next."""


class Frame(NamedTuple):
    """The answer to a reset or a step. Its arrays are new, with an entry for each game."""

    observations: Floats
    rewards: Floats
    masks: NDArray[np.int8]
    turns: NDArray[np.uint8]
    """The player on turn: west's are 0 to 3, and east's 4 to 7."""
    terminated: Flags
    truncated: Flags
    endings: list[Ending]


def _close(bridge: Bridge, owner: int) -> None:
    # A forked copy of an environment must not stop its parent's engine.
    if os.getpid() == owner:
        bridge.close()


class Engine:
    def __init__(self, games: int, options: GameOptions, sides: Mapping[str, object], **flags: bool) -> None:
        request = {"call": "environment", "games": games, **options.for_engine(), **sides, **flags}
        self.games = games
        self.has_begun = False
        self._render_mode = options.render_mode
        self._owner = os.getpid()
        self._bridge = Bridge()
        self._finalizer = weakref.finalize(self, _close, self._bridge, self._owner)
        about = self._call(request)
        for warning in self._bridge.warnings:
            warnings.warn(warning, stacklevel=3)
        self.playing: list[bool] = about["playing"]
        """For each of the eight players, whether it is off the bench."""
        self.observation_size: int = about["observation_size"]
        self.state_size: int = about["state_size"]

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, (self.observation_size,), np.float32)

    def state_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, (self.state_size,), np.float32)

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool] | None = None) -> Frame:
        """A game with no seed goes on to its next episode, or draws a seed if it has had none."""
        if chosen is not None:
            self._check_begun()
        asked: list[int | str | None] = []
        for game, seed in enumerate(seeds):
            unseeded = NEXT_EPISODE if self.has_begun else secrets.randbelow(MOST_SEEDS)
            asked.append(
                None if chosen is not None and not chosen[game] else unseeded if seed is None else seed
            )
        frame = self._exchange({"call": "reset", "seeds": asked})
        self.has_begun = True
        return frame

    def step(self, commands: str) -> Frame:
        """Takes a character for each game: an action's digit, or NEXT_EPISODE."""
        self._check_begun()
        frame = self._exchange({"call": "step", "commands": commands})
        for ending in frame.endings:
            if fault := ending.result.fault:
                name = getattr(ending.result, fault.side).name
                warnings.warn(f"{name} forfeited an episode: {fault.message}", stacklevel=3)
        return frame

    def state(self) -> Floats:
        self._check_begun()
        self._call({"call": "state"})
        return self._read(4 * self.games * self.state_size).view(np.float32).reshape(self.games, -1)

    def view(self, game: int) -> View:
        view: View = senses.view_of(self._ask("view", game).split())
        return view

    def render(self, game: int) -> Any:
        if self._render_mode is None:
            warnings.warn('render() needs render_mode="ansi" or "rgb_array"', stacklevel=3)
            return None
        return (draw_text if self._render_mode == "ansi" else draw_image)(self._ask("picture", game))

    def save_replay(self, game: int, path: str | os.PathLike[str]) -> None:
        answer = self._ask("replay", game)
        if answer is None:
            raise ValueError("the episode has no tick to save yet")
        game_result_from(answer["result"], answer["replay"]).save(path)

    def close(self) -> None:
        self._finalizer()

    def _check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() first")

    def _ask(self, call: str, game: int) -> Any:
        self._check_begun()
        return self._call({"call": call, "game": game})

    def _call(self, request: Mapping[str, object]) -> Any:
        if not self._finalizer.alive:
            raise RuntimeError("the environment has been closed, or was interrupted in the middle of a call")
        if os.getpid() != self._owner:
            raise RuntimeError("an environment cannot be used across a fork: make it in the subprocess")
        try:
            return self._bridge.call(request)
        except BaseException:
            # What is left of the answer would be taken for the next one.
            self.close()
            raise

    def _read(self, count: int) -> NDArray[np.uint8]:
        block = np.empty(count, np.uint8)
        try:
            self._bridge.read_into(block.data)
        except BaseException:
            self.close()
            raise
        return block

    def _exchange(self, request: Mapping[str, object]) -> Frame:
        """Reads the arrays of src/learn/frame.ts, and then the last observations of the games that ended."""
        ended = self._call(request)
        games, size = self.games, self.observation_size
        masks_at = 4 * games * (size + 1)
        turns_at = masks_at + games * len(ACTIONS)
        block = self._read(turns_at + 2 * games)
        floats, statuses = block[:masks_at].view(np.float32), block[turns_at + games :]
        return Frame(
            floats[: games * size].reshape(games, size),
            floats[games * size :].copy(),
            block[masks_at:turns_at].view(np.int8).reshape(games, -1).copy(),
            block[turns_at : turns_at + games].copy(),
            statuses == _TERMINATED,
            statuses == _TRUNCATED,
            [self._read_ending(**ending) for ending in ended],
        )

    def _read_ending(
        self, game: int, result: dict[str, Any], replay: str | None, players: list[int]
    ) -> Ending:
        last = {player: self._read(4 * self.observation_size).view(np.float32) for player in players}
        return Ending(game, game_result_from(result, replay), last)
