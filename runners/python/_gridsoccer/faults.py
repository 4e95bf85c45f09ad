"""Turns what a team raised into a record that names its author's files and lines, and quotes no source."""

import errno
import os
import sys

from . import hints

ROOT = os.getcwd()
# How messages spell the folders whose paths differ from game to game.
SPELLINGS = {}
MOST_PLACES = 4
LONGEST_REASON = 1000
NETWORK_ERRORS = (errno.ENETUNREACH, errno.EHOSTUNREACH, errno.ECONNREFUSED)
MAIN_GUARD = 'The judge imports this file, so put what only a script should do under `if __name__ == "__main__":`'


class StartsGames(RuntimeError):
    """A team under the judge has called `play_game` or the like."""


class TeamFault(Exception):
    """A breach of the contract. Its fields are those of `Failure` in src/game/fault.ts, which words it."""

    def __init__(self, kind, **fields):
        self.failure = {"kind": kind, **fields}


def _own_name(path):
    if isinstance(path, str) and path.startswith(ROOT + os.sep):
        return os.path.relpath(path, ROOT).replace(os.sep, "/")
    return None


def place_of(function, fallback):
    """The first line of one of the team's functions."""
    code = getattr(function, "__code__", None)
    name = code and _own_name(code.co_filename)
    return {"file": name, "line": code.co_firstlineno} if name else {"file": fallback}


def _places(error):
    """Innermost first."""
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno))
    own = dict.fromkeys((_own_name(path), line) for path, line in places[::-1] if _own_name(path))
    return [{"file": file, "line": line} for file, line in own]


def _reached_for_network(error):
    """Rule 99. Libraries wrap the error of a connection in their own, so look through those."""
    no_such_host = getattr(sys.modules.get("socket"), "gaierror", ())
    seen = []
    while error is not None and error not in seen:
        if isinstance(error, no_such_host) or (isinstance(error, OSError) and error.errno in NETWORK_ERRORS):
            return True
        seen.append(error)
        error = error.__cause__ or error.__context__
    return False


def _is_in_import(error):
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if _own_name(code.co_filename):
            return code.co_name == "<module>"
        trace = trace.tb_next
    return False


def _own_frame(error):
    """The one that raised, if it is the team's."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace.tb_frame if trace and _own_name(trace.tb_frame.f_code.co_filename) else None


def _advice(error):
    as_script = {"hint": MAIN_GUARD} if _is_in_import(error) else {}
    if isinstance(error, (StartsGames, SystemExit)):
        return as_script
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return {"note": "nobody types to a team that is being judged", **as_script}
    if isinstance(error, AttributeError):
        return {"hint": hints.for_attribute(error, _own_frame(error))}
    if isinstance(error, NameError):
        return {"hint": hints.for_name(error, _own_frame(error))}
    if isinstance(error, KeyError):
        return {"hint": hints.for_key(error)}
    if isinstance(error, ModuleNotFoundError):
        return {"note": "a team has installed packages and its own modules, but no other team beside it"}
    if isinstance(error, FileNotFoundError):
        return {"note": "a team sees only its own files: keep data in its folder, and name it by its path from there"}
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        return {"note": "a team can write only in its own folder, its home and tempfile's"}
    return {}


def _words(error):
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = "its message cannot be shown"
    for path, spelling in {ROOT + os.sep: "", **SPELLINGS}.items():
        text = text.replace(path, spelling)
    return text[:LONGEST_REASON]


def failure_of(error, entry):
    if isinstance(error, TeamFault):
        return error.failure
    where, *callers = _places(error)[:MOST_PLACES] or [{"file": entry}]
    if _reached_for_network(error):
        return {"kind": "violation", **where, "cause": "trespass", "words": "the network"}
    if isinstance(error, StartsGames):
        return {"kind": "crash", **where, "cause": "starts-games", **_advice(error), "callers": callers}
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return {"kind": "memory", **where, "cause": "too-much-written"}
    kind = "memory" if isinstance(error, MemoryError) else "crash"
    raised = {"error": type(error).__name__, "words": _words(error)}
    return {"kind": kind, **where, **raised, **_advice(error), "callers": callers}
