"""Written by `gridsoccer new`, so that scripts and tests in this folder can import gridsoccer without pip.

It loads the installed package if there is one, and otherwise the one that came with the command. Editors
read the stubs in the folder gridsoccer/. The judge needs neither, and once pip has installed the package,
you can delete both.
"""

import os
import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

FOLDER_OF_PACKAGE = ""


def load_package() -> None:
    for folder in [*sys.path, FOLDER_OF_PACKAGE]:
        spec = PathFinder.find_spec("gridsoccer", [folder])
        if spec and spec.loader and os.path.basename(spec.origin or "") == "__init__.py":
            sys.modules["gridsoccer"] = package = module_from_spec(spec)
            spec.loader.exec_module(package)
            return
    raise ImportError(
        f"gridsoccer is no longer in {FOLDER_OF_PACKAGE}. Install it with pip, or correct that folder in "
        f"{__file__}."
    )


load_package()
if __name__ == "__main__":
    runpy.run_module("gridsoccer", run_name="__main__")
