"""What the author of a class sees: exceptions, output, drawings and the debugger."""

import base64
import contextlib
import enum
import json
import linecache
import pickle
import subprocess
import sys
import traceback
import zlib

import pytest

from gridsoccer import Team, compare, play_game


class Runners(Team):
    def act(self, view):
        return view.ball_direction


def notes_in(result, path):
    result.save(path)
    notes = json.loads(path.read_bytes()).get("notes")
    return json.loads(zlib.decompress(base64.b64decode(notes["data"]), -15)) if notes else []


def all_that_is_shown(raised, capsys):
    """Before Python 3.11 an exception has no notes, and the game is named on standard error."""
    return "".join(traceback.format_exception(raised.type, raised.value, raised.tb)) + capsys.readouterr().err


def test_an_exception_comes_out_with_its_frames_and_the_game_that_repeats_it(capsys):
    class Brittle(Runners):
        games = 0

        def __init__(self):
            Brittle.games += 1

        def point_start(self):
            assert Brittle.games < 4, "fourth game"

    with pytest.raises(AssertionError, match="fourth game") as raised:
        compare(Brittle, "cows", seed=1, points=1, games=6)
    assert raised.traceback[-1].name == "point_start"
    shown = all_that_is_shown(raised, capsys)

    with pytest.warns(UserWarning, match="Brittle failed as west with seed=.*fourth game") as warned:
        Brittle.games = 1
        forfeited = compare(Brittle, "cows", seed=1, points=1, games=4, on_error="forfeit")
    assert forfeited.forfeits_against == 2
    second_pair = str(warned[0].message).partition("seed=")[2].partition(":")[0]
    assert f"Brittle was playing east, with seed={second_pair}." in shown


def test_a_mistake_in_the_class_is_shown_on_its_line_with_the_cure(capsys):
    class Selfless(Team):
        def act(view):
            return "W"

        def pointLost(self):
            pass

    line = Selfless.act.__code__.co_firstlineno
    warning = f"test_classes.py:{line + 3}: .* Did you mean point_lost"
    with pytest.warns(UserWarning, match=warning), pytest.raises(TypeError) as raised:
        play_game(Selfless, "cows")
    assert f"test_classes.py:{line}: The game gives act self and view" in all_that_is_shown(raised, capsys)


def test_an_answer_that_is_no_action_raises():
    class Silent(Team):
        def act(self, view):
            pass

    with pytest.raises(ValueError, match=r"test_classes.py:\d+: act answered None, but an action is N, NE"):
        play_game(Silent, "cows")


def test_a_wrong_answer_in_a_cell_is_placed_on_its_return(tmp_path, monkeypatch):
    path = str(tmp_path / "cell.py")
    source = "class Cell(Team):\n    def act(self, view):\n        return 'kick'\n"
    monkeypatch.setitem(linecache.cache, path, (len(source), None, source.splitlines(True), path))
    names = {"Team": Team}
    exec(compile(source, path, "exec"), names)
    with pytest.raises(ValueError, match=r"cell.py:3: act answered 'kick'"):
        play_game(names["Cell"], "cows")


def test_an_action_may_be_a_member_of_an_enum():
    Way = enum.Enum("Way", {"LEFT": "W"}, type=str)

    class Enumerated(Team):
        def act(self, view):
            return Way.LEFT

    result = play_game(Enumerated, "cows", seed=1, points=1)
    assert (result.west.name, result.ending) == ("Enumerated", "points")


def test_a_class_may_use_the_names_of_the_settings():
    seen = []

    class Counting(Runners):
        points = "mine"

        def __init__(self):
            seen.append((self.points, self.rules, self.draw.active))

    play_game(Counting, "cows", rules="classic", seed=1, points=1)
    compare(Counting, "cows", seed=1, points=1, games=2)
    assert seen == [("mine", "classic", True), ("mine", "tcl", False), ("mine", "tcl", False)]


class Chatty(Runners):
    def act(self, view):
        if view.tick in (4, 5):
            print("olé", end="")
            print("!", file=sys.stderr)
            self.draw.square((3, 4), "red")
            self.draw.square((float("nan"), 4))
        return super().act(view)


def test_output_goes_to_the_caller_and_with_drawings_to_the_replay(capsys, tmp_path):
    (note,) = notes_in(play_game("kickers", Chatty, seed=1, points=1), tmp_path / "game.json")
    assert capsys.readouterr() == ("olé", "!\n")
    assert note.pop("tick") in (4, 5)
    mark = {"kind": "square", "at": {"x": 3, "y": 4}, "color": "red"}
    assert note == {"side": "east", "log": ["olé!"], "marks": [mark]}


def test_notes_can_be_left_out_and_output_silenced(capsys, tmp_path):
    assert notes_in(play_game("cows", Chatty, seed=1, points=1, notes=False), tmp_path / "game.json") == []
    assert capsys.readouterr().out == "olé"
    with contextlib.redirect_stdout(None):
        assert len(notes_in(play_game("kickers", Chatty, seed=1, points=1), tmp_path / "game.json")) == 1
    assert capsys.readouterr().out == ""


def test_a_result_can_be_pickled_with_its_replay(tmp_path):
    result = play_game("kickers", Chatty, seed=1, points=1)
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result
    assert len(notes_in(copy, tmp_path / "game.json")) == 1


DEBUGGED = """
from gridsoccer import Team, play_game

class Mine(Team):
    def act(self, view):
        if view.tick in (8, 9):
            breakpoint()
        return "STAY"

print(play_game(Mine, "cows", seed=1, points=1, on_error="forfeit").ending)
"""


def debug(folder, typed):
    (folder / "debugged.py").write_text(DEBUGGED)
    return subprocess.run([sys.executable, "debugged.py"], input=typed, capture_output=True, text=True)


def test_breakpoint_stops_in_the_class_and_the_game_goes_on(folder):
    shown = debug(folder, "p 'half', view.tick // 2\ncontinue\n").stdout
    assert "('half', 4)" in shown
    assert shown.endswith("points\n")


def test_quitting_the_debugger_is_no_forfeit(folder):
    assert "forfeit\n" not in debug(folder, "quit\ny\n").stdout
