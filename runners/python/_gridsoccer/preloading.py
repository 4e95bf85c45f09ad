"""Imports the libraries that a team names before any of its code runs, so that each game need not."""

from __future__ import annotations

import ast
import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator, Sequence

from .faults import ROOT
from .parsing import parse_file

KIT = "gridsoccer.kit"


def _imports_run_by(statements: Iterable[ast.AST]) -> Iterator[str]:
    """Only those that are sure to run as the module is imported. A relative one is given without its dots."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "gridsoccer":
            yield from (KIT for alias in node.names if alias.name == "kit")
        elif isinstance(node, ast.ImportFrom):
            yield from [node.module] if node.module else []
            # A name may be a module too, as in `from matplotlib import pyplot`.
            yield from (".".join(filter(None, [node.module, alias.name])) for alias in node.names)
        elif isinstance(node, ast.Try):
            yield from _imports_run_by(node.body)


def own_file(name: str, folders: Sequence[str]) -> str | None:
    stems = [os.path.join(folder, *name.split(".")) for folder in folders]
    paths = [stem + ending for stem in stems for ending in (".py", os.sep + "__init__.py")]
    return next(filter(os.path.isfile, paths), None)


def libraries_named_by(entry: str) -> list[str]:
    """The modules outside the team that its entry file leads to, in order."""
    files = [os.path.join(ROOT, entry)]
    libraries: dict[str, None] = {}
    for path in files:
        # A file that cannot be parsed says why when the team is loaded.
        with contextlib.suppress(Exception):
            for name in _imports_run_by(parse_file(path).body):
                folders, top = [os.path.dirname(path), ROOT], name.split(".")[0]
                own = own_file(name, folders)
                if own and own not in files:
                    files.append(own)
                elif name == KIT or not (
                    own or own_file(top, folders) or os.path.isdir(os.path.join(ROOT, top))
                ):
                    libraries[name] = None
    return list(libraries)


def is_installed(name: str, sites: Sequence[str]) -> bool:
    """Whether a module is from a package, and not from the standard library."""
    top = name.split(".")[0]
    spec = None if top in ("gridsoccer", "__main__") else importlib.util.find_spec(top)
    places = [spec.origin or "", *(spec.submodule_search_locations or [])] if spec else []
    return any(place.startswith(site + os.sep) for place in places for site in sites)


def preload(names: Iterable[str]) -> None:
    """If one fails, the team's own import says why."""
    before = set(sys.modules)
    for name in names:
        with contextlib.suppress(Exception):
            # The kit imports its parts only when they are asked for.
            __import__(name, fromlist=["*"] if name == KIT else [])
    # A module of the team's must not be hidden by a namesake that a library has brought in.
    for name in set(sys.modules) - before:
        if own_file(name.split(".")[0], [ROOT]):
            del sys.modules[name]
