"""Grid soccer for teams of four programmed players who sense very little."""

from typing import TYPE_CHECKING

from ._contract import (
    COMPASS,
    STEPS,
    Action,
    Color,
    Direction,
    Draw,
    Field,
    Occupant,
    Sighting,
    Team,
    Terrain,
    View,
)
from ._params import Param as Param

# The contract alone, so that `from gridsoccer import *` in a team loads and hides nothing more.
__all__ = [
    "COMPASS",
    "STEPS",
    "Action",
    "Color",
    "Direction",
    "Draw",
    "Field",
    "Occupant",
    "Sighting",
    "Team",
    "Terrain",
    "View",
]

# Every judged game imports this module, so all but the contract is imported when it is first used.
if TYPE_CHECKING:
    from ._analysis import Analysis as Analysis
    from ._analysis import Finding as Finding
    from ._api import analyze as analyze
    from ._api import check as check
    from ._api import compare as compare
    from ._api import gauntlet as gauntlet
    from ._api import grade as grade
    from ._api import play_game as play_game
    from ._api import read_replay as read_replay
    from ._api import tournament as tournament
    from ._api import tune as tune
    from ._class_results import Grading as Grading
    from ._class_results import Tournament as Tournament
    from ._exploit import Exploitation as Exploitation
    from ._exploit import exploit as exploit
    from ._league import League as League
    from ._league import Submission as Submission
    from ._league import league as league
    from ._league import submit as submit
    from ._playoff import Playoff as Playoff
    from ._playoff import playoff as playoff
    from ._results import Check as Check
    from ._results import Comparison as Comparison
    from ._results import GameResult as GameResult
    from ._results import Gauntlet as Gauntlet
    from ._ticks import GameEvent as GameEvent
    from ._ticks import Tick as Tick
    from ._tuning import Tuning as Tuning
    from ._types import LoadError as LoadError
else:
    _NAMES = {
        "._analysis": "Analysis Finding",
        "._api": "analyze check compare gauntlet grade play_game read_replay tournament tune",
        "._class_results": "Grading Tournament",
        "._exploit": "Exploitation exploit",
        "._league": "League Submission league submit",
        "._playoff": "Playoff playoff",
        "._results": "Check Comparison GameResult Gauntlet",
        "._ticks": "GameEvent Tick",
        "._tuning": "Tuning",
        "._types": "LoadError",
        ".kit": "kit",
    }
    _MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(_MODULES[name], __name__)
        return module if name == "kit" else getattr(module, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
