"""Keeps the gridsoccer.py that `gridsoccer new` wrote beside a team from hiding the installed package.

A script's folder comes first on sys.path, so such a copy would be imported and the package would never run.
gridsoccer.pth therefore imports this module as Python starts, which is why it must stay this small.
"""

import sys

# Importing `typing` would slow the start of every program in the environment.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

FIRST_LINE_OF_COPY = b'"""The contract between gridsoccer and a team in Python.'


def is_copy(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return file.readline().startswith(FIRST_LINE_OF_COPY)
    except OSError:
        return False


class InstalledPackageFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name != "gridsoccer":
            return None
        from importlib.machinery import PathFinder

        hidden = False
        for folder in sys.path:
            spec = PathFinder.find_spec(name, [folder])
            if not (spec and spec.origin):
                continue
            if not is_copy(spec.origin):
                # With nothing in the way, Python's own finders take their usual course.
                return spec if hidden else None
            hidden = True
        return None


sys.meta_path.insert(0, InstalledPackageFinder)
