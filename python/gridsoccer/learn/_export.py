"""Writes a trained network as a team that needs no Python."""

from __future__ import annotations

import json
import os
from pathlib import Path

from .._bridge import write_files

_FIRST_LINE = "// A trained network as a team. learn.export_team wrote this, and may write it again.\n"
_TEAM = """import {{ networkPolicy }} from 'gridsoccer/kit';
import network from './network.json' with {{ type: 'json' }};

export default {{
  name: {name},
  create: (setup) => networkPolicy(setup, network),
}};
"""


def export_team(
    model: object,
    folder: str | os.PathLike[str],
    *,
    name: str | None = None,
    sample: bool = False,
    masked: bool | None = None,
) -> Path:
    """Writes team.js and network.json into the folder, and returns its path.

    `model` is a PyTorch module from observations to logits, or a model or policy of Stable-Baselines3. It
    must be a chain of linear layers, with tanh or ReLU between. The team takes the greatest logit or, with
    `sample`, draws by the game's seed. With `masked` it keeps to the action mask, as MaskablePPO's does
    by default.
    """
    from ._layers import describe_network

    network = describe_network(model, sample=bool(sample), masked=masked)
    path = Path(folder)
    source = _TEAM.format(name=json.dumps(str(name or path.resolve().name)))
    write_files(
        (path / "network.json", "network", json.dumps(network, separators=(",", ":")) + "\n"),
        (path / "team.js", "exportedTeam", _FIRST_LINE + source),
    )
    return path
