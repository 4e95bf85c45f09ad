"""Trains a team by PPO, and exports it. One network plays all four players.

python examples/ppo.py --out my-team
gridsoccer play my-team rollers
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn

from gridsoccer import learn

GAMES = 512
ROLLOUT = 64  # steps of each game between updates
EPOCHS = 2
MINIBATCH = 2048
GAMMA = 0.995  # a step is one player's turn, so this looks about fifty rounds ahead
LAMBDA = 0.95
CLIP = 0.2
HELD_OUT = 2**31  # an environment that starts below this seed stays below it


class Agent(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.actor = nn.Linear(width, len(learn.ACTIONS))
        self.critic = nn.Linear(width, 1)
        # Small logits make every action likely at first.
        self.actor.weight.data *= 0.01

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(observations)
        return self.actor(features), self.critic(features).squeeze(-1)


def log_chances(logits: Tensor, masks: Tensor) -> Tensor:
    # PyTorch's softmax is many times slower along a short last axis.
    return logits.masked_fill(masks == 0, -70).T.contiguous().log_softmax(0).T


def draw_actions(logs: Tensor) -> Tensor:
    """The Gumbel trick, which is quicker than torch.multinomial."""
    return (logs - (-torch.rand_like(logs).log()).log()).argmax(-1)


class Experience(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    logs: Tensor
    advantages: Tensor
    returns: Tensor


class Collector:
    """Plays the games on from where the last rollout left them."""

    def __init__(self, envs: gym.vector.VectorEnv[Any, Any, Any], seed: int) -> None:
        self.envs = envs
        self.observations, self.info = envs.reset(seed=seed)
        self.points: list[bool] = []  # whether each was won

    def rollout(self, agent: Agent) -> Experience:
        steps, values, rewards, going_on = [], [], [], []
        for _ in range(ROLLOUT):
            observations, masks = (
                torch.from_numpy(self.observations),
                torch.from_numpy(self.info["action_mask"]),
            )
            logits, value = agent(observations)
            logs = log_chances(logits, masks)
            actions = draw_actions(logs)
            steps.append((observations, masks, actions, logs.gather(1, actions[:, None])[:, 0]))
            self.observations, reward, terminated, truncated, self.info = self.envs.step(actions.numpy())
            # A game that only ran out of time is still worth what it would have brought.
            for game in np.flatnonzero(truncated):
                reward[game] += GAMMA * agent(torch.from_numpy(self.info["final_obs"][game]))[1].item()
            for game in np.flatnonzero(terminated):
                self.points.append(is_won(self.info["final_info"]["result"][game]))
            values.append(value)
            rewards.append(torch.from_numpy(reward))
            going_on.append(torch.from_numpy(~(terminated | truncated)))

        # Generalised advantage estimation, from the last step back.
        values.append(agent(torch.from_numpy(self.observations))[1])
        advantages = [torch.zeros(GAMES)]
        for step in reversed(range(ROLLOUT)):
            ahead = GAMMA * going_on[step] * (values[step + 1] + LAMBDA * advantages[0])
            advantages.insert(0, rewards[step] + ahead - values[step])
        advantage = torch.cat(advantages[:-1])
        seen, allowed, chosen, chosen_logs = map(torch.cat, zip(*steps))
        return Experience(seen, allowed, chosen, chosen_logs, advantage, advantage + torch.cat(values[:-1]))


def is_won(result: Any) -> bool:
    return bool(result.winner and getattr(result, result.winner).name == "Agent")


def update(
    agent: Agent, optimizer: torch.optim.Optimizer, experience: Experience, entropy_bonus: float
) -> None:
    for _ in range(EPOCHS):
        for chosen in torch.split(torch.randperm(GAMES * ROLLOUT), MINIBATCH):
            batch = Experience(*(part.index_select(0, chosen) for part in experience))
            logits, values = agent(batch.observations)
            logs = log_chances(logits, batch.masks)
            ratios = (logs.gather(1, batch.actions[:, None])[:, 0] - batch.logs).exp()
            advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
            gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
            entropy = -(logs.exp() * logs).sum(-1).mean()
            loss = (values - batch.returns).square().mean() - gain - entropy_bonus * entropy
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(agent.parameters(), 1.0)
            optimizer.step()


def train(agent: Agent, collector: Collector, args: argparse.Namespace) -> list[tuple[int, float]]:
    """Returns the share of the latest points that was won, by steps."""
    optimizer = torch.optim.Adam(agent.parameters(), eps=1e-5, fused=True)
    updates = max(int(args.steps) // (GAMES * ROLLOUT), 1)
    curve, started = [], time.monotonic()
    for done in range(1, updates + 1):
        left = 1 - (done - 1) / updates
        optimizer.param_groups[0]["lr"] = args.learning_rate * left
        with torch.no_grad():
            experience = collector.rollout(agent)
        update(agent, optimizer, experience, entropy_bonus=0.01 * left)
        del collector.points[:-500]
        steps, share = done * GAMES * ROLLOUT, sum(collector.points) / max(len(collector.points), 1)
        curve.append((steps, share))
        speed = steps / (time.monotonic() - started)
        print(f"\r{steps:>12,} steps {speed:>8,.0f} a second, {share:4.0%} of the points", end="", flush=True)
        torch.save(agent.state_dict(), args.out / "agent.pt")
    print()
    return curve


def evaluate(agent: Agent, envs: gym.vector.VectorEnv[Any, Any, Any]) -> tuple[int, int]:
    """The points won and lost in one game on each of some seeds that training never saw."""
    observations, info = envs.reset(seed=HELD_OUT)
    results: dict[int, Any] = {}
    while len(results) < GAMES:
        logits, _ = agent(torch.from_numpy(observations))
        actions = draw_actions(log_chances(logits, torch.from_numpy(info["action_mask"])))
        observations, _, terminated, truncated, info = envs.step(actions.numpy())
        for game in np.flatnonzero(terminated | truncated):
            results.setdefault(int(game), info["final_info"]["result"][game])
    decided = [is_won(result) for result in results.values() if result.winner]
    return decided.count(True), decided.count(False)


def plot(curve: list[tuple[int, float]], title: str, path: Path) -> None:
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([steps / 1e6 for steps, _ in curve], [100 * share for _, share in curve])
    axes.set(title=title, xlabel="millions of steps", ylabel="% of the latest 500 points", ylim=(0, 100))
    figure.savefig(path, dpi=120)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--out", type=Path, default=Path("my-team"), help="the folder for the team")
    parser.add_argument("--opponent", nargs="+", default=["rollers"], help="each is drawn equally often")
    parser.add_argument("--steps", type=float, default=5e6)
    parser.add_argument("--seed", type=int, default=1, help="from 0 to 2,000")
    parser.add_argument("--rules", choices=["tcl", "classic"], default="tcl")
    parser.add_argument("--scenario", choices=learn.CURRICULUM)
    parser.add_argument("--width", type=int, default=128, help="of the two hidden layers")
    parser.add_argument("--learning-rate", type=float, default=2e-3)
    parser.add_argument("--shaping", type=float, default=2.0, help="the reward for the length of the field")
    parser.add_argument("--start-from", type=Path, help="the agent.pt of an earlier run")
    args = parser.parse_args()

    # A network this small gains nothing from more threads, and one gives the same run each time.
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    options = dict(opponent=args.opponent, rules=args.rules, scenario=args.scenario, shaping=args.shaping)
    envs = gym.make_vec("gridsoccer/Soccer-v0", GAMES, side="random", autoreset_mode="SameStep", **options)
    collector = Collector(envs, args.seed * 1_000_000 % HELD_OUT)
    agent = Agent(collector.observations.shape[1], args.width)
    if args.start_from:
        agent.load_state_dict(torch.load(args.start_from))
    args.out.mkdir(parents=True, exist_ok=True)

    opponents = ", ".join(args.opponent)
    plot(train(agent, collector, args), f"Against {opponents}", args.out / "progress.png")
    learn.export_team(agent, args.out, sample=True, masked=True)
    with torch.no_grad():
        won, lost = evaluate(agent, envs)
    envs.close()
    print(
        f"On {GAMES} new seeds: {won} points to {lost} against {opponents} ({won / max(won + lost, 1):.1%})."
    )
    print(f"See {args.out / 'progress.png'}, and watch: gridsoccer play {args.out} {args.opponent[0]}")


if __name__ == "__main__":
    main()
