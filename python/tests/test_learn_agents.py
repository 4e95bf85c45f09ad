"""The parallel environment, benched agents, and the libraries that take PettingZoo's APIs."""

import warnings
from contextlib import closing
from pathlib import Path

import pytest
from learning import KICK, STAY, actions_of, gym, learn, need, np

import gridsoccer

BENCHING = {"west": ["kick-off", "kick-off", "bench", "bench"], "east": ["kick-off", *["bench"] * 3]}
BRIEF_BENCHING = {**BENCHING, "tick_limit": 40}
FORWARD = learn.ACTIONS.index("W")


@pytest.mark.parametrize("options", [{}, {"opponent": "cows", "side": "east", "mask_in_observation": True}])
def test_pettingzoos_checks_pass(options):
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

    options = dict(options, scenario=BRIEF_BENCHING)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "reset.. ignores the option 'options'")
        parallel_api_test(learn.parallel_env(**options), num_cycles=20)
        parallel_seed_test(lambda: learn.parallel_env(**options), num_cycles=20)
        # It warns of any observation that is a dict, except in PettingZoo's own games.
        warnings.filterwarnings("ignore", "Observation (is not a NumPy|space for each agent probably)")
        api_test(learn.env(**options), num_cycles=20)


@pytest.mark.parametrize("options", [{}, {"opponent": "cows", "side": "east"}, {"rules": "classic"}])
def test_a_step_is_one_turn_for_each_player_in_the_games_order(options):
    options = dict(options, scenario={"tick_limit": 200}, shaping=1, observation="senses")
    chance = np.random.default_rng(1)
    with closing(learn.parallel_env(**options)) as together, closing(learn.env(**options)) as in_turn:
        observations, _ = together.reset(seed=5)
        in_turn.reset(seed=5)
        while together.agents:
            np.testing.assert_array_equal(together.state(), in_turn.state())
            first = in_turn.agent_selection
            np.testing.assert_array_equal(observations[first], in_turn.observe(first))
            actions = {agent: chance.choice([FORWARD, FORWARD, KICK, 0, 4]) for agent in together.agents}
            observations, rewards, _, _, infos = together.step(actions)
            total = 0
            for _ in actions:
                in_turn.step(actions[in_turn.agent_selection])
                total += in_turn.rewards[first]
            assert rewards[first] == pytest.approx(total, abs=1e-6)
        assert actions_of(infos[first]["result"]) == actions_of(in_turn.infos[first]["result"])
        np.testing.assert_array_equal(infos[first]["state"], together.state())


def test_all_sense_one_moment_and_a_goal_cuts_the_step_short(folder):
    Path("chase.js").write_text("export default { create: () => ({ act: (view) => view.ballDirection }) };")
    west = [{"x": 76, "y": 9}, {"x": 77, "y": 8}, "kick-off", "kick-off"]
    scenario = {"ball": {"x": 77, "y": 9}, "west": west, "turn": {"side": "west", "player": 1}}
    with closing(learn.parallel_env(scenario=scenario, points=2, expert="chase.js")) as env:
        observations, infos = env.reset(seed=1)
        assert [infos[agent]["action_mask"][KICK] for agent in env.agents] == [1, 1, 0, 0, 0, 0, 0, 0]
        for agent, observation in observations.items():
            assert observation[:4].argmax() + 1 == int(agent[-1]) and observation[6] == 0
            assert infos[agent]["expert_action"] == observation[39:47].argmax()
        _, rewards, *_ = env.step(dict.fromkeys(env.agents, STAY) | {"west_1": KICK})
        assert (rewards["west_4"], rewards["east_1"]) == (1, -1)
        *_, infos = env.step(dict.fromkeys(env.agents, STAY) | {"west_2": 2, "west_1": KICK})
        # West 1 scored on the first tick, so its turn was the last of the second step.
        assert infos["west_1"]["result"].ticks == 9
        with pytest.raises(gym.error.ResetNeeded):
            env.step({})


