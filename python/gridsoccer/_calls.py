"""Makes a call of the package's functions. Node checks their options."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ._bridge import Bridge
from ._classes import serving, warnings_about
from ._contract import Team
from ._params import declarations_of
from ._records import RecordT, record_from

# These would play a class somewhere else, or miss a change to it.
_FOR_PATHS_ONLY = ("queue", "journal")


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


def _described(argument: str, team: str | type[Team]) -> object:
    if isinstance(team, str):
        return team
    name = team.name if isinstance(team.name, str) else ""
    return {"id": argument, "name": name, "class_name": team.__name__, "params": declarations_of(team)}


def _teams_among(options: dict[str, Any], single: Iterable[str], several: str | None) -> dict[str, object]:
    """Takes them out, each under the name of its argument, which is its id if it is a class."""
    teams = {name: options.pop(name) for name in single}
    if several:
        given = options.pop(several)
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        teams.update({f"{several}[{place}]": team for place, team in enumerate(listed)})
    return teams


def call(
    result: type[RecordT],
    operation: str,
    arguments: Mapping[str, Any],
    *single: str,
    several: str | None = None,
) -> RecordT:
    """`single` and `several` name the arguments that hold teams. The others are the operation's options."""
    options = dict(arguments)
    teams = {name: checked_team(name, team) for name, team in _teams_among(options, single, several).items()}
    classes = {name: team for name, team in teams.items() if not isinstance(team, str)}
    if classes and "on_error" not in options:
        raise TypeError(f"{operation} judges teams' files, and cannot take a class")
    for name in _FOR_PATHS_ONLY:
        if classes and options.get(name) is not None:
            raise ValueError(f"{name} needs teams that are paths, since a class stays in this process")
    for team in dict.fromkeys(classes.values()):
        for warning in warnings_about(team):
            warnings.warn(warning, stacklevel=3)
    on_progress = options.pop("on_progress", None)

    def report_progress(line: str) -> None:
        if on_progress is not None:
            on_progress(*json.loads(line))

    request = {"call": operation, "teams": [_described(*each) for each in teams.items()], "options": options}
    recording, forfeits = bool(options.get("notes")), options.get("on_error") == "forfeit"
    with Bridge() as bridge, serving(classes, recording=recording, forfeits=forfeits) as handlers:
        answer = bridge.call(request, {**handlers, "progress": report_progress})
    for warning in bridge.warnings:
        warnings.warn(warning, stacklevel=3)
    return record_from(result, answer)
