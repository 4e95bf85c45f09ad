"""Reads the text of a loaded team, for the mistake behind a fault and for those that no fault would show."""

# mypy: allow-untyped-calls

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from gridsoccer import Team

from . import faults
from .mistakes import mistakes_in
from .parsing import Mistake, Parse, parse_file

Failure = dict[str, Any]

LARGEST_READ = 100_000
"""In bytes. The reading is charged to the team."""
MOST_WARNINGS = 5
NO_ARGUMENTS = "The game makes the team with no arguments, so give each a default."


def _path_of(team: type) -> str | None:
    """A class in a notebook's cell has no module file, but its methods know their text."""
    codes = [value.__code__ for value in vars(team).values() if isinstance(value, type(_path_of))]
    paths = [
        *(code.co_filename for code in codes),
        getattr(sys.modules.get(team.__module__), "__file__", None),
    ]
    return next(filter(faults._own_name, paths), None)


def _tree_at(path: str, parse: Parse) -> ast.Module:
    is_large = os.path.isfile(path) and os.path.getsize(path) > LARGEST_READ
    try:
        return ast.Module([], []) if is_large else parse(path)
    except (OSError, SyntaxError):
        return ast.Module([], [])


def _mistakes_at(paths: Iterable[str], teams: list[str], parse: Parse) -> Iterator[tuple[str, Mistake]]:
    for path in paths:
        try:
            yield from [(faults._own_name(path), each) for each in mistakes_in(_tree_at(path, parse), teams)]
        except RecursionError:
            continue


def _mistakes_of(team: type, parse: Parse) -> Iterator[tuple[str, Mistake]]:
    own = {base.__name__: path for base in team.__mro__ if base is not Team and (path := _path_of(base))}
    return _mistakes_at(dict.fromkeys(own.values()), list(own), parse)


def place_of_class(team: type, parse: Parse = parse_file) -> Failure:
    """Empty if it is not in the team's own files."""
    path = _path_of(team)
    nodes = ast.walk(_tree_at(path, parse)) if path else ()
    lines = [node.lineno for node in nodes if isinstance(node, ast.ClassDef) and node.name == team.__name__]
    return {"file": faults._own_name(path), "line": max(lines)} if lines else {}


def _at_its_cause(failure: Failure, mistakes: Iterable[tuple[str, Mistake]]) -> Failure:
    seen = failure.get("cause") or f"{failure['error']}: {failure['words']}"
    causes = [(file, each) for file, each in mistakes if each.symptom and re.match(each.symptom, seen)]
    if not causes:
        return failure
    file, mistake = next((cause for cause in causes if cause[1].line == failure.get("line")), causes[0])
    return {**failure, "file": file, "line": mistake.line, "hint": mistake.words, "callers": []}


def explain_entry(failure: Failure, entry: str) -> Failure:
    """For a file that has run, and has given no team that can play."""
    return _at_its_cause(failure, _mistakes_at([os.path.join(faults.ROOT, entry)], [], parse_file))


def explain(failure: Failure, team: type | None, parse: Parse = parse_file) -> Failure:
    """Moves an error to the line of the mistake that led to it, and adds the cure."""
    if team is None or failure.get("error") not in ("TypeError", "AttributeError"):
        return failure
    failure = _at_its_cause(failure, _mistakes_of(team, parse))
    if "line" in failure:
        return failure
    hint = NO_ARGUMENTS if "__init__() missing" in failure["words"] else failure.get("hint")
    return {**failure, **place_of_class(team, parse), "hint": hint}


def silent_mistakes_of(team: type, parse: Parse = parse_file) -> list[Failure]:
    return [
        {"kind": "crash", "file": file, "line": mistake.line, "words": mistake.words}
        for file, mistake in _mistakes_of(team, parse)
        if mistake.is_silent
    ][:MOST_WARNINGS]
