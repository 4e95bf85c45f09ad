"""Plays many games at once, with a call from each of them in one request."""

# mypy: allow-untyped-calls

from __future__ import annotations

import contextlib
import errno
import json
import os
import resource
import signal
import struct
import sys
import time
import typing
from base64 import b64decode
from types import MappingProxyType, ModuleType
from typing import Any, NoReturn

from gridsoccer import COMPASS, Sighting, View

from . import guards
from .answers import not_an_action
from .game_chance import Current
from .game_folder import GameFolder
from .session import HOOKS, Session
from .vetting import CannotShare, Sources
from .wire import OK, Log, Wire, line_of

if typing.TYPE_CHECKING:
    from .tracking import Tracking

RECORD = struct.Struct("<12i")
DONE, FAILED = "k", "!"
ANSWERS = {action: str(code) for code, action in enumerate((*COMPASS, "KICK", "STAY"))}
HOOK_NAMES = list(HOOKS.values())
GAME_OVER = HOOK_NAMES.index("game_over")
SHORTAGES = (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC)
LONGEST_FORK_ANSWER = 4096
FARTHEST = 80
SIGHTINGS = [Sighting(way, distance) for distance in range(FARTHEST) for way in COMPASS]


class Surroundings(dict[int, Any]):
    """From three bits for each direction to a mapping. Few patterns occur, so each is made once."""

    def __init__(self, *legend: str) -> None:
        self._legend = legend

    def __missing__(self, bits: int) -> Any:
        names = {way: self._legend[bits >> 3 * index & 7] for index, way in enumerate(COMPASS)}
        return self.setdefault(bits, MappingProxyType(names))


def new_tables() -> tuple[Surroundings, Surroundings]:
    around = Surroundings("empty", "ball", "teammate", "opponent", "blocked")
    return around, Surroundings("field", "goal", "sideline", "out")


class Games:
    """Those that are played in this process."""

    clock = staticmethod(time.process_time)

    def __init__(self, session: Session) -> None:
        self.faults: list[object] = []
        """The record of each call that has failed since the last reply, or None where it is in doubt."""
        self._session = session
        self.games: dict[int, tuple[Any, ...]] = {}
        """By slot: the team, its generators, its modules, and its tables of `around` and `terrain`."""
        self.current = Current()
        self.compares = False

    def failed(self, error: BaseException) -> str:
        """How much memory and stack are left, and the like, is not the same in a batch as alone."""
        is_shortage = isinstance(error, OSError) and error.errno in SHORTAGES
        is_in_doubt = is_shortage or isinstance(error, (MemoryError, RecursionError, CannotShare))
        self.faults.append(None if is_in_doubt else self._session.failure_of(error))
        return FAILED

    def call_all(self, records: bytes) -> str:
        """This loop is most of a turn's cost, so it makes no call that it can do without."""
        games, current, compares = self.games, self.current, self.compares
        restore_modules, new_tuple, sightings = sys.modules.update, tuple.__new__, SIGHTINGS
        answers = []
        for slot, player, tick, x, y, around, terrain, ball, a, b, c, d in RECORD.iter_unpack(records):
            team, current.generators, modules, arounds, terrains = games[slot]
            restore_modules(modules)
            if compares:
                _clear_typing_caches()
            try:
                if player:
                    way, distance = sightings[ball]
                    seen = (sightings[a], sightings[b], sightings[c], sightings[d]) if distance else None
                    view = (
                        player,
                        tick,
                        x,
                        y,
                        arounds[around],
                        terrains[terrain],
                        way,
                        distance or None,
                        seen,
                    )
                    current.view = shown = new_tuple(View, view)
                    action = team.act(shown)
                    answer = isinstance(action, str) and ANSWERS.get(action)
                    if not answer:
                        raise not_an_action(team.act, action, self._session._entry)
                    answers.append(answer)
                else:
                    if tick == GAME_OVER:
                        del games[slot]
                    getattr(team, HOOK_NAMES[tick])()
                    answers.append(DONE)
            except BaseException as error:
                answers.append(self.failed(error))
        return "".join(answers)


def _clear_typing_caches() -> None:
    for clear in vars(typing)["_cleanups"]:
        clear()


def _tracking_for(current: Current) -> Tracking | None:
    """A team that does not use the kit is spared its import."""
    if "gridsoccer.kit" not in sys.modules:
        return None
    from .tracking import Tracking

    return Tracking(current)


class SharedGames(Games):
    """Each has its own copy of the team's modules and of the libraries, and its own chance."""

    def __init__(self, session: Session, sources: Sources) -> None:
        super().__init__(session)
        self.tracking = _tracking_for(self.current)
        self.current.install()
        self.compares = sources.compares
        self._guards = guards.Guards(sources)
        self._path = list(sys.path)
        self._tables = new_tables()
        self._own_names: set[str] = set()

    def create(self, slot: int, settings: list[str]) -> str:
        sys.path[:] = self._path
        for name in self._own_names:
            sys.modules.pop(name, None)
        before = set(sys.modules) - {"__main__"}
        self.current.new_game()
        self._guards.new_game()
        if self.compares:
            _clear_typing_caches()
        if self.tracking:
            self.tracking.new_slot = slot
        try:
            team = self._session._create(*settings)
        except BaseException as error:
            team = None
            self.failed(error)
        loaded: dict[str, ModuleType] = {name: sys.modules[name] for name in set(sys.modules) - before}
        modules = {name: module for name, module in loaded.items() if guards.is_own_module(module)}
        self._own_names.update(modules)
        if team is None:
            return FAILED
        self.games[slot] = (
            team,
            self.current.generators,
            modules,
            *(new_tables() if self.compares else self._tables),
        )
        return DONE


