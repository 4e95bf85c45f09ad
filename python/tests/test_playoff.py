from pathlib import Path

import gridsoccer


def test_a_playoff_follows_a_tournament(tmp_path):
    gridsoccer.tournament(["kickers", "cows", "random"], out=tmp_path / "results", games=2, points=2, seed=1)
    final = gridsoccer.playoff(tmp_path / "results", top=2, out=tmp_path / "final", seed=1)
    assert final.winner == {"id": "cows", "name": "Interrupting Cows"}
    assert [each["name"] for each in final.rounds] == ["Final"]
    assert final.points == 2 and Path(final.page).is_file()
