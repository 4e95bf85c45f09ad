"""Prints each mutable container or real module that two games of a vetted team could both reach."""

import array
import collections
import contextlib
import importlib
import inspect
import sys
import warnings
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / "runners" / "python"), str(ROOT / "python")]
warnings.simplefilter("ignore")

from _gridsoccer import allowed, guards  # noqa: E402

SHARED = (dict, list, set, bytearray, array.array, collections.deque, ModuleType)
DEPTH = 3


def walk(path, one, other, depth):
    """`one` and `other` are what two games get for the same expression."""
    if one is other and (isinstance(one, SHARED) or type(one).__name__ == "ndarray"):
        print(path)
    elif depth and not isinstance(one, (str, int, float, guards._StandIn)) and not inspect.isbuiltin(one):
        for name in dir(one):
            if allowed.is_safe_attribute(name) and name not in allowed.SPECIAL_NAMES:
                with contextlib.suppress(Exception):
                    # Private names are read only through a team's own subclass.
                    if not allowed.is_private(name) or isinstance(one, type):
                        walk(f"{path}.{name}", getattr(one, name), getattr(other, name), depth - 1)


found = []
for library, names in allowed.LIBRARIES.items():
    with contextlib.suppress(ImportError):
        real = importlib.import_module(library)
        names = allowed.exports_of(library) if names == allowed.EXPORTS else names.split()
        found.append((library, real, [name for name in names if hasattr(real, name)]))
for library, real, names in found:
    first, second = guards._facade(library, real), guards._facade(library, real)
    for name in filter(lambda name: allowed.is_listed(library, name), names):
        walk(f"{library}.{name}", getattr(first, name), getattr(second, name), DEPTH)
