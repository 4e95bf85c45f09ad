"""What the tests of gridsoccer.learn share. Importing it skips them if the extra is not installed."""

import importlib
import os

import pytest

from gridsoccer import Team

need = importlib.import_module if os.environ.get("CI") else pytest.importorskip
np, gym, learn = need("numpy"), need("gymnasium"), need("pettingzoo") and need("gridsoccer.learn")

ID = "gridsoccer/Soccer-v0"
STAY, KICK = learn.ACTIONS.index("STAY"), learn.ACTIONS.index("KICK")


def chase(view):
    return "KICK" if view.adjacent_ball in ("W", "NW", "SW") else view.ball_direction


class Chasers(Team):
    name = "Agent"

    def act(self, view):
        return chase(view)


def actions_of(result):
    return [tick.action for tick in result.each_tick()]


def play_out(env, seed):
    """Yields each view with its observation, and last the result."""
    observation, info = env.reset(seed=seed)
    while "result" not in info:
        view = env.unwrapped.view
        yield view, observation, info["action_mask"]
        observation, _, _, _, info = env.step(learn.ACTIONS.index(chase(view)))
    yield info["result"]
