#!/usr/bin/env bash
# Grades the repository as one team. The workflow runs this in the checkout, as root.
# Its arguments are the folder for the results, and the file for the step's outputs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
results=$1
outputs=$2

# bubblewrap does not work on GitHub's runners as they come. So a team in Python runs as another user.
export GRIDSOCCER_TEAM_USER=nobody
mkdir -p "$results"
chmod go= "$results"
gridsoccer grade . --rubric "$here/rubric.yml" --trust --out "$results" --gradescope "$results/results.json"

# Classroom's reporter takes the same marks in a form of its own.
python3 - "$results/results.json" >>"$outputs" <<'PYTHON'
import base64, json, sys

with open(sys.argv[1], encoding="utf-8") as file:
    graded = json.load(file)["tests"]
tests = [
    {
        "name": test["name"],
        "score": test["score"],
        "status": "pass" if test["score"] == test["max_score"] else "fail",
        "message": test["output"],
        "line_no": 0,
    }
    for test in graded
]
report = {
    "version": 1,
    "status": "pass" if any(test["score"] > 0 for test in tests) else "fail",
    "max_score": round(sum(test["max_score"] for test in graded), 2),
    "tests": tests,
}
print("result=" + base64.b64encode(json.dumps(report).encode()).decode())
PYTHON

# No team is running now, and the next step uploads the feedback as the runner's own user.
chmod -R go+rX "$results"
