"""Tells the judge where a team is stuck, when the judge nudges its process."""

from __future__ import annotations

import _thread
import ast
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType

from .faults import ROOT
from .parsing import parse_file

LOOK_EVERY_SECONDS = 0.1


def _loops_round(path: str, line: int) -> list[tuple[bool, int]]:
    """For each loop that holds a line, outermost first: whether it is a `while`, and its own line."""
    loops = [node for node in ast.walk(parse_file(path)) if isinstance(node, (ast.While, ast.For))]
    return [
        (isinstance(loop, ast.While), loop.lineno)
        for loop in loops
        if loop.lineno <= line <= (loop.end_lineno or loop.lineno)
    ]


def _place_of(innermost: FrameType | None) -> str:
    """As JSON: the outermost `while`, or else `for`, since the inner line is a matter of chance."""
    lines: list[tuple[str, int]] = []
    frame = innermost
    while frame:
        if frame.f_code.co_filename.startswith(ROOT + os.sep):
            lines.insert(0, (frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno))
        frame = frame.f_back
    loops = [(is_while, path, at) for path, line in lines for is_while, at in _loops_round(path, line)]
    places = [(path, at) for _, path, at in sorted(loops, key=lambda loop: not loop[0])] + lines[-1:]
    if not places:
        return "{}"
    path, line = places[0]
    return json.dumps({"file": os.path.relpath(path, ROOT).replace(os.sep, "/"), "line": line})


def _await_nudge(thread: int, report: Callable[[str], None]) -> None:
    while not os.path.exists(os.path.join(os.path.dirname(ROOT), "nudge")):
        time.sleep(LOOK_EVERY_SECONDS)
    report(_place_of(sys._current_frames().get(thread)))


def report_when_asked(report: Callable[[str], None]) -> None:
    if sys.platform == "win32":
        # There the nudge is a file. `threading` would list this thread to the team.
        _thread.start_new_thread(_await_nudge, (_thread.get_ident(), report))
    else:
        signal.signal(signal.SIGURG, lambda _, frame: report(_place_of(frame)))
