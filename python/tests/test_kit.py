"""What only the Python kit has to get right. Its answers are held to TypeScript's in test_kit_vectors.py."""

import copy
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from gridsoccer import COMPASS, Team, kit

ROOT = Path(__file__).parents[2]


class Kickers(Team):
    def act(self, view):
        ball = view.adjacent_ball
        if ball is None:
            return view.ball_direction
        return {"N": "NE", "NE": "E", "SE": "E", "E": "SE", "S": "SE"}.get(ball, "KICK")


class Wanderers(Team):
    def act(self, view):
        return random.choice(COMPASS)


class Diarists(Kickers):
    def __init__(self):
        self.diary = [(self.rules, self.kicker_follows, self.field.width)]

    def point_start(self):
        self.diary.append("start")

    def point_won(self):
        self.diary.append("won")

    def point_lost(self):
        self.diary.append("lost")


STATE = kit.drill(Team, "o1", at=(30, 10)).state
VIEW = kit.forward_model(Team()).view(STATE)


def test_a_square_is_a_pair_and_a_view_will_do_for_one():
    assert kit.step(VIEW, "NW", 2) == (29, 8)
    assert kit.step((31, 10), "NW").x == 30
    assert kit.distance(VIEW, [40, 12]) == 9
    assert kit.direction_to((31, 20), VIEW) == "N"
    assert kit.nearest(iter([(0, 0), VIEW]), STATE.ball) == 1
    assert kit.walk_to(VIEW, VIEW) == "STAY"


def test_a_state_of_plain_pairs_steps_to_one_of_squares_that_can_be_a_key():
    plain = STATE._replace(ball=(30, 10), teammates=[list(square) for square in STATE.teammates])
    model = kit.forward_model(Team())
    assert {model.step(plain, "W"): "found"}[model.step(STATE, "W")] == "found"
    assert model.step(plain, "STAY").ball.x == 30


def test_chance_comes_from_the_random_module_as_it_is_at_the_call(monkeypatch):
    model = kit.forward_model(Team())
    stuck = kit.drill(Team, "ao1").state
    for draw, direction, jumps in ((0.0, "N", True), (0.99, "NW", False)):
        monkeypatch.setattr(random, "random", lambda draw=draw: draw)
        assert kit.random_direction() == direction
        assert (model.step(stuck, "W").ball != stuck.ball) == jumps


def test_a_generator_that_is_passed_in_leaves_the_random_module_alone():
    before = random.getstate()
    rng = random.Random(1)
    kit.random_direction(rng)
    kit.ball_tracker(Team(), rng).locate(VIEW)
    kit.forward_model(Team(), rng).step(kit.drill(Team, "ao1").state, "W")
    assert random.getstate() == before
    assert rng.getstate() != random.Random(1).getstate()


def test_a_deep_copy_of_a_model_plays_by_the_same_rules():
    pitch = kit.drill(Team, "o1", rules="classic", at=(30, 10))
    model = copy.deepcopy(kit.forward_model(pitch.team))
    assert model.step(pitch.state, "KICK").ball == (28, 10)
    assert copy.deepcopy(model.view(pitch.state)).ball_distance is None


def test_every_name_is_there_but_the_large_helpers_load_only_when_named():
    assert dir(kit) == sorted(kit.__all__)
    assert all(hasattr(kit, name) for name in kit.__all__)
    assert not hasattr(kit, "walkTo")
    code = "import sys, gridsoccer.kit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "python", text=True).split()
    in_kit = [name.rpartition(".")[2] for name in loaded if name.startswith("gridsoccer.kit.")]
    assert sorted(in_kit) == ["_chance", "_compass", "_walking"]


def test_a_drill_asks_the_drawn_player_and_then_the_next():
    assert kit.drill(Kickers, "3o").act() == "SE"
    pitch = kit.drill(Kickers, "o1", at=(30, 10))
    assert (pitch.act(), pitch.state.ball) == ("KICK", (29, 10))
    pitch.act()
    assert (pitch.state.player, pitch.state.ball) == (2, (27, 10))


