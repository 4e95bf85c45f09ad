"""The environments against their APIs, and against the games that the command line plays."""

import copy
import multiprocessing
import warnings
from contextlib import closing

import pytest
from learning import ID, KICK, STAY, Chasers, chase, gym, learn, need, np, play_out

import gridsoccer
from gridsoccer import kit

data_equivalence = need("gymnasium.utils.env_checker").data_equivalence

BENCHED = ["bench"] * 3
# West 1 scores by its first kick.
TAP_IN = {"ball": {"x": 77, "y": 9}, "west": [{"x": 76, "y": 9}, "kick-off", "kick-off", "kick-off"]}


def random_steps(envs, seed, count):
    chance = np.random.default_rng(0)
    yield envs.reset(seed=seed)
    for _ in range(count):
        yield envs.step(chance.integers(10, size=envs.num_envs))


@pytest.mark.parametrize("rules, observation", [("tcl", "tracked"), ("classic", "senses")])
def test_the_libraries_own_checks_pass_without_a_warning(rules, observation):
    from gymnasium.utils.env_checker import check_env
    from pettingzoo.test import api_test, seed_test

    options = dict(rules=rules, observation=observation, scenario={"tick_limit": 300})
    with warnings.catch_warnings(), gym.make(ID, opponent="cows", **options) as env:
        warnings.simplefilter("error")
        check_env(env.unwrapped, skip_render_check=rules == "classic")
        warnings.filterwarnings("ignore", "reset.. ignores the option 'options'")
        api_test(learn.env(**options), num_cycles=50)
        seed_test(lambda: learn.env(**options), num_cycles=50)


@pytest.mark.parametrize(
    "rules, side, scenario, kind",
    [
        ("tcl", "west", None, "tracked"),
        ("classic", "east", None, "tracked"),
        ("tcl", "west", "keeper", "tracked"),
        ("classic", "west", "keeper", "player"),
    ],
)
def test_an_episode_is_the_game_of_its_seed_and_observes_only_what_a_team_is_told(
    rules, side, scenario, kind
):
    settings = dict(rules=rules, points=2, scenario=scenario)
    with gym.make(ID, opponent="cows", side=side, observation=kind, **settings) as env:
        *turns, result = play_out(env, seed=7)

    class Encoding(Chasers):
        """Works each observation out from views alone, in the other language."""

        def __init__(self):
            self.encoder = kit.encoder(self, kind)

        def act(self, view):
            observation = self.encoder.encode(view)
            if not scenario or view.player == 1:
                told.append((view, observation, kit.action_mask(observation)))
            return chase(view)

    told = []
    teams = {"west": "cows", "east": "cows", side: Encoding}
    assert result == gridsoccer.play_game(**teams, seed=7, **settings)
    assert [view for view, _, _ in turns] == [view for view, _, _ in told]
    for part in (1, 2):
        np.testing.assert_array_equal([turn[part] for turn in turns], [turn[part] for turn in told])


def test_the_mask_leaves_out_blocked_steps_and_kicks_at_nothing():
    scenario = {
        "west": [{"x": 10, "y": 0}, {"x": 11, "y": 0}, *BENCHED[:2]],
        "turn": {"side": "west", "player": 1},
    }
    with gym.make(ID, scenario=scenario) as env:
        _, info = env.reset(seed=1)
    assert [action for action, is_open in zip(learn.ACTIONS, info["action_mask"]) if is_open] == [
        "N",
        "NE",
        "E",
        "NW",
        "STAY",
    ]


def test_rewards_are_the_points_and_shaping_is_the_balls_progress():
    scenario = {"ball": {"x": 60, "y": 9}, "west": [{"x": 59, "y": 9}, *BENCHED], "east": ["bench"] * 4}
    for side in ("west", "east"):
        for shaping in (0, 3):
            with gym.make(ID, scenario=scenario, side=side, shaping=shaping) as env:
                env.reset(seed=1)
                total, terminated = 0, False
                while not terminated:
                    _, reward, terminated, _, info = env.step(learn.ACTIONS.index(chase(env.unwrapped.view)))
                    total += reward
            assert info["result"].winner == side
            assert total == pytest.approx(1 + shaping * 18 / 78, abs=1e-5)


