"""Classroom 50 runs this in a student's checkout, and reads result.json there afterwards.

An exception ends it with an error, for which Classroom 50 records no score.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import textwrap
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CHECKOUT = Path.cwd()
AWAITS_INSTRUCTOR = "This submission awaits the instructor. It has no mark yet, which is not a mark of 0."


def install(tools: Path) -> None:
    # Outside the checkout, where a student's pip.py would be run in place of pip.
    subprocess.run([sys.executable, "-m", "venv", tools], cwd=HERE, check=True)
    subprocess.run([tools / "bin/pip", "install", "--quiet", "-r", "requirements.txt"], cwd=HERE, check=True)
    if not (tools / "bin/gridsoccer").exists():
        # The wheel is larger than the 10 MB that Classroom 50 allows for this folder.
        sys.exit("Add the address of the gridsoccer wheel to the autograder's requirements.txt.")


def grade(tools: Path, work: Path) -> Any:
    """The marks, in the form of Gradescope's results.json."""
    # bubblewrap does not work on GitHub's runners. So a team in Python runs as another user, who can
    # read neither the rubric nor the built-in teams, and cannot write the result.
    tools.chmod(0o755)
    for private in (HERE, CHECKOUT, *tools.glob("lib/*/site-packages/gridsoccer/_product/dist")):
        private.chmod(0o700)
    as_root = ["sudo", "env", f"PATH={tools}/bin:{os.environ['PATH']}", "GRIDSOCCER_TEAM_USER=nobody"]
    command = ["gridsoccer", "grade", ".", "--rubric", f"{HERE}/rubric.yml", "--trust"]
    outputs = ["--out", f"{work}/results", "--gradescope", f"{work}/marks.json"]
    subprocess.run([*as_root, *command, *outputs], check=True)
    subprocess.run(["sudo", "chown", "-R", str(os.getuid()), work], check=True)
    return json.loads((work / "marks.json").read_text(encoding="utf-8"))


def in_whole_points(tests: list[Any], field: str) -> list[int]:
    """Classroom 50 takes no fractions. Rounding the running total keeps the sum right."""
    totals = [int(sum(test[field] for test in tests[:count]) + 0.5) for count in range(len(tests) + 1)]
    return [after - before for before, after in zip(totals, totals[1:])]


def result_of(tests: list[Any]) -> dict[str, Any]:
    maxima = in_whole_points(tests, "max_score")
    scores = in_whole_points(tests, "score")
    return {
        "schema": "classroom50/result/v1",
        "classroom": os.environ["CLASSROOM"],
        "assignment": os.environ["ASSIGNMENT"],
        "submission": os.environ["SUBMISSION_TAG"],
        "commit": os.environ["COMMIT_URL"],
        "release": os.environ["RELEASE_URL"],
        "review": os.environ["REVIEW_URL"],
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(scores),
        "max-score": sum(maxima),
        "tests": [
            {
                "test-name": test["name"],
                "passed": test["score"] == test["max_score"],
                "score": min(score, most),
                "max-score": most,
            }
            for test, score, most in zip(tests, scores, maxima)
        ],
    }


def write(name: str, text: str) -> None:
    # The student may have committed a link of that name.
    (CHECKOUT / name).unlink(missing_ok=True)
    (CHECKOUT / name).write_text(text, encoding="utf-8")


def main() -> None:
    tools, work = Path(tempfile.mkdtemp()), Path(tempfile.mkdtemp())
    install(tools)
    marks = grade(tools, work)
    result = result_of(marks["tests"])
    write("result.json", json.dumps(result, indent=2))
    if "score" not in marks:
        # With this status the message is shown on the commit, and no score is published or collected.
        with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
            outputs.write(f"status=error\nsummary={AWAITS_INSTRUCTOR}\n")
        return
    reports = [f"{test['name']}: {test['output']}" for test in marks["tests"]]
    # Indented, so that the team's own words are not read as Markdown.
    report = textwrap.indent("\n\n".join([*reports, marks["output"]]), "    ")
    write("release-body.md", f"### {result['score']} of {result['max-score']}\n\n{report}\n")
    for page in work.glob("results/feedback/*.html"):
        write("feedback.html", page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
