"""The models of other libraries, and what they did to observations, as teams."""

import json

import pytest
from exporting import (
    GREEDY,
    Recurrent,
    Varied,
    assert_plays_as,
    best_of,
    network,
    nn,
    remembering,
    scaled,
    torch,
)
from learning import ID, gym, learn, need, np

from gridsoccer import Team, kit

SMALL = {"n_steps": 16, "n_epochs": 1, "policy_kwargs": {"net_arch": [16]}}


def settings_of(team):
    written = json.loads((team / "network.json").read_text())
    return written["masked"], written["sample"], written.get("memory", {}).get("per")


@pytest.fixture
def envs():
    need("stable_baselines3")
    envs = learn.sb3_env(16, opponent="kickers", scenario={"tick_limit": 20})
    yield envs
    envs.close()


@pytest.mark.parametrize("algorithm", ["PPO", "DQN"])
def test_stable_baselines_checks_trains_on_the_native_batch_and_exports(algorithm, envs, folder):
    sb3 = need("stable_baselines3")
    if algorithm == "PPO":
        with gym.make(ID) as env:
            need("stable_baselines3.common.env_checker").check_env(env.unwrapped)
    model = getattr(sb3, algorithm)("MlpPolicy", envs, seed=1, **(SMALL if algorithm == "PPO" else {})).learn(
        1024
    )

    envs.seed(1)
    envs.reset()
    for _ in range(10):
        _, _, dones, infos = envs.step(np.zeros(16, int))
    assert dones.all() and all(info["TimeLimit.truncated"] for info in infos)
    assert [info["result"].seed for info in infos] == list(range(1, 17))
    assert envs.observation_space.contains(infos[0]["terminal_observation"])

    if algorithm == "PPO":
        with pytest.raises(ValueError, match=r"Give:\n  sample=True .*$"):
            learn.export_team(model, "team")
    scaled(model.policy)
    team = learn.export_team(model, "team", **({"sample": False} if algorithm == "PPO" else {}))
    assert_plays_as(team, lambda seen, *_: model.predict(seen, deterministic=True)[0])


def test_vec_normalize_goes_into_the_team_and_a_saved_model_asks_for_it(envs, folder):
    sb3, wrappers = need("stable_baselines3"), need("stable_baselines3.common.vec_env")
    normalized = wrappers.VecNormalize(envs, clip_obs=2)
    model = sb3.PPO("MlpPolicy", normalized, seed=1, **SMALL).learn(512)
    model.save("model")
    normalized.save("statistics.pkl")
    for env, message in [
        (None, "was trained on normalised observations"),
        (envs, "may have been trained with VecNormalize"),
        (wrappers.VecNormalize(envs), "has not seen its training"),
    ]:
        with pytest.raises(ValueError, match=f"{message}. Give its statistics as normalize="):
            learn.export_team(sb3.PPO.load("model", env), "team", sample=False)
    assert not (folder / "team").exists()

    team = learn.export_team(sb3.PPO.load("model"), "team", sample=False, normalize="statistics.pkl")
    assert_plays_as(
        team, lambda seen, *_: model.predict(normalized.normalize_obs(seen), deterministic=True)[0]
    )
    live = learn.export_team(model, "live", sample=False)
    assert (live / "network.json").read_text() == (team / "network.json").read_text()


def test_a_saved_model_tells_normalised_rewards_from_normalised_observations(envs, folder):
    sb3, wrappers = need("stable_baselines3"), need("stable_baselines3.common.vec_env")
    sb3.DQN("MlpPolicy", wrappers.VecNormalize(envs)).learn(64).save("observations")
    sb3.DQN("MlpPolicy", wrappers.VecNormalize(envs, norm_obs=False)).learn(64).save("rewards")
    with pytest.raises(ValueError, match="was trained on normalised observations"):
        learn.export_team(sb3.DQN.load("observations"), "team")
    assert settings_of(learn.export_team(sb3.DQN.load("rewards"), "team")) == (False, False, None)


def test_a_subclass_of_maskable_ppo_is_masked_and_one_that_chooses_otherwise_is_refused(envs, folder):
    class Mine(need("sb3_contrib").MaskablePPO):
        pass

    class Contrary(Mine):
        def predict(self, *given, **options):
            actions, state = super().predict(*given, **options)
            return (actions + 1) % 10, state

    model = Mine("MlpPolicy", envs, seed=1, **SMALL).learn(256)
    team = learn.export_team(model, "team", sample=False)
    assert settings_of(team) == (True, False, None)
    assert_plays_as(team, lambda seen, mask, _: model.predict(seen, deterministic=True, action_masks=mask)[0])
    with pytest.raises(ValueError, match="though its greatest logit is for"):
        learn.export_team(Contrary("MlpPolicy", envs, **SMALL), "team", sample=False)


