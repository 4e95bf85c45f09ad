"""Refuses a team what bubblewrap would, with or without it, so that the team plays the same everywhere.

It is no barrier: code in C and child processes pass it by.
"""

from __future__ import annotations

import errno
import genericpath
import os
import sys
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from .faults import StartsGames
from .game_folder import PARTS, GameFolder

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
DEVICES = (os.path.abspath(os.devnull), "/dev/zero", "/dev/stdout", "/dev/stderr")
THIS_MACHINE = (None, "", "0.0.0.0", "127.0.0.1", "::", "::1")

READS = ("os.chdir", "os.listdir", "os.scandir")
CHANGES = ("os.chmod", "os.chown", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime")
CHANGES_OF_TWO = ("os.link", "os.rename")
LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname")
SENDS = ("socket.connect", "socket.sendmsg", "socket.sendto")

MOST_NOTED = 200

refused_paths: set[str] = set()
"""For `check` to tell of, since a team may carry on without them."""


def _error(number: int, *path: Any) -> OSError:
    if len(refused_paths) < MOST_NOTED:
        refused_paths.update(map(os.fsdecode, path))
    return OSError(number, os.strerror(number), *map(os.fspath, path))


def _as_folder(path: Any) -> str:
    """With a separator at the end, so that `startswith` tells whether one path holds another."""
    return os.path.join(os.path.normcase(os.path.abspath(os.fsdecode(path))), "")


def _is_path(given: object) -> bool:
    return isinstance(given, (str, bytes, os.PathLike))


class Files:
    def __init__(self, visible: Sequence[tuple[str, bool]], folder: GameFolder) -> None:
        self._folder = folder
        self._first = _as_folder(folder.first)
        first = [(os.path.join(folder.first, part), True) for part in PARTS]
        everything = [("/dev", True), ("/proc", True), (os.devnull, True), *visible, *first]
        self._visible = [(_as_folder(path), is_shown) for path, is_shown in reversed(everything)]

    def read(self, given: object, *_: object) -> None:
        if _is_path(given) and not self._is_shown(_as_folder(given)):
            raise _error(errno.ENOENT, given)

    def look_at(self, given: object) -> None:
        """The folders on the way to what is shown exist too."""
        if _is_path(given):
            path = _as_folder(given)
            below = [_as_folder(self._folder.path), *(top for top, is_shown in self._visible if is_shown)]
            if not any(each.startswith(path) for each in below):
                self.read(given)

    def change(self, given: Any, *_: object) -> None:
        if not _is_path(given) or self._is_own(path := _as_folder(given)):
            return
        if path.startswith(self._first):
            # A library has kept a path from before this fork had its own. The game is played again alone.
            os._exit(0)
        if os.path.abspath(given) not in DEVICES:
            raise _error(errno.EROFS, given)

    def change_both(self, source: object, target: object, *_: object) -> None:
        self.change(source)
        self.change(target)

    def open(self, given: object, _: object, flags: int) -> None:
        (self.change if flags & WRITING else self.read)(given)

    def link(self, source: Any, link: Any, *_: object) -> None:
        self.change_both(os.path.join(os.path.dirname(os.fsdecode(link)), os.fsdecode(source)), link)

    def open_database(self, given: object) -> None:
        if given not in ("", ":memory:"):
            self.change(given)

    def _is_own(self, path: str) -> bool:
        return path.startswith(_as_folder(self._folder.path))

    def _is_shown(self, path: str) -> bool:
        return self._is_own(path) or next(
            (shown for top, shown in self._visible if path.startswith(top)), False
        )


class Network:
    """A process can reach only itself, as asyncio does on Windows."""

    def __init__(self) -> None:
        self._bound: list[weakref.ref[Any]] = []

    def bind(self, socket: Any, _: object) -> None:
        self._bound += [weakref.ref(socket)] if hasattr(socket, "__weakref__") else []

    def look_up(self, host: object, *_: object) -> None:
        if host not in THIS_MACHINE:
            socket = sys.modules["_socket"]
            raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    def send(self, _: object, address: Any) -> None:
        sockets = [socket for held in self._bound if (socket := held()) and socket.fileno() >= 0]
        own = [socket.getsockname() for socket in sockets]
        if address is None or address in own:
            return
        is_local = isinstance(address, tuple) and address[0] in THIS_MACHINE
        if not (is_local and any(isinstance(name, tuple) and name[1] == address[1] for name in own)):
            raise _error(errno.ENETUNREACH)


class _Checked:
    """For a function that raises no audit event. Python 3.9's pathlib would bind a closure as a method."""

    def __init__(self, function: Callable[..., Any], check: Callable[[object], None]) -> None:
        self._function, self._check = function, check
        self.__name__ = function.__name__

    def __call__(self, path: object, *args: object, **options: object) -> Any:
        try:
            self._check(path)
        except FileNotFoundError:
            if self.__name__ == "access":
                return False
            raise
        return self._function(path, *args, **options)


def _check_looks(files: Files) -> None:
    for name in ("access", "lstat", "stat"):
        function = getattr(os, name)
        setattr(os, name, checked := _Checked(function, files.look_at))
        for supporting in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            supporting.update([checked] if function in supporting else [])
    # On Windows these have their own way to the system.
    for name in ("exists", "isdir", "isfile"):
        setattr(os.path, name, getattr(genericpath, name))


def _refuse_semaphores() -> None:
    """multiprocessing keeps them in /dev/shm, which games would share."""
    module = vars(__import__("_multiprocessing"))

    class SemLock(module["SemLock"]):  # type: ignore[misc, valid-type]
        def __new__(cls, *_: object, **__: object) -> Any:
            raise _error(errno.EROFS, "/dev/shm")

    module["SemLock"] = SemLock


def _refuse_games(*_: object) -> None:
    raise StartsGames("a team that is being judged cannot start games of its own")


def confine(visible: Sequence[tuple[str, bool]], folder: GameFolder) -> None:
    """For good, in this process and its forks. `visible` is as in src/process/visible-files.ts."""
    files, network = Files(visible, folder), Network()
    checks: dict[str, Callable[..., None]] = {
        **dict.fromkeys(READS, files.read),
        **dict.fromkeys(CHANGES, files.change),
        **dict.fromkeys(CHANGES_OF_TWO, files.change_both),
        **dict.fromkeys(LOOK_UPS, network.look_up),
        **dict.fromkeys(SENDS, network.send),
        "open": files.open,
        "os.symlink": files.link,
        "sqlite3.connect": files.open_database,
        "socket.bind": network.bind,
        "gridsoccer.launch": _refuse_games,
    }

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in checks:
            checks[event](*args)

    _check_looks(files)
    _refuse_semaphores()
    sys.addaudithook(audit)
