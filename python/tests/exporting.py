"""What the tests of export_team share."""

import functools

from learning import ID, gym, learn, need, np, play_out

import gridsoccer

torch = need("torch")
nn = torch.nn

GREEDY = {"masked": False, "sample": False}
SHORT = {"tick_limit": 200}


def network(activation, inputs=121, outputs=10):
    torch.manual_seed(1)
    model = nn.Sequential(
        nn.Linear(inputs, 32), activation(), nn.Linear(32, 32), activation(), nn.Linear(32, outputs)
    )
    # Large enough for tanh to saturate.
    return scaled(model)


def scaled(model, factor=4):
    """An untrained network takes one action whatever it sees."""
    for weights in model.parameters():
        weights.data *= factor
    return model


@functools.cache
def real_observations():
    with gym.make(ID, opponent="kickers", scenario=SHORT) as env:
        return torch.tensor(np.array([turn[1] for turn in list(play_out(env, 3))[:-1]]))


def balance(last_layer, logits):
    """Makes each action the best about as often, where `logits` are the model's on real observations."""
    last_layer.bias.data -= logits.detach().mean(0)


def actions_of(team, **options):
    game = gridsoccer.play_game(team, "kickers", **{"seed": 3, "points": 1, "scenario": SHORT, **options})
    return [tick.action for tick in game.each_tick() if tick.position.turn.side == "west"]


def assert_plays_as(team, choose, observation="tracked", **options):
    """The judge's game of the team is the episode in which `choose(observation, mask, view)` acts."""
    game = {"scenario": SHORT, **options}
    with gym.make(ID, opponent="kickers", observation=observation, **game) as env, torch.no_grad():
        seen, info = env.reset(seed=3)
        actions = []
        while "result" not in info:
            actions.append(int(choose(seen, info["action_mask"].astype(np.bool_), env.unwrapped.view)))
            seen, _, _, _, info = env.step(actions[-1])
    assert actions_of(team, **options) == [learn.ACTIONS[action] for action in actions]
    assert len(set(actions)) > 2


def best_of(model, masked=False):
    def choose(seen, mask, _):
        return np.where(mask | (not masked), model(torch.from_numpy(seen)[None])[0], -np.inf).argmax()

    return choose


def remembering(step, per="player", episode="point"):
    """`step(observation, state)` returns the logits and the next state."""
    states = {}

    def choose(seen, _, view):
        if episode == "point" and view.tick < 2:
            states.clear()
        owner = view.player if per == "player" else None
        logits, states[owner] = step(torch.from_numpy(seen)[None], states.get(owner))
        return logits.argmax()

    return choose


class Recurrent(nn.Module):
    def __init__(self, kind, inputs=121, **options):
        super().__init__()
        torch.manual_seed(2)
        self.body = nn.Sequential(nn.Linear(inputs, 16), nn.LayerNorm(16), nn.ReLU())
        self.core = kind(16, 12, **options)
        self.actor, self.critic = scaled(nn.Linear(12, 10), 8), nn.Linear(12, 1)
        scaled(self.core, 3)
        balance(self.actor, self(real_observations()[:, :inputs])[0])

    def forward(self, observation, state=None):
        features = self.body(observation)
        if isinstance(self.core, nn.RNNCellBase):
            state = self.core(features, state)
            features = state[0] if isinstance(state, tuple) else state
        else:
            [features], state = self.core(features[None], state)
        return self.actor(features), self.critic(features), state

    def step(self, observation, state):
        return self(observation, state)[::2]


class Varied(nn.Module):
    """Most of the operators that an export has, wired in other ways than a chain."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(3)
        self.first, self.norm, self.batch = nn.Linear(121, 16), nn.LayerNorm(16), nn.BatchNorm1d(16)
        kinds = (nn.GELU, nn.SiLU, nn.ELU, nn.LeakyReLU, nn.Mish, nn.Softplus, nn.Sigmoid, nn.PReLU, nn.ReLU6)
        self.activations = nn.ModuleList([*(kind() for kind in kinds), nn.GELU("tanh"), nn.Softmax(-1)])
        self.sighting, self.dropout = nn.Linear(4, 3), nn.Dropout()
        self.advantage, self.value = nn.Linear(16 * len(self.activations) + 3, 10), nn.Linear(16, 1)
        self.batch.running_mean.normal_()
        scaled(self, 3)
        balance(self.advantage, self.eval()(real_observations()))
        self.train()

    def forward(self, observation):
        features = self.dropout(self.first(observation))
        features = self.norm(features) + self.batch(features)
        opponents = self.sighting(observation[:, 49:65].reshape(-1, 4, 4)).amax(1)
        advantages = self.advantage(
            torch.cat([*(each(features) for each in self.activations), opponents], -1)
        )
        return self.value(features) + advantages - advantages.mean(-1, keepdim=True)
