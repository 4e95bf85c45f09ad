"""Plays many games in one process, with a call from each of them in one request."""

from __future__ import annotations

import json
import struct
import sys
import time
from base64 import b64decode
from types import MappingProxyType, ModuleType
from typing import Any

from gridsoccer import COMPASS, Sighting, Team, View

from .game_chance import Current, Generators
from .outside_state import CannotBatch, OutsideState, is_own
from .preloading import libraries_named_by, preload
from .session import HOOKS, Session
from .wire import OK, Log, Wire, line_of

RECORD = struct.Struct("<12i")
DONE, FAILED = "k", "!"
ANSWERS = {action: str(code) for code, action in enumerate((*COMPASS, "KICK", "STAY"))}
HOOK_NAMES = list(HOOKS.values())
FARTHEST = 80
SIGHTINGS = [Sighting(way, distance) for distance in range(FARTHEST) for way in COMPASS]


class Surroundings(dict[int, Any]):
    """From three bits for each direction to a mapping. Few patterns occur, so each is made once."""

    def __init__(self, *legend: str) -> None:
        self._legend = legend

    def __missing__(self, bits: int) -> Any:
        names = {way: self._legend[bits >> 3 * index & 7] for index, way in enumerate(COMPASS)}
        return self.setdefault(bits, MappingProxyType(names))


AROUND = Surroundings("empty", "ball", "teammate", "opponent", "blocked")
TERRAIN = Surroundings("field", "goal", "sideline", "out")


class Game:
    """A team with its own copy of its modules, and its own chance."""

    __slots__ = ("generators", "modules", "team", "torch_state")

    def __init__(self, team: Team, generators: Generators, modules: dict[str, ModuleType]) -> None:
        self.team = team
        self.generators = generators
        self.modules = modules
        self.torch_state: object = None


class Batch:
    def __init__(self, wire: Wire, entry: str, package: str | None) -> None:
        sys.stdout = sys.stderr = Log(wire, recording=False)
        self._wire = wire
        self._session = Session(wire, entry, package)
        self._current = Current()
        self._real_chance = self._current.install()
        self._unused_chance = self._real_chance()
        preload(name for name in libraries_named_by(entry) if name not in sys.modules)
        self._games: dict[int, Game] = {}
        self._path = list(sys.path)
        self._own_names: set[str] | None = None
        self._modules_seen = set(sys.modules)
        self._torch = sys.modules.get("torch")
        self._outside_state = OutsideState()

    def run(self) -> bytes:
        """Answers requests until `end`. Returns the last answer, unsent."""
        answer: bytes = OK
        trips = 0
        try:
            with self._wire.long_requests() as requests:
                while True:
                    self._wire.answer(answer)
                    kind, _, rest = requests.readline().rstrip().partition(b" ")
                    started = time.process_time()
                    if kind == b"end":
                        self._check()
                        return bytes(OK)
                    answers = self._create_all(rest.decode()) if kind == b"games" else self._call_all(rest)
                    answer = line_of(f"{round((time.process_time() - started) * 1e6)} {answers}")
                    self._check_imports()
                    trips += 1
                    # Ever more seldom, since a large library takes milliseconds to check.
                    if trips & (trips - 1) == 0:
                        self._check()
        except CannotBatch as reason:
            return bytes(line_of(f"alone {json.dumps(str(reason))}"))

    def _check(self) -> None:
        self._outside_state.check()
        if self._real_chance() != self._unused_chance:
            raise CannotBatch("a library draws on random numbers that its games would share")

    def _check_imports(self) -> None:
        if len(sys.modules) == len(self._modules_seen):
            return
        for name in set(sys.modules) - self._modules_seen - (self._own_names or set()):
            if is_own(sys.modules[name]) or name in ("numpy.random", "torch"):
                raise CannotBatch(f"it imports {name} in a function, and not at the top of a file")
        self._modules_seen = set(sys.modules)

    def _create_all(self, requests: str) -> str:
        return "".join(self._create(*request.split()) for request in requests.split(";"))

    def _create(self, slot: str, _: str, *settings: str) -> str:
        sys.path[:] = self._path
        for name in self._own_names or ():
            sys.modules.pop(name, None)
        before = set(sys.modules) - {"__main__"}
        generators = self._current.generators = Generators()
        try:
            team = self._session._create(*settings)
        except BaseException:
            team = None
        modules = {name: sys.modules[name] for name in set(sys.modules) - before if is_own(sys.modules[name])}
        if team is not None and self._games and set(modules) != self._own_names:
            raise CannotBatch("its games import different files")
        self._own_names = (self._own_names or set()) | set(modules)
        if team is None:
            return FAILED
        game = self._games[int(slot)] = Game(team, generators, modules)
        game.torch_state = self._torch.get_rng_state() if self._torch else None
        return DONE

    def _call_all(self, records: bytes) -> str:
        """This loop is most of a turn's cost, so it makes no call that it can do without."""
        games, current, torch = self._games, self._current, self._torch
        restore_modules, new_tuple, sightings = sys.modules.update, tuple.__new__, SIGHTINGS
        answers = []
        calls = RECORD.iter_unpack(b64decode(records))
        for slot, player, tick, x, y, around, terrain, ball, a, b, c, d in calls:
            game = games[slot]
            current.generators = game.generators
            restore_modules(game.modules)
            if torch:
                torch.set_rng_state(game.torch_state)
            try:
                if player:
                    way, distance = sightings[ball]
                    seen = (sightings[a], sightings[b], sightings[c], sightings[d]) if distance else None
                    view = (player, tick, x, y, AROUND[around], TERRAIN[terrain], way, distance or None, seen)
                    answers.append(ANSWERS[game.team.act(new_tuple(View, view))])
                else:
                    answers.append(self._hook(slot, HOOK_NAMES[tick]))
            except BaseException:
                answers.append(FAILED)
            if torch:
                game.torch_state = torch.get_rng_state()
        return "".join(answers)

    def _hook(self, slot: int, name: str) -> str:
        game = self._games.pop(slot) if name == "game_over" else self._games[slot]
        getattr(game.team, name)()
        return DONE
