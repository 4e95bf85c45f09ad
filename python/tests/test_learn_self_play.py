"""Experts, and opponents and scenarios that change while an environment runs."""

import shutil
from pathlib import Path

import pytest
from learning import ID, STAY, gym, learn, np

import gridsoccer

STARTERS = Path(__file__).parents[2] / "starters"
SHORT = {"tick_limit": 120}
BRIEF = {"tick_limit": 4}


def write_still(path, name):
    Path(path).write_text(f"export default {{ name: '{name}', create: () => ({{ act: () => 'STAY' }}) }};")


def next_results(envs, info=None):
    """Each game's next result, following the expert if there is one."""
    results = {}
    while len(results) < envs.num_envs:
        info = envs.step((info or {}).get("expert_action", [STAY] * envs.num_envs))[-1]
        results = {game: each for game, each in enumerate(info.get("result", [])) if each} | results
    return [results[game] for game in sorted(results)]


def next_opponents(envs):
    return [result.east.name for result in next_results(envs)]


def actions_of(result):
    return [tick.action for tick in result.each_tick()]


@pytest.mark.parametrize(
    ("expert", "opponent", "games"),
    [("veterans", "cows", 3), ("team.ts", "team.ts", 3), ("team.py", "cows", 3), ("team.py", "team.py", 1)],
)
def test_following_the_expert_is_its_own_game(expert, opponent, games, folder):
    for starter in ("team.ts", "team.py"):
        shutil.copy(STARTERS / starter, folder)
    envs = gym.make_vec(ID, games, expert=expert, opponent=opponent, scenario=SHORT, replays=True)
    last = next_results(envs, envs.reset(seed=5)[1])[-1]
    envs.close()
    expected = gridsoccer.play_game(expert, opponent, seed=4 + games, points=1, scenario=SHORT)
    assert actions_of(last) == actions_of(expected)


def test_the_expert_answers_for_the_view_whatever_was_played(folder):
    Path("chase.js").write_text("export default { create: () => ({ act: (view) => view.ballDirection }) };")
    envs = learn.SelfPlayEnv(3, expert="chase.js", jobs=2)
    _, info = envs.reset(seed=1)
    for actions in np.random.default_rng(1).integers(0, 10, (40, 3)):
        advised = [learn.ACTIONS[action] for action in info["expert_action"]]
        assert advised == [envs.view(game).ball_direction for game in range(3)]
        info = envs.step(actions)[-1]
    envs.close()


def test_new_opponents_play_from_each_games_next_episode():
    envs = learn.SoccerVectorEnv(2, "kickers", scenario=BRIEF, jobs=2)
    envs.reset(seed=1)
    envs.set_opponents({"cows": 1})
    assert [next_opponents(envs), next_opponents(envs)] == [["Kickers"] * 2, ["Interrupting Cows"] * 2]
    with pytest.raises(gridsoccer.LoadError, match="no such file"):
        envs.set_opponents(["kickers", "nobody"])
    assert next_opponents(envs) == ["Interrupting Cows"] * 2
    envs.close()


def test_a_checkpoint_that_is_written_again_is_read_again(folder):
    write_still("self.js", "One")
    envs = learn.SoccerVectorEnv(2, "self.js", scenario=BRIEF)
    envs.reset(seed=1)
    write_still("self.js", "Two")
    assert [next_opponents(envs), next_opponents(envs)] == [["One"] * 2, ["Two"] * 2]
    write_still("self.js", "Six")
    envs.set_opponents("self.js")
    assert next_opponents(envs) == ["Six"] * 2
    Path("self.js").write_text("export default {")
    with pytest.warns(UserWarning, match="Six plays on as it was last read"):
        assert next_opponents(envs) == ["Six"] * 2
    envs.close()