def test_bad_actions_and_options_are_named():
    with closing(learn.parallel_env("cows")) as env:
        env.reset(seed=1)
        good = dict.fromkeys(env.agents, STAY)
        for actions in ({"west_1": 0}, good | {"east_1": 0}, [STAY] * 4, good | {"west_2": 10}):
            with pytest.raises(ValueError, match=r"actions? must be"):
                env.step(actions)
        env.step(good)
    for options in ({"side": "east"}, {"opponent": "cows", "side": "random"}, {"observation": "champion"}):
        with pytest.raises(ValueError, match=list(options)[-1]):
            learn.parallel_env(**options)
    with pytest.raises(gridsoccer.LoadError, match="nobody"):
        learn.env(expert="nobody")


def test_agents_are_those_who_have_played_and_one_that_is_benched_later_can_only_stay():
    with closing(learn.parallel_env(scenario="keeper")) as env:
        assert env.possible_agents == ["west_1", "east_1"]
        env.set_scenario("two-v-one")
        env.reset(seed=1)
        assert env.agents == env.possible_agents == ["west_1", "west_2", "east_1"]
        env.set_scenario("keeper")
        _, infos = env.reset(seed=1)
        assert env.agents == ["west_1", "west_2", "east_1"]
        assert infos["west_2"]["action_mask"].nonzero()[0].tolist() == [STAY]


def test_the_mask_can_be_in_the_observation_where_tianshou_looks():
    with closing(learn.env(mask_in_observation=True)) as env, closing(learn.env()) as plain:
        for each in (env, plain):
            each.reset(seed=1)
        (shown, *_), (observation, *_, info) = env.last(), plain.last()
        np.testing.assert_array_equal(shown["observation"], observation)
        assert shown["action_mask"].tolist() == info["action_mask"].tolist() == [1] * 8 + [0, 1]


def test_stable_baselines_trains_through_supersuit_with_players_benched():
    supersuit, stable_baselines = need("supersuit"), need("stable_baselines3")
    with closing(learn.parallel_env(scenario=BRIEF_BENCHING)) as env:
        agents = supersuit.pettingzoo_env_to_vec_env_v1(env)
        envs = supersuit.concat_vec_envs_v1(agents, 2, base_class="stable_baselines3")
    model = stable_baselines.PPO("MlpPolicy", envs, n_steps=12, batch_size=36, n_epochs=1, device="cpu")
    before = model.policy.parameters_to_vector()
    model.learn(144)
    envs.close()
    assert (envs.num_envs, model.num_timesteps) == (6, 144)
    assert not np.array_equal(model.policy.parameters_to_vector(), before)


@pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested")
@pytest.mark.parametrize("make, group", [(learn.parallel_env, "west"), (learn.env, "west_1")])
def test_torchrl_trains_with_players_benched_from_the_start_or_later(make, group):
    torch, envs = need("torch"), need("torchrl.envs")
    from tensordict.nn import TensorDictModule
    from torchrl.modules import MaskedCategorical, ProbabilisticActor
    from torchrl.objectives import ClipPPOLoss

    game = make(opponent="cows", scenario=BRIEF_BENCHING, shaping=1)
    env = envs.PettingZooWrapper(game, use_mask=True, return_state=True, seed=1)
    game.set_scenario({"west": ["kick-off", *["bench"] * 3], "tick_limit": 40})
    network = torch.nn.Linear(121, 10)
    actor = ProbabilisticActor(
        TensorDictModule(network, [(group, "observation")], [(group, "logits")]),
        in_keys={"logits": (group, "logits"), "mask": (group, "action_mask")},
        out_keys=[(group, "action")],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )

    def policy(tensordict):
        return actor(env.rand_action(tensordict))

    with torch.no_grad():
        steps = env.rollout(12, policy, break_when_any_done=False)
    env.close()
    assert steps["next", "truncated"].sum() == 2 and steps["state"].shape == (12, 35)

    loss = ClipPPOLoss(actor, None, critic_coeff=None, entropy_bonus=False)
    loss.set_keys(
        action=(group, "action"), sample_log_prob=(group, "action_log_prob"), advantage=(group, "gain")
    )
    steps[group, "gain"] = steps["next", group, "reward"] + 1
    before = network.weight.clone()
    loss(steps)["loss_objective"].backward()
    torch.optim.SGD(network.parameters(), 0.1).step()
    assert not torch.equal(network.weight, before)
