"""What every environment asks of the engine, as arrays with an entry for each game."""

from __future__ import annotations

import json
import os
import secrets
import warnings
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .._bridge import Handler, _for_node
from .._calls import checked_team
from .._contract import View
from .._results import GameResult, game_result_from
from .._runner import senses
from .._types import LoadError
from ..kit._encoder import action_mask
from ..kit._network import ACTIONS
from ._options import MOST_SEEDS, GameOptions, Opponents, Scenario, Sides, pool_of
from ._render import draw_image, draw_text
from ._workers import Worker, Workers

NEXT_EPISODE = "n"
"""In place of an action or a seed: begin the episode that follows the game's last."""
PLAYERS = 8
_FIRST_HELD_OUT_SEED = MOST_SEEDS // 2
_TERMINATED, _TRUNCATED = 1, 2
_OPTION_NAMES = {"all_games": "num_envs"}

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


class Ending(NamedTuple):
    game: int
    result: GameResult
    last_observations: dict[int, Floats]
    """By player, starting with the one who would have been next."""
    last_state: Floats


class Frame(NamedTuple):
    """The answer to a reset or a step. Its arrays are new, with an entry for each game.

    If a step is a cycle, they have eight, one for each player. Rewards and endings are still by game.
    """

    observations: Floats
    rewards: Floats
    masks: NDArray[np.int8]
    turns: NDArray[np.uint8]
    """The player on turn: west's are 0 to 3, and east's 4 to 7."""
    expert_actions: NDArray[np.int64]
    terminated: Flags
    truncated: Flags
    endings: list[Ending]


class SavedGames(NamedTuple):
    """The texts of src/learn/saved-environment.ts."""

    options: Mapping[str, object]
    """Those that an environment must have to go on from here."""
    choices: str
    episodes: list[str]
    teams: Mapping[str, str]
    """The code of each, by key."""


def mask_of(observation: Floats) -> NDArray[np.int8]:
    return np.array(action_mask(observation.tolist()), np.int8)


def _ignore(_: str) -> None:
    pass