@pytest.mark.parametrize(
    "scenario, ending", [({"tick_limit": 40}, "tick-limit"), ({"east": ["bench"] * 4}, "stalemate")]
)
def test_a_time_limit_is_truncated_and_never_terminated(scenario, ending):
    with gym.make(ID, scenario={**scenario, "west": ["kick-off", *BENCHED]}, observation="senses") as env:
        _, info = env.reset(seed=1)
        while "result" not in info:
            _, _, terminated, truncated, info = env.step(STAY)
        assert (terminated, truncated, info["result"].ending) == (False, True, ending)
        with pytest.raises(gym.error.ResetNeeded):
            env.step(STAY)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_batch_is_gymnasiums_own_batch_of_single_games(mode):
    options = dict(opponent={"kickers": 1, "random": 2}, side="random", scenario={**TAP_IN, "tick_limit": 30})
    native = gym.make_vec(ID, 3, autoreset_mode=mode, **options)
    plain = gym.make_vec(ID, 3, "sync", {"autoreset_mode": mode}, **options)
    assert type(native) is learn.SoccerVectorEnv
    assert native.metadata["autoreset_mode"] is gym.vector.AutoresetMode(mode)
    ours, theirs = list(random_steps(native, 5, 80)), list(random_steps(plain, 5, 80))
    for (*arrays, info), (*expected, expected_info) in zip(ours, theirs):
        for array, other in zip(arrays, expected):
            np.testing.assert_array_equal(array, other)
        for name in (
            "action_mask",
            "_action_mask",
            "_result",
            "state",
            "final_obs",
            "_final_obs",
            "_final_info",
        ):
            assert data_equivalence(info.get(name), expected_info.get(name)), name
        for name in ("state", "_state", "action_mask", "_action_mask"):
            finals = [each.get("final_info", {}).get(name) for each in (info, expected_info)]
            assert data_equivalence(*finals), name
        results = [list(each.get("final_info", each).get("result", [])) for each in (info, expected_info)]
        assert results[0] == results[1]
    # The comparison means something only if games ended in both ways.
    assert np.any([step[2] for step in ours[1:]]) and np.any([step[3] for step in ours[1:]])
    native.close()
    plain.close()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_jobs_changes_nothing(mode):
    def everything(jobs):
        options = dict(autoreset_mode=mode, side="random", scenario={"tick_limit": 40}, render_mode="ansi")
        with closing(learn.SoccerVectorEnv(7, ["cows", "kickers"], jobs=jobs, **options)) as envs:
            steps = list(random_steps(envs, 3, 50))
            partly_reset = envs.reset(options={"reset_mask": np.arange(7) % 3 == 0})
            return (
                steps,
                partly_reset,
                envs.state(),
                envs.render(),
                [repr(envs.view(game)) for game in range(7)],
            )

    alone = everything(1)
    assert sum(step[3].sum() for step in alone[0][1:]) >= 14
    assert data_equivalence(everything(3), alone, exact=True)


@pytest.mark.parametrize("jobs", [0, 1.5, True, "2"])
def test_a_bad_number_of_jobs_is_named(jobs):
    with pytest.raises(ValueError, match="jobs must be a whole number from 1 up"):
        learn.SoccerVectorEnv(4, jobs=jobs)


def test_without_autoreset_a_game_waits_for_its_reset_mask():
    envs = gym.make_vec(
        ID, 2, autoreset_mode="Disabled", scenario={**TAP_IN, "turn": {"side": "west", "player": 1}}
    )
    first, _ = envs.reset(seed=1)
    last, rewards, terminated, _, _ = envs.step([KICK, STAY])
    assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
    with pytest.raises(gym.error.ResetNeeded, match="game 0 is over"):
        envs.step([STAY, STAY])
    observations, _ = envs.reset(seed=[1, None], options={"reset_mask": terminated})
    np.testing.assert_array_equal(observations, [first[0], last[1]])
    assert envs.step([KICK, STAY])[2].tolist() == [True, False]
    envs.close()


