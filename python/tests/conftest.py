import importlib
import importlib.util
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def need():
    """Imports a library, or skips the test if it is missing. In CI the test fails instead."""
    return importlib.import_module if os.environ.get("CI") else pytest.importorskip


@pytest.fixture(autouse=True)
def alias_key(tmp_path, monkeypatch):
    """No test may read or make the user's own key for aliases."""
    monkeypatch.setenv("GRIDSOCCER_ALIAS_KEY", str(tmp_path / "alias-key.json"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, from which other Pythons import the checkout's package."""
    folder = tmp_path / "équipe un"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    return folder


@pytest.fixture
def write_team(folder):
    """Writes mine.py, and returns its class Mine."""

    def write(source):
        path = folder / "mine.py"
        path.write_text(source, encoding="utf-8")
        spec = importlib.util.spec_from_file_location("mine", path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module.Mine

    return write


@pytest.fixture
def command(folder):
    """Runs the command line, and returns its JSON with names in snake case."""

    def snake_case(found):
        return {re.sub("[A-Z]", r"_\g<0>", name).lower(): value for name, value in found.items()}

    def run(line):
        arguments = [sys.executable, "-m", "gridsoccer", *line.split(), "--json"]
        return json.loads(subprocess.check_output(arguments), object_hook=snake_case)

    return run
