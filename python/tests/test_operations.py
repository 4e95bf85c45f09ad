"""`check`, `gauntlet`, `tournament` and `grade`, and the files that Python saves."""

from pathlib import Path

import pytest

from gridsoccer import Team, analyze, check, compare, gauntlet, grade, play_game, read_replay, tournament

QUICK = {"games": 2, "seed": 1, "points": 1}
FLAGS = "--games 2 -s 1 -p 1"
THROWS = "export default { create: () => ({\n  act() { throw new TypeError('no'); } }) };"


class Still(Team):
    def act(self, view):
        return "STAY"


def test_check_gives_each_fault_as_a_record(folder):
    (folder / "throws.js").write_text(THROWS)
    result = check(Path("throws.js"), seed=1)
    fault = result.faults[0]
    assert (result.ok, fault.opponent) == (False, "cows")
    assert (fault.kind, fault.file, fault.line, fault.error, fault.words) == (
        "crash",
        "throws.js",
        2,
        "TypeError",
        "no",
    )
    passed = check("kickers", points=1, seed=1)
    assert (passed.ok, passed.repeats, passed.faults) == (True, True, ())
    with pytest.raises(TypeError, match="cannot take a class"):
        check(Still)


def test_a_gauntlet_is_a_comparison_with_each_opponent():
    progress = []
    result = gauntlet(
        "kickers", ["builtin:wall", Still], on_progress=lambda *now: progress.append(now), **QUICK
    )
    assert [each.opponent for each in result.results] == ["wall", "Still"]
    assert vars(result.results[0]) == {**vars(compare("kickers", "wall", **QUICK)), "opponent": "wall"}
    assert progress[-1] == (4, 4)


def test_a_tournament_and_a_grading_are_those_of_the_commands(folder, command):
    (folder / "throws.js").write_text(THROWS)
    held = tournament([Path("throws.js"), "wall"], out=folder / "results", **QUICK)
    assert held.standings == command(f"tournament throws.js wall --out again {FLAGS}")["standings"]
    grading = grade("throws.js", against=["wall"], out="marks", **QUICK)
    resumed = command(f"grade throws.js --against wall --out marks {FLAGS}")
    assert (grading.grades, grading.played, resumed["played"]) == (resumed["grades"], 2, 0)


def test_saving_replaces_only_a_file_of_the_same_kind(folder):
    result, analysis = play_game("kickers", "wall", points=1), analyze("kickers", "wall", **QUICK)
    for save, name in [
        (result.save, "game.json"),
        (result.save, "game.html"),
        (result.save_events, "game.csv"),
        (analysis.save, "analysis.html"),
    ]:
        save(name)
        save(folder / name)
        mine = folder / f"my {name}"
        mine.write_text("mine")
        with pytest.raises(OSError, match="it exists, and is not"):
            save(mine)
        assert mine.read_text() == "mine"
    assert read_replay("game.json") == result
