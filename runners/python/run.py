"""Runs a team in Python over the line protocol. The working directory holds the team's files.

This process runs none of the team's code. It forks for each game or batch of games, so that nothing is carried over.
"""

import gc
import json
import mmap
import os
import signal
import site
import sys

sys.path.insert(1, os.path.abspath(os.path.join(__file__, "../../../python")))

from _gridsoccer.allowed import LIBRARIES
from _gridsoccer.chance import LateImports, count_draws, preload_numpy, tame_randomness
from _gridsoccer.confinement import confine
from _gridsoccer.game_folder import GameFolder
from _gridsoccer.hanging import report_when_asked
from _gridsoccer.preloading import is_installed, libraries_named_by, preload
from _gridsoccer.session import Session
from _gridsoccer.wire import OK, Wire, line_of

LONGEST_ANSWER = 65536
OVERFULL = line_of('fault {"kind": "memory", "cause": "too-much-written"}')


def in_child(work):
    """Returns what the work returns in a forked process, once that process has gone."""
    last_answer = mmap.mmap(-1, LONGEST_ANSWER)
    child = os.fork()
    if child == 0:
        try:
            last_answer.write(work())
        finally:
            os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if last_answer[0]:
        return last_answer.readline()
    how = f"was ended by {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"
    return line_of(f"fault crash its process {how}")


def serve(session, words, wire):
    report_when_asked(lambda place: wire.interrupt_with(f"at {place}"))
    return session.run(words)


def main():
    plan = json.loads(sys.argv.pop())
    wire = Wire()
    tame_randomness()
    # The interpreter was started without `site`, which would look for packages that the sandbox hides.
    site.setquit()
    for folder in plan["sites"]:
        site.addsitedir(folder)
    folder = GameFolder(**plan["folder"])
    confine(plan["visible"], folder)
    if plan["numpy"]:
        preload_numpy()
    named = libraries_named_by(plan["entry"])
    count_draws(lambda: preload(name for name in named if name in LIBRARIES or is_installed(name, plan["sites"])))
    sys.meta_path.insert(0, LateImports("torch"))
    folder.remember()
    # A collection that touched these objects would make each child copy them.
    gc.freeze()

    session_class = Session
    while words := wire.request():
        if words[0] == "profile":
            from _gridsoccer.profiling import ProfiledSession as session_class
        if words[0] == "batch":
            from _gridsoccer.batch import play_batch

            wire.answer(in_child(lambda: play_batch(wire, folder, plan["entry"], plan.get("package"), *words[1:])))
            folder.restore()
            continue
        if words[0] not in ("name", "game"):
            wire.answer(OK)
            continue
        session, session_class = session_class(wire, plan["entry"], plan.get("package")), Session
        # Without fork, as on Windows, the judge starts a new process for each game.
        if not hasattr(os, "fork"):
            wire.answer(serve(session, words, wire))
            continue
        answer = in_child(lambda: serve(session, words, wire))
        # The judge may measure the folder only after it has been restored.
        wire.answer(OVERFULL if answer == OK and folder.is_overfull() else answer)
        folder.restore()


main()
