from pathlib import Path

import pytest

from gridsoccer import Param, Team, compare, kit, play_game, tune

SOURCE = (Path(__file__).parents[2] / "test/fixtures/params/team.py").read_text(encoding="utf-8")


def test_a_class_plays_with_the_values_that_its_file_plays_with(write_team, capsys):
    team = write_team(SOURCE + "\nMine = Dials\n")
    params = {"west": {"gap": 14, "spare_Weight": 2}, "east": {"mood": "idle"}}
    result = play_game(team, team, params=params, seed=1, points=1)
    assert capsys.readouterr().out == "14 keen; très 2.0\n11 idle 1.0\n"
    assert {"west": result.west.params, "east": result.east.params} == params
    assert result == play_game("mine.py", "mine.py", params=params, seed=1, points=1)
    with pytest.raises(ValueError, match="cannot set gap to 99"):
        compare(team, "wall", params={"a": {"gap": 99}})


def test_tune_finds_the_same_with_a_class_as_with_its_file(write_team):
    team = write_team(SOURCE.replace("print", "max").replace("self.mood, ", "") + "\nMine = Dials\n")
    options = dict(only=["mood"], start={"mood": "idle", "gap": 14}, games=24, seed=1, points=1, jobs=1)
    progress = []
    tuning = tune(team, "random", on_progress=lambda *games: progress.append(games), **options)
    assert tuning.params == {"gap": 14, "mood": "keen; très", "spare_Weight": 1.0}
    assert progress[-1] == (tuning.games, 24)
    assert tuning == tune("mine.py", ["random"], journal="run.jsonl", **options)
    assert Path("run.jsonl").exists()


def test_parameters_are_inherited_and_reach_a_drill():
    class Walkers(Team):
        way = Param("N", choices=["N", "S"])

        def act(self, view):
            return self.way

    class Heirs(Walkers):
        pass

    assert kit.drill(Heirs, "1 . o").act() == "N"
    assert kit.drill(Heirs, "1 . o", params={"way": "S"}).act() == "S"
    with pytest.raises(ValueError, match="no parameter road"):
        kit.drill(Heirs, "1 . o", params={"road": "S"})


@pytest.mark.parametrize("fields", [{}, {"choices": [None]}, {"min": 0, "max": float("inf")}])
def test_a_param_refuses_what_cannot_be_searched(fields):
    with pytest.raises(TypeError, match="a Param"):
        Param(1, **fields)
