"""The wheel's build hook, which builds the product with Node and puts it inside the package."""

from __future__ import annotations

import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NPM_FLAGS = ["--include=dev", "--include=optional", "--prefer-offline", "--no-audit", "--no-fund"]


class ProductHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._find_node(root)
        if version == "editable":
            # The package then runs the clone's own dist/, which npm builds as it installs.
            if not (root / "dist").is_dir():
                self._run(root, "npm", "install", *NPM_FLAGS)
            return

        # In a copy, so that the clone is left as it was and nothing stale in it gets into the wheel.
        self._folder = tempfile.TemporaryDirectory(prefix="gridsoccer-build-")
        copy = Path(self._folder.name)
        for name in self.metadata.hatch.build_targets["sdist"]["only-include"]:
            if (root / name).is_dir():
                shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(root / name, copy / name)
        self._run(copy, "npm", "ci", "--ignore-scripts", *NPM_FLAGS)
        self._run(copy, "node", "scripts/build.js")
        self._run(copy, "node", "scripts/build-product.js", "product")
        build_data["force_include"][str(copy / "product")] = "gridsoccer/_product"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._folder.cleanup()

    def _find_node(self, root: Path) -> None:
        finder = runpy.run_path(str(root / "python" / "gridsoccer" / "_node.py"))
        try:
            self._environment = finder["environment_for"](finder["find_node"]())
        except finder["NodeError"] as error:
            sys.exit(f"error: {error}")

    def _run(self, folder: Path, name: str, *arguments: str) -> None:
        program = shutil.which(name, path=self._environment.get("PATH"))
        if not program:
            sys.exit(
                f"error: building gridsoccer needs {name}, which comes with Node but is not on the PATH. "
                "Install it, or install a wheel that was built elsewhere."
            )
        if subprocess.call([program, *arguments], cwd=folder, env=self._environment) != 0:
            sys.exit(f"error: building gridsoccer failed at `{name} {arguments[0]}`, whose output is above")