def test_games_have_different_repeatable_seeds_in_one_half_and_opponents_come_by_weight():
    envs = gym.make_vec(
        ID, 200, opponent={"kickers": 3, "wall": 1}, scenario={"tick_limit": 4}, observation="senses"
    )

    def results(seed):
        infos = [step[-1] for step in random_steps(envs, seed, 12)]
        return [result for info in infos if "result" in info for result in info["result"] if result]

    played = results(10)
    seeds = [result.seed for result in played]
    assert seeds[:200] == list(range(10, 210))
    assert len(set(seeds)) == len(seeds) == 800 and max(seeds) < 2**31
    assert results(10) == played
    assert min(result.seed for result in results(2**31)) >= 2**31
    assert np.mean([result.east.name == "Kickers" for result in played]) == pytest.approx(0.75, abs=0.05)
    envs.close()


def test_returned_arrays_are_not_overwritten():
    envs = gym.make_vec(ID, 4, autoreset_mode="SameStep", scenario={"tick_limit": 5})
    kept = [(step, copy.deepcopy(step), envs.unwrapped.state()) for step in random_steps(envs, 1, 9)]
    for step, snapshot, _ in kept:
        assert data_equivalence(step, snapshot, exact=True)
    assert len({state.tobytes() for _, _, state in kept}) == len(kept)
    envs.close()


def test_every_player_gets_each_point_once_and_its_own_last_observation():
    env = learn.env(points=2, scenario=TAP_IN)
    env.reset(seed=3)
    totals, squares = dict.fromkeys(env.possible_agents, 0), {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        totals[agent] += reward
        if terminated:
            squares[agent] = observation[:4].argmax() + 1
            assert info["result"].west.score == 2 and not truncated
        env.step(None if terminated else KICK)
    assert totals == {agent: 2 if "west" in agent else -2 for agent in env.possible_agents}
    assert squares == {agent: int(agent[-1]) for agent in env.possible_agents}
    env.close()


def test_the_two_sided_batch_plays_the_games_of_the_agents_one_by_one():
    options = dict(scenario="keeper", shaping=1, points=2)
    one, batch = learn.env(**options), learn.SelfPlayEnv(3, **options)
    one.reset(seed=8)
    observations, info = batch.reset(seed=7)
    assert one.agents == ["west_1", "east_1"]
    while not (one.terminations["west_1"] or one.truncations["west_1"]):
        agent = one.agent_selection
        np.testing.assert_array_equal(observations[1], one.observe(agent))
        np.testing.assert_array_equal(batch.state()[1], one.state())
        assert (info["side"][1], batch.view(1)) == (agent == "east_1", one.view)
        assert one.state_space.contains(one.state())
        action = learn.ACTIONS.index(chase(one.view))
        one.step(action)
        observations, rewards, _, _, info = batch.step([STAY, action, KICK])
        assert rewards[1].tolist() == [one.rewards["west_1"], one.rewards["east_1"]]
    assert info["result"][1] == one.infos["west_1"]["result"]
    one.close()
    batch.close()


def test_the_state_is_the_real_field():
    env = learn.env(scenario={**TAP_IN, "turn": {"side": "west", "player": 1}})
    env.reset(seed=1)
    state = env.state()
    assert ((state[[0, 1, 16, 17]] + 1) / 2 * [78, 32, 78, 32]).round().tolist() == [76, 9, 77, 9]
    assert state[20:28].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]
    env.close()


