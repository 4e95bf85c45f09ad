"""Times a game's functions for `check`. src/runtime/profile.ts reads the report."""

# mypy: allow-untyped-calls

from __future__ import annotations

import cProfile
import sys
from collections import Counter
from types import CodeType
from typing import Any

from . import faults
from .confinement import refused_paths
from .session import Session

MOST_REPORTED = 200


def _place_of(code: CodeType, modules: dict[object, str]) -> tuple[str, str, int | None]:
    name = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
    if own := faults._own_name(code.co_filename):
        return name, own, code.co_firstlineno
    return name, modules.get(code.co_filename, "").partition("._")[0], None


def _is_own(code: object) -> bool:
    return isinstance(code, CodeType) and faults._own_name(code.co_filename) is not None


def _times(entries: list[Any]) -> list[dict[str, object]]:
    """The team's functions have their own time. A library's also has that of all that it calls."""
    modules: dict[object, str] = {
        vars(module).get("__file__"): name
        for name, module in list(sys.modules.items())
        if hasattr(module, "__dict__")
    }
    seconds: Counter[tuple[str, str, int | None]] = Counter()
    for entry in entries:
        if _is_own(entry.code):
            seconds[_place_of(entry.code, modules)] += entry.inlinetime
            for call in entry.calls or []:
                if not _is_own(call.code):
                    seconds[_place_of(call.code, modules)] += call.totaltime
    return [
        {"name": name, "file": file, "line": line, "ms": 1000 * spent}
        for (name, file, line), spent in seconds.most_common(MOST_REPORTED)
    ]


class ProfiledSession(Session):
    def run(self, words: list[str]) -> Any:
        refused_paths.clear()
        return super().run(words)

    def _play(self, team: object, log: object) -> Any:
        # Functions in C count as part of their callers.
        profiler = cProfile.Profile(builtins=False)
        answer = profiler.runcall(super()._play, team, log)
        self._wire.note(
            "profile", {"functions": _times(profiler.getstats()), "refused": sorted(refused_paths)}
        )
        return answer
