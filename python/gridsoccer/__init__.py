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
    from ._api import LoadError as LoadError
    from ._api import analyze as analyze
    from ._api import compare as compare
    from ._api import play_game as play_game
    from ._api import read_replay as read_replay
    from ._results import Comparison as Comparison
    from ._results import GameResult as GameResult
    from ._ticks import GameEvent as GameEvent
    from ._ticks import Tick as Tick
    from ._tuning import Tuning as Tuning
    from ._tuning import tune as tune
else:
    _MODULES = {
        "LoadError": "._api",
        "analyze": "._api",
        "compare": "._api",
        "play_game": "._api",
        "read_replay": "._api",
        "Analysis": "._analysis",
        "Finding": "._analysis",
        "GameEvent": "._ticks",
        "Tick": "._ticks",
        "Comparison": "._results",
        "GameResult": "._results",
        "Tuning": "._tuning",
        "tune": "._tuning",
        "kit": ".kit",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(_MODULES[name], __name__)
        return module if name == "kit" else getattr(module, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
