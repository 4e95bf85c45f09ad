"""The training examples, run briefly."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest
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
    assert "generation 1, member 1: member 1.0" in first.stderr
    assert "going on from generation 1" in again.stderr
    assert command("play my-league/team-1 random -p 1 -s 1")["winner"] == "west"


@pytest.fixture
def league(monkeypatch):
    need("torch")
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return importlib.import_module("league")


def test_an_exploiter_trains_on_until_it_succeeds_and_then_joins_if_there_is_room(league):
    first, second, third = (league.Agent(4) for _ in range(3))
    run = league.League([first], "tcl")
    run.add_exploiter(second, 0.3, most_members=2)
    assert (len(run.members), run.exploiter) == (1, second)
    run.add_exploiter(second, 0.7, most_members=2)
    assert (len(run.members), run.exploiter) == (2, None)
    assert run.members[1].average().actor.weight.equal(second.actor.weight)
    run.add_exploiter(third, 0.7, most_members=2)
    assert (len(run.members), run.exploiter) == (2, None)
    assert third in run.pool.values()
