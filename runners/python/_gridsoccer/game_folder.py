"""The folder in which a game may write. Each game finds it as it was before any of the team's code ran."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator

from . import faults

PARTS = ("team", "home", "tmp")


def _paths_below(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    """A folder comes before what it holds. Links are not followed."""
    for entry in list(os.scandir(folder)):
        yield entry.path, entry.stat(follow_symlinks=False)
        if entry.is_dir(follow_symlinks=False):
            yield from _paths_below(entry.path)


def _empty(folder: str) -> None:
    os.chmod(folder, 0o700)
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            _empty(entry.path)
            os.rmdir(entry.path)
        else:
            os.unlink(entry.path)


class GameFolder:
    """It holds `team`, which is the working directory, `home` and `tmp`. The judge makes the first."""

    def __init__(self, mb: int, files: int) -> None:
        self.first = self.path = os.path.dirname(faults.ROOT)
        self._most_bytes, self._most_files = mb * 1_000_000, files
        self._contents: list[tuple[str, int, bytes | None]] = []
        """Each path from the top, its mode, and its bytes unless it is a folder."""
        self._enter()
        if sys.platform != "win32":
            import resource

            # The judge only samples the folder, and cannot see a temporary file that has no name.
            resource.setrlimit(resource.RLIMIT_FSIZE, (self._most_bytes, self._most_bytes))

    def remember(self) -> None:
        """Call it after libraries are imported, so that each game finds the caches that they made."""
        for path, about in _paths_below(self.path):
            name, mode = path[len(self.path) :], stat.S_IMODE(about.st_mode)
            if stat.S_ISDIR(about.st_mode):
                self._contents.append((name, mode, None))
            elif stat.S_ISREG(about.st_mode):
                with open(path, "rb") as file:
                    self._contents.append((name, mode, file.read()))

    def restore(self) -> None:
        _empty(self.path)
        self._fill()

    def move_to_copy(self, slot: int) -> None:
        """For a fork that plays while others do."""
        self.path = self._copy(slot)
        os.mkdir(self.path)
        self._fill()

    def remove_copy(self, slot: int) -> None:
        if os.path.isdir(copy := self._copy(slot)):
            _empty(copy)
            os.rmdir(copy)

    def is_overfull(self) -> bool:
        try:
            found = [about for _, about in _paths_below(self.path)]
        except OSError:
            return True
        size = sum(about.st_size for about in found if not stat.S_ISDIR(about.st_mode))
        return size > self._most_bytes or len(found) > self._most_files

    def _copy(self, slot: int) -> str:
        return os.path.join(self.first, f"game-{slot}")

    def _fill(self) -> None:
        for name, mode, content in self._contents:
            if content is None:
                os.mkdir(self.path + name, mode)
                continue
            with open(os.open(self.path + name, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
                file.write(content)
        self._enter()

    def _enter(self) -> None:
        team, home, temporary = (os.path.join(self.path, part) for part in PARTS)
        os.chdir(team)
        os.environ.update(HOME=home, USERPROFILE=home, TMPDIR=temporary)
        faults.ROOT = team
        faults.SPELLINGS = {home: "~", temporary: "$TMPDIR"}
        if "tempfile" in sys.modules:
            vars(sys.modules["tempfile"])["tempdir"] = temporary
