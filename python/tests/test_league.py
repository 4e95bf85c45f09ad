"""`league` and `submit`."""

import csv
import json
from urllib.error import URLError
from urllib.request import urlopen

import pytest

from gridsoccer import league, submit

CHASER = "export default { name: 'Rovers', create: () => ({ act: (view) => view.ballDirection }) };"


def test_a_league_is_served_in_the_background_until_it_is_closed(folder, monkeypatch):
    monkeypatch.setenv("GRIDSOCCER_ALIAS_KEY", str(folder / "key.json"))
    (folder / "class.csv").write_text("name,id\nStudent A,1001\n")
    (folder / "good.js").write_text(CHASER)
    (folder / "bad.js").write_text("export default {")
    with league(folder / "term", roster="class.csv", port=0, points=1, jobs=1) as served:
        with open(folder / "term/private/links.csv", encoding="utf-8-sig", newline="") as links:
            link = next(csv.DictReader(links))["link"]
        assert submit(folder / "good.js", to=link).message == "Rovers is accepted as version 1."
        assert not submit("bad.js", to=link).accepted
        with urlopen(f"{served.url}/api/standings") as answer:
            assert [row["name"] for row in json.load(answer)["standings"]] == ["Rovers"]
    with pytest.raises(URLError):
        urlopen(served.url)
    with pytest.raises(RuntimeError, match="is a league with --points 1"):
        league("term", port=0, points=2)
