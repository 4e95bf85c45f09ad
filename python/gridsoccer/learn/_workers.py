"""The Node processes that hold an environment's games. src/bridge/environment.ts is the other end."""

from __future__ import annotations

import itertools
import numbers
import os
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from .._bridge import Bridge

# With fewer games a worker saves little more than it costs to wake, and each takes about 80 MB.
_LEAST_GAMES_EACH = 256
_MOST_BY_DEFAULT = 8


class Worker(NamedTuple):
    bridge: Bridge
    games: slice


def _default_jobs(games: int) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, games // _LEAST_GAMES_EACH, _MOST_BY_DEFAULT)


def _shares(games: int, jobs: int | None) -> list[slice]:
    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, numbers.Integral) or jobs < 1):
        raise ValueError(f"jobs must be a whole number from 1 up, not {jobs!r}")
    count = max(min(_default_jobs(games) if jobs is None else int(jobs), games), 1)
    return [slice(games * index // count, games * (index + 1) // count) for index in range(count)]


def _close(bridges: ExitStack, owner: int) -> None:
    # A forked copy of an environment must not stop its parent's workers.
    if os.getpid() == owner:
        bridges.close()


class Workers:
    """An environment and its copies may share them. Each has a number, and the last to leave closes them."""

    def __init__(self, games: int, jobs: int | None) -> None:
        bridges = ExitStack()
        self._owner = os.getpid()
        self.close = weakref.finalize(self, _close, bridges, self._owner)
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._present: set[int] = set()
        self._gone: list[int] = []
        self._all = [Worker(bridges.enter_context(Bridge()), share) for share in _shares(games, jobs)]
        if games >= _LEAST_GAMES_EACH:
            for worker in self._all:
                worker.bridge.widen_pipe()

    def __len__(self) -> int:
        return len(self._all)

    def join(self) -> int:
        copy = next(self._numbers)
        self._present.add(copy)
        return copy

    def leave(self, copy: int) -> None:
        """The garbage collector may call this in the middle of a call, so Node is told before the next."""
        self._present.discard(copy)
        self._gone.append(copy)
        if not self._present:
            self.close()

    @contextmanager
    def in_use(self, copy: int) -> Iterator[list[Worker]]:
        """An error within closes them, since what is left of an answer would be taken for the next one."""
        if not self.close.alive or copy not in self._present:
            raise RuntimeError("the environment has been closed, or was interrupted in the middle of a call")
        if os.getpid() != self._owner:
            raise RuntimeError("an environment cannot be used across a fork: make it in the subprocess")
        with self._lock:
            try:
                while self._gone:
                    request = {"call": "close", "copy": self._gone.pop()}
                    for worker in self._all:
                        worker.bridge.send(request)
                yield self._all
            except BaseException:
                self.close()
                raise
