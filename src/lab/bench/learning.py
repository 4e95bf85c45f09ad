"""Steps one environment with random actions, and prints its steps a second. A step is one player's action.

Usage: learning.py senses|tracked|simple_tag|snake OPPONENT GAMES JOBS SECONDS
"""

from __future__ import annotations

import importlib
import itertools
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from gridsoccer import learn

Stepper = Callable[[], int]
"""Steps every game, and returns how many players acted."""

WARM_UP_SECONDS = 2
# Drawn in advance, so that drawing is not timed.
ACTION_ROWS = 97
# PufferLib's default.
SNAKES_IN_GAME = 256
chance = np.random.default_rng(1)


def soccer(observation: str, opponent: str, games: int, jobs: int) -> Stepper:
    envs = learn.SoccerVectorEnv(games, opponent, observation=observation, jobs=jobs)
    envs.reset(seed=1)
    actions = itertools.cycle(chance.integers(len(learn.ACTIONS), size=(ACTION_ROWS, games), dtype=np.int8))
    return lambda: len(envs.step(next(actions))[0])


def simple_tag(_opponent: str, _games: int, _jobs: int) -> Stepper:
    """It has no batched form, so one game is as fast as many."""
    env = importlib.import_module("mpe2.simple_tag.simple_tag").parallel_env()
    env.reset(seed=1)
    rows = chance.integers(5, size=(ACTION_ROWS, len(env.agents))).tolist()
    actions = itertools.cycle([dict(zip(env.agents, row)) for row in rows])

    def step() -> int:
        if not env.agents:
            env.reset()
        return len(env.step(next(actions))[0])

    return step


def snake(_opponent: str, games: int, _jobs: int) -> Stepper:
    """All its players act at once, so it has as many of them as our batch has games."""
    module = importlib.import_module("pufferlib.ocean.snake.snake")
    env = module.Snake(num_envs=games // SNAKES_IN_GAME, num_snakes=SNAKES_IN_GAME)
    env.reset(seed=1)
    actions = itertools.cycle(chance.integers(env.single_action_space.n, size=(ACTION_ROWS, env.num_agents)))
    return lambda: len(env.step(next(actions))[0])


def steps_per_second(step: Stepper, seconds: float) -> float:
    steps, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        steps += step()
    return steps / elapsed


ENVIRONMENTS: dict[str, Callable[[str, int, int], Stepper]] = {
    "senses": partial(soccer, "senses"),
    "tracked": partial(soccer, "tracked"),
    "simple_tag": simple_tag,
    "snake": snake,
}

if __name__ == "__main__":
    if Path(learn.__file__).parents[2] != Path(os.environ["PYTHONPATH"]):
        sys.exit(f"gridsoccer came from {learn.__file__}, and not from the checkout that is being measured")
    name, opponent, games, jobs, seconds = sys.argv[1:]
    stepper = ENVIRONMENTS[name](opponent, int(games), int(jobs))
    steps_per_second(stepper, WARM_UP_SECONDS)
    print(steps_per_second(stepper, float(seconds)))
