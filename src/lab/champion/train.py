"""Trains the champion's network by PPO, and writes its weights to src/teams/champion.

The network starts by doing what the look-ahead and the orders suggest, and learns where to do otherwise.
rollouts.ts plays the points. This needs PyTorch 2.9 or later, and `npm run build` first.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import textwrap
import time
import zlib
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

ROOT = Path(__file__).parents[3]

BATCH = 20_480
MINIBATCH = 2048
CLIP = 0.2
# Nearly 1, so that a quick point is never worth a risk.
DISCOUNT = 0.9999
ADVANTAGE_LAMBDA = 0.94
VALUE_LAMBDA = 0.98
# The critic learns alone for so many batches, since advantages mean nothing before that.
WARM_UP = 14
BATCHES_PER_SNAPSHOT = 25
# The share of the running mean of the weights that each batch replaces. That mean is what is written.
AVERAGING = 0.05
OPPONENT_SLOTS = 1024


@dataclass
class Batch:
    inputs: Tensor
    traits: Tensor
    allowed: Tensor
    moves: Tensor
    opponents: Tensor
    episodes: list[dict[str, Any]]


def perceptron(sizes: list[int]) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes):
        layer = nn.Linear(inputs, outputs)
        nn.init.orthogonal_(layer.weight, 1.4 if len(layers) < 2 * len(sizes) - 4 else 0.01)
        nn.init.zeros_(layer.bias)
        layers += [layer, nn.ReLU()]
    return nn.Sequential(*layers[:-1])


class Actor(nn.Module):
    """The same sums as policy.ts."""

    def __init__(self, layers: list[int], moves: int) -> None:
        super().__init__()
        self.network = perceptron(layers)
        # The first two traits are the suggested move, and nearing the target that the orders give.
        list(self.parameters())[-1].data[moves : moves + 2] = torch.tensor([3.5, 2.0])

    def forward(self, inputs: Tensor, traits: Tensor, allowed: Tensor) -> Tensor:
        """The log of each move's chance, with a row for each move and a column for each decision."""
        _, count, moves = traits.shape
        outputs = self.network(inputs)
        scores = outputs[:, :moves] + torch.bmm(outputs[:, None, moves : moves + count], traits.float())[:, 0]
        return torch.log_softmax((scores + 50 * (allowed - 1.0)).T.contiguous(), 0)

    def weights(self) -> Tensor:
        """In the order of network.ts."""
        return torch.cat([values.detach().t().flatten() for values in self.parameters()])


