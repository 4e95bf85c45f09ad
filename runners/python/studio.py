"""Runs a team in the studio, where Python is Pyodide. src/web/python is the other half.

Requests and answers are those of the line protocol. A browser cannot wait on a pipe, so each request is a
call. This module forgets nothing by itself: its caller restores Python's memory before each game.
"""

# mypy: allow-untyped-calls

from __future__ import annotations

import ast
import contextlib
import errno
import gc
import json
import os
import sys
import time
import warnings
from collections.abc import Callable

from _gridsoccer.answers import not_an_action
from _gridsoccer.chance import tame_randomness
from _gridsoccer.faults import ROOT, failure_of
from _gridsoccer.hanging import report_when_asked
from _gridsoccer.mistakes import mistakes_in
from _gridsoccer.senses import view_of
from _gridsoccer.session import ACTIONS, HOOKS, Session
from _gridsoccer.wire import MARKER, Log

from gridsoccer import Team

BROWSER_MODULES = ("js", "pyodide", "pyodide_js")
"""A team that imported these would not run on the command line."""

SendNote = Callable[[str], None]


class Notes:
    """The part of a `Wire` that logs and drawings use."""

    def __init__(self, send: SendNote) -> None:
        self._send = send

    def note(self, kind: str, value: object) -> None:
        self._send(f"{kind} {json.dumps(value)}")

    def exit_at(self, place: str) -> None:
        """Ends a call that has passed its time limit. A team could catch an exception and carry on."""
        self._send(f"at {place}")
        os._exit(1)


class StudioSession(Session):
    """A session that is called with each request, and does not wait for the next."""

    _team: Team
    _log: Log

    def answer(self, request: str) -> str:
        words = request.split()
        if words[0] in ("name", "game"):
            recording = words[0] == "game" and words[8] == "1"
            sys.stdout = sys.stderr = self._log = Log(self._wire, recording)
        try:
            return self._call_team(words)
        except ModuleNotFoundError as error:
            return self._fault(_not_in_studio(error))
        except BaseException as error:
            return self._fault(error)
        finally:
            self._log.finish_line()

    def check(self, source: str) -> str:
        """The JSON of a record for the syntax error, or for each mistake. It runs nothing."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(source.encode(), os.path.join(ROOT, self._entry), "exec", dont_inherit=True)
                mistakes = mistakes_in(ast.parse(source.encode()))
        except Exception as error:
            return json.dumps([failure_of(error, self._entry)])
        return json.dumps([{"kind": "crash", "line": each.line, "words": each.words} for each in mistakes])

    def _call_team(self, words: list[str]) -> str:
        if words[0] == "act":
            action = self._team.act(view_of(words))
            if isinstance(action, str) and action in ACTIONS:
                # A subclass of str, such as a member of an enum, would not reach JavaScript as its text.
                return str.__str__(action)
            raise not_an_action(self._team.act, action, self._entry)
        if words[0] == "name":
            return str(self._name().removeprefix(MARKER).decode().strip())
        if words[0] == "game":
            self._team = self._create(*words[1:])
        else:
            getattr(self._team, HOOKS[words[0]])()
        return "ok"

    def _fault(self, error: BaseException) -> str:
        failure = self.failure_of(error)
        if isinstance(error, OSError) and error.errno == errno.EROFS:
            failure["note"] = "in the studio a team cannot write files"
        return f"fault {json.dumps(failure)}"


def _not_in_studio(error: ModuleNotFoundError) -> ImportError:
    reason = "Here a team has only the standard library, gridsoccer's contract and its kit."
    return ImportError(f"the studio has no module {error.name!r}. {reason}").with_traceback(
        error.__traceback__
    )


def preload(source: str) -> None:
    """Saves each game the time of the team's imports. If one fails, the team's own import says why."""
    with contextlib.suppress(Exception), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for node in ast.walk(ast.parse(source.encode())):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    _import_library(alias.name, [])
            elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
                _import_library(node.module, [alias.name for alias in node.names])
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "kit":
                # The kit imports its larger helpers when they are first named.
                _import_library("gridsoccer.kit", [node.attr])
    gc.freeze()


def _import_library(module: str, names: list[str]) -> None:
    with contextlib.suppress(Exception):
        __import__(module, fromlist=names)


def _sleep(seconds: float) -> None:
    """Pyodide's own sleep takes no signals, so the time limit could not end it."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def start(
    entry: str, send_note: SendNote
) -> tuple[Callable[[str], str], Callable[[str], str], Callable[[str], None]]:
    notes = Notes(send_note)
    tame_randomness()
    report_when_asked(notes.exit_at)
    time.sleep = _sleep  # type: ignore[assignment]
    # The team's folder joins the path only when the team is loaded, so `preload` cannot run its code.
    sys.path[:] = [folder for folder in sys.path if folder not in ("", ROOT)]
    for name in list(sys.modules):
        if name.partition(".")[0] in BROWSER_MODULES:
            del sys.modules[name]
    # None in place of a module makes its import fail.
    sys.modules.update(dict.fromkeys(BROWSER_MODULES))  # type: ignore[arg-type]
    session = StudioSession(notes, entry, None)
    return session.answer, session.check, preload
