"""Experts, and opponents and scenarios that change while an environment runs."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from learning import ID, STAY, actions_of, gym, learn, need, np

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


@pytest.mark.parametrize(
    ("expert", "opponent", "games"),
    [("veterans", "cows", 3), ("team.ts", "team.ts", 3), ("team.py", "team.py", 1)],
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


def test_a_link_that_is_pointed_at_another_checkpoint_is_read_again(folder, monkeypatch):
    for name in ("One", "Two"):
        write_still(f"{name}.js", name)
    Path("latest.js").symlink_to("One.js")
    with closing(learn.SoccerVectorEnv(1, "latest.js", scenario=BRIEF)) as envs:
        Path("latest.js").unlink()
        Path("latest.js").symlink_to("Two.js")
        envs.reset(seed=1)
        assert next_opponents(envs) == ["Two"]
        monkeypatch.chdir(folder.parent)
        envs.set_opponents(folder.name + "/One.js")
        assert next_opponents(envs) == ["One"]


def test_a_new_scenario_starts_with_the_next_episode_and_a_bad_one_changes_nothing(folder):
    Path("six.json").write_text(json.dumps({"tickLimit": 6}))
    with closing(learn.SoccerVectorEnv(2, scenario=BRIEF, jobs=2)) as envs:
        envs.reset(seed=1)
        envs.set_scenario("six.json")
        for scenario, message in (
            ("keepr", "keepr"),
            ({"west": ["bench"] * 4}, "benches all"),
            (len, "scenario"),
        ):
            with pytest.raises((TypeError, ValueError), match=message):
                envs.set_scenario(scenario)
        assert [[result.ticks for result in next_results(envs)] for _ in range(2)] == [[4, 4], [6, 6]]


def test_a_changed_environment_plays_as_one_that_was_made_so():
    options = dict(opponent={"cows": 1, "wall": 2}, scenario="two-v-one")
    with gym.make(ID, side="east") as changed, gym.make(ID, side="east", **options) as made:
        changed.unwrapped.set_opponents(options["opponent"])
        changed.unwrapped.set_scenario(options["scenario"])
        for env in (changed, made):
            env.reset(seed=3)
        for _ in range(30):
            np.testing.assert_array_equal(changed.step(6)[0], made.step(6)[0])
    with closing(learn.env()) as env, pytest.raises(ValueError, match="plays both sides"):
        env.set_opponents("cows")


@pytest.mark.parametrize("observation", ["senses", "champion"])
def test_one_game_follows_its_expert_from_either_side(observation):
    settings = dict(points=2, scenario={"tick_limit": 400})
    with gym.make(
        ID, expert="veterans", opponent="wall", side="east", observation=observation, **settings
    ) as env:
        _, info = env.reset(seed=7)
        while "result" not in info:
            info = env.step(info["expert_action"])[-1]
    expected = gridsoccer.play_game("wall", "veterans", seed=7, **settings)
    assert actions_of(info["result"]) == actions_of(expected)


def test_an_experts_fault_is_an_error_and_no_forfeit(folder):
    Path("bad.js").write_text(
        "export default { name: 'Bad', create: () => ({ act() { throw Error('boom') } }) };"
    )
    with pytest.raises(RuntimeError, match=r"the expert Bad failed: .*boom"):
        learn.SoccerEnv(expert="bad.js").reset()


def test_stable_baselines_has_the_expert_the_setters_and_the_last_state():
    need("stable_baselines3")
    options = dict(expert="cows", scenario=BRIEF)
    with closing(learn.sb3_env(2, **options)) as envs, gym.make(ID, **options) as one:
        envs.seed(4)
        envs.reset()
        envs.env_method("set_opponents", "kickers")
        assert envs.reset_infos[1]["expert_action"] == one.reset(seed=5)[1]["expert_action"]
        for _ in range(2):
            infos, info = envs.step(np.array([STAY, STAY]))[-1], one.step(STAY)[-1]
        np.testing.assert_array_equal(infos[1]["terminal_state"], one.unwrapped.state())
        np.testing.assert_array_equal(infos[1]["terminal_action_mask"], info["action_mask"])
        for _ in range(2):
            infos = envs.step(np.array([STAY, STAY]))[-1]
        assert infos[1]["result"].east.name == "Kickers"


@pytest.mark.parametrize("make", [learn.SoccerEnv, learn.SoccerVectorEnv, learn.env, learn.parallel_env])
def test_an_assigned_generator_gives_the_seeds_until_a_seed_is_given(make):
    def starts(generator_seed, seed=None):
        env.np_random = np.random.default_rng(generator_seed)
        return [(env.reset(seed=each), env.state().tolist())[1] for each in (seed, None)]

    with closing(make(scenario="keeper")) as env:
        assert starts(1) == starts(1) != starts(2)
        assert starts(1, seed=9) == starts(2, seed=9)
