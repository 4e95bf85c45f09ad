"""Works out again the cases that test/unit/kit/vectors.js took from the engine and the TypeScript kit."""

import json
import math
import zlib
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridsoccer import COMPASS, Draw, Team, kit

CASES = [json.loads(line) for line in Path(__file__).with_name("kit_vectors.jsonl").read_text().splitlines()]
ACTIONS = (*COMPASS, "KICK", "STAY")
STRETCH = 100


def cases(kind):
    return [pytest.param(case, id=case.get("name")) for case in CASES if case["kind"] == kind]


def as_json(value):
    return json.dumps(value, separators=(",", ":"))


def drawing_from(numbers):
    return SimpleNamespace(random=iter(numbers).__next__)


def exact(fraction):
    return math.floor(fraction * 2**50)


def rough(number):
    return math.floor(number * 1000 + 1 / 3)


@pytest.mark.parametrize("case", cases("call"))
def test_compass(case):
    assert as_json(getattr(kit, case["name"])(*case["args"])) == as_json(case["answer"])


@pytest.mark.parametrize("case", cases("drawing"))
def test_drawing(case):
    assert as_json(kit.drill(Team, case["drawing"], **case["options"]).state) == as_json(case["state"])


class RecordingDraw(Draw):
    active = True

    def __init__(self):
        self.marks = []

    def line(self, start, end, color=None):
        self.marks.append([start, [rough(number) for number in end], color])

    def heat(self, weights, color=None):
        self.marks.append([sorted([x, y, rough(weight)] for (x, y), weight in weights.items()), color])


def team_for(case):
    team = Team()
    team.rules, team.kicker_follows, team.draw = case["rules"], case["kickerFollows"], RecordingDraw()
    return team


def observer(case):
    """One team's trackers. Returns a generator function that shows them a turn, and yields their answers."""
    team = team_for(case)
    tracker = kit.ball_tracker(team, drawing_from([case["seedDraw"]]))
    players = kit.player_tracker(team)
    each_alone = kit.encoder(team, "player")

    def observe(view, action):
        ball = tracker.locate(view)
        weights = [[x, y, exact(weight)] for (x, y), weight in tracker.squares().items()]
        yield "ball", [ball, tracker.flight(), weights]
        team.draw.marks = []
        if view.tick % 25 == 0:
            tracker.draw()
        yield "drawing", team.draw.marks

        players.update(view, ball)
        state = players.state(tracker.flight())
        players.note_action(action)
        chances = [
            exact(players.opponent_chance(square, opponent))
            for number, square in enumerate(players.opponents, 1)
            for opponent in (None, number)
        ]
        yield "players", [players.teammates, players.opponents, chances, state]
        yield "player observation", [exact(number) for number in each_alone.encode(view)]

    return observe


def walking_answers(view):
    target = (view.x + view.tick % 7 - 3, view.y + view.tick % 9 / 2 - 2)
    way = kit.random_direction(drawing_from([view.tick % 17 / 17]))
    free = kit.first_free(view, view.ball_direction, way)
    return [
        kit.walk_to(view, target),
        kit.adjacent_ball(view),
        kit.look(view, way),
        kit.is_free(view, way),
        free,
    ]


def answers_by_tick(case):
    model = kit.forward_model(team_for(case), drawing_from(case["draws"]))
    theirs, ours = observer(case), observer(case)
    starts = (kit.State(*start) for start in case["starts"])
    state = next(starts)
    for code in case["actions"]:
        state = next(starts) if state.goal else state
        action, view = ACTIONS[int(code)], model.view(state)
        around, terrain = ([beside[way] for way in COMPASS] for beside in (view.around, view.terrain))
        answers = {"view": view._replace(around=around, terrain=terrain), "walking": walking_answers(view)}
        if view.tick // 2 % case["every"] == 0:
            answers.update((ours if state.our_turn else theirs)(view, action))
        touch = (None, "kick", "push")[view.tick % 3]
        answers["forecast"] = model.forecast(state, touch, touch and COMPASS[view.tick // 8 % 8])
        state = model.step(state, action)
        answers["state"] = [state.ball, state.goal] if state.goal else state
        yield answers


@pytest.mark.parametrize("case", cases("game"))
def test_game(case):
    checksums = defaultdict(lambda: defaultdict(int))
    for tick, answers in enumerate(answers_by_tick(case)):
        stretch = str(tick - tick % STRETCH)
        for topic, answer in answers.items():
            checksums[topic][stretch] = zlib.crc32(as_json(answer).encode(), checksums[topic][stretch])
    # Each topic feeds those after it, so the first to fail is the one to look at.
    for topic in ("state", "view", "walking", "forecast", "ball", "drawing", "players", "player observation"):
        assert checksums[topic] == case["checksums"][topic], f"{topic} differs in these stretches of ticks"
