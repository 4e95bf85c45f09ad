"""Trains teams by imitation, and then by self-play against their past selves and their exploiters.

python examples/league.py --out my-league
gridsoccer compare my-league/team-1 masters

A run that is stopped goes on from its last checkpoint when it is started again.
"""

from __future__ import annotations

import argparse
import copy
import multiprocessing
import random
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import torch
from torch import Tensor, nn

from gridsoccer import learn

WIDTH = 128
ROLLOUT_TICKS = 128  # of each game, between updates
MINIBATCH = 4096
GAMMA = 0.9997  # for each tick. With less, a quick and risky attack is worth more than a sure one.
LAMBDA = 0.97
VALUE_LAMBDA = 0.99  # the critic's targets look further ahead than the advantages
CLIP = 0.2
SHAPING = 2.0
GENERATION_STEPS = 3_000_000  # for each member, and for the exploiter
ROUNDS = 4  # in a generation. Each draws its own opponents from the pool.
POOL_SIZE = 48
DRAWN = 8
ROUNDS_AVERAGED = 8
RATE = 1.2e-3
EXPLOITER_RATE = 2e-3
IMITATION_RATE = 8e-3
ENTROPY_BONUS = 0.005
VALUE_WEIGHT = 2.0
JOINING_SHARE = 0.6  # that an exploiter must take, to become a member
# Playing only itself, it does not learn to beat other styles. These are drawn by their weights.
TEAMS = dict(veterans=16, masters=8, escorts=3, planners=2, learner=2, cows=1, spaniels=1, wall=1, brutes=1)
PLAYING_TEMPERATURE = 0.4
HELD_OUT = 2**31  # an environment that starts below this seed stays below it
SEEDS_IN_RUN = 10_000_000


class Agent(nn.Module):
    """One network plays all four players, on either side."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.body = nn.Sequential()
        for width in (inputs, WIDTH, WIDTH):
            self.body.extend(nn.Sequential(nn.Linear(width, WIDTH), nn.ReLU()))
        self.actor = nn.Linear(WIDTH, len(learn.ACTIONS))
        self.critic = nn.Linear(WIDTH, 1)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(observations)
        return self.actor(features), self.critic(features).squeeze(-1)


def log_chances(logits: Tensor, masks: Tensor) -> Tensor:
    """A column for each game, as PyTorch's softmax is many times slower along a short last axis."""
    return logits.masked_fill(masks == 0, -70).T.contiguous().log_softmax(0)


def draw_actions(logs: Tensor) -> Tensor:
    totals = logs.exp().cumsum(0)
    return (totals < totals[-1] * torch.rand(logs.shape[1])).sum(0)


