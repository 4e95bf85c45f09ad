"""Mistakes that show in a team's text, for the studio's editor to mark and for a fault to point at."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from typing import get_args

from gridsoccer import COMPASS, Occupant, Terrain, View

from . import hints
from .class_mistakes import class_mistakes, methods_of, team_classes_in
from .parsing import Function, Mistake, can_reach_end, last_name, returns_in

SENSED = {
    "ball_direction": COMPASS,
    "adjacent_ball": COMPASS,
    "around": get_args(Occupant),
    "terrain": get_args(Terrain),
}


def mistakes_in(tree: ast.Module, playing: Collection[str] = ()) -> list[Mistake]:
    """`playing` names the class that plays and its bases, if known. Other teams are then left out."""
    teams = team_classes_in(tree)
    others = {node for team in teams if playing and team.name not in playing for node in team.body}
    if playing:
        # A notebook may define a class again and again, and the last is the one that plays.
        latest = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
        teams = [node for name, node in latest.items() if name in playing]
    found = set(class_mistakes(tree, teams))
    for team in teams:
        if act := methods_of(team).get("act"):
            found.update(_wrong_answers(act))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node not in others:
            found.update(_misread_senses(node))
    return sorted(found, key=lambda mistake: mistake[:2])


def _misread_senses(function: ast.FunctionDef) -> Iterator[Mistake]:
    """A view is the parameter of `act`, or any parameter that is named `view`."""
    parameters = [parameter.arg for parameter in function.args.args]
    views = parameters[1:2] if function.name == "act" else [name for name in parameters if name == "view"]

    def sense_in(node: ast.AST) -> str:
        return (
            node.attr if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in views else ""
        )

    for node in ast.walk(function) if views and views != ["self"] else ():
        if isinstance(node, ast.Attribute) and sense_in(node) and not hasattr(View, node.attr):
            meant = hints.nearest(node.attr, dir(View))
            yield Mistake(
                node.lineno, f"A view has no {node.attr}." + (f" Did you mean {meant}?" if meant else "")
            )
        elif isinstance(node, ast.Call) and (sense := sense_in(node.func)) in (
            *View._fields,
            "adjacent_ball",
        ):
            words = f"{sense} is not a method. Write it without ()."
            yield Mistake(node.lineno, words, "TypeError: .* object is not callable")
        elif isinstance(node, ast.Subscript) and getattr(node.value, "id", None) in views:
            if isinstance(name := getattr(node.slice, "value", None), str):
                words = f"A view is not a dict. Write {last_name(node.value)}.{name}."
                yield Mistake(node.lineno, words, "TypeError: tuple indices")
        elif isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            is_lookup = isinstance(node.left, ast.Subscript)
            sense = sense_in(node.left.value if isinstance(node.left, ast.Subscript) else node.left)
            if sense in SENSED and is_lookup == (sense in ("around", "terrain")):
                yield from _never_sensed(sense, node)


def _never_sensed(sense: str, comparison: ast.Compare) -> Iterator[Mistake]:
    other = comparison.comparators[0]
    is_equality = isinstance(comparison.ops[0], (ast.Eq, ast.NotEq))
    for each in [other] if is_equality else getattr(other, "elts", []):
        if isinstance(each, ast.Constant) and isinstance(each.value, str) and each.value not in SENSED[sense]:
            words = f"{sense} never gives {each.value!r:.40}. It gives {', '.join(SENSED[sense])}."
            yield Mistake(each.lineno, words, is_silent=True)


def _wrong_answers(act: Function) -> Iterator[Mistake]:
    if isinstance(act, ast.AsyncFunctionDef):
        yield Mistake(act.lineno, hints.NOT_ASYNC)
    if can_reach_end(act.body):
        yield Mistake(act.lineno, "act can end without an action. Is a return missing?")
    for statement in returns_in(act):
        for answer in _constants_in(statement.value or ast.Constant(None)):
            if answer not in hints.ACTIONS:
                words = f"{answer!r} is not an action. {hints.for_answer(answer) or ''}"
                yield Mistake(statement.lineno, words.strip())


def _constants_in(value: ast.expr) -> Iterator[object]:
    if isinstance(value, ast.Constant):
        yield value.value
    elif isinstance(value, ast.IfExp):
        yield from _constants_in(value.body)
        yield from _constants_in(value.orelse)
