"""Guesses at what a team's author meant."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from types import CoroutineType, FrameType, GeneratorType

import gridsoccer
from gridsoccer import COMPASS, Team, View

ACTIONS = (*COMPASS, "KICK", "STAY")
NOT_ASYNC = "act must answer at once, so it cannot be async."

# src/game/action-hint.ts and src/runtime/script/mistakes.ts have the same words for scripts.
ACTION_WORDS = {
    "N": "NORTH|UP",
    "S": "SOUTH|DOWN",
    "E": "EAST|RIGHT",
    "W": "WEST|LEFT",
    "KICK": "SHOOT|^K$",
    "STAY": "WAIT|STOP|STAND|IDLE|NONE|PLAYER",
}
METHOD_WORDS = {
    "__init__": "int|inti|initiali[sz]e|constructor|create|setup|gamestart",
    "point_start": "startpoint|newpoint|kickoff",
    "point_won": "w[io]npoint|goalscored|pointscored",
    "point_lost": "los[et]point|goalconceded",
    "game_over": "gameend(ed)?|endgame",
}
OTHER_LANGUAGES = {"true": "True", "false": "False", "null": "None", "this": "self"}
USUAL_MODULES = ("random", "math", "itertools", "collections", "heapq", "json", "time")


def nearest(typed: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(typed, known, n=1)), None)


def method_meant_by(typed: str, called: Iterable[str]) -> str | None:
    """Stricter than `nearest`, since a team that works may have a method that nothing calls yet."""
    letters = typed.lower().replace("_", "").removeprefix("on")
    by_letters = {name.replace("_", ""): name for name in called}
    close = difflib.get_close_matches(letters, by_letters, n=1, cutoff=0.85)
    worded = (name for name, words in METHOD_WORDS.items() if re.fullmatch(words, letters))
    return by_letters[close[0]] if close else next(worded, None)


def action_meant_by(typed: object) -> str | None:
    meant = re.sub(r"[\s_-]", "", typed[:20].upper()) if isinstance(typed, str) else ""
    for action, words in ACTION_WORDS.items():
        meant = re.sub(words, action, meant)
    return next((each for each in (meant, meant[::-1]) if each in ACTIONS), None)


def _for_word(typed: object) -> str | None:
    meant = action_meant_by(typed)
    rule = "Directions are in capitals. " if meant in COMPASS and meant == str(typed).upper() else ""
    return f"{rule}Did you mean {meant}?" if meant else None


def for_attribute(error: AttributeError, frame: FrameType | None) -> str | None:
    """Before Python 3.10 the error does not hold its object, so only a view's and the team's are known."""
    found = re.search(r"'(\w+)' (?:object )?has no attribute '(\w+)'$", str(error))
    if not found:
        return None
    kind, name = found.groups()
    team = frame.f_locals.get("self") if frame else None
    owner = View if kind == "View" else team if kind == type(team).__name__ else getattr(error, "obj", None)
    if kind in ("mappingproxy", "dict") and name in COMPASS:
        return f'Write ["{name}"], not .{name}.'
    if owner is not None and (meant := nearest(name, [each for each in dir(owner) if each[:2] != "__"])):
        return f"Did you mean {meant}?"
    if isinstance(owner, Team):
        return f"Did you mean view.{name}?" if hasattr(View, name) else f"Set self.{name} in __init__ first."
    return None


def for_name(error: NameError, frame: FrameType | None) -> str | None:
    found = re.search(r"'(\w+)'", str(error))
    if not (found and frame):
        return None
    name, variables = found[1], frame.f_locals
    if "self" in variables and name in dir(variables["self"]):
        return f"Did you mean self.{name}?"
    if isinstance(error, UnboundLocalError):
        is_global = name in frame.f_globals
        return f"To change it in a method, keep it as self.{name}." if is_global else "Give it a value first."
    if name in ACTIONS:
        return f'Put it in quotes: "{name}".'
    if name in ("self", "view"):
        return f"Add {name} to the parameters of {frame.f_code.co_name}."
    if name in View._fields or name == "adjacent_ball":
        return f"Did you mean view.{name}?"
    if name in (*gridsoccer.__all__, "kit", "Param"):
        return f"Add `from gridsoccer import {name}` at the top."
    if name in (*USUAL_MODULES, "gridsoccer"):
        return f"Add `import {name}` at the top."
    meant = OTHER_LANGUAGES.get(name) or nearest(name, [*variables, *frame.f_globals])
    return f"Did you mean {meant}?" if meant else None


def for_key(error: KeyError) -> str | None:
    key = error.args[0] if error.args else None
    return _for_word(key) if action_meant_by(key) in COMPASS and key not in COMPASS else None


def show_answer(answer: object) -> str:
    """Without an address, which would differ from run to run."""
    return re.sub(r" at 0x\w+", "", repr(answer)[:200])[:60]


def for_answer(answer: object) -> str | None:
    if answer is None:
        return "Is a return missing?"
    if isinstance(answer, CoroutineType):
        answer.close()
        return NOT_ASYNC
    if isinstance(answer, GeneratorType):
        return "Use return, not yield."
    if callable(answer):
        return "Is a call missing? Add its ()."
    if isinstance(answer, (list, tuple)):
        return "Answer with one action, for the player on turn."
    return _for_word(answer)


def misspelt_act(team: type) -> str | None:
    """The name of the method that was probably meant to be `act`."""
    methods = {name.lower(): name for name, value in vars(team).items() if callable(value)}
    return methods.get(nearest("act", methods) or "")
