import csv
import dataclasses
import json

import pytest

from gridsoccer import Team, analyze, play_game, read_replay


class Chasers(Team):
    def act(self, view):
        return view.ball_direction


def test_an_analysis_has_the_commands_fields_and_a_page(folder, command):
    analysis = analyze("kickers", "wall", games=20, seed=1, jobs=1, events=folder / "events.jsonl")
    fields = json.loads(json.dumps(dataclasses.asdict(analysis)))
    assert fields == command("analyze kickers wall --games 20 --seed 1 --jobs 1") | {
        "scenario": None,
        "params": {},
    }
    assert analysis.findings[0].kind == "bunching"

    events = [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
    turnovers = [event for event in events if (event["team"], event["kind"]) == ("a", "turnover")]
    assert len(turnovers) == analysis.stats.a.turnovers > 0
    analysis.save("page.html")
    assert analysis.findings[0].text in (folder / "page.html").read_text(encoding="utf-8")


def test_a_class_is_analyzed_and_its_finding_is_in_its_game():
    analysis = analyze(Chasers, "kickers", games=10, seed=1, points=3)
    finding = next(finding for finding in analysis.findings if finding.kind == "backwards")
    assert finding.command is None
    assert "Watch a typical moment" in analysis._repr_html_()

    teams = (Chasers, "kickers") if finding.side == "west" else ("kickers", Chasers)
    events = play_game(*teams, seed=finding.seed, points=3).events()
    assert (finding.happens_at, finding.player, "backward") in {(e.tick, e.player, e.heading) for e in events}


def test_the_callback_gets_what_the_team_sensed_and_a_replay_gives_the_same(folder):
    views, ticks = [], []

    class Watched(Team):
        def act(self, view):
            views.append(view)
            return view.ball_direction

    result = play_game(Watched, "kickers", seed=3, points=3, on_tick=ticks.append)
    assert [tick.tick for tick in ticks] == list(range(result.ticks))
    assert result.ticks > 1024, "more than one answer from Node"
    assert [tick.view for tick in ticks if tick.position.turn.side == "west"] == views
    assert ticks[-1].step.goal.side == result.winner

    result.save("game.json")
    replay = read_replay("game.json")
    assert replay == result
    replay.save_events("events.csv")
    with open("events.csv", newline="") as file:
        goals = [int(row["tick"]) for row in csv.DictReader(file) if row["kind"] in ("goal", "own-goal")]
    assert goals == [tick.tick for tick in ticks if tick.step.goal]


def test_wrong_files_are_named(folder):
    with pytest.raises(FileNotFoundError):
        read_replay("missing.json")
    (folder / "empty.json").touch()
    with pytest.raises(ValueError, match=r"empty\.json: it is empty"):
        read_replay("empty.json")
    with pytest.raises(ValueError, match=r"ends in \.csv or \.jsonl"):
        analyze("kickers", "wall", events="events.txt")