class Engine:
    def __init__(
        self, games: int, options: GameOptions, sides: Sides, jobs: int | None = None, **flags: bool
    ) -> None:
        self.games = games
        self.has_begun = False
        self.has_expert = options.expert is not None
        self._options = {"all_games": games, "side": sides.side, **options.for_engine()}
        self._request = {"call": "environment", "limits": sides.limits, **self._options, **flags}
        self._jobs = jobs
        self._rows_each = PLAYERS if flags.get("steps_by_cycle") else 1
        self._render_mode = options.render_mode
        self._teams: Mapping[str, str] = {}
        self._start_workers()
        try:
            self.playing = self.set_scenario(options.scenario)
            """As for the scenario that it was made with."""
            if options.expert is not None:
                self._change(lambda _: {"call": "expert", "team": checked_team("expert", options.expert)})
            if sides.opponent is not None:
                self.set_opponents(sides.opponent)
        except BaseException:
            self.close()
            raise

    def __getstate__(self) -> tuple[dict[str, Any], SavedGames]:
        own = ("_workers", "_copy", "close")
        return {name: value for name, value in vars(self).items() if name not in own}, self.save()

    def __setstate__(self, state: tuple[dict[str, Any], SavedGames], workers: Workers | None = None) -> None:
        fields, saved = state
        vars(self).update(fields)
        if workers is not None:
            self._join(workers)
        else:
            self._start_workers()
        try:
            self.restore(saved)
        except BaseException:
            self.close()
            raise

    def __deepcopy__(self, _: object) -> Engine:
        """Copies of one game share a process, as a search makes many. A batch's is sized for it alone."""
        copy = Engine.__new__(Engine)
        copy.__setstate__(self.__getstate__(), self._workers if self.games == 1 else None)
        return copy

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, (self.observation_size,), np.float32)

    def state_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, (self.state_size,), np.float32)

    def reset(
        self,
        seeds: Sequence[int | None],
        chosen: Sequence[bool] | None = None,
        generator: np.random.Generator | None = None,
    ) -> Frame:
        """A game with no seed draws one from `generator`, or else has the one after its last, or any."""
        if chosen is not None:
            self.check_begun()
        asked: list[int | str | None] = []
        for game, seed in enumerate(seeds):
            if seed is None and generator is not None:
                seed = int(generator.integers(_FIRST_HELD_OUT_SEED))
            unseeded = NEXT_EPISODE if self.has_begun else secrets.randbelow(MOST_SEEDS)
            asked.append(
                None if chosen is not None and not chosen[game] else unseeded if seed is None else seed
            )
        frame = self._exchange("reset", "seeds", asked)
        self.has_begun = True
        return frame

    def step(self, commands: str) -> Frame:
        """Takes a character for each game: an action's digit, or NEXT_EPISODE."""
        self.check_begun()
        frame = self._exchange("step", "commands", commands)
        for ending in frame.endings:
            if fault := ending.result.fault:
                name = getattr(ending.result, fault.side).name
                warnings.warn(f"{name} forfeited an episode: {fault.message}", stacklevel=3)
        return frame

    def set_opponents(self, opponent: Opponents) -> None:
        if self._options["side"] == "both":
            raise ValueError("the learner plays both sides here: make the environment with an opponent")
        request = {"call": "opponents", "opponents": pool_of(opponent), "folder": os.getcwd()}
        self._change(lambda _: request)

    def set_scenario(self, scenario: Scenario) -> list[bool]:
        """Returns, for each of the eight players, whether it is the learner's and off the bench."""
        # What JSON cannot hold is refused here, before the workers are in use.
        request = {
            "call": "scenario",
            "scenario": _for_node(scenario, "scenario", str),
            "folder": os.getcwd(),
        }
        playing: list[bool] = self._change(lambda _: request)
        return playing

    def save(self) -> SavedGames:
        if self.has_begun and not self._request["keeps_actions"]:
            raise ValueError("a game is copied from its actions, which a batch keeps only with replays=True")
        episodes, teams = [], {}
        with self._workers.in_use(self._copy) as workers:
            for bridge, _ in workers:
                saved = bridge.call({"call": "save", "copy": self._copy})
                episodes += saved["episodes"]
                for key in saved["teams"]:
                    request = {"call": "team", "copy": self._copy, "key": key}
                    teams[key] = self._teams.get(key) or bridge.call(request)
        self._teams = teams
        return SavedGames(self._options, saved["choices"], episodes, teams)

    def restore(self, saved: SavedGames) -> None:
        for name, own in self._options.items():
            if (other := saved.options[name]) != own:
                option = _OPTION_NAMES.get(name, name)
                raise ValueError(f"the state is from an environment with {option} {other!r}, not {own!r}")
        request = {"call": "restore", "choices": saved.choices, "teams": list(saved.teams)}
        # If some workers refuse and others do not, the games are of two states.
        self.has_begun &= len(self._workers) == 1
        self._change(
            lambda share: {**request, "episodes": saved.episodes[share]},
            # In ASCII, since Node may take U+2028 for the end of a line.
            {"team": lambda key: json.dumps(json.loads(saved.teams[json.loads(key)]))},
        )
        self.has_begun = bool(saved.episodes)

    def state(self) -> Floats:
        self.check_begun()
        states = np.empty((self.games, self.state_size), np.float32)
        with self._workers.in_use(self._copy) as workers:
            for bridge, share in workers:
                bridge.call({"call": "state", "copy": self._copy})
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

    def _join(self, workers: Workers) -> None:
        self._workers, self._copy = workers, workers.join()
        self.close = weakref.finalize(self, workers.leave, self._copy)

    def _start_workers(self) -> None:
        self._join(Workers(self.games, self._jobs))
        with self._workers.in_use(self._copy) as workers:
            for bridge, share in workers:
                bridge.send({**self._request, "games": share.stop - share.start})
            about, *_ = [bridge.receive() for bridge, _ in workers]
        self.observation_size: int = about["observation_size"]
        self.state_size: int = about["state_size"]

    def check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() first")

    def _pass_on_warnings(self, workers: list[Worker]) -> None:
        for warning in dict.fromkeys(text for bridge, _ in workers for text in bridge.warnings):
            warnings.warn(warning, stacklevel=4)
        for bridge, _ in workers:
            bridge.warnings.clear()

    def _change(
        self,
        request_for: Callable[[slice], Mapping[str, object]],
        handlers: Mapping[str, Handler] | None = None,
    ) -> Any:
        """Makes a call that the workers may refuse, which leaves the environment as it was."""
        answers: list[Any] = []
        with self._workers.in_use(self._copy) as workers:
            for bridge, share in workers:
                bridge.send({**request_for(share), "copy": self._copy})
            for bridge, _ in workers:
                # The first has the same to say as the others.
                quiet = {"notice": _ignore} if answers else {}
                try:
                    answers.append(bridge.receive({**quiet, **(handlers or {})}))
                except (LoadError, RuntimeError, TypeError, ValueError) as refusal:
                    answers.append(refusal)
        self._pass_on_warnings(workers)
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return answers[0]

    def _ask(self, call: str, game: int) -> Any:
        self.check_begun()
        with self._workers.in_use(self._copy) as workers:
            bridge, share = next(worker for worker in workers if game < worker.games.stop)
            return bridge.call({"call": call, "copy": self._copy, "game": game - share.start})

    def _exchange(self, call: str, name: str, by_game: Sequence[object]) -> Frame:
        """Reads the arrays of src/learn/frame.ts, and then the last of each game that ended."""
        each = self._rows_each
        rows = self.games * each
        observations = np.empty((rows, self.observation_size), np.float32)
        rewards = np.empty(rows, np.float32)
        masks = np.empty((rows, len(ACTIONS)), np.int8)
        turns, statuses, advised = np.empty((3, rows), np.uint8)
        endings: list[Ending] = []
        with self._workers.in_use(self._copy) as workers:
            for bridge, share in workers:
                bridge.send(
                    {"call": call, "copy": self._copy, name: by_game[share.start : share.stop * each]}
                )
            for worker in workers:
                ended = worker.bridge.receive()
                for array in (observations, rewards, masks, turns, statuses, advised):
                    worker.bridge.read_into(array[worker.games.start : worker.games.stop * each].data)
                endings += (self._read_ending(worker, **ending) for ending in ended)
        self._pass_on_warnings(workers)
        terminated, truncated = statuses == _TERMINATED, statuses == _TRUNCATED
        return Frame(
            observations, rewards, masks, turns, advised.astype(np.int64), terminated, truncated, endings
        )

    def _read_ending(
        self, worker: Worker, game: int, result: dict[str, Any], replay: str | None, players: list[int]
    ) -> Ending:
        last = {player: np.empty(self.observation_size, np.float32) for player in players}
        state = np.empty(self.state_size, np.float32)
        for array in (state, *last.values()):
            worker.bridge.read_into(array.data)
        return Ending(worker.games.start + game, game_result_from(result, replay), last, state)
