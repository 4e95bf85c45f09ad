"""The training examples, run briefly."""

import re
import subprocess
import sys
from pathlib import Path

from learning import need

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_q_learning_solves_the_first_scenario_and_its_table_plays_as_a_team(folder, command):
    printed = subprocess.check_output([sys.executable, EXAMPLES / "q_learning.py"], text=True)
    assert "It scores on 100 of 100 new seeds" in printed
    result = command("play q-team kickers --scenario empty-goal -p 1 -s 1")
    assert (result["west"], result["ending"]) == ({"name": "Q-table", "score": 1}, "points")


def test_a_short_run_of_ppo_improves(folder):
    need("torch")
    need("matplotlib")
    arguments = ["--scenario", "empty-goal", "--steps", "4e5", "--width", "32", "--learning-rate", "0.01"]
    printed = subprocess.check_output([sys.executable, EXAMPLES / "ppo.py", *arguments], text=True)
    shares = [int(share) for share in re.findall(r"(\d+)% of the points", printed)]
    assert shares[-1] > shares[0] + 30
    assert (folder / "my-team/progress.png").read_bytes().startswith(b"\x89PNG")


def test_a_league_goes_on_from_its_checkpoint_and_exports_a_team(folder, command):
    need("torch")
    league = [sys.executable, EXAMPLES / "league.py", "--expert", "kickers", "--opponent", "wall"]
    sizes = ["--imitation-steps", "1e5", "--steps", "1e4", "--games", "16", "16", "16"]
    first, again = (
        subprocess.run([*league, *sizes], capture_output=True, text=True, check=True) for _ in "12"
    )
    assert "generation 1: copy" in first.stderr
    assert "going on from generation 1" in again.stderr
    assert command("play my-league/team random -p 1 -s 1")["winner"] == "west"