class Critic(nn.Module):
    """The log odds of winning the point. It is told who the opponent is, which the actor never is."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.style = nn.Embedding(OPPONENT_SLOTS, 9)
        nn.init.zeros_(self.style.weight)
        self.network = perceptron([inputs + 8, 128, 64, 1])

    def forward(self, inputs: Tensor, opponents: Tensor) -> Tensor:
        style = 5 * self.style(opponents)
        odds: Tensor = self.network(torch.cat([inputs, style[:, 1:]], 1))[:, 0]
        # The first input is the ball's column, which is a fair first guess.
        adjusted: Tensor = odds + 3 * style[:, 0] - 1.5 * inputs[:, 0]
        return adjusted


class Rollouts:
    """The process that plays the points."""

    def __init__(self, rules: str, opponents: list[str]) -> None:
        command = ["node", str(ROOT / "dist/lab/champion/rollouts.js"), rules, *opponents]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout
        self.shape = self.read_line()
        self.played = 0

    def read_line(self) -> Any:
        line = self.answers.readline()
        if not line:
            raise SystemExit("The process that plays the points has stopped.")
        return json.loads(line)

    def whole(self, weights: Tensor) -> list[int]:
        """Weights as network.ts takes them."""
        return [round(weight * self.shape["weightScale"]) for weight in weights.tolist()]

    def play(self, weights: Tensor, past: Tensor) -> Batch:
        request = {"weights": self.whole(weights), "pastWeights": self.whole(past), "decisions": BATCH}
        self.requests.write(json.dumps({**request, "played": self.played}).encode() + b"\n")
        self.requests.flush()
        answer = self.read_line()
        self.played, episodes = answer["played"], answer["episodes"]
        lengths = torch.tensor([episode["decisions"] for episode in episodes])
        moves = self.shape["moves"]
        widths = [self.shape["layers"][0], self.shape["traits"], 1, 1]
        count = int(lengths.sum())
        rows = torch.frombuffer(bytearray(self.answers.read(2 * count * sum(widths))), dtype=torch.int16)
        inputs, traits, allowed, made = torch.split(rows.view(count, -1), widths, 1)
        table = torch.tensor(self.shape["traitTable"], dtype=torch.int8).view(-1, moves)
        slots = [zlib.crc32(episode["opponent"].encode()) % OPPONENT_SLOTS for episode in episodes]
        return Batch(
            inputs / self.shape["inputScale"],
            table.index_select(0, (traits // moves).flatten().int()).view(count, -1, moves),
            (allowed >> torch.arange(moves, dtype=torch.int16)) & 1,
            made[:, 0].long(),
            torch.tensor(slots).repeat_interleave(lengths),
            episodes,
        )


class Optimiser:
    """Muon for the matrices of a network, and Adam for the rest."""

    def __init__(self, model: Actor | Critic) -> None:
        matrices = [values for values in model.network.parameters() if values.ndim == 2]
        rest = [values for values in model.parameters() if all(values is not other for other in matrices)]
        self.parts = [
            torch.optim.Muon(matrices, weight_decay=0.01, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(rest),
        ]

    def step(self, loss: Tensor, rate: float) -> None:
        torch.autograd.backward(loss)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()
            part.zero_grad()


def advantages_of(values: Tensor, episodes: list[dict[str, Any]], decay: float) -> Tensor:
    """Generalised advantage estimation. The only reward is at the end of a point."""
    listed = values.tolist()
    end = 0
    for episode in episodes:
        start, end = end, end + episode["decisions"]
        following, advantage = episode["reward"], 0.0
        for index in range(end - 1, start - 1, -1):
            advantage = DISCOUNT * (following + decay * advantage) - listed[index]
            following, listed[index] = listed[index], advantage
    return torch.tensor(listed)


def minibatches(count: int, size: int) -> tuple[Tensor, ...]:
    return torch.randperm(count).tensor_split(count // size)


def improve_critic(critic: Critic, optimiser: Optimiser, batch: Batch, rate: float) -> Tensor:
    """Returns the values as they were before."""
    with torch.no_grad():
        parts = zip(
            torch.split(batch.inputs, MINIBATCH), torch.split(batch.opponents, MINIBATCH), strict=True
        )
        values = torch.tanh(torch.cat([critic(*part) for part in parts]) / 2)
    chances = ((1 + values + advantages_of(values, batch.episodes, VALUE_LAMBDA)) / 2).clamp(0, 1)
    for rows in minibatches(len(values), MINIBATCH):
        odds = critic(batch.inputs[rows], batch.opponents[rows])
        optimiser.step(nn.functional.binary_cross_entropy_with_logits(odds, chances[rows]), rate)
    return values


def improve_actor(
    actor: Actor, optimiser: Optimiser, batch: Batch, values: Tensor, rate: float, options: argparse.Namespace
) -> str:
    """Returns figures for the progress line."""
    advantages = advantages_of(values, batch.episodes, ADVANTAGE_LAMBDA)
    advantages = (advantages - advantages.mean()) / advantages.std()

    def judge(rows: Tensor) -> tuple[Tensor, Tensor]:
        logs = actor(batch.inputs[rows], batch.traits[rows], batch.allowed[rows])
        return logs.gather(0, batch.moves[None, rows])[0], -(logs.exp() * logs).sum(0).mean()

    with torch.no_grad():
        before = torch.cat([judge(rows)[0] for rows in torch.split(torch.arange(len(values)), MINIBATCH)])
    for _ in range(options.epochs):
        for rows in minibatches(len(values), MINIBATCH):
            made, entropy = judge(rows)
            ratio = (made - before[rows]).exp()
            gain = torch.min(ratio * advantages[rows], ratio.clamp(1 - CLIP, 1 + CLIP) * advantages[rows])
            optimiser.step(-gain.mean() - options.entropy * entropy, rate)
    return f"entropy {entropy.item():.2f}, divergence {(ratio - 1 - ratio.log()).mean().item():.4f}"


def write_weights(path: Path, rules: str, weights: list[int]) -> None:
    numbers = textwrap.fill(json.dumps(weights), 110)
    heading = f"// The network's weights under {rules}, written by src/lab/champion/train.py."
    path.write_text(f"{heading}\nexport default `\n{numbers}\n` as string;\n")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=["tcl", "classic"])
    parser.add_argument("opponents", nargs="+", metavar="ID=SHARE", help="a team, self or past")
    parser.add_argument("--batches", type=int, default=1000, help=f"each is {BATCH:,} decisions")
    parser.add_argument("--rates", type=float, nargs=2, default=[2e-3, 2e-4], metavar=("FIRST", "LAST"))
    parser.add_argument("--epochs", type=int, default=2, help="the passes over each batch")
    parser.add_argument("--entropy", type=float, default=0.004, help="the bonus for varied play")
    parser.add_argument("--checkpoint", type=Path, help="saved as it goes, and resumed from if it exists")
    parser.add_argument("--out", type=Path, help="by default, the champion's own file")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    out = options.out or ROOT / f"src/teams/champion/weights-{options.rules}.ts"
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)
    rollouts = Rollouts(options.rules, options.opponents)
    actor = Actor(rollouts.shape["layers"], rollouts.shape["moves"])
    critic = Critic(rollouts.shape["layers"][0])
    models = nn.ModuleList([actor, critic])
    done, snapshots = 0, [actor.weights()]
    if options.checkpoint and options.checkpoint.exists():
        state, done, rollouts.played, snapshots = torch.load(options.checkpoint)
        models.load_state_dict(state)
    actor_optimiser, critic_optimiser = Optimiser(actor), Optimiser(critic)
    mean = actor.weights()
    rewards: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=400))
    first, last = options.rates
    started = time.monotonic()

    for index in range(options.batches):
        rate = first + (last - first) * index / options.batches
        batch = rollouts.play(actor.weights(), random.choice(snapshots[len(snapshots) // 3 :]))
        values = improve_critic(critic, critic_optimiser, batch, rate)
        done += 1
        figures = "warming up"
        if done > WARM_UP:
            figures = improve_actor(actor, actor_optimiser, batch, values, rate, options)
        mean = mean.lerp(actor.weights(), AVERAGING)
        if done % BATCHES_PER_SNAPSHOT == 0:
            snapshots.append(actor.weights())
        for episode in batch.episodes:
            rewards[episode["opponent"]].append(episode["reward"])
        if done % 10 == 0 or index + 1 == options.batches:
            shares = (f"{name} {50 + 50 * sum(won) / len(won):.0f}%" for name, won in rewards.items())
            seconds = time.monotonic() - started
            print(f"batch {done}, {rollouts.played} points, {seconds:.0f} s, {figures}:", *shares, flush=True)
            write_weights(out, options.rules, rollouts.whole(mean))
            if options.checkpoint:
                torch.save((models.state_dict(), done, rollouts.played, snapshots), options.checkpoint)


if __name__ == "__main__":
    main()
