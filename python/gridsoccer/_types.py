"""Names that the calls and the bridge both use."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Literal, TypedDict, Union

from ._contract import Team


class LoadError(Exception):
    """A team cannot be loaded. The message names the cause, with the file and line where there is one."""

    # Tracebacks then give the name by which it is caught.
    __module__ = "gridsoccer"


class Limits(TypedDict, total=False):
    """The command line's --turn-ms, --load-ms, --average-ms and --memory-mb."""

    turn_ms: int
    load_ms: int
    average_ms: int
    memory_mb: int


StrPath = Union[str, "os.PathLike[str]"]
TeamLike = Union[StrPath, type[Team]]
Rules = Literal["tcl", "classic"]
OnError = Literal["raise", "forfeit"]
Scenario = Union[StrPath, Mapping[str, object]]
Values = Mapping[str, Union[float, str]]
Progress = Callable[[int, int], object]
