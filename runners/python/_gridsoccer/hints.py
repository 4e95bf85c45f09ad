"""Guesses at what a team's author meant."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable

from gridsoccer import COMPASS, View


def nearest(typed: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(typed, known, n=1)), None)


def for_attribute(error: AttributeError) -> str | None:
    """Before Python 3.10 the error does not hold its object, so only a view's attributes are known."""
    found = re.search(r"'(\w+)' object has no attribute '(\w+)'$", str(error))
    owner = getattr(error, "obj", View if found and found[1] == "View" else None)
    meant = found and owner is not None and nearest(found[2], dir(owner))
    return f"Did you mean {meant}?" if meant else None


def for_answer(answer: object) -> str | None:
    if answer is None:
        return "Is a return missing?"
    meant = answer.strip().upper() if isinstance(answer, str) else ""
    return f"Did you mean {meant}?" if meant in (*COMPASS, "KICK", "STAY") else None


def misspelt_act(team: type) -> str | None:
    """The name of the method that was probably meant to be `act`."""
    return nearest("act", [name for name, value in vars(team).items() if callable(value)])
