"""Tabular Q-learning on the first scenario, and a team that plays the table.

python examples/q_learning.py
gridsoccer play q-team kickers --scenario empty-goal --points 1
"""

from __future__ import annotations

import json
import random
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from gridsoccer import COMPASS, Action, Team, View, kit

ACTIONS: tuple[Action, ...] = (*COMPASS, "KICK", "STAY")
TABLE_FILE = "table.json"
TEAM_FOLDER = Path("q-team")
EPISODES = 600
LEARNING_RATE = 0.2
DISCOUNT = 0.9
HELD_OUT = 2**31  # an environment that starts below this seed stays below it

# Where docs/learning.md puts them in an observation.
BALL_DIRECTION = slice(39, 47)
BALL_NEARNESS = 48

Table = dict[str, list[float]]


def state_of(observation: Sequence[float]) -> str:
    """One of sixteen, such as "NW far": small enough to print, and enough to score with."""
    direction = COMPASS[list(observation[BALL_DIRECTION]).index(1)]
    return f"{direction} {'adjacent' if observation[BALL_NEARNESS] == 1 else 'far'}"


def best(values: list[float]) -> int:
    return values.index(max(values))


class TablePlayers(Team):
    """Any model plays like this: the kit's encoder gives it the numbers that it was trained on."""

    name = "Q-table"

    def __init__(self) -> None:
        self.table: Table = json.loads(Path(__file__).with_name(TABLE_FILE).read_text())
        self.encoder = kit.encoder(self, "senses")

    def act(self, view: View) -> Action:
        return ACTIONS[best(self.table[state_of(self.encoder.encode(view))])]


def main() -> None:
    # Imported here, so that the team plays where the learning libraries are not installed.
    from gridsoccer import learn

    env = learn.SoccerEnv("kickers", scenario="empty-goal", observation="senses", shaping=10)
    # Hopeful first values make it try everything.
    table: Table = defaultdict(lambda: [1.0] * len(ACTIONS))
    chance = random.Random(1)
    for episode in range(EPISODES):
        exploration = 0.5 * (1 - episode / EPISODES)
        observation, _ = env.reset(seed=episode)
        is_over = False
        while not is_over:
            values = table[state_of(observation.tolist())]
            action = chance.randrange(len(ACTIONS)) if chance.random() < exploration else best(values)
            observation, reward, terminated, truncated, _ = env.step(action)
            ahead = 0 if terminated else max(table[state_of(observation.tolist())])
            values[action] += LEARNING_RATE * (reward + DISCOUNT * ahead - values[action])
            is_over = terminated or truncated

    goals = 0
    for seed in range(HELD_OUT, HELD_OUT + 100):
        observation, info = env.reset(seed=seed)
        while "result" not in info:
            observation, _, _, _, info = env.step(best(table[state_of(observation.tolist())]))
        goals += info["result"].west.score
    env.close()

    for state in sorted(table):
        print(f"ball {state:<12} {ACTIONS[best(table[state])]}")
    # A team that has data is a folder.
    TEAM_FOLDER.mkdir(exist_ok=True)
    (TEAM_FOLDER / TABLE_FILE).write_text(json.dumps(table))
    shutil.copy(__file__, TEAM_FOLDER / "team.py")
    print(f"It scores on {goals} of 100 new seeds. The team is in {TEAM_FOLDER}.")


if __name__ == "__main__":
    main()
