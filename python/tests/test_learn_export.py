"""From a network to a team."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from learning import ID, gym, learn, need, np
from processes import descendants, on_linux

import gridsoccer

torch = need("torch")
nn = torch.nn

KIT = (Path(__file__).parents[2] / "dist/kit/index.js").as_uri()
SHORT = {"tick_limit": 200}


def network(activation, inputs=121, outputs=10):
    torch.manual_seed(1)
    model = nn.Sequential(
        nn.Linear(inputs, 32), activation(), nn.Linear(32, 32), activation(), nn.Linear(32, outputs)
    )
    # Large enough for tanh to saturate.
    for weights in model.parameters():
        weights.data *= 4
    return model


def logits_in_node(team, observations):
    code = f"""
import {{ readFileSync }} from 'node:fs';
import {{ drill, networkPolicy }} from '{KIT}';
const network = JSON.parse(readFileSync(process.argv[1], 'utf8'));
let policy;
drill({{ create: (setup) => (policy = networkPolicy(setup, network)) }}, 'o 1').act();
console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(policy.logits)));
"""
    arguments = ["node", "--input-type=module", "-e", code, str(team / "network.json")]
    return json.loads(subprocess.check_output(arguments, input=json.dumps(observations.tolist()), text=True))


@pytest.mark.parametrize(
    "activation, observation, masked", [(nn.Tanh, "senses", False), (nn.ReLU, "tracked", True)]
)
def test_a_team_has_the_logits_of_its_network_and_plays_its_episodes(activation, observation, masked, folder):
    with gym.make(ID, opponent="kickers", observation=observation, scenario=SHORT) as env, torch.no_grad():
        model = network(activation, env.observation_space.shape[0])
        seen, info = env.reset(seed=3)
        observations, actions = [], []
        while "result" not in info:
            logits = model(torch.from_numpy(seen)).numpy()
            observations.append(seen)
            actions.append(np.where(info["action_mask"] | (not masked), logits, -np.inf).argmax())
            seen, _, _, _, info = env.step(actions[-1])
        expected = model(torch.from_numpy(np.array(observations)))

    team = learn.export_team(model, "my team", masked=masked)
    np.testing.assert_allclose(logits_in_node(team, np.array(observations)), expected, atol=1e-4, rtol=0)
    game = gridsoccer.play_game(team, "kickers", seed=3, points=1, scenario=SHORT)
    played = [tick.action for tick in game.each_tick() if tick.position.turn.side == "west"]
    assert played == [learn.ACTIONS[action] for action in actions]
    assert len(set(played)) > 2


def test_a_sampling_team_passes_check_and_repeats_its_games_in_a_tournament(folder, command):
    model = network(nn.Tanh)
    learn.export_team(model, "class/sampled", sample=True, name='The "Nets"')
    learn.export_team(model, "class/greedy")
    assert command("check class/sampled")["ok"]
    standings = command("tournament class kickers --games 2 -p 1 -s 1 --out results")["standings"]
    assert {(row["name"], row["forfeits"]) for row in standings} == {
        ('The "Nets"', 0),
        ("greedy", 0),
        ("Kickers", 0),
    }
    teams = ("sampled", "sampled", "greedy")
    games = [gridsoccer.play_game(f"class/{team}", "kickers", seed=1, scenario=SHORT) for team in teams]
    sampled, again, greedy = ([tick.action for tick in game.each_tick()] for game in games)
    assert sampled == again != greedy


@pytest.mark.parametrize("algorithm", ["PPO", "DQN"])
def test_stable_baselines_checks_trains_on_the_native_batch_and_exports(algorithm, folder):
    sb3 = need("stable_baselines3")
    if algorithm == "PPO":
        with gym.make(ID) as env:
            need("stable_baselines3.common.env_checker").check_env(env.unwrapped)
    envs = learn.sb3_env(16, opponent="kickers", scenario={"tick_limit": 20})
    options = dict(n_steps=32, n_epochs=1) if algorithm == "PPO" else {}
    model = getattr(sb3, algorithm)("MlpPolicy", envs, seed=1, **options).learn(1024)

    envs.seed(1)
    observations = envs.reset()
    for _ in range(10):
        _, _, dones, infos = envs.step(np.zeros(16, int))
    envs.close()
    assert dones.all() and all(info["TimeLimit.truncated"] for info in infos)
    assert [info["result"].seed for info in infos] == list(range(1, 17))
    assert envs.observation_space.contains(infos[0]["terminal_observation"])

    logits = logits_in_node(learn.export_team(model, "team"), observations)
    assert np.argmax(logits, 1).tolist() == model.predict(observations, deterministic=True)[0].tolist()


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner, self.last = nn.Linear(121, 121), nn.Linear(121, 10)

    def forward(self, observation):
        return self.last(observation + self.inner(observation))


@pytest.mark.parametrize(
    "model, error, message",
    [
        (network(nn.GELU), ValueError, "cannot export GELU"),
        (Residual(), ValueError, "cannot export add"),
        (network(nn.ReLU, inputs=50), ValueError, "takes 50 numbers"),
        (network(nn.ReLU, outputs=9), ValueError, "has 9 outputs"),
        ("model.pt", TypeError, "must be a PyTorch module"),
    ],
)
def test_a_model_that_would_play_differently_is_refused(model, error, message, folder):
    with pytest.raises(error, match=message):
        learn.export_team(model, "team")
    assert not (folder / "team").exists()


@on_linux
def test_an_exported_opponent_is_played_as_data_and_an_edited_one_in_a_process_of_its_own(folder):
    team = learn.export_team(network(nn.Tanh), "team", sample=True, name='The "Nets"')

    def play():
        before = descendants(os.getpid())
        envs = learn.SoccerVectorEnv(3, str(team))
        envs.reset(seed=1)
        observations = [envs.step([turn % 8] * 3)[0] for turn in range(60)]
        processes = len(descendants(os.getpid()) - before)
        envs.close()
        return processes, np.array(observations)

    processes, as_data = play()
    with (team / "team.js").open("a") as source:
        source.write("export const edited = true;\n")
    more_processes, isolated = play()
    assert processes < more_processes
    assert np.array_equal(as_data, isolated)


def test_an_export_replaces_an_earlier_export_and_no_other_team(folder):
    learn.export_team(network(nn.ReLU), folder)
    learn.export_team(network(nn.Tanh), folder)
    assert '"tanh"' in (folder / "network.json").read_text()
    (folder / "team.js").write_text("// mine")
    with pytest.raises(OSError, match="is not a team that export_team wrote"):
        learn.export_team(network(nn.ReLU), folder)
