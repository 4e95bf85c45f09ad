"""The files of an exported team. src/runtime/network/recognise.ts knows team.js by its text."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._node import PRODUCT

_FIRST_LINE = "// A trained network as a team. learn.export_team wrote this, and may write it again.\n"
_TEAM = """import {{ networkPolicy }} from 'gridsoccer/kit';
import network from './network.json' with {{ type: 'json' }};
{imports}
export default {{
  name: {name},
  create: (setup) => networkPolicy(setup, network{observer}),
}};
"""


def team_files(folder: Path, name: str, network: Mapping[str, Any]) -> list[dict[str, object]]:
    """Each has a path, a kind in src/files/kinds.ts, and a text. The network is first."""
    files = [(folder / "network.json", "network", json.dumps(network, separators=(",", ":")) + "\n")]
    imports = observer = ""
    # A later champion may observe in another way, so the team has a copy of this one's observer.
    if network["observation"] == "champion":
        source = (PRODUCT / "dist/bundles/observer.js").read_text(encoding="utf-8")
        files.append((folder / "observer.js", "exportedTeam", _FIRST_LINE + source))
        imports = "import { createObserver, INPUTS } from './observer.js';\n"
        observer = ", { ...createObserver(setup), size: INPUTS }"
    team = _TEAM.format(name=json.dumps(name), imports=imports, observer=observer)
    files.append((folder / "team.js", "exportedTeam", _FIRST_LINE + team))
    return [{"path": path, "kind": kind, "text": text} for path, kind, text in files]