class Arena:
    """A batch of games. A step goes on to the learner's next turn in each of them."""

    ticks_per_step = 2

    def __init__(self, envs: Any, seed: int) -> None:
        self.envs = envs
        self.outcomes: defaultdict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=300))
        """By opponent, whether each of the latest points was won."""
        self._take(*envs.reset(seed=seed))

    def step(self, actions: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the rewards, and how much of the next observation's value counts: 1, -1 or 0."""
        raise NotImplementedError

    def share(self, opponent: str) -> float:
        return (sum(self.outcomes[opponent]) + 1) / (len(self.outcomes[opponent]) + 2)

    def _take(self, observations: Any, info: dict[str, Any]) -> None:
        self.observations, self.masks = torch.from_numpy(observations), torch.from_numpy(info["action_mask"])
        self.info = info

    def _play(self, actions: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the rewards of those who moved, and which games are over. A stalemate counts as a draw."""
        sides = self.info.get("side")
        observations, rewards, terminated, truncated, info = self.envs.step(actions.numpy())
        self._take(observations, info)
        own = rewards if sides is None else rewards[np.arange(len(sides)), sides]
        return torch.from_numpy(own), torch.from_numpy(terminated | truncated)


class AgainstTeams(Arena):
    """The engine plays the opponents, in games of one point."""

    def __init__(self, games: int, seed: int, **options: Any) -> None:
        super().__init__(gym.make_vec("gridsoccer/Soccer-v0", games, side="random", **options), seed)

    def step(self, actions: Tensor) -> tuple[Tensor, Tensor]:
        rewards, over = self._play(actions)
        for game in np.flatnonzero(over):
            result = self.info["final_info"]["result"][game]
            opponent = "east" if result.west.name == "Agent" else "west"
            self.outcomes[getattr(result, opponent).name].append(result.winner not in (opponent, None))
        return rewards, (~over).float()


class AgainstItself(Arena):
    """Both sides learn. They take turns, so the next observation is the other side's."""

    ticks_per_step = 1

    def __init__(self, games: int, seed: int, **options: Any) -> None:
        super().__init__(learn.SelfPlayEnv(games, **options), seed)

    def step(self, actions: Tensor) -> tuple[Tensor, Tensor]:
        rewards, over = self._play(actions)
        return rewards, over.float() - 1


class AgainstNetworks(Arena):
    """Each opponent has an equal part of the games. The learner is whoever is on turn as a step begins."""

    def __init__(self, games: int, seed: int, opponents: list[tuple[str, Agent]], **options: Any) -> None:
        super().__init__(learn.SelfPlayEnv(games, **options), seed)
        self.opponents = opponents
        self.stalling_cost = 0.0
        """What the learner loses by a point that never ends."""

    def step(self, actions: Tensor) -> tuple[Tensor, Tensor]:
        rewards, over = self._play(actions)
        parts = self.observations.chunk(len(self.opponents))
        logits = torch.cat([opponent(part)[0] for (_, opponent), part in zip(self.opponents, parts)])
        their_rewards, over_later = self._play(draw_actions(log_chances(logits, self.masks)))
        rewards, over = rewards - their_rewards * ~over, over | over_later
        for game in np.flatnonzero(over):
            self.outcomes[self.opponents[game // len(parts[0])][0]].append(bool(rewards[game] > 0.5))
        return rewards - self.stalling_cost * (1 - GAMMA**self.ticks_per_step), (~over).float()


class Experience(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    """The expert's, if there is one."""
    logs: Tensor
    advantages: Tensor
    returns: Tensor


@torch.no_grad()
def rollout(agent: Agent, arena: Arena, expert_share: float = 0) -> list[Experience]:
    """Plays on from where the last rollout stopped. The expert moves in its share of the games."""
    steps = []
    for _ in range(ROLLOUT_TICKS // arena.ticks_per_step):
        observations, masks = arena.observations, arena.masks
        logits, values = agent(observations)
        logs = log_chances(logits, masks)
        played = actions = draw_actions(logs)
        if "expert_action" in arena.info:
            actions = torch.from_numpy(arena.info["expert_action"]).long()
            played = torch.where(torch.arange(len(played)) < expert_share * len(played), actions, played)
        steps.append(
            (observations, masks, actions, logs.gather(0, actions[None])[0], values, *arena.step(played))
        )

    # Generalised advantage estimation, from the last step back.
    gamma = GAMMA**arena.ticks_per_step
    decays = torch.tensor([[LAMBDA], [VALUE_LAMBDA]]) ** arena.ticks_per_step
    experience, next_values, gains = [], agent(arena.observations)[1], torch.zeros(())
    for observations, masks, actions, logs, values, rewards, carried in reversed(steps):
        gains = rewards + gamma * carried * (next_values + decays * gains) - values
        experience.append(Experience(observations, masks, actions, logs, gains[0], gains[1] + values))
        next_values = values
    return experience


def minibatches(experience: list[Experience]) -> Iterator[Experience]:
    """Each has the whole of some steps, which is quicker than picking rows."""
    random.shuffle(experience)
    count = max(sum(len(step.actions) for step in experience) // MINIBATCH, 1)
    for first in range(count):
        yield Experience(*map(torch.cat, zip(*experience[first::count])))


Loss = Callable[[Tensor, Experience], Tensor]


def imitation_loss(logs: Tensor, batch: Experience) -> Tensor:
    # An expert may try a step that is blocked, which the mask leaves out.
    is_allowed = batch.masks.gather(1, batch.actions[:, None])[:, 0] == 1
    actions = torch.where(is_allowed, batch.actions, learn.ACTIONS.index("STAY"))
    return -logs.gather(0, actions[None]).mean()


def ppo_loss(entropy_bonus: float) -> Loss:
    def loss(logs: Tensor, batch: Experience) -> Tensor:
        ratios = (logs.gather(0, batch.actions[None])[0] - batch.logs).exp()
        advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
        gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
        entropy = -(logs.exp() * logs).sum(0).mean()
        return -gain - entropy_bonus * entropy

    return loss


def orthogonalised(matrix: Tensor) -> Tensor:
    """By Newton-Schulz iteration. torch.optim.Muon does it in bfloat16, which is slow on most processors."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


class Trainer:
    """Keller Jordan's Muon for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.momenta = {each: torch.zeros_like(each) for each in agent.body.parameters() if each.ndim == 2}
        self.adam = torch.optim.Adam([each for each in agent.parameters() if each not in self.momenta])

    def learn(self, experience: list[Experience], policy_loss: Loss, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        for batch in minibatches(experience):
            logits, values = self.agent(batch.observations)
            loss = policy_loss(log_chances(logits, batch.masks), batch)
            self.agent.zero_grad()
            torch.autograd.backward(loss + VALUE_WEIGHT * (values - batch.returns).square().mean())
            self.adam.step()
            for weights, momentum in self.momenta.items():
                assert weights.grad is not None
                step = orthogonalised(weights.grad + 0.9 * momentum.mul_(0.9).add_(weights.grad))
                weights.data.mul_(1 - 0.01 * rate).sub_(step, alpha=0.2 * rate * max(weights.shape) ** 0.5)


def imitate(trainer: Trainer, arena: Arena, steps: float, rate: float = IMITATION_RATE) -> None:
    """DAgger: the agent plays more and more of the games, and learns what the expert would have done."""
    memory: deque[list[Experience]] = deque(maxlen=16)
    for left in shares_left(steps, arena):
        memory.append(rollout(trainer.agent, arena, expert_share=left))
        remembered = [step for steps in memory for step in steps]
        chosen = random.sample(remembered, min(len(remembered), 4 * len(memory[-1])))
        trainer.learn(chosen, imitation_loss, rate * left)


def improve(trainer: Trainer, arenas: list[Arena], steps: float, rate: float, entropy_bonus: float) -> None:
    for _ in shares_left(steps, *arenas):
        experience = [step for arena in arenas for step in rollout(trainer.agent, arena)]
        trainer.learn(experience, ppo_loss(entropy_bonus), rate)


def shares_left(steps: float, *arenas: Arena) -> list[float]:
    """For each rollout of the arenas that makes up these steps, the share of them still to come."""
    at_once = sum(len(arena.masks) * ROLLOUT_TICKS // arena.ticks_per_step for arena in arenas)
    rollouts = max(int(steps) // at_once, 1)
    return [1 - done / rollouts for done in range(rollouts)]


def sharpened(agent: Agent, temperature: float) -> Agent:
    """A copy that strays less from its best action, or more at a temperature above 1."""
    sharp = copy.deepcopy(agent)
    for weights in sharp.actor.parameters():
        weights.data /= temperature
    return sharp


def report(text: str) -> None:
    print(f"{time.strftime('%X')}  {text}", file=sys.stderr, flush=True)


class Member:
    """An agent that trains for the whole of the league."""

    def __init__(self, agent: Agent) -> None:
        self.trainer = Trainer(copy.deepcopy(agent))
        self.shares: dict[str, float] = {}
        """What it last took from each opponent."""
        self.recent = deque([copy.deepcopy(agent)], maxlen=ROUNDS_AVERAGED)

    def share(self, opponent: str) -> float:
        return self.shares.get(opponent, 0.5)

    def draw(self, pool: dict[str, Agent]) -> list[tuple[str, Agent]]:
        """Those that give it most trouble are drawn most."""
        return random.choices(list(pool.items()), [(1 - self.share(name)) ** 3 for name in pool], k=DRAWN)

    def average(self) -> Agent:
        """The mean of its latest rounds, which is stronger than any one of them."""
        mean = copy.deepcopy(self.trainer.agent)
        for weights, *past in zip(mean.parameters(), *(each.parameters() for each in self.recent)):
            weights.data = torch.stack(past).mean(0)
        return mean


class League:
    """All that a checkpoint holds."""

    def __init__(self, agents: list[Agent], rules: str) -> None:
        self.members = [Member(agent) for agent in agents]
        self.rules = rules
        self.generation = 0
        self.pool: dict[str, Agent] = {}
        self.exploiter: Agent | None = None
        """One that has not succeeded yet, and so trains on."""
        self.add_members_to_pool()

    def add_members_to_pool(self) -> None:
        for number, member in enumerate(self.members, 1):
            self.add(f"member {number}.{self.generation}", member.average())

    def add(self, name: str, agent: Agent) -> None:
        if len(self.pool) >= POOL_SIZE:
            del self.pool[max(self.pool, key=lambda old: sum(each.share(old) for each in self.members))]
        self.pool[name] = agent

    def add_exploiter(self, agent: Agent, share: float, most_members: int) -> None:
        self.add(f"exploiter {self.generation}", agent)
        self.exploiter = agent if share < JOINING_SHARE else None
        # It has found a style of its own, and members that differ do not share all their weaknesses.
        if share >= JOINING_SHARE and len(self.members) < most_members:
            self.members.append(Member(agent))


def practise(exploiter: Trainer, arena: AgainstNetworks, steps: float, left: float) -> None:
    """One round of an exploiter's training, of which the share `left` is still to come."""
    # If stalling were free, an exploiter that is behind would learn to hold the ball up, and never to score.
    lost_point = 1 + SHAPING / 2
    arena.stalling_cost = lost_point * min(2 * (1 - arena.share("target")), 1)
    improve(exploiter, [arena], steps, EXPLOITER_RATE * left, ENTROPY_BONUS * left)


def train_exploiter(args: argparse.Namespace, steps: float) -> tuple[Agent, float]:
    """Trains a network to beat all the members. Also returns its share of the points."""
    league = load_league(args)
    seed, options = prepare(args, league.generation)
    targets = [("target", sharpened(member.average(), PLAYING_TEMPERATURE)) for member in league.members]
    arena = AgainstNetworks(384 // len(targets) * len(targets), seed, targets, **options)
    # A new one is softened, so that it tries other formations.
    trainer = Trainer(league.exploiter or sharpened(random.choice(list(league.pool.values())), 2))
    for done in range(ROUNDS):
        practise(trainer, arena, steps / ROUNDS, 1 - done / ROUNDS)
    arena.envs.close()
    return trainer.agent, arena.share("target")


def train_member(args: argparse.Namespace, steps: float, left: float, number: int) -> Member:
    """One generation against itself, the pool and the teams."""
    league = load_league(args)
    member = league.members[number - 1]
    seed, options = prepare(args, league.generation, number)
    pool = AgainstNetworks(args.games[1], seed + 1000, [], **options)
    teams = AgainstTeams(args.games[2], seed + 2000, opponent=args.opponent, **options)
    arenas = [AgainstItself(args.games[0], seed, **options), pool, teams]
    for _ in range(ROUNDS):
        pool.opponents = member.draw(league.pool)
        improve(member.trainer, arenas, steps / ROUNDS, RATE * left, ENTROPY_BONUS * left)
        member.shares.update({name: pool.share(name) for name, _ in pool.opponents})
        member.recent.append(copy.deepcopy(member.trainer.agent))
    for arena in arenas:
        arena.envs.close()

    met = {name: pool.share(name) for name in sorted(pool.outcomes, key=pool.share)[:5]}
    met.update({name: teams.share(name) for name in sorted(teams.outcomes)})
    shares = ", ".join(f"{name} {met[name]:.0%}" for name in met)
    report(f"generation {league.generation + 1}, member {number}: {shares}")
    return member


def self_play(league: League, args: argparse.Namespace) -> None:
    """Each member, and the exploiter, trains from the last checkpoint in a worker process."""
    generations = max(int(args.steps) // GENERATION_STEPS, 1)
    steps = args.steps / generations
    with ProcessPoolExecutor(args.workers, multiprocessing.get_context("spawn")) as workers:
        while league.generation < generations:
            left = 1 - league.generation / generations
            is_exploited = args.exploiters and league.generation + 1 < generations
            exploiting = workers.submit(train_exploiter, args, steps) if is_exploited else None
            numbers = range(1, len(league.members) + 1)
            league.members = list(workers.map(partial(train_member, args, steps, left), numbers))
            league.generation += 1
            league.add_members_to_pool()
            if exploiting:
                exploiter, share = exploiting.result()
                report(f"the exploiter takes {share:.0%}")
                league.add_exploiter(exploiter, share, args.members)
            save(league, args.out / "league.pt")


def load_league(args: argparse.Namespace) -> League:
    league: League = torch.load(args.out / "league.pt", weights_only=False)
    return league


def save(checkpoint: object, path: Path) -> None:
    """A run that is stopped half way through this keeps its old checkpoint."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(checkpoint, path.with_suffix(".new"))
    path.with_suffix(".new").replace(path)


def parser_for(description: str, out: str, steps: float) -> argparse.ArgumentParser:
    """With the options that exploit.py has too."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--out", type=Path, default=Path(out), help="the folder for the team and the checkpoint"
    )
    parser.add_argument("--imitation-steps", type=float, default=1e6)
    parser.add_argument("--steps", type=float, default=steps, help="of training after that")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", choices=["tcl", "classic"], default="tcl")
    parser.add_argument("--kicker-follows", action="store_true")
    parser.add_argument("--jobs", type=int, default=1, help="the processes that play each batch of games")
    return parser


def prepare(args: argparse.Namespace, stage: int, learner: int = 0) -> tuple[int, dict[str, Any]]:
    """Seeds this process. Returns the first of its games' seeds, and the options of every arena."""
    seed = (args.seed * SEEDS_IN_RUN + 100_000 * stage + 4000 * learner) % (HELD_OUT - SEEDS_IN_RUN)
    # More threads would add up their numbers in another order, and so find another network.
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random.seed(seed)
    options = dict(rules=args.rules, jobs=args.jobs, observation="champion", shaping=SHAPING)
    options.update(kicker_follows=args.kicker_follows, autoreset_mode="SameStep")
    return seed, options


def export(agent: Agent, team: Path) -> None:
    learn.export_team(sharpened(agent, PLAYING_TEMPERATURE), team, masked=True, sample=True)


def first_agent(args: argparse.Namespace) -> Agent:
    seed, options = prepare(args, 0)
    lessons = AgainstItself(256, seed, expert=args.expert, **options)
    trainer = Trainer(Agent(lessons.observations.shape[1]))
    if args.start_from:
        trainer.agent.load_state_dict(torch.load(args.start_from)[0])
    else:
        imitate(trainer, lessons, args.imitation_steps)
    lessons.envs.close()
    return trainer.agent


def main() -> None:
    parser = parser_for(__doc__, out="my-league", steps=21e6)
    parser.add_argument("--expert", default="masters", help="the team to imitate")
    parser.add_argument(
        "--start-from", type=Path, help="an earlier run's agents.pt, whose first replaces imitation"
    )
    parser.add_argument("--opponent", nargs="+", default=TEAMS, help="teams to meet beside the pool")
    parser.add_argument(
        "--games",
        nargs=3,
        type=int,
        default=[48, 576, 224],
        metavar=("ITSELF", "POOL", "TEAMS"),
        help="played at once",
    )
    parser.add_argument("--members", type=int, default=1, help="the most agents that the league may have")
    parser.add_argument("--exploiters", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--workers", type=int, default=2, help="the agents that train at once")
    args = parser.parse_args()

    if (args.out / "league.pt").exists():
        league = load_league(args)
        if league.rules != args.rules:
            parser.error(f"{args.out} has a league under {league.rules}: give that --rules, or another --out")
        report(f"going on from generation {league.generation} in {args.out}")
    else:
        league = League([first_agent(args)], args.rules)
        save(league, args.out / "league.pt")
    self_play(league, args)
    agents = [member.average() for member in league.members]
    save([agent.state_dict() for agent in agents], args.out / "agents.pt")
    for number, agent in enumerate(agents, 1):
        export(agent, args.out / f"team-{number}")
    print(f"Watch it: gridsoccer play {args.out / 'team-1'} {args.expert}")


if __name__ == "__main__":
    main()
