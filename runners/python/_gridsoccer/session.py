"""One game, or one question about the team's name."""

import json
import sys

from gridsoccer import COMPASS, Field, Team

from .chance import seed_all
from .drawing import RecordedDraw
from .faults import Fault, fault_line, place_of
from .loading import load_team
from .senses import view_of
from .wire import Log

HOOKS = {"pointStart": "point_start", "pointWon": "point_won", "pointLost": "point_lost", "gameOver": "game_over"}
# A look-up gives the plain word for a subclass of str, such as an enum's member.
ACTIONS = {action: action for action in (*COMPASS, "KICK", "STAY")}


class Session:
    def __init__(self, wire, entry, package):
        self._wire = wire
        self._entry = entry
        self._package = package

    def run(self, words):
        """Takes a `name` or `game` request, and those that follow it. Returns the last answer, unsent."""
        playing = words[0] == "game"
        sys.stdout = sys.stderr = log = Log(self._wire, recording=playing and words[8] == "1")
        try:
            return self._play(self._create(*words[1:]), log) if playing else self._name()
        except BaseException as error:
            return fault_line(error, self._entry)
        finally:
            log.finish_line()
            self._wire.flush()

    def _name(self):
        seed_all(0)
        name = load_team(self._entry, self._package).name
        return f"name {json.dumps(name[:100])}" if isinstance(name, str) else "ok"

    def _create(self, rules, kicker_follows, points, width, height, kick_distance, seed, recording):
        Team.rules = rules
        Team.kicker_follows = kicker_follows == "1"
        Team.points = int(points)
        Team.field = Field(int(width), int(height), int(kick_distance))
        if recording == "1":
            Team.draw = RecordedDraw(self._wire)
        seed_all(int(seed))
        return load_team(self._entry, self._package)()

    def _play(self, team, log):
        wire = self._wire
        answer = "ok"
        while True:
            log.finish_line()
            wire.answer(answer)
            words = wire.requests.readline().split()
            if words[0] == "act":
                answer = self._action(team, team.act(view_of(words)))
                continue
            getattr(team, HOOKS[words[0]])()
            answer = "ok"
            if words[0] == "gameOver":
                return answer

    def _action(self, team, given):
        if isinstance(given, str) and given in ACTIONS:
            return ACTIONS[given]
        where = place_of(team.act, self._entry)
        expected = f"{', '.join(COMPASS)}, KICK or STAY"
        raise Fault("invalid-action", f"{where}: act answered {given!r:.60}, but an action is {expected}")
