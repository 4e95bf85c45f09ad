"""Finds the product's files, and a Node that can run them.

The build hook runs this file alone, so it imports nothing of the package.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
PRODUCT = _PACKAGE / "_product" if (_PACKAGE / "_product").is_dir() else _PACKAGE.parents[1]
"""The folder of package.json: inside an installed wheel, or else the one that holds python/."""


class NodeError(RuntimeError):
    """There is no Node that can run the product, or no product to run."""


def _version_in(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", text)[:3])


def _version_of(node: str) -> str:
    """Empty if it does not run."""
    try:
        asked = subprocess.run([node, "--version"], stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return asked.stdout.decode(errors="replace").strip()


def find_node() -> str:
    """The one on the PATH, or else one beside this Python, as in a conda environment that is not active."""
    oldest = json.loads((PRODUCT / "package.json").read_bytes())["engines"]["node"].removeprefix(">=")
    beside_python = shutil.which("node", path=os.path.dirname(sys.executable))
    problems = []
    for node in filter(None, [shutil.which("node"), beside_python]):
        version = _version_of(node)
        if _version_in(version) >= _version_in(oldest):
            return os.path.abspath(node)
        problems.append(f"{node} is {version}" if version else f"{node} does not run")
    problem = problems[0] if problems else "there is no `node` on the PATH"
    raise NodeError(
        f"gridsoccer needs Node {oldest} or later, and {problem}. "
        "Install it from https://nodejs.org, or with `conda install -c conda-forge nodejs`."
    )


def environment_for(node: str) -> dict[str, str]:
    # Teams in Python then have this interpreter's packages, whichever python3 is first on the PATH.
    environment = {"GRIDSOCCER_PYTHON": sys.executable, **os.environ}
    # npm and the portable compiler start `node` by name.
    if shutil.which("node") != node:
        environment["PATH"] = os.pathsep.join([os.path.dirname(node), *os.get_exec_path()])
    return environment


def launch_for(script: str) -> tuple[list[str], dict[str, str]]:
    """The command and the environment that run one of the product's scripts."""
    # The judge's runner listens for this, and refuses it to a team.
    sys.audit("gridsoccer.launch", script)
    node = find_node()
    if not (PRODUCT / script).is_file():
        raise NodeError(f"gridsoccer is not built: run `npm install` in {PRODUCT}")
    return [node, str(PRODUCT / script)], environment_for(node)
