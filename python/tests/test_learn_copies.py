"""get_state, set_state, deepcopy and pickle in mid-game."""

import copy
import gc
import os
import pickle
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from learning import ID, STAY, gym, learn, need, np
from processes import descendants, on_linux, wait_until_gone

data_equivalence = need("gymnasium.utils.env_checker").data_equivalence

STARTERS = Path(__file__).parents[2] / "starters"
# Goals come soon, so a few steps cross points and episodes.
NEAR_GOAL = {
    "ball": {"x": [75, 77], "y": 9},
    "west": [{"x": 74, "y": 9}, {"x": 72, "y": [5, 14]}, "bench", "kick-off"],
    "tick_limit": 70,
}
GAME = dict(scenario=NEAR_GOAL, points=2, shaping=1, expert="cows")
POOL = {"veterans": 1, "random": 1, "learner": 1}
KINDS = {
    "single": lambda: learn.SoccerEnv(POOL, "random", **GAME),
    "champion": lambda: learn.SoccerEnv(observation="champion", **GAME),
    "aec": lambda: learn.env(observation="player", **GAME),
    "parallel": lambda: learn.parallel_env(**GAME),
    "parallel, one side": lambda: learn.parallel_env(POOL, "east", **GAME),
    "batch": lambda: learn.SoccerVectorEnv(3, POOL, "random", replays=True, jobs=2, **GAME),
    "both sides": lambda: learn.SelfPlayEnv(2, replays=True, autoreset_mode="SameStep", **GAME),
}


def step(env, action):
    """Takes one step in any kind of environment, or begins its next episode."""
    if isinstance(env, gym.vector.VectorEnv):
        return env.step([action] * env.num_envs)
    if isinstance(env, gym.Env):
        try:
            return env.step(action)
        except gym.error.ResetNeeded:
            return env.reset()
    if not env.agents:
        return env.reset()
    if isinstance(env, learn.SoccerParallelEnv):
        return env.step(dict.fromkeys(env.agents, action))
    last = env.last()
    env.step(None if last[2] or last[3] else action)
    return last


def future(env, steps, seed=0):
    actions = np.random.default_rng(seed).choice([6, 6, 6, 8, 8, 0, 4], steps)
    return [(env.unwrapped.state(), step(env, action)) for action in actions]


def assert_same(one, other):
    assert data_equivalence(one, other, exact=True)


@pytest.mark.parametrize("kind", KINDS)
def test_a_state_or_a_copy_goes_on_as_the_original(kind):
    with closing(KINDS[kind]()) as env:
        env.reset(seed=3)
        states, steps = zip(*[(env.get_state(), future(env, 1, seed)) for seed in range(70)])
        assert "'result'" in repr([answer[-1] for [(_, answer)] in steps if answer])
        for start in range(0, 65, 2):
            env.set_state(states[start])
            assert_same(tuple(future(env, 1, start + later) for later in range(5)), steps[start : start + 5])
        env.set_scenario({"tick_limit": 20})
        copies = [copy.deepcopy(env)]
        # Each takes a process, and a batch's deep copy is made in the same way.
        if kind in ("single", "aec", "parallel"):
            copies.append(pickle.loads(pickle.dumps(env)))
        expected = future(env, 90)
    for each in copies:
        with closing(each):
            assert_same(future(each, 90), expected)


@pytest.mark.parametrize("starter, games", [("team.ts", 1), ("team.py", 2)])
def test_a_state_holds_an_opponent_whose_file_has_gone_even_in_another_process(starter, games, folder):
    shutil.copy(STARTERS / starter, folder)
    with closing(learn.SoccerVectorEnv(games, starter, replays=True)) as envs:
        envs.reset(seed=2)
        future(envs, 60)
        state = envs.get_state()
        expected = future(envs, 30)
        Path(starter).unlink()
        envs.set_state(state)
        assert_same(future(envs, 30), expected)
    code = f"""
import pickle, sys
sys.path.append({os.path.dirname(__file__)!r})
from test_learn_copies import future, learn
envs = learn.SoccerVectorEnv({games}, replays=True)
envs.set_state(pickle.load(sys.stdin.buffer))
pickle.dump(future(envs, 30), sys.stdout.buffer)
"""
    answer = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert_same(pickle.loads(answer), expected)


def test_an_opponent_that_does_not_repeat_itself_is_named_and_the_game_goes_on(folder):
    Path("dice.py").write_text(
        """import os, gridsoccer
class Dice(gridsoccer.Team):
    def act(self, view):
        return gridsoccer.COMPASS[os.urandom(1)[0] % 8]
"""
    )
    with closing(learn.SoccerEnv("dice.py")) as env:
        env.reset(seed=1)
        future(env, 30)
        before = env.state()
        for restore in (lambda: env.set_state(env.get_state()), lambda: copy.deepcopy(env)):
            with pytest.raises(ValueError, match=r"played again, dice did something else at tick \d+"):
                restore()
        assert_same(env.state(), before)
        env.step(STAY)


def test_a_state_that_cannot_be_taken_or_used_says_why():
    with closing(learn.SoccerEnv()) as env, closing(learn.SoccerVectorEnv(2)) as envs:
        with closing(learn.SoccerEnv(rules="classic")) as classic:
            for state, error, message in (
                (classic.get_state(), ValueError, "with rules 'classic', not 'tcl'"),
                (envs.get_state(), ValueError, "from a batch .* and this is a SoccerEnv"),
                (np.zeros(35), TypeError, r"what get_state\(\) returned"),
            ):
                with pytest.raises(error, match=message):
                    env.set_state(state)
        envs.reset(seed=1)
        with pytest.raises(ValueError, match="only with replays=True"):
            copy.deepcopy(envs)


@on_linux
def test_copies_of_one_game_share_a_process_which_ends_with_the_last():
    before = descendants(os.getpid())
    env = gym.make(ID)
    env.reset(seed=1)
    copies = [copy.deepcopy(env) for _ in range(20)]
    started = descendants(os.getpid()) - before
    assert len(started) == 1
    env.close()
    del copies[1:]
    copies[0].step(STAY)
    with pytest.raises(RuntimeError, match="has been closed"):
        env.step(STAY)
    copies.clear()
    gc.collect()
    wait_until_gone(started)
