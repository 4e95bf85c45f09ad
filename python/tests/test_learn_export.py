"""From a network to a team."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from exporting import (
    GREEDY,
    SHORT,
    Recurrent,
    Varied,
    actions_of,
    assert_plays_as,
    best_of,
    network,
    nn,
    real_observations,
    remembering,
    torch,
)
from learning import ID, gym, learn, np
from processes import descendants, on_linux

from gridsoccer import Team, kit
from gridsoccer.learn._team_files import team_files

ROOT = Path(__file__).parents[2]
KIT = (ROOT / "dist/kit/index.js").as_uri()
QUICK_POINTS = {
    "ball": {"x": [3, 5], "y": [9, 13]},
    "east": [{"x": [6, 9], "y": [8, 14]}] * 4,
    "tick_limit": 300,
}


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
    "activation, observation, inputs, masked",
    [(nn.Tanh, "senses", 65, False), (nn.ReLU, "tracked", 121, True)],
)
def test_a_team_has_the_logits_of_its_network_and_plays_its_episodes(
    activation, observation, inputs, masked, folder
):
    model = network(activation, inputs)
    team = learn.export_team(model, "my team", masked=masked, sample=False)
    assert_plays_as(team, best_of(model, masked), observation)
    observations = torch.rand(20, inputs)
    np.testing.assert_allclose(
        logits_in_node(team, observations), model(observations).detach(), atol=1e-4, rtol=0
    )
    # Nothing stands between the linear layers, so they play as fast as they can.
    layers = json.loads((team / "network.json").read_text())["layers"]
    assert [list(layer) for layer in layers] == [["weights", "biases", "activation"]] * 3


def test_a_sampling_team_passes_check_and_repeats_its_games_in_a_tournament(folder, command):
    model = network(nn.Tanh)
    learn.export_team(model, "class/sampled", masked=False, sample=True, name='The "Nets"')
    learn.export_team(model, "class/greedy", **GREEDY)
    assert command("check class/sampled")["ok"]
    standings = command("tournament class kickers --games 2 -p 1 -s 1 --out results")["standings"]
    assert {(row["name"], row["forfeits"]) for row in standings} == {
        ('The "Nets"', 0),
        ("greedy", 0),
        ("Kickers", 0),
    }
    sampled, again, greedy = (actions_of(f"class/{team}") for team in ("sampled", "sampled", "greedy"))
    assert sampled == again != greedy


def test_a_team_on_the_champions_observation_carries_its_observer(folder):
    model = network(nn.Tanh, 248)
    team = learn.export_team(model, "team", masked=True, sample=False)
    with gym.make(ID, opponent="kickers", observation="champion", scenario=SHORT) as env, torch.no_grad():
        seen, info = env.reset(seed=3)
        while "result" not in info:
            seen, _, _, _, info = env.step(best_of(model, masked=True)(seen, info["action_mask"], None))
    # The network's actions are on a field that may be mirrored, so the real ones are read from the game.
    trained = [tick.action for tick in info["result"].each_tick() if tick.position.turn.side == "west"]
    assert actions_of(team) == trained
    assert len(set(trained)) > 2


def test_any_wiring_of_the_usual_operators_plays_as_it_does_in_pytorch(folder):
    model = Varied()
    assert_plays_as(learn.export_team(model, "team", **GREEDY), best_of(model.eval()))


class Changed(nn.Module):
    def __init__(self, change):
        super().__init__()
        self.inner, self.change = network(nn.Tanh), change

    def forward(self, observation):
        return self.change(self.inner, observation)


def in_place(inner, observation):
    observation.clamp_(-0.7, 0.7)
    logits = inner(observation)
    logits[:, 9] = -torch.inf
    logits[:, :4].mul_(2)
    return logits


def test_what_forward_changes_in_place_and_what_a_hook_changes_are_in_the_team(folder):
    model = Changed(in_place)
    model.inner[0].register_forward_hook(lambda module, inputs, output: -output)
    logits = np.array(logits_in_node(learn.export_team(model, "team", **GREEDY), real_observations()))
    np.testing.assert_allclose(logits[:, :9], model(real_observations().clone()).detach()[:, :9], atol=1e-4)
    assert (logits[:, 9] < -1e38).all()


def test_a_model_that_gives_probabilities_is_sampled_by_them(folder):
    team = learn.export_team(Changed(lambda inner, x: inner(x).softmax(-1)), "team", masked=True, sample=True)
    observations = torch.rand(3, 121)
    np.testing.assert_allclose(
        logits_in_node(team, observations), network(nn.Tanh)(observations).detach(), atol=1e-4
    )


class TakesMask(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = network(nn.Tanh)

    def forward(self, observation, action_mask):
        return torch.distributions.Categorical(logits=self.inner(observation).masked_fill(~action_mask, -1e9))


def test_a_module_that_needs_the_mask_tells_that_it_is_masked(folder):
    model = TakesMask()
    assert_plays_as(learn.export_team(model, "team", sample=False), best_of(model.inner, masked=True))


@pytest.mark.parametrize(
    "kind, layers, per, episode",
    [
        (nn.GRUCell, {}, "player", "point"),
        (nn.LSTM, {"num_layers": 2}, "team", "point"),
        (nn.GRU, {}, "player", "game"),
    ],
)
def test_a_recurrent_team_keeps_and_resets_its_state_as_in_training(kind, layers, per, episode, folder):
    model = Recurrent(kind, **layers)
    team = learn.export_team(model, "team", memory=per, episode=episode, **GREEDY)
    assert_plays_as(team, remembering(model.step, per, episode), points=3, scenario=QUICK_POINTS)
    assert len(actions_of(team, scenario=QUICK_POINTS)) < len(
        actions_of(team, points=3, scenario=QUICK_POINTS)
    )


@pytest.mark.parametrize("per, episode", [("player", "point"), ("team", "game")])
def test_pythons_kit_plays_a_stored_network_as_typescripts_does(per, episode, folder):
    stored = json.loads((ROOT / "test/fixtures/formats/network-2.json").read_text())
    stored["memory"].update(per=per, episode=episode)
    stored["sample"] = False
    for file in team_files(folder, "Stored", stored):
        file["path"].write_text(file["text"])

    class Twin(Team):
        def __init__(self):
            self.policy = kit.network_policy(self, stored)

        def act(self, view):
            return self.policy.act(view)

    in_python, in_typescript = (actions_of(team, points=3, scenario=QUICK_POINTS) for team in (Twin, folder))
    assert in_python == in_typescript
    assert len(set(in_python)) > 2


def test_a_state_is_each_players_own_unless_the_caller_says_otherwise(folder):
    with pytest.warns(UserWarning, match='each player has a state of its own.*memory="team"'):
        team = learn.export_team(Recurrent(nn.LSTMCell), "team", **GREEDY)
    memory = json.loads((team / "network.json").read_text())["memory"]
    assert (memory["per"], memory["episode"], memory["start"]) == ("player", "point", [0] * 24)


class LearnedStart(Recurrent):
    def forward(self, observation, state=None):
        return super().forward(observation, torch.ones(len(observation), 12) if state is None else state)


def test_a_state_that_does_not_start_at_zero_must_be_given(folder):
    model = LearnedStart(nn.GRUCell, inputs=102)
    with pytest.raises(ValueError, match="initial_state"):
        learn.export_team(model, "team", **GREEDY)
    team = learn.export_team(model, "team", initial_state=torch.ones(1, 12), **GREEDY)
    assert_plays_as(team, remembering(model.step), "player")


def through_numpy(inner, observation):
    return inner(torch.from_numpy(observation.numpy() * 2))


def cooler_by_the_ball(inner, observation):
    return inner(observation) * (2 if observation[0, 48] == 1 else 1)


@pytest.mark.parametrize(
    "change, sample, message",
    [
        (through_numpy, False, r"the model chooses \w+, and the team \w+"),
        (cooler_by_the_ball, True, r"the model gives \w+ a chance of [\d.]+%, and the team"),
        (lambda inner, x: inner(x) + torch.randn(10), False, "would not play as the model does"),
    ],
)
def test_a_team_that_differs_from_its_model_is_refused_and_the_last_export_stays(
    change, sample, message, folder
):
    earlier = '{"version":1,"observation":"senses"}'
    (folder / "network.json").write_text(earlier)
    with pytest.raises(ValueError, match=message):
        learn.export_team(Changed(change), folder, masked=False, sample=sample)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"network.json": earlier}


@pytest.mark.parametrize(
    "model, options, error, message",
    [
        (network(nn.ReLU), {}, ValueError, r"Give:\n  masked=True if .*\n  sample=True"),
        (network(nn.ReLU), {"masked": True}, ValueError, r"Give:\n  sample=True .*$"),
        (network(nn.ReLU), {"maskd": True}, TypeError, "no option 'maskd'. Did you mean masked"),
        (network(nn.ReLU), {"masked": "no"}, ValueError, "masked must be one of True, False, not 'no'"),
        (network(nn.ReLU), {**GREEDY, "observation": "senses"}, ValueError, "takes 121 .* 65 for 'senses'$"),
        (
            network(nn.ReLU),
            {**GREEDY, "memory": "team"},
            ValueError,
            "for a model that takes and returns a state",
        ),
        (network(nn.ReLU), {**GREEDY, "normalize": True}, ValueError, "normalize must be a VecNormalize"),
        (
            Changed(lambda inner, x: inner(x[:, :1].repeat(1, 121))),
            GREEDY,
            ValueError,
            "observation='senses' or",
        ),
        (Changed(lambda inner, x: inner(x.sin()).cumsum(1)), GREEDY, ValueError, "operator cumsum or sin"),
        (Changed(lambda inner, x: inner(x).argmax()), GREEDY, ValueError, "has 1 outputs"),
        (nn.Sequential(nn.GRUCell(121, 10)), GREEDY, ValueError, "does not take back a state"),
        (nn.Sequential(nn.Linear(65, 12_000), nn.Linear(12_000, 10)), GREEDY, ValueError, "most is 10 MB"),
        (network(nn.ReLU, inputs=50), GREEDY, ValueError, "takes 50 numbers"),
        (network(nn.ReLU, outputs=9), GREEDY, ValueError, "has 9 outputs"),
        (network(nn.ReLU).state_dict(), GREEDY, TypeError, "must be a PyTorch module"),
    ],
)
def test_a_call_that_leaves_the_team_in_doubt_is_refused(model, options, error, message, folder):
    with pytest.raises(error, match=message):
        learn.export_team(model, "team", **options)
    assert not (folder / "team").exists()


def test_an_export_leaves_the_model_and_the_random_numbers_as_they_were(folder):
    model = Changed(lambda inner, x: inner(x) + 0 * torch.rand(1)).double()
    model.last_logits = model(torch.zeros(1, 121).double())
    before = torch.get_rng_state()
    learn.export_team(model, "team", **GREEDY)
    assert model.training and model.inner[0].weight.dtype == torch.float64
    assert torch.equal(torch.get_rng_state(), before)


@on_linux
def test_an_exported_opponent_is_played_as_data_and_an_edited_one_in_a_process_of_its_own(folder):
    team = learn.export_team(network(nn.Tanh), "team", masked=False, sample=True, name='The "Nets"')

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
    learn.export_team(network(nn.ReLU), folder, **GREEDY)
    learn.export_team(network(nn.Tanh), folder, **GREEDY)
    assert '"tanh"' in (folder / "network.json").read_text()
    (folder / "team.js").write_text("// mine")
    with pytest.raises(OSError, match="is not a team that export_team wrote"):
        learn.export_team(network(nn.ReLU), folder, **GREEDY)
