"""Keeps the gridsoccer.py that `gridsoccer new` wrote beside a team from hiding the installed package.

A script's folder comes first on sys.path, so such a copy would be imported and the package would never run.
gridsoccer.pth therefore imports this module as Python starts, which is why it must stay this small.
"""

import os
import sys

# Importing `typing` would slow the start of every program in the environment.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

FIRST_LINE_OF_COPY = b'"""The contract between gridsoccer and a team in Python.'


class InstalledPackageFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name != "gridsoccer":
            return None
        from importlib.machinery import PathFinder

        first = PathFinder.find_spec(name)
        if not (first and first.origin and os.path.isfile(first.origin)):
            return None
        with open(first.origin, "rb") as file:
            is_copy = file.readline().startswith(FIRST_LINE_OF_COPY)
        return PathFinder.find_spec(name, [os.path.dirname(__file__)]) if is_copy else None


sys.meta_path.insert(0, InstalledPackageFinder)
