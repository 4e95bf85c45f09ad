import html
from pathlib import Path

from gridsoccer import Team, play_game

EXAMPLE = Path(__file__).parents[2] / "examples" / "first-team.ipynb"


def test_the_example_runs_and_shows_the_viewer(need, folder):
    notebook = need("nbformat").read(EXAMPLE, as_version=4)
    need("ipykernel")
    need("nbclient").execute(notebook, cwd=folder)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    viewers = [data["text/html"] for data in shown if "text/html" in data]
    assert len(viewers) == 2
    assert all("gridsoccer-replay" in viewer for viewer in viewers)
    assert "verdict='better'" in shown[-1]["text/plain"]


def test_the_frame_holds_the_whole_page_whatever_a_team_is_called(folder):
    class Quoted(Team):
        name = '"></iframe><b>&amp;'

        def act(self, view):
            return "STAY"

    result = play_game(Quoted, "cows", seed=1, points=1)
    result.save("game.html")
    frame = result._repr_html_()
    assert frame.count("<") == 2
    page = frame.partition('srcdoc="')[2].partition('"')[0]
    assert html.unescape(page) == (folder / "game.html").read_text(encoding="utf-8")


def test_the_example_in_the_manual_runs(folder):
    page = (EXAMPLE.parents[1] / "docs" / "python-package.md").read_text(encoding="utf-8")
    names = {}
    exec(page.partition("```python\n")[2].partition("```")[0], names)
    assert (names["result"].winner, names["comparison"].verdict) == ("east", "worse")
    assert (folder / "game.html").exists()
