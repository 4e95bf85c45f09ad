"""Makes the networks that examples/league.py trained the champion's.

python src/lab/champion/weights.py RULES AGENTS.PT
"""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path

import torch
from torch import Tensor

# As in src/teams/champion/frozen/network.ts.
WEIGHT_SCALE = 512
BLOCK = 16


def rows_of(weights: Tensor, biases: Tensor) -> Tensor:
    """A row for each input and then one of biases, padded to whole blocks."""
    return torch.nn.functional.pad(torch.cat([weights.T, biases[None]]), (0, -len(biases) % BLOCK))


def text_of(agent: dict[str, Tensor]) -> str:
    heads = [torch.cat([agent[f"actor.{part}"], agent[f"critic.{part}"]]) for part in ("weight", "bias")]
    hidden = [rows_of(agent[f"body.{layer}.weight"], agent[f"body.{layer}.bias"]) for layer in (0, 2, 4)]
    numbers = torch.cat([rows.flatten() for rows in (*hidden, rows_of(*heads))]) * WEIGHT_SCALE
    return textwrap.fill(str(numbers.round().int().tolist()), 2000).replace(" ", "")


def main(rules: str, path: str) -> None:
    texts = "".join(f"  `\n{text_of(agent)}\n`,\n" for agent in torch.load(path))
    heading = f"// Each network's weights under {rules}, written by src/lab/champion/weights.py."
    out = Path(__file__).parents[2] / f"teams/champion/weights-{rules}.ts"
    out.write_text(f"{heading}\nexport default [\n{texts}];\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
