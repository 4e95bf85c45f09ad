"""Wrong calls, teams that do not load, and a missing Node."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from gridsoccer import LoadError, Team, compare, play_game


class Still(Team):
    def act(self, view):
        return "STAY"


@pytest.mark.parametrize(
    ("team", "error", "message"),
    [
        (Still(), TypeError, r"west must be the class Still, not Still\(\)"),
        (dict, TypeError, "west must be a built-in team's id, a path or a subclass"),
        (Team, TypeError, "Team needs a method act"),
        ("cow", LoadError, "cannot load cow: .* Did you mean cows?"),
        (Path("cows"), LoadError, "no such file"),
    ],
)
def test_wrong_teams(folder, team, error, message):
    with pytest.raises(error, match=message):
        play_game(team, "cows")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seed": -1}, ValueError, "seed must be a whole number from 0 to 4294967295, not -1"),
        ({"seed": "7"}, TypeError, 'seed must be a whole number .*, not "7"'),
        ({"games": 3}, ValueError, "games must be an even number"),
        ({"rules": "fifa"}, ValueError, 'rules must be tcl or classic, not "fifa"'),
        ({"rules": "classic", "kicker_follows": True}, ValueError, "kicker_follows is an option of the tcl"),
        ({"kicker_follows": "yes"}, TypeError, "kicker_follows must be true or false"),
        ({"margin": 0.1}, ValueError, "margin goes with until_decided"),
        ({"limits": {"turn_ms": 0}}, ValueError, "turn_ms must be a whole number from 10"),
        ({"limits": {"turn": 50}}, ValueError, "turn is not an option of limits. It takes turn_ms"),
        ({"margin": float("nan")}, TypeError, "margin cannot be nan"),
        ({"on_error": "ignore"}, ValueError, "on_error must be"),
    ],
)
def test_wrong_options(options, error, message):
    with pytest.raises(error, match=message):
        compare(Still, "cows", **options)


def test_numpy_numbers_are_numbers(need):
    seed = need("numpy").uint32(2**32 - 1)
    assert play_game("kickers", "wall", seed=seed, points=1).seed == 2**32 - 1


def test_a_file_that_does_not_load_is_shown_with_its_line(folder):
    (folder / "broken.py").write_text("\nx = = 1\n")
    with pytest.raises(LoadError, match=r"cannot load broken.py: broken.py:2: SyntaxError.*\n +2 \| x = = 1"):
        play_game("broken.py", Still)


def test_a_file_plays_under_the_limits_and_forfeits(folder):
    (folder / "loops.js").write_text("export default { create: () => ({ act() { for (;;); } }) };")
    result = play_game(Still, "loops.js", limits={"turn_ms": 100})
    assert (result.winner, result.fault.side, result.fault.kind) == ("west", "east", "timeout")
    assert (result.fault.limit.name, result.fault.limit.value) == ("turn_ms", 100)
    assert "more than 100 ms" in result.fault.message


def fake_node(folder, script):
    (folder / "node").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "node").chmod(0o755)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for Node is a shell script")
class TestNode:
    @pytest.fixture(autouse=True)
    def bare_path(self, folder, monkeypatch):
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setattr(sys, "executable", str(folder / "environment" / "python"))

    @pytest.mark.parametrize(
        ("script", "problem"),
        [
            (None, "there is no `node` on the PATH"),
            ("echo v20.9.0", "is v20.9.0"),
            ("exit 1", "does not run"),
        ],
    )
    def test_none_that_will_do(self, folder, script, problem):
        if script:
            fake_node(folder, script)
        with pytest.raises(RuntimeError, match=f"needs Node 20.18 or later, and .*{problem}"):
            play_game("cows", "cows")

    def test_one_beside_python_stands_in_for_an_old_one(self, folder):
        fake_node(folder, "echo v18.0.0")
        (folder / "environment").mkdir()
        fake_node(
            folder / "environment",
            'echo v22.0.0; [ "$1" = --version ] || { echo out of cheese >&2; exit 9; }',
        )
        with pytest.raises(RuntimeError, match="Node process exited with status 9\nout of cheese"):
            play_game("cows", "cows")


def test_the_command_refuses_an_interpreter_that_does_not_run(folder, monkeypatch):
    (folder / "mine.py").touch()
    monkeypatch.setenv("GRIDSOCCER_PYTHON", "/no/such/python")
    ran = subprocess.run(
        [sys.executable, "-m", "gridsoccer", "play", "mine.py"], capture_output=True, text=True
    )
    assert ran.returncode == 2
    assert "GRIDSOCCER_PYTHON names /no/such/python, which does not run" in ran.stderr