def test_recurrent_ppo_keeps_the_one_state_that_it_was_trained_with(envs, folder):
    algorithm = need("sb3_contrib").RecurrentPPO
    sizes = {"policy_kwargs": {"lstm_hidden_size": 12, "net_arch": [16]}}
    model = algorithm("MlpLstmPolicy", envs, seed=1, **SMALL | sizes).learn(256)
    scaled(model.policy, 2)
    model.save("model")
    with pytest.raises(ValueError, match=r'Give:\n  memory="team" if'):
        learn.export_team(algorithm.load("model"), "team", sample=False)

    def step(observation, state):
        [action], state = model.predict(observation.numpy(), state, deterministic=True)
        return np.eye(10)[action], state

    assert_plays_as(learn.export_team(model, "team", sample=False), remembering(step, "team"))


@pytest.mark.parametrize("is_batch", [False, True])
def test_gymnasiums_wrappers_go_into_the_team_and_keep_their_statistics(is_batch, folder):
    wrappers = gym.wrappers.vector if is_batch else gym.wrappers
    normalized = wrappers.NormalizeObservation(gym.make_vec(ID, 4) if is_batch else gym.make(ID))
    env = wrappers.TransformObservation(normalized, lambda seen: np.clip(seen, -3, 3), None)
    env.reset(seed=1)
    for turn in range(50):
        env.step(np.full(env.action_space.shape, turn % 8))
    env.close()
    model, statistics = network(nn.Tanh), normalized.obs_rms
    mean, deviation, count = statistics.mean.copy(), np.sqrt(statistics.var + 1e-8), statistics.count
    team = learn.export_team(model, "team", normalize=env, **GREEDY)
    assert statistics.count == count and normalized.update_running_mean
    assert_plays_as(
        team, best_of(lambda x: model(torch.tensor((x.numpy() - mean) / deviation).clamp(-3, 3).float()))
    )


