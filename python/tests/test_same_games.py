"""The library plays the games that the command line plays."""

import dataclasses
import json
import random
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridsoccer import Team, compare, play_game

CHANCY = """
import random
from random import choice
from gridsoccer import COMPASS, Team

class Mine(Team):
    name = "Mine"

    def __init__(self):
        self.own = random.Random()
        self.wander = random.uniform(0.1, 0.2) + self.points / 100 + self.kicker_follows / 10

    def act(self, view):
        if self.wanders():
            return choice(COMPASS)
        if view.adjacent_ball in ("W", "NW", "SW"):
            return "KICK"
        if view.adjacent_ball:
            return "NE" if view.y > self.field.height // 2 else "SE"
        return view.ball_direction

    def wanders(self):
        return self.own.random() + random.gauss(0, 0.1) < self.wander
"""

WITH_NUMPY = f"""
import numpy as np
{CHANCY}
    def point_start(self):
        self.generator = np.random.default_rng()

    def wanders(self):
        return self.generator.random() + np.random.randn() / 10 < self.wander
"""


def as_json(result):
    """As the command line prints it, which leaves out the fields that say nothing."""

    def pruned(fields):
        return {
            name: value for name, value in fields.items() if name == "winner" or value not in (None, [], {})
        }

    return json.loads(json.dumps(dataclasses.asdict(result)), object_hook=pruned)


def test_built_in_teams(command):
    result = play_game("rollers", "cows", rules="classic", seed=7)
    assert as_json(result) == command("play rollers cows --rules classic --seed 7")


def test_a_drawn_seed_is_reported():
    result = play_game("kickers", "wall", points=1)
    assert play_game("kickers", "wall", points=1, seed=result.seed) == result


@pytest.mark.parametrize(
    ("options", "flags"),
    [({"rules": "classic"}, "--rules classic"), ({"kicker_follows": True}, "--kicker-follows")],
)
def test_a_class_and_its_file(write_team, command, options, flags):
    mine = write_team(CHANCY)
    expected = command(f"play wall mine.py -s 3 -p 1 {flags}")
    assert expected["ending"] == "points"
    for east in (mine, Path("mine.py")):
        assert as_json(play_game("wall", east, seed=3, points=1, **options)) == expected


def test_each_side_has_its_own_random(write_team, command):
    mine = write_team(CHANCY)
    expected = command("play mine.py mine.py -s 5 -p 1")
    assert as_json(play_game(mine, mine, seed=5, points=1)) == expected
    assert as_json(play_game("mine.py", mine, seed=5, points=1)) == expected


def test_each_side_has_its_own_numpy_random(need, write_team, command):
    need("numpy")
    mine = write_team(WITH_NUMPY)
    expected = command("play mine.py mine.py -s 5 -p 1")
    assert expected["ending"] == "points"
    assert as_json(play_game(mine, mine, seed=5, points=1)) == expected


def test_compare(write_team, command):
    mine = write_team(CHANCY)
    expected = command("compare mine.py kickers -s 1 -p 1 --games 4")
    for team in (mine, "mine.py"):
        assert as_json(compare(team, "kickers", seed=1, points=1, games=4)) == expected


def test_compare_until_decided(command):
    comparison = compare("cows", "random", seed=1, points=1, until_decided=True, margin=0.2, jobs=1)
    assert as_json(comparison) == command("compare cows random -s 1 -p 1 --until-decided --margin 20")
    assert (comparison.verdict, comparison.stopped_by) == ("better", "test")
    assert isinstance(comparison.win_rate, float)


@pytest.mark.parametrize(
    "method",
    [
        "def act(self, view):\n        return ['W'][view.tick // 40]",
        "def act(self, view):\n        return 'kick'",
        "def game_over(self):\n        raise SystemExit(3)",
    ],
)
def test_faults_as_results(write_team, command, method):
    mine = write_team(f"{CHANCY}\n    {method}\n")
    expected = command("play mine.py cows -s 1 -p 1")
    assert "fault" in expected or "game_over_faults" in expected
    assert as_json(play_game(mine, "cows", seed=1, points=1, on_error="forfeit")) == expected


def test_calls_from_several_threads(write_team):
    mine = write_team(CHANCY)

    def play(seed):
        return play_game(mine, "cows", seed=seed, points=1)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(play, [1, 2])) == [play(1), play(2)]


def test_the_caller_is_left_as_it_was(need, write_team):
    numpy = need("numpy")
    mine = write_team(WITH_NUMPY)

    def caller():
        key, position = numpy.random.get_state()[1:3]
        return random.getstate(), list(key), position, dict(vars(Team)), sys.stdout, sys.stderr

    def unseeded():
        play_game(mine, "cows", seed=1, points=1, rules="classic")
        return random.Random().random(), numpy.random.default_rng().random(), secrets.randbelow(2**64)

    before = caller()
    first, second = unseeded(), unseeded()
    assert caller() == before
    assert all(one != other for one, other in zip(first, second))


def test_the_generator_of_torch_is_seeded_for_a_class_and_put_back(monkeypatch):
    """With a stand-in, because torch is too large for these tests."""
    own = random.Random()
    generator = SimpleNamespace(manual_seed=own.seed, get_state=own.getstate, set_state=own.setstate)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(default_generator=generator))
    agreed = set()

    class Drawing(Team):
        def __init__(self):
            self.skipped = own.random(), random.random()

        def act(self, view):
            agreed.add(own.random() == random.random())

    before = own.getstate()
    play_game(Drawing, Drawing, seed=1, on_error="forfeit")
    assert (agreed, own.getstate()) == ({True}, before)


def test_a_saved_replay_shows_the_game(folder, command):
    result = play_game("kickers", "cows", seed=2, points=1)
    result.save("game.json")
    result.save("game.html")
    assert command("replay game.json") == as_json(result)
    subprocess.run(
        [sys.executable, "-m", "gridsoccer", "replay", "game.json", "--html", "page.html"], check=True
    )
    assert (folder / "game.html").read_bytes() == (folder / "page.html").read_bytes()
