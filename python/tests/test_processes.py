"""An import starts nothing, and no process outlives a call."""

import os
import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest
from processes import descendants, on_linux, wait_until, wait_until_gone

from gridsoccer import Team, play_game

STILL = "from gridsoccer import Team\nclass Mine(Team):\n    def act(self, view): return 'STAY'\n"


def test_a_team_may_import_the_library_at_no_cost(folder):
    code = """
import sys, typing
before = set(sys.modules)
from gridsoccer import *
from gridsoccer import compare, play_game
print(*sorted(name for name in set(sys.modules) - before if name.startswith(("gridsoccer", "subprocess"))))
"""
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], text=True)
    assert loaded.split() == ["gridsoccer", "gridsoccer._api", "gridsoccer._contract", "gridsoccer._params"]


def test_a_file_that_can_play_itself_is_judged_too(folder, command):
    main = "from gridsoccer import play_game\nif __name__ == '__main__':\n"
    (folder / "mine.py").write_text(
        f"{STILL}{main}    print(play_game(Mine, 'cows', seed=1, points=1).ticks)"
    )
    ticks = int(subprocess.check_output([sys.executable, "mine.py"]))
    assert command("play mine.py cows -s 1 -p 1")["ticks"] == ticks


@on_linux
@pytest.mark.parametrize("raised", [None, KeyboardInterrupt, ZeroDivisionError])
def test_however_a_class_ends_the_call(folder, raised):
    (folder / "other.js").write_text("export default { create: () => ({ act: () => 'STAY' }) };")
    before = descendants(os.getpid())
    started = set()

    class Watcher(Team):
        def point_start(self):
            started.update(descendants(os.getpid()) - before)
            if raised:
                raise raised

        def act(self, view):
            return "no action"

    on_error = "raise" if raised is ZeroDivisionError else "forfeit"
    with pytest.raises(raised) if raised else nullcontext():
        play_game(Watcher, "other.js", on_error=on_error)
    assert len(started) >= 3
    assert descendants(os.getpid()) == before
    wait_until_gone(started)


@on_linux
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_when_the_caller_is_ended_in_a_long_comparison(folder, ending):
    (folder / "mine.py").write_text(STILL)
    code = """
import signal
from gridsoccer import compare
signal.signal(signal.SIGINT, signal.default_int_handler)
compare("mine.py", "cows", games=10**8, jobs=2)
"""
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True) as caller:
        try:
            # Node, and for each of the two jobs at least a runner and its game.
            wait_until(lambda: len(descendants(caller.pid)) >= 5)
            started = descendants(caller.pid)
        finally:
            caller.send_signal(getattr(signal, ending))
        assert ("KeyboardInterrupt" in caller.stderr.read()) == (ending == "SIGINT")
    wait_until_gone(started)
