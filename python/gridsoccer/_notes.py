"""Collects what a class prints and draws, for the replay."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from ._runner import wire


class Notes:
    """Stands in for the runner's `Wire`, to which its log and its `draw` write."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._log = wire.Log(self, recording=True)

    def note(self, kind: str, value: object) -> None:
        self._lines.append(f"{kind} {json.dumps(value, allow_nan=False)}\n")

    def take(self) -> str:
        """The lines that go before the next answer."""
        self._log.finish_line()
        lines, self._lines = self._lines, []
        return "".join(lines)

    @contextmanager
    def copying_output(self) -> Iterator[None]:
        stdout, stderr = (cast(TextIO, _Tee(stream, self._log)) for stream in (sys.stdout, sys.stderr))
        with redirect_stdout(stdout), redirect_stderr(stderr):
            try:
                yield
            finally:
                # A logging handler that was made during the game keeps its stream.
                self._log.write = len


class _Tee:
    """Is the caller's stream in all else, because debuggers and notebooks depend on it."""

    def __init__(self, stream: TextIO | None, log: TextIO) -> None:
        self._stream = stream
        self._log = log

    def write(self, text: str) -> int:
        written = self._stream.write(text) if self._stream else len(text)
        self._log.write(text)
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream or self._log, name)
