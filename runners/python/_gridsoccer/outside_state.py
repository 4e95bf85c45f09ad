"""Notices when a team keeps something where its other games in this process could find it."""

from __future__ import annotations

import _thread
import os
import sys
from collections.abc import Iterator, Mapping
from operator import is_
from types import ModuleType

import gridsoccer

from .faults import ROOT

SETTINGS = ("rules", "kicker_follows", "points", "field")


class CannotBatch(BaseException):
    """Its message says why, as a clause."""


def is_own(module: object) -> bool:
    attributes = getattr(module, "__dict__", {})
    places = [attributes.get("__file__"), *(attributes.get("__path__") or [])]
    return any(isinstance(place, str) and (place + os.sep).startswith(ROOT + os.sep) for place in places)


def _is_state(name: object, value: object) -> bool:
    """Importing a module, or giving a warning, adds to other modules and keeps nothing of a game's."""
    return not (isinstance(value, ModuleType) or name in SETTINGS or str(name).startswith("__"))


class OutsideState:
    def __init__(self) -> None:
        self._seen = {owner: dict(now) for owner, now in self._namespaces()}
        self._environment = dict(os.environ)
        self._threads = _thread._count()

    @staticmethod
    def _namespaces() -> Iterator[tuple[str, Mapping[str, object]]]:
        yield "gridsoccer.Team", vars(gridsoccer.Team)
        for name, module in list(sys.modules.items()):
            if type(module) is ModuleType and not name.startswith("_gridsoccer") and not is_own(module):
                yield name, vars(module)

    def check(self) -> None:
        if dict(os.environ) != self._environment:
            raise CannotBatch("it changes the environment")
        if os.getcwd() != ROOT:
            raise CannotBatch("it changes the working directory")
        if _thread._count() > self._threads:
            raise CannotBatch("it starts a thread")
        for owner, now in self._namespaces():
            before = self._seen.get(owner)
            if before is None:
                self._seen[owner] = dict(now)
            elif len(before) != len(now) or not all(map(is_, before.values(), now.values())):
                self._check_names(owner, before, now)

    def _check_names(self, owner: str, before: Mapping[str, object], now: Mapping[str, object]) -> None:
        missing = object()
        for name in {**before, **now}:
            value = now.get(name, missing)
            if value is not before.get(name, missing) and _is_state(name, value):
                raise CannotBatch(f"it changes {owner}.{name}, which its games would share")
        self._seen[owner] = dict(now)
