"""Answers Node's requests for the teams that are classes in this process."""

from __future__ import annotations

import ast
import inspect
import json
import linecache
import os
import sys
import threading
import traceback
import warnings
from bdb import BdbQuit
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ._attributes import restoring
from ._bridge import Handler
from ._chance import RandomStreams, random_streams
from ._contract import COMPASS, Draw, Field, Team
from ._notes import Notes
from ._params import create_team
from ._runner import answers, diagnosis, drawing, faults, senses, session

_ACTIONS = {action: action for action in (*COMPASS, "KICK", "STAY")}
# Node words every fault. It is sent this with a record, and sends it back with the message.
_RAISE = "raise "

# The settings on `Team` and the state of `random` belong to the whole process.
_ONE_CALL_AT_A_TIME = threading.RLock()


def _is_debugger_quitting(error: BaseException) -> bool:
    """From Python 3.14, pdb quits with `sys.exit`."""
    modules = [frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error, BdbQuit) or (isinstance(error, SystemExit) and modules[-1] == "pdb")


class _ClassHost:
    def __init__(
        self, classes: Mapping[str, type[Team]], streams: RandomStreams, notes: Notes, forfeits: bool
    ) -> None:
        self._classes = classes
        self._streams = streams
        self._notes = notes
        self._forfeits = forfeits
        self._teams: dict[str, Team] = {}
        self._game: dict[str, Any] = {}

    def start_game(self, announcement: str) -> None:
        self._game = json.loads(announcement)

    def answer(self, team_id: str, request: str) -> str:
        if request.startswith(_RAISE):
            raise self._with_game_named(team_id, ValueError(json.loads(request.removeprefix(_RAISE))))
        self._streams.switch_to(team_id)
        try:
            answer = self._call_team(team_id, request.split())
        except (Exception, SystemExit) as error:
            if _is_debugger_quitting(error):
                raise
            if self._forfeits:
                answer = f"fault {json.dumps(self._failure_of(team_id, error))}"
            elif isinstance(error, faults.TeamFault):
                answer = _RAISE + json.dumps(error.failure)
            else:
                self._add_cure(team_id, error)
                self._with_game_named(team_id, error)
                raise
        return self._notes.take() + answer

    def _call_team(self, team_id: str, words: list[str]) -> str:
        if words[0] == "act":
            given = self._teams[team_id].act(senses.view_of(words))
            if not (isinstance(given, str) and given in _ACTIONS):
                raise self._not_an_action(team_id, given)
            # A member of an enum of strings may print as something else.
            return _ACTIONS[given]
        if words[0] == "game":
            self._set_up(*words[1:9])
            values = json.loads(words[9]) if words[9:] else {}
            self._teams[team_id] = create_team(self._classes[team_id], values)
        else:
            getattr(self._teams[team_id], session.HOOKS[words[0]])()
        return "ok"

    def _set_up(self, rules: Any, kicker_follows: str, *numbers: str) -> None:
        """On `Team`, as under the judge, so that a subclass may use the same names for its own ends."""
        points, width, height, kick_distance, seed, recording = map(int, numbers)
        Team.rules, Team.kicker_follows, Team.points = rules, kicker_follows == "1", points
        Team.field = Field(width, height, kick_distance)
        Team.draw = drawing.RecordedDraw(self._notes) if recording else Draw()
        self._streams.seed(seed)

    def _not_an_action(self, team_id: str, given: object) -> Any:
        team = self._classes[team_id]
        with _places_relative_to(team):
            return answers.not_an_action(team.act, given, team.__name__, _parse_cached)

    def _failure_of(self, team_id: str, error: BaseException) -> Any:
        # This package may be installed below the team's folder, where its lines would count as the team's.
        while error.__traceback__ and error.__traceback__.tb_frame.f_globals is globals():
            error.__traceback__ = error.__traceback__.tb_next
        team = self._classes[team_id]
        with _places_relative_to(team):
            return diagnosis.explain(faults.failure_of(error, team.__name__), team, _parse_cached)

    def _add_cure(self, team_id: str, error: BaseException) -> None:
        failure = self._failure_of(team_id, error)
        if failure.get("hint") and "line" in failure:
            _add_note(error, "{file}:{line}: {hint}".format(**failure))

    def _with_game_named(self, team_id: str, error: BaseException) -> BaseException:
        side = "west" if self._game["west"] == team_id else "east"
        name = self._classes[team_id].__name__
        _add_note(error, f"{name} was playing {side}, with seed={self._game['seed']}.")
        return error


def _add_note(error: BaseException, note: str) -> None:
    if sys.version_info >= (3, 11):
        error.add_note(note)
    else:
        print(note, file=sys.stderr)


def warnings_about(team: type[Team]) -> list[str]:
    with _places_relative_to(team):
        mistakes = diagnosis.silent_mistakes_of(team, _parse_cached)
    return ["{file}:{line}: {words}".format(**mistake) for mistake in mistakes]


def _parse_cached(path: str) -> ast.Module:
    """A notebook's cell has no file, and its text is only in `linecache`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse("".join(linecache.getlines(path)))


@contextmanager
def _places_relative_to(team: type[Team]) -> Iterator[None]:
    """The runner names only the lines under its ROOT, which under the judge is the team's folder."""
    code = getattr(inspect.unwrap(team.act), "__code__", None)
    with restoring(faults, "ROOT"):
        faults.ROOT = os.path.dirname(os.path.abspath(code.co_filename)) if code else os.getcwd()
        yield


@contextmanager
def serving(
    classes: Mapping[str, type[Team]], *, recording: bool, forfeits: bool
) -> Iterator[Mapping[str, Handler]]:
    """Yields the bridge's handlers, and afterwards undoes all that the games changed in this process."""
    if not classes:
        yield {}
        return
    with ExitStack() as stack:
        stack.enter_context(_ONE_CALL_AT_A_TIME)
        stack.enter_context(restoring(Team, "rules", "kicker_follows", "points", "field", "draw"))
        notes = Notes()
        if recording:
            stack.enter_context(notes.copying_output())
        host = _ClassHost(classes, stack.enter_context(random_streams()), notes, forfeits)
        yield {"start": host.start_game, **{team_id: partial(host.answer, team_id) for team_id in classes}}
