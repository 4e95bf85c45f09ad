"""One game, or one question about the team's name and parameters."""

import json
import sys

from gridsoccer import COMPASS, Field, Team
from gridsoccer._params import create_team, declarations_of

from .answers import not_an_action
from .chance import seed_all
from .diagnosis import explain, silent_mistakes_of
from .drawing import RecordedDraw
from .faults import failure_of
from .loading import load_team
from .senses import view_of
from .wire import OK, Log, line_of

HOOKS = {"pointStart": "point_start", "pointWon": "point_won", "pointLost": "point_lost", "gameOver": "game_over"}
ACTIONS = {action: line_of(action) for action in (*COMPASS, "KICK", "STAY")}


class Session:
    def __init__(self, wire, entry, package):
        self._wire = wire
        self._entry = entry
        self._package = package
        self._team_class = None

    def failure_of(self, error):
        return explain(failure_of(error, self._entry), self._team_class)

    def run(self, words):
        """Takes a `name` or `game` request, and those that follow it. Returns the last answer, unsent."""
        playing = words[0] == "game"
        sys.stdout = sys.stderr = log = Log(self._wire, recording=playing and words[8] == "1")
        try:
            return self._play(self._create(*words[1:]), log) if playing else self._name()
        except BaseException as error:
            return line_of(f"fault {json.dumps(self.failure_of(error))}")
        finally:
            log.finish_line()
            self._wire.send_notes()

    def _name(self):
        seed_all(0)
        team_class = load_team(self._entry, self._package)
        name = team_class.name[:100] if isinstance(team_class.name, str) else ""
        info = {"name": name, "params": declarations_of(team_class), "mistakes": silent_mistakes_of(team_class)}
        return line_of(f"team {json.dumps(info)}")

    def _create(self, rules, kicker_follows, points, width, height, kick_distance, seed, recording, values="{}"):
        Team.rules = rules
        Team.kicker_follows = kicker_follows == "1"
        Team.points = int(points)
        Team.field = Field(int(width), int(height), int(kick_distance))
        if recording == "1":
            Team.draw = RecordedDraw(self._wire)
        seed_all(int(seed))
        self._team_class = load_team(self._entry, self._package)
        return create_team(self._team_class, json.loads(values))

    def _play(self, team, log):
        wire = self._wire
        answer = OK
        while True:
            if log.unfinished:
                log.finish_line()
            wire.answer(answer)
            words = wire.request()
            if words[0] == "act":
                given = team.act(view_of(words))
                answer = isinstance(given, str) and ACTIONS.get(given)
                if not answer:
                    raise not_an_action(team.act, given, self._entry)
                continue
            getattr(team, HOOKS[words[0]])()
            answer = OK
            if words[0] == "gameOver":
                return answer