def test_a_masked_actor_of_torchrl_with_its_transforms(folder):
    modules, transforms, tensordict = need("torchrl.modules"), need("torchrl.envs"), need("tensordict.nn")
    model, (shift, scale) = network(nn.Tanh), torch.rand(2, 121) + torch.tensor([[-0.5], [0.3]])
    actor = modules.ProbabilisticActor(
        tensordict.TensorDictModule(model, ["scaled"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=modules.MaskedCategorical,
    )
    normalize = transforms.Compose(
        transforms.ObservationNorm(shift, scale, ["observation"], ["scaled"], standard_normal=True),
        transforms.ClipTransform(["scaled"], low=-1.0, high=1.0),
        transforms.StepCounter(),
    )
    team = learn.export_team(actor, "team", sample=False, normalize=normalize)
    assert_plays_as(team, best_of(lambda x: model(((x - shift) / scale).clamp(-1, 1)), masked=True))


def test_a_recurrent_q_value_actor_of_torchrl(folder):
    modules, tensordict = need("torchrl.modules"), need("tensordict.nn")
    torch.manual_seed(1)
    core, head = (
        scaled(modules.LSTMModule(102, 12, in_key="observation", out_key="features")),
        nn.Linear(12, 10),
    )
    actor = tensordict.TensorDictSequential(
        core,
        tensordict.TensorDictModule(scaled(head), ["features"], ["action_value"]),
        modules.QValueModule(action_space="categorical"),
    )

    def step(observation, state):
        features, state = core.lstm(observation, state)
        return head(features), state

    assert_plays_as(learn.export_team(actor, "team"), remembering(step), "player")


def test_each_player_has_its_own_network_of_a_multi_agent_actor_of_torchrl(folder):
    modules, tensordict = need("torchrl.modules"), need("tensordict.nn")
    torch.manual_seed(1)

    def actor(centralized):
        agents = modules.MultiAgentMLP(121, 10, 4, centralized=centralized, share_params=False, num_cells=[8])
        return tensordict.TensorDictModule(scaled(agents), [("west", "observation")], [("west", "logits")])

    with pytest.raises(ValueError, match="centralized"):
        learn.export_team(actor(True), "team", **GREEDY)
    own = actor(False)
    assert_plays_as(
        learn.export_team(own, "team", **GREEDY),
        lambda seen, _, view: own.module(torch.from_numpy(seen).expand(4, -1))[view.player - 1].argmax(),
    )


def test_a_policy_of_tianshou_draws_by_its_own_distribution(folder):
    common, discrete = need("tianshou.utils.net.common"), need("tianshou.utils.net.discrete")
    torch.manual_seed(1)
    body = common.Net(state_shape=121, hidden_sizes=[16], norm_layer=nn.LayerNorm)
    actor = scaled(discrete.DiscreteActor(preprocess_net=body, action_shape=10))
    statistics = need("tianshou.utils").RunningMeanStd()
    statistics.update(np.random.default_rng(1).random((9, 121)))
    with pytest.raises(ValueError, match="export the policy"):
        learn.export_team(actor, "team", masked=False, sample=True)
    team = learn.export_team(actor, "team", normalize=statistics, **GREEDY)
    assert_plays_as(team, best_of(lambda x: actor(statistics.norm(x.numpy()))[0]))

    # By default it takes the actor's probabilities for logits, so no action is e times as likely as another.
    algorithms = need("tianshou.algorithm.modelfree.reinforce")
    policy = algorithms.DiscreteActorPolicy(actor=actor, action_space=gym.spaces.Discrete(10))
    written = json.loads((learn.export_team(policy, "team", masked=False) / "network.json").read_text())
    logits = kit.network_policy(Team(), written).logits([0.5] * 121)
    np.testing.assert_allclose(logits, actor(torch.full((1, 121), 0.5))[0][0].detach(), atol=1e-4)
    assert written["sample"]


def test_a_recurrent_q_learning_policy_of_tianshou(folder):
    torch.manual_seed(1)
    model = scaled(
        need("tianshou.utils.net.common").Recurrent(
            layer_num=1, state_shape=102, action_shape=10, hidden_layer_size=8
        )
    )
    algorithms = need("tianshou.algorithm.modelfree.dqn")
    policy = algorithms.DiscreteQLearningPolicy(model=model, action_space=gym.spaces.Discrete(10))
    assert_plays_as(learn.export_team(policy, "team", masked=False), remembering(model), "player")


def save_onnx(model, *state):
    need("onnx")
    torch.onnx.export(model.eval(), (torch.zeros(1, 121), *state), "modèle 1.onnx", dynamo=False)
    return "modèle 1.onnx"


@pytest.mark.filterwarnings("ignore")
def test_an_onnx_file_plays_as_the_module_that_it_was_made_from(folder):
    model = Varied()
    assert_plays_as(learn.export_team(save_onnx(model), "team", **GREEDY), best_of(model))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", [nn.GRU, nn.LSTM])
def test_a_recurrent_onnx_file_needs_inputs_for_its_state(kind, folder):
    model, zeros = Recurrent(kind), torch.zeros(2, 1, 1, 12)
    with pytest.raises(ValueError, match="no input for their state"):
        learn.export_team(save_onnx(model), "team", **GREEDY)
    path = save_onnx(model, zeros[0] if kind is nn.GRU else tuple(zeros))
    assert_plays_as(learn.export_team(path, "team", memory="player", **GREEDY), remembering(model.step))


@pytest.mark.parametrize("operator, domain, name", [("Cos", "", "Cos"), ("Fused", "a.b", "a.b.Fused")])
def test_an_onnx_operator_that_is_missing_is_named(operator, domain, name, folder):
    onnx = need("onnx")
    helper = onnx.helper
    nodes = [
        helper.make_node("MatMul", ["x", "w"], ["y"]),
        helper.make_node(operator, ["y"], ["z"], domain=domain),
    ]
    x, z = (helper.make_tensor_value_info(each, 1, ["batch", size]) for each, size in [("x", 65), ("z", 10)])
    graph = helper.make_graph(
        nodes, "team", [x], [z], [onnx.numpy_helper.from_array(np.ones((65, 10), "f"), "w")]
    )
    onnx.save(helper.make_model(graph), "model.onnx")
    with pytest.raises(ValueError, match=f"does not have the operator {name}\\."):
        learn.export_team(folder / "model.onnx", "team", **GREEDY)


def test_a_file_that_is_not_onnx_is_refused(folder):
    need("onnx")
    torch.save(network(nn.Tanh), "model.pt")
    (folder / "empty.onnx").touch()
    for path in ["model.pt", "empty.onnx"]:
        with pytest.raises(ValueError, match=f"{path} is not an ONNX model"):
            learn.export_team(path, "team", **GREEDY)
    with pytest.raises(FileNotFoundError):
        learn.export_team("missing.onnx", "team", **GREEDY)
