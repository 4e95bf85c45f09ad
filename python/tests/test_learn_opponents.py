"""Opponents from files, their faults, and the ends of an environment's processes."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from learning import ID, STAY, Chasers, actions_of, chase, gym, learn, play_out
from processes import descendants, on_linux, wait_until_gone

import gridsoccer

STARTERS = Path(__file__).parents[2] / "starters"
SHORT = {"tick_limit": 120}
STILL = "export default { name: 'Still', create: () => ({ act: () => 'STAY' }) };"


def first_results(envs, seed):
    envs.reset(seed=seed)
    results = {}
    while len(results) < envs.num_envs:
        actions = [learn.ACTIONS.index(chase(envs.view(game))) for game in range(envs.num_envs)]
        for game, result in enumerate(envs.step(actions)[-1].get("result", [])):
            if result:
                results.setdefault(game, result)
    return [results[game] for game in sorted(results)]


@pytest.mark.parametrize("starter", ["team.ts", "team.py", "team.tcl"])
def test_a_file_plays_the_games_that_it_plays_anywhere(starter, folder):
    if starter == "team.tcl" and not (shutil.which("tclsh") or os.environ.get("CI")):
        pytest.skip("needs tclsh")
    shutil.copy(STARTERS / starter, folder)
    expected = gridsoccer.play_game(Chasers, starter, seed=6, points=1, scenario=SHORT)
    with gym.make(ID, opponent=starter, scenario=SHORT) as env:
        *_, alone = play_out(env, seed=6)
    envs = learn.SoccerVectorEnv(2, starter, scenario=SHORT, replays=True)
    batched = first_results(envs, seed=5)[1]
    envs.close()
    for result in (alone, batched):
        assert result == expected
        assert actions_of(result) == actions_of(expected)


@pytest.mark.parametrize("setter", ["math.e += 1", "alias.e += 1"])
def test_an_opponent_that_cannot_share_has_a_fork_for_each_game(setter, folder):
    (folder / "counts.py").write_text(
        f"""import math, gridsoccer
alias = math
{setter}
class Counts(gridsoccer.Team):
    def act(self, view):
        {setter}
        return view.ball_direction if math.e % 3 > 1 else "STAY"
"""
    )
    expected = gridsoccer.play_game(Chasers, "counts.py", seed=38, points=1, scenario=SHORT)
    envs = learn.SoccerVectorEnv(34, "counts.py", scenario=SHORT, replays=True)
    last = first_results(envs, seed=5)[-1]
    envs.close()
    assert actions_of(last) == actions_of(expected)


def failing_at_tick_ten(folder, how):
    act = f"act(view) {{ if (view.tick >= 10) {how}; return 'STAY'; }}"
    (folder / "bad.js").write_text(f"export default {{ name: 'Bad', create: () => ({{ {act} }}) }};")
    return "bad.js"


@pytest.mark.parametrize("games", [1, 2])
def test_an_opponents_fault_is_a_warning_and_a_result_and_the_next_episode_plays(games, folder):
    envs = learn.SoccerVectorEnv(games, failing_at_tick_ten(folder, "throw new Error('boom')"))
    for seed in (1, 3):
        with pytest.warns(UserWarning, match="Bad forfeited an episode: .*boom"):
            results = first_results(envs, seed)
        assert [(each.winner, each.ending, each.fault.kind) for each in results] == games * [
            ("west", "forfeit", "crash")
        ]
    envs.close()


def test_an_endless_loop_is_a_forfeit_alone_and_an_error_in_a_batch(folder):
    options = dict(opponent=failing_at_tick_ten(folder, "for (;;)"), limits={"turn_ms": 100})
    with gym.make(ID, **options) as env, pytest.warns(UserWarning, match="forfeited"):
        *_, result = play_out(env, seed=1)
    assert result.fault.kind == "timeout"
    envs = learn.SoccerVectorEnv(2, **options)
    with pytest.raises(RuntimeError, match="Bad cannot play many games at once"):
        first_results(envs, seed=1)


@on_linux
@pytest.mark.parametrize("engine_dies", [False, True])
def test_no_process_outlives_close_or_the_engines_death(engine_dies, folder):
    (folder / "still.js").write_text(STILL)
    before = descendants(os.getpid())
    env = learn.SoccerEnv("still.js")
    env.reset(seed=1)
    started = descendants(os.getpid()) - before
    assert len(started) >= 2
    if engine_dies:
        os.kill(min(started), signal.SIGKILL)
        with pytest.raises(RuntimeError, match="Node process was ended by signal 9"):
            env.step(STAY)
    else:
        env.close()
    wait_until_gone(started)
    with pytest.raises(RuntimeError, match="has been closed"):
        env.step(STAY)


@on_linux
def test_one_workers_death_is_an_error_and_ends_the_others():
    before = descendants(os.getpid())
    envs = learn.SoccerVectorEnv(4, jobs=3)
    envs.reset(seed=1)
    started = descendants(os.getpid()) - before
    assert len(started) == 3
    os.kill(sorted(started)[1], signal.SIGKILL)
    with pytest.raises(RuntimeError, match="Node process was ended by signal 9"):
        envs.step([STAY] * 4)
    wait_until_gone(started)


@on_linux
@pytest.mark.parametrize("ending", ["exit", "SIGINT", "SIGKILL"])
def test_no_process_outlives_the_interpreter(ending, folder):
    (folder / "still.js").write_text(STILL)
    code = """
import signal, sys
from gridsoccer import learn
signal.signal(signal.SIGINT, signal.default_int_handler)
envs = learn.SoccerVectorEnv(4, "still.js", jobs=2)
envs.reset(seed=1)
print("ready", flush=True)
while sys.argv[1] != "exit":
    envs.step([0] * 4)
input()
"""
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with subprocess.Popen([sys.executable, "-c", code, ending], **pipes) as caller:
        assert caller.stdout.readline() == "ready\n"
        started = descendants(caller.pid)
        if ending != "exit":
            caller.send_signal(getattr(signal, ending))
        _, errors = caller.communicate("\n")
    assert len(started) >= 2
    assert ("KeyboardInterrupt" in errors) == (ending == "SIGINT")
    wait_until_gone(started)
