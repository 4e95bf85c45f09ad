"""The judge's runner for Python teams as a subpackage, so that a class senses and draws as a file does."""

from typing import Any

from ._node import PRODUCT

__path__ = [str(PRODUCT / "runners" / "python" / "_gridsoccer")]

# Submodules, which type checkers cannot find.
answers: Any
chance: Any
diagnosis: Any
drawing: Any
faults: Any
senses: Any
session: Any
wire: Any
