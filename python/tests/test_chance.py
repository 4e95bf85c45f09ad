"""Generators that are made with no seed follow the game's, in a file and in a class."""

import subprocess
import sys

import pytest

TEAM = """import random, gridsoccer
class Dice(gridsoccer.Team):
    def point_start(self):
        import {library}
        random.seed()
        self.draw_number = lambda: {draws}
    def act(self, view):
        return gridsoccer.COMPASS[int(1000 * self.draw_number()) % 8]
"""
# The class plays first, while its library has not been imported.
SCRIPT = """import gridsoccer, dice
for team, seed in ((dice.Dice, 1), (dice.Dice, 1), ("dice.py", 1), (dice.Dice, 2)):
    game = gridsoccer.play_game(team, team, seed=seed, scenario={"tick_limit": 40}, limits={"turn_ms": 60000})
    print(*(tick.action for tick in game.each_tick()))
"""


@pytest.mark.parametrize(
    ("library", "draws"),
    [
        ("random", "random.random() + random.Random().random() + random.SystemRandom().randbytes(1)[0] / 7"),
        (
            "numpy",
            "numpy.random.default_rng().random() + numpy.random.RandomState().rand() + numpy.random.rand()",
        ),
        ("torch", "torch.rand(1).item()"),
    ],
)
def test_a_class_and_a_file_play_one_game_for_a_seed(library, draws, folder):
    pytest.importorskip(library)
    (folder / "dice.py").write_text(TEAM.format(library=library, draws=draws))
    played = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert played.stderr == ""
    first, again, from_file, other_seed = played.stdout.splitlines()
    assert first == again == from_file != other_seed
