"""What every environment asks of the engine, as arrays with an entry for each game."""

from __future__ import annotations

import os
import secrets
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .._contract import View
from .._results import GameResult, game_result_from
from .._runner import senses
from .._types import LoadError
from ..kit._network import ACTIONS
from ._options import MOST_SEEDS, GameOptions, Opponents, pool_of
from ._render import draw_image, draw_text
from ._workers import Worker, Workers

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
    expert_actions: NDArray[np.int64]
    terminated: Flags
    truncated: Flags
    endings: list[Ending]


def _ignore(_: str) -> None:
    pass


class Engine:
    def __init__(
        self,
        games: int,
        options: GameOptions,
        sides: Mapping[str, object],
        jobs: int | None = None,
        **flags: bool,
    ) -> None:
        request = {"call": "environment", "all_games": games, **options.for_engine(), **sides, **flags}
        self.games = games
        self.has_begun = False
        self.has_expert = options.expert is not None
        self._render_mode = options.render_mode
        self._workers = Workers(games, jobs)
        with self._workers.in_use() as workers:
            for bridge, share in workers:
                bridge.send({**request, "games": share.stop - share.start})
            first, *others = (worker.bridge for worker in workers)
            about = first.receive()
            for bridge in others:
                # They have the same to say.
                bridge.receive({"notice": _ignore})
        self._pass_on_warnings(workers)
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
        frame = self._exchange("reset", "seeds", asked)
        self.has_begun = True
        return frame

    def step(self, commands: str) -> Frame:
        """Takes a character for each game: an action's digit, or NEXT_EPISODE."""
        self._check_begun()
        frame = self._exchange("step", "commands", commands)
        for ending in frame.endings:
            if fault := ending.result.fault:
                name = getattr(ending.result, fault.side).name
                warnings.warn(f"{name} forfeited an episode: {fault.message}", stacklevel=3)
        return frame

    def set_opponents(self, opponent: Opponents) -> None:
        self._change({"call": "opponents", "opponents": pool_of(opponent), "folder": os.getcwd()})

    def state(self) -> Floats:
        self._check_begun()
        states = np.empty((self.games, self.state_size), np.float32)
        with self._workers.in_use() as workers:
            for bridge, share in workers:
                bridge.call({"call": "state"})
                bridge.read_into(states[share].data)
        return states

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
        self._workers.close()

    def _check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() first")

    def _pass_on_warnings(self, workers: list[Worker]) -> None:
        for warning in dict.fromkeys(text for bridge, _ in workers for text in bridge.warnings):
            warnings.warn(warning, stacklevel=4)
        for bridge, _ in workers:
            bridge.warnings.clear()

    def _change(self, request: Mapping[str, object]) -> Any:
        """Makes a call that the workers may refuse, which leaves the environment as it was."""
        answers: list[Any] = []
        with self._workers.in_use() as workers:
            for bridge, _ in workers:
                bridge.send(request)
            for bridge, _ in workers:
                try:
                    answers.append(bridge.receive())
                except (LoadError, RuntimeError, TypeError, ValueError) as refusal:
                    answers.append(refusal)
        self._pass_on_warnings(workers)
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return answers[0]

    def _ask(self, call: str, game: int) -> Any:
        self._check_begun()
        with self._workers.in_use() as workers:
            bridge, share = next(worker for worker in workers if game < worker.games.stop)
            return bridge.call({"call": call, "game": game - share.start})

    def _exchange(self, call: str, name: str, by_game: Sequence[object]) -> Frame:
        """Reads the arrays of src/learn/frame.ts, and then the last observations of the games that ended."""
        observations = np.empty((self.games, self.observation_size), np.float32)
        rewards = np.empty(self.games, np.float32)
        masks = np.empty((self.games, len(ACTIONS)), np.int8)
        turns, statuses, advised = np.empty((3, self.games), np.uint8)
        endings: list[Ending] = []
        with self._workers.in_use() as workers:
            for bridge, share in workers:
                bridge.send({"call": call, name: by_game[share]})
            for worker in workers:
                ended = worker.bridge.receive()
                for array in (observations, rewards, masks, turns, statuses, advised):
                    worker.bridge.read_into(array[worker.games].data)
                endings += (self._read_ending(worker, **ending) for ending in ended)
        self._pass_on_warnings(workers)
        terminated, truncated = statuses == _TERMINATED, statuses == _TRUNCATED
        return Frame(observations, rewards, masks, turns, advised.astype(np.int64), terminated, truncated, endings)

    def _read_ending(
        self, worker: Worker, game: int, result: dict[str, Any], replay: str | None, players: list[int]
    ) -> Ending:
        last = {player: np.empty(self.observation_size, np.float32) for player in players}
        for observation in last.values():
            worker.bridge.read_into(observation.data)
        return Ending(worker.games.start + game, game_result_from(result, replay), last)
