"""What a policy that was trained on the steps of `parallel_env` loses in the real game, for docs/learning.md.

Usage: PYTHONPATH=python:examples python src/lab/learning/parallel_loss.py OPPONENT STEPS
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import ppo
import torch

from gridsoccer import learn
from gridsoccer.learn._engine import PLAYERS, Engine, Frame
from gridsoccer.learn._options import GameOptions, Sides

TEAM = 4
TEST_GAMES = 400
TEST_TICKS = 2000


class ParallelGames:
    """Many games of `parallel_env(opponent)`, as a SameStep batch with a row for each agent."""

    def __init__(self, games: int, opponent: str, **options: Any) -> None:
        flags = dict(steps_by_cycle=True, observes_every_player=True, resets_at_once=True)
        self._engine = Engine(games, GameOptions(**options), Sides("west", opponent), 1, **flags)
        self._is_agent = np.arange(games * PLAYERS) % PLAYERS < TEAM

    def reset(self, seed: int) -> tuple[Any, dict[str, Any]]:
        return self._seen(self._engine.reset(range(seed, seed + self._engine.games)))

    def step(self, actions: Any) -> tuple[Any, ...]:
        digits = np.full(len(self._is_agent), ord("0"), np.uint8)
        digits[self._is_agent] += actions.astype(np.uint8)
        frame = self._engine.step(digits.tobytes().decode())
        observations, info = self._seen(frame)
        by_game = (frame.rewards, frame.terminated, frame.truncated)
        return observations, *(each[: self._engine.games].repeat(TEAM) for each in by_game), info

    def _seen(self, frame: Frame) -> tuple[Any, dict[str, Any]]:
        ended = {each.game * TEAM + player: each for each in frame.endings for player in range(TEAM)}
        return frame.observations[self._is_agent], {
            "action_mask": frame.masks[self._is_agent],
            "final_obs": {row: each.last_observations[row % TEAM] for row, each in ended.items()},
            "final_info": {"result": {row: each.result for row, each in ended.items()}},
        }


def report(where: str, agent: ppo.Agent, envs: Any) -> None:
    observations, info = envs.reset(seed=ppo.HELD_OUT)
    results: dict[int, Any] = {}
    while len(results) < len(observations):
        logits, _ = agent(torch.from_numpy(observations))
        actions = ppo.draw_actions(ppo.log_chances(logits, torch.from_numpy(info["action_mask"])))
        observations, _, terminated, truncated, info = envs.step(actions.numpy())
        for row in np.flatnonzero(terminated | truncated):
            results.setdefault(int(row), info["final_info"]["result"][row])
    winners = list({result.seed: result.winner for result in results.values()}.values())
    won, lost = winners.count("west"), winners.count("east")
    print(f"{where}: {won} points to {lost} in {len(winners)} games ({won / (won + lost):.1%})", flush=True)


def main() -> None:
    opponent, steps = sys.argv[1], float(sys.argv[2])
    torch.set_num_threads(1)
    torch.manual_seed(1)
    # An agent's step is four of the team's turns.
    ppo.GAMMA **= TEAM
    ppo.LAMBDA **= TEAM
    training: Any = ParallelGames(ppo.GAMES // TEAM, opponent, shaping=2)
    collector = ppo.Collector(training, 1_000_000)
    agent = ppo.Agent(collector.observations.shape[1], 128)
    with tempfile.TemporaryDirectory() as folder:
        ppo.train(agent, collector, argparse.Namespace(steps=steps, learning_rate=2e-3, out=Path(folder)))
    scenario = {"tick_limit": TEST_TICKS}
    real = learn.SoccerVectorEnv(TEST_GAMES, opponent, autoreset_mode="SameStep", scenario=scenario, jobs=1)
    with torch.no_grad():
        report("In parallel steps", agent, ParallelGames(TEST_GAMES, opponent, scenario=scenario))
        report("In the real game", agent, real)


if __name__ == "__main__":
    main()