class Forked(BaseException):
    """Takes a new fork out of the batch's loop, so that its team has as much stack as it has alone."""


class ForkedGames:
    """Each has a process, and this one only passes the calls on. It runs none of the team's code."""

    clock = staticmethod(time.perf_counter)
    tracking = None

    def __init__(self, folder: GameFolder) -> None:
        self.faults: list[object] = []
        self._folder = folder
        self._forks: dict[int, tuple[int, int, int]] = {}
        """By slot: the process, the pipe for its calls, and that of its answers."""

    def create(self, slot: int, settings: list[str]) -> str:
        calls, answers = os.pipe(), os.pipe()
        process = os.fork()
        if process == 0:
            raise Forked(slot, settings, calls[0], answers[1])
        os.close(calls[0])
        os.close(answers[1])
        self._forks[slot] = (process, calls[1], answers[0])
        return self._answer_of(slot, False)

    def call_all(self, records: bytes) -> str:
        due = []
        for index, (slot, player, tick, *_) in enumerate(RECORD.iter_unpack(records)):
            due.append((slot, not player and tick == GAME_OVER))
            # A game that has failed has no process.
            with contextlib.suppress(KeyError, BrokenPipeError):
                os.write(self._forks[slot][1], records[index * RECORD.size : (index + 1) * RECORD.size])
        return "".join([self._answer_of(slot, is_last) for slot, is_last in due])

    def close(self) -> None:
        for slot in list(self._forks):
            self._end(slot)

    def _answer_of(self, slot: int, is_last: bool) -> str:
        said = os.read(self._forks[slot][2], LONGEST_FORK_ANSWER).decode() if slot in self._forks else ""
        answer = said[:1] or FAILED
        if answer == FAILED:
            try:
                self.faults.append(json.loads(said[1:]))
            except ValueError:
                self.faults.append(None)
        if slot in self._forks and (is_last or answer == FAILED):
            self._end(slot)
        return answer

    def _end(self, slot: int) -> None:
        process, calls, answers = self._forks.pop(slot)
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
        os.close(calls)
        os.close(answers)
        self._folder.remove_copy(slot)


def _peak_kb() -> int:
    """Only Linux has a limit on memory."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss if sys.platform == "linux" else 0


def _play_in_fork(
    session: Session,
    folder: GameFolder,
    most_mb: int,
    slot: int,
    settings: list[str],
    calls: int,
    answers: int,
) -> NoReturn:
    try:
        most_kb = _peak_kb() + 1024 * most_mb
        folder.move_to_copy(slot)
        game = Games(session)
        try:
            game.games[slot] = (session._create(*settings), None, {}, *new_tables())
            answer = DONE
        except BaseException as error:
            answer = game.failed(error)
        # Alone, a game's folder is measured after each call that is not a turn.
        while _peak_kb() <= most_kb and not (answer in (DONE, FAILED) and folder.is_overfull()):
            os.write(answers, (answer + json.dumps(game.faults[0]) if game.faults else answer).encode())
            answer = game.call_all(os.read(calls, RECORD.size))
    finally:
        os._exit(0)


def _answer_requests(wire: Wire, games: SharedGames | ForkedGames) -> None:
    answer = OK
    with wire.long_requests() as requests:
        while not guards.refusals:
            wire.answer(answer)
            kind, _, rest = requests.readline().rstrip().partition(b" ")
            started = games.clock()
            extras: dict[str, object] = {}
            if kind == b"calls":
                records, _, tracked = rest.partition(b" ")
                if games.tracking:
                    games.tracking.receive(tracked)
                answers = games.call_all(b64decode(records))
            elif kind == b"games":
                creates = map(str.split, rest.decode().split(";"))
                answers = "".join([games.create(int(slot), settings) for slot, _, *settings in creates])
                if games.tracking:
                    extras["seeds"] = games.tracking.take_seeds()
            else:
                return
            if games.faults:
                extras["faults"], games.faults = games.faults, []
            if extras:
                answers += " " + json.dumps(extras)
            answer = line_of(f"{round((games.clock() - started) * 1e6)} {answers}")
    raise guards.refusals[0]


def play_batch(
    wire: Wire, folder: GameFolder, entry: str, package: str | None, fork_mb: str | None = None
) -> bytes:
    """Answers requests until `end`. Returns the last answer, unsent."""
    sys.stdout = sys.stderr = Log(wire, recording=False)
    session, forks = Session(wire, entry, package), ForkedGames(folder)
    try:
        _answer_requests(wire, forks if fork_mb else SharedGames(session, Sources(entry, package)))
    except CannotShare as reason:
        return bytes(line_of(f"alone {json.dumps(str(reason))}"))
    except Forked as forked:
        game = forked.args
    else:
        forks.close()
        return bytes(OK)
    _play_in_fork(session, folder, int(fork_mb or 0), *game)
