"""The Node process behind one call. src/bridge is the other end."""

from __future__ import annotations

import io
import json
import math
import numbers
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any, cast

from ._node import launch_for
from ._types import LoadError, StrPath

if sys.platform == "linux":
    import fcntl

# Python 3.9 has no name for it.
_F_SETPIPE_SZ = 1031
_WIDE_PIPE_BYTES = 2**20
_MOST_CLEANUP_SECONDS = 10
_LAST_ERROR_CHARACTERS = 2000
# The names within these are a team's own, and stay as they are.
_PARAMETERS = ("params", "start")
_EXCEPTIONS = {kind.__name__: kind for kind in (LoadError, OSError, RuntimeError, TypeError, ValueError)}

Handler = Callable[[str], "str | None"]
"""Takes the rest of a line from Node, and returns the answer if one is due."""


@lru_cache(maxsize=256)
def snake_case(text: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z]", lambda capital: f"_{capital[0].lower()}", text)


@lru_cache(maxsize=256)
def _camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda letter: letter[1].upper(), name)


def _for_node(value: Any, name: str = "", rename: Callable[[str], str] = _camel_case) -> object:
    """As JSON can hold it. `None` is left out of a dict, so that Node's default applies."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Mapping):
        spell = str if name in _PARAMETERS else rename
        named = ((str(key), item) for key, item in value.items() if item is not None)
        return {spell(key): _for_node(item, key, spell) for key, item in named}
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):
        # One of numpy's numbers or arrays.
        return _for_node(value.tolist(), name, rename)
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return float(value)
    if isinstance(value, Iterable):
        return [_for_node(item, name, rename) for item in value]
    raise TypeError(f"{name} cannot be {value!r}")


def _from_node(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            snake_case(key): item if key in _PARAMETERS else _from_node(item) for key, item in value.items()
        }
    return [_from_node(item) for item in value] if isinstance(value, list) else value


class Bridge:
    """A context manager. Once it has been left, Node and all that it started have gone."""

    def __init__(self) -> None:
        command, environment = launch_for("dist/bridge/main.js")
        self.warnings: list[str] = []
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        # In a group of its own, so that Ctrl-C at a debugger's prompt does not end the game.
        self._process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._to_node = cast("IO[bytes]", self._process.stdin)
        self._from_node = cast("io.BufferedReader", self._process.stdout)

    def __enter__(self) -> Bridge:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self._send_line("stop")
            with suppress(OSError):
                self._to_node.close()
            self._from_node.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_MOST_CLEANUP_SECONDS)
        finally:
            self._kill()
            self._errors.close()

    def call(self, request: Mapping[str, object], handlers: Mapping[str, Handler] | None = None) -> Any:
        self.send(request)
        return self.receive(handlers)

    def send(self, request: Mapping[str, object]) -> None:
        self._send_line(json.dumps(_for_node(request)))

    def receive(self, handlers: Mapping[str, Handler] | None = None) -> Any:
        """Returns the result. Until then, each line from Node goes to the handler for its first word."""
        for line in self._from_node:
            word, _, rest = line.decode().partition(" ")
            if handlers and word in handlers:
                if answer := handlers[word](rest):
                    self._send_line(answer)
            elif word == "notice":
                print(f"gridsoccer: {json.loads(rest)}", file=sys.stderr, flush=True)
            elif word == "warning":
                self.warnings.append(json.loads(rest))
            elif word == "error":
                kind, message = json.loads(rest)
                raise _EXCEPTIONS[kind](message)
            elif word == "result" and line.endswith(b"\n"):
                return _from_node(json.loads(rest))
        raise self._death()

    def widen_pipe(self) -> None:
        """Lets Node write a large answer without waiting for it to be read."""
        if sys.platform == "linux":
            # Linux refuses if the user has too much in pipes already.
            with suppress(PermissionError):
                fcntl.fcntl(self._from_node, _F_SETPIPE_SZ, _WIDE_PIPE_BYTES)

    def read_into(self, block: memoryview) -> None:
        """Fills it with the bytes that follow a result."""
        if self._from_node.readinto(block) < block.nbytes:
            raise self._death()

    def _send_line(self, line: str) -> None:
        try:
            self._to_node.write(f"{line}\n".encode())
            self._to_node.flush()
        except OSError:
            # Node has gone, which the next read reports.
            pass

    def _death(self) -> RuntimeError:
        status = self._process.wait()
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace")[-_LAST_ERROR_CHARACTERS:]
        return RuntimeError(f"gridsoccer's Node process {how}\n{said}".strip())

    def _kill(self) -> None:
        """The group holds the compiler of script teams, which would leave a moment after Node."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()


def ask(request: Mapping[str, object]) -> Any:
    with Bridge() as bridge:
        return bridge.call(request)


def write_files(*files: tuple[StrPath, str, str]) -> None:
    """Each is a path, its kind in src/files/kinds.ts, and its text. A refusal is an `OSError`."""
    ask(
        {
            "call": "write",
            "files": [{"path": os.fspath(path), "kind": kind, "text": text} for path, kind, text in files],
        }
    )