def test_text_and_frames_show_the_pieces_and_the_last_goal():
    options = dict(scenario={**TAP_IN, "turn": {"side": "west", "player": 1}})
    with (
        gym.make(ID, render_mode="ansi", **options) as text,
        gym.make(ID, render_mode="rgb_array", **options) as image,
    ):
        text.reset(seed=1)
        image.reset(seed=1)
        assert text.render().splitlines()[10].endswith(" 1o|")
        text.step(KICK)
        assert text.render().splitlines()[10].endswith(" 1 o")
        frame = image.render()
        assert (frame.shape, frame.dtype) == ((33 * 8, 79 * 8, 3), np.uint8)
        assert frame[9 * 8 + 4, 77 * 8 + 4].tolist() == [255, 255, 255]


def test_any_episode_saves_as_a_replay(command):
    with gym.make(ID, opponent="wall") as env:
        *_, result = play_out(env, seed=2)
        result.save("whole.json")
        env.reset(seed=2)
        for _ in range(5):
            env.step(STAY)
        env.unwrapped.save_replay("part.json")
    envs = gym.make_vec(ID, 2, replays=True, scenario={"tick_limit": 2})
    envs.reset(seed=1)
    envs.step([STAY, STAY])[-1]["result"][1].save("batch.json")
    envs.close()
    assert command("replay whole.json")["ticks"] == result.ticks
    assert command("replay part.json")["ticks"] in (10, 11)
    assert command("replay batch.json")["seed"] == 2


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_an_environment_can_be_made_in_a_subprocess(context, folder):
    if context not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {context}")
    with gym.make(ID) as env:
        envs = gym.make_vec(ID, 1, "async", {"context": context})
        np.testing.assert_array_equal(envs.reset(seed=4)[0][0], env.reset(seed=4)[0])
        envs.close()
        env.step(STAY)


@pytest.mark.parametrize(
    "options, error, message",
    [
        ({"oponent": "cows"}, TypeError, "oponent"),
        ({"opponent": "cowz"}, gridsoccer.LoadError, "cowz"),
        ({"opponent": Chasers}, TypeError, "opponent must be"),
        ({"opponent": {"cows": 0}}, ValueError, "'cows' needs a weight"),
        ({"opponent": []}, ValueError, "opponent is an empty pool"),
        ({"side": "left"}, ValueError, "side must be one of"),
        ({"rules": "fifa"}, ValueError, "rules must be"),
        ({"points": 0}, ValueError, "points must be"),
        ({"observation": "all"}, ValueError, "observation must be one of"),
        ({"shaping": "yes"}, TypeError, "shaping must be a number"),
        ({"render_mode": "svg"}, ValueError, "render_mode must be"),
        ({"scenario": "keepr"}, ValueError, 'scenario "keepr"'),
        ({"scenario": {"west": ["bench"] * 4}}, ValueError, "scenario benches all"),
        ({"num_envs": 0}, ValueError, "num_envs must be"),
        ({"autoreset_mode": "later"}, ValueError, "autoreset_mode must be"),
    ],
)
def test_a_bad_argument_is_named(options, error, message):
    with pytest.raises(error, match=message):
        learn.SoccerVectorEnv(**options)


def test_a_bad_action_or_seed_is_named_and_changes_nothing():
    env, envs = learn.SoccerEnv(), learn.SoccerVectorEnv(2)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match=r"seed must be .* not -1"):
        env.reset(seed=-1)
    with pytest.warns(UserWarning, match="ignores the option 'level'"):
        env.reset(seed=1, options={"level": 2})
    envs.reset(seed=1)
    for action in (10, -1, 1.0, "KICK", None, True):
        with pytest.raises(ValueError, match=f"action must be an index .* not {action!r}"):
            env.step(action)
    for actions, message in (([1, 266], r"actions\[1\] .* not 266"), ([1], "shape"), ([0.5, 1], "not 0.5")):
        with pytest.raises(ValueError, match=message):
            envs.step(actions)
    np.testing.assert_array_equal(env.step(np.int8(3))[0], envs.step([3, 3])[0][0])
    env.close()
    envs.close()
