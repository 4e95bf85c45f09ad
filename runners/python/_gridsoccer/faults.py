"""Turns what a team raised into a fault that names its author's files and lines, and quotes no source."""

import errno
import json
import os
import sys

from . import hints

ROOT = os.getcwd()
MOST_PLACES = 4
LONGEST_REASON = 1000
NETWORK_ERRORS = (errno.ENETUNREACH, errno.EHOSTUNREACH, errno.ECONNREFUSED)


class Fault(Exception):
    """A breach of the contract, with its kind and its message."""


def _own_name(path):
    if isinstance(path, str) and path.startswith(ROOT + os.sep):
        return os.path.relpath(path, ROOT).replace(os.sep, "/")
    return None


def place_of(function, fallback, line_in=lambda code: code.co_firstlineno):
    """A line of one of the team's functions: by default, its first."""
    code = getattr(function, "__code__", None)
    name = code and _own_name(code.co_filename)
    return f"{name}:{line_in(code)}" if name else fallback


def _places(error):
    """Innermost first."""
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno))
    return list(dict.fromkeys(f"{_own_name(path)}:{line}" for path, line in places[::-1] if _own_name(path)))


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


def _hint(error):
    if isinstance(error, AttributeError):
        return hints.for_attribute(error)
    if isinstance(error, ModuleNotFoundError):
        return " (a team has installed packages and its own modules, but no other team beside it)"
    if isinstance(error, FileNotFoundError):
        return " (a team has only its own files: to bring data, make it a folder, and give paths from its top)"
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        return " (a team cannot write files)"
    return ""


def _reason(error):
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = "its message cannot be shown"
    text = text.replace(ROOT + os.sep, "")[:LONGEST_REASON]
    return f"{type(error).__name__}{text and ': '}{text}{_hint(error)}"


def fault_line(error, entry):
    if isinstance(error, Fault):
        kind, message = error.args
    else:
        where, *callers = _places(error)[:MOST_PLACES] or [entry]
        if _reached_for_network(error):
            kind, message = "violation", f"{where}: reached for the network (rule 99)"
        else:
            kind = "memory" if isinstance(error, MemoryError) else "crash"
            message = "\n  called from ".join([f"{where}: {_reason(error)}", *callers])
    return f"fault {kind} {json.dumps(message)}"