def test_a_drill_stops_at_a_goal_and_gives_the_team_its_settings_and_hooks():
    won = kit.drill(Diarists, "o1", at=(3, 10), kicker_follows=True)
    assert (won.play(100).goal, won.state.tick) == ("for", 3)
    assert won.team.diary == [("tcl", True, 79), "start", "won"]
    lost = kit.drill(Diarists, "1..ao", at=(70, 10), rules="classic", opponent=Kickers)
    assert lost.play(100).goal == "against"
    assert lost.team.diary == [("classic", False, 80), "start", "lost"]
    assert (Diarists.rules, Diarists.kicker_follows) == ("tcl", False)


def test_a_drill_follows_its_seed_and_leaves_random_as_it_was():
    before = random.getstate()
    in_halves = kit.drill(Wanderers, "o.1")
    in_halves.play(25)
    assert (
        in_halves.play(25)
        == kit.drill(Wanderers, "o.1").play(50)
        != kit.drill(Wanderers, "o.1", seed=1).play(50)
    )
    assert random.getstate() == before


def step_from(**changes):
    return kit.forward_model(Team()).step(STATE._replace(**changes), "STAY")


def step_past_a_goal():
    model = kit.forward_model(Team())
    model.step(model.step(kit.drill(Team, "o1", at=(1, 5)).state, "KICK"), "STAY")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kit.dx("KICK"), "'KICK' is not a direction"),
        (lambda: kit.distance(VIEW, None), "a square is an (x, y) pair or a view, not None"),
        (lambda: kit.ball_tracker(Team), "call ball_tracker(self)"),
        (lambda: kit.player_tracker(Team()).state(), "call update(view, ball) first"),
        (lambda: kit.player_tracker(Team()).opponent_chance((1, 1), 0), "opponents are 1 to 4"),
        (lambda: kit.forward_model(Team()).step(STATE, "kick"), "'kick' is not an action"),
        (lambda: kit.forward_model(Team()).view(VIEW), "a state is a kit.State"),
        (lambda: kit.forward_model(Team()).forecast(STATE, "W"), 'a "kick" or a "push"'),
        (lambda: kit.forward_model(Team()).forecast(STATE, "kick"), "a kick needs a direction"),
        (lambda: step_from(ball=kit.Square(30.5, 10)), "the ball needs a whole x and y"),
        (lambda: step_from(ball=kit.Square(30, 0)), "the ball cannot be at (30, 0)"),
        (lambda: step_from(ball=kit.Square(31, 10)), "the ball and teammate 1 are both at (31, 10)"),
        (lambda: step_from(player=0), "a player, 1 to 4"),
        (lambda: step_from(flight=("W", 3)), "a flight is a kit.Flight"),
        (step_past_a_goal, "the point is over"),
        (lambda: kit.drill(Kickers(), "o1"), "needs a team's class"),
        (lambda: kit.drill(Kickers, "1"), "needs a ball"),
        (lambda: kit.drill(Kickers, "oa"), "needs one of your players"),
        (lambda: kit.drill(Kickers, "o1\n."), "equally long"),
        (lambda: kit.drill(Kickers, "o1x"), "and not x"),
        (lambda: kit.drill(Kickers, "o11"), "has 1 twice"),
        (lambda: kit.drill(Kickers, "o1", rules="fifa"), "rules must be tcl or classic"),
        (lambda: kit.drill(Kickers, "o1", rules="classic", kicker_follows=True), "tcl rules only"),
        (lambda: kit.drill(Kickers, "o1").play(-1), "ticks must be a whole number"),
    ],
)
def test_an_error_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError, RuntimeError), match=re.escape(message)):
        call()


@pytest.mark.parametrize("rules", ["tcl", "classic"])
def test_the_example_that_searches_scores_against_kickers_from_a_level_start(rules):
    searchers = runpy.run_path(str(ROOT / "examples/searchers.py"))["Searchers"]
    level = "a.....1\n.......\nb.....2\n...o...\nc.....3\n.......\nd.....4"
    assert kit.drill(searchers, level, rules=rules, opponent=Kickers).play(3000).goal == "for"


@pytest.mark.parametrize("page", ["kit.md", "ball-tracker.md"])
def test_the_code_in_the_docs_runs(page):
    """A page's blocks share their names: a team comes first, and then any tests of it."""
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL):
        exec(block, names)
    for test in [value for name, value in names.items() if name.startswith("test_")]:
        test()
    (team,) = (value for value in names.values() if isinstance(value, type) and Team in value.__bases__)
    assert kit.drill(team, "o..1", at=(12, 10)).play(1000).goal == "for"
