"""Mistakes that show in a team's text, for the studio's editor to mark and for a fault to point at."""

# mypy: allow-untyped-calls

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from types import CodeType

from gridsoccer import COMPASS, Team, View

from . import hints
from .faults import TeamFault, place_of
from .parsing import parse_file

Mistake = tuple[int, str]
"""A line, and what is wrong on it."""

CALLED = ("act", "point_start", "point_won", "point_lost", "game_over")
ACTIONS = (*COMPASS, "KICK", "STAY")


def mistakes_in(tree: ast.Module) -> list[Mistake]:
    found: set[Mistake] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and any(
            ast.unparse(base).endswith(Team.__name__) for base in node.bases
        ):
            methods = {member.name: member for member in node.body if isinstance(member, ast.FunctionDef)}
            found.update(_misnamed_methods(methods, tree))
            if "act" in methods:
                found.update(_wrong_answers(methods["act"]))
        elif isinstance(node, ast.FunctionDef):
            found.update(_unknown_senses(node))
    return sorted(found)


def not_an_action(
    act: object, answer: object, entry: str, parse: Callable[[str], ast.Module] = parse_file
) -> TeamFault:
    where = place_of(act, entry, lambda code: _line_that_answered(code, answer, parse))
    said = {"call": "act", "words": f"{answer!r:.60}", "hint": hints.for_answer(answer)}
    return TeamFault("invalid-action", cause="not-an-action", **where, **said)


def _line_that_answered(act: CodeType, answer: object, parse: Callable[[str], ast.Module]) -> int:
    """That of the `return` which gave a wrong answer, if the text shows which, and otherwise the method's."""
    try:
        tree = parse(act.co_filename)
    except (OSError, SyntaxError):
        # A class that plays in its caller's process may have been edited since it was imported.
        return act.co_firstlineno
    returns = [
        statement
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and (node.decorator_list[0] if node.decorator_list else node).lineno == act.co_firstlineno
        for statement in _returns_in(node)
    ]
    for statement in returns:
        if any(type(each) is type(answer) and each == answer for each in _constants_returned_by(statement)):
            return statement.lineno
    computed = [each for each in returns if each.value and not isinstance(each.value, ast.Constant)]
    # None may also come from the method's end.
    return computed[0].lineno if len(computed) == 1 and answer is not None else act.co_firstlineno


def _misnamed_methods(methods: dict[str, ast.FunctionDef], tree: ast.Module) -> Iterator[Mistake]:
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    lacking = [name for name in CALLED if name not in methods]
    for name, method in methods.items():
        meant = name not in CALLED and name not in used and hints.nearest(name, lacking)
        if meant:
            yield method.lineno, f"The game never calls {name}. Did you mean {meant}?"


def _unknown_senses(function: ast.FunctionDef) -> Iterator[Mistake]:
    """A view is the parameter of `act`, or any parameter that is named `view`."""
    parameters = [parameter.arg for parameter in function.args.args]
    views = parameters[1:2] if function.name == "act" else [name for name in parameters if name == "view"]
    for node in ast.walk(function):
        if (
            isinstance(node, ast.Attribute)
            and getattr(node.value, "id", None) in views
            and not hasattr(View, node.attr)
        ):
            meant = hints.nearest(node.attr, dir(View))
            yield node.lineno, f"A view has no {node.attr}." + (f" Did you mean {meant}?" if meant else "")


def _wrong_answers(act: ast.FunctionDef) -> Iterator[Mistake]:
    if _can_reach_end(act.body):
        yield act.lineno, "act can end without an action. Is a return missing?"
    for statement in _returns_in(act):
        for answer in _constants_returned_by(statement):
            if answer not in ACTIONS:
                yield (
                    statement.lineno,
                    f"{answer!r} is not an action. {hints.for_answer(answer) or ''}".strip(),
                )


def _returns_in(node: ast.AST) -> Iterator[ast.Return]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from _returns_in(child)


def _constants_returned_by(statement: ast.Return) -> Iterator[object]:
    return _constants_in(statement.value or ast.Constant(None))


def _constants_in(value: ast.expr) -> Iterator[object]:
    if isinstance(value, ast.Constant):
        yield value.value
    elif isinstance(value, ast.IfExp):
        yield from _constants_in(value.body)
        yield from _constants_in(value.orelse)


def _can_reach_end(block: list[ast.stmt]) -> bool:
    return all(_can_pass(statement) for statement in block)


def _can_pass(statement: ast.stmt) -> bool:
    """In doubt it cannot, so that a team that works is not accused."""
    if isinstance(statement, ast.If):
        return _can_reach_end(statement.body) or _can_reach_end(statement.orelse)
    if isinstance(statement, ast.While) and not isinstance(statement.test, ast.Constant):
        return _can_reach_end(statement.orelse)
    if isinstance(statement, ast.For):
        return _can_reach_end(statement.orelse)
    return not any(isinstance(node, (ast.Return, ast.Raise)) for node in ast.walk(statement))
