"""Checks the types of a call's arguments, and makes the call. Node checks their values."""

from __future__ import annotations

import math
import numbers
import os
import warnings
from collections.abc import Mapping
from typing import Any, cast

from ._api import Limits
from ._bridge import Bridge, Handler
from ._classes import serving
from ._contract import Team
from ._params import declarations_of

_FLAGS = ("kicker_follows", "notes", "page", "until_decided")


def checked_team(argument: str, team: object) -> str | type[Team]:
    if isinstance(team, str):
        return team
    if isinstance(team, os.PathLike):
        # Path("cows") is a file or a folder, and never the built-in team.
        return os.path.join(os.curdir, os.fsdecode(team))
    if isinstance(team, Team):
        name = type(team).__name__
        raise TypeError(f"{argument} must be the class {name}, not {name}(): each game makes an instance")
    if not (isinstance(team, type) and issubclass(team, Team)):
        raise TypeError(
            f"{argument} must be a built-in team's id, a path or a subclass of gridsoccer.Team, not {team!r}"
        )
    if team.act is Team.act:
        raise TypeError(f"{team.__name__} needs a method act(self, view)")
    return team


def _plain(value: object) -> object:
    """A scenario as JSON can hold it, with tuples and numpy's numbers among what it cannot."""
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return int(value)
    return value if value is None or isinstance(value, str) else repr(value)


def _checked_params(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(name): _checked_params(item) for name, item in value.items()}
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return float(value)
    raise TypeError(f"params must hold finite numbers, strings and bools, not {value!r}")


def _checked_option(name: str, value: object) -> object:
    """Returns it as JSON can hold it, which it cannot numpy's numbers."""
    if name in _FLAGS:
        if value not in (True, False):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return bool(value)
    if name == "rules":
        return str(value)
    if value is None:
        return None
    if name == "scenario":
        return _plain(value)
    if name in ("params", "start"):
        if not isinstance(value, Mapping):
            raise TypeError(f"{name} must be a dict, not {value!r}")
        return _checked_params(value)
    if name in ("journal", "events"):
        return os.fsdecode(cast("str", value))
    if name == "queue":
        if not isinstance(value, str):
            raise TypeError("queue must be a URL, as a string")
        return value
    if name == "only":
        return [value] if isinstance(value, str) else [str(item) for item in cast("list[str]", value)]
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def checked_options(options: Mapping[str, object]) -> dict[str, object]:
    return {name: _checked_option(name, value) for name, value in options.items()}


def checked_limits(limits: object) -> dict[str, object]:
    if not isinstance(limits, Mapping):
        raise TypeError(f'limits must be a dict such as {{"load_ms": 10000}}, not {limits!r}')
    for name in limits:
        if name not in Limits.__annotations__:
            raise ValueError(f"there is no limit {name!r}: there are {', '.join(Limits.__annotations__)}")
    return checked_options(limits)


def _described(argument: str, team: str | type[Team]) -> object:
    if isinstance(team, str):
        return team
    name = team.name if isinstance(team.name, str) else ""
    return {"id": argument, "name": name, "class_name": team.__name__, "params": declarations_of(team)}


def call_with_teams(
    call: str,
    teams: Mapping[str, object],
    options: Mapping[str, object],
    limits: object,
    on_error: str,
    listeners: Mapping[str, Handler] | None = None,
) -> Any:
    """`teams` are by the names of their arguments, which serve as the ids of those that are classes."""
    if on_error not in ("raise", "forfeit"):
        raise ValueError(f'on_error must be "raise" or "forfeit", not {on_error!r}')
    checked = {argument: checked_team(argument, team) for argument, team in teams.items()}
    request = {
        "call": call,
        "teams": [_described(argument, team) for argument, team in checked.items()],
        "limits": checked_limits({} if limits is None else limits),
        **checked_options(options),
    }
    classes = {argument: team for argument, team in checked.items() if not isinstance(team, str)}
    if classes and request.get("queue") is not None:
        raise ValueError("queue needs teams that are paths, since a class stays in this process")
    recording, forfeits = bool(request.get("notes")), on_error == "forfeit"
    with Bridge() as bridge, serving(classes, recording=recording, forfeits=forfeits) as handlers:
        answer = bridge.call(request, {**handlers, **(listeners or {})})
    for warning in bridge.warnings:
        warnings.warn(warning, stacklevel=3)
    return answer
