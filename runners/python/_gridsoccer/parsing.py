"""Parses a team's file without running it, and answers questions about its functions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
Parse = Callable[[str], ast.Module]


class Mistake(NamedTuple):
    line: int
    words: str
    """What is wrong, and the cure."""
    symptom: str | None = None
    """A pattern for the fault that it brings about: its cause, or its error's class, a colon and its text."""
    is_silent: bool = False
    """Whether a team may play on with it, so that no fault would show it."""


def parse_file(path: str) -> ast.Module:
    # As bytes, so that Python honours a byte-order mark or a coding line.
    with open(path, "rb") as file:
        return ast.parse(file.read())


def nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    """In the order of the text. It does not enter the functions and classes that it meets."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            yield from nodes_in(child)


def returns_in(function: Function) -> list[ast.Return]:
    return [node for node in nodes_in(function) if isinstance(node, ast.Return)]


def assignments_in(scope: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target, and the value that it is given."""
    for node in nodes_in(scope):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                    yield from zip(target.elts, node.value.elts)
                else:
                    yield target, node.value
        elif isinstance(node, (ast.AnnAssign, ast.NamedExpr)) and node.value:
            yield node.target, node.value


def last_name(node: ast.AST) -> str:
    """`b` for both `b` and `a.b`, and otherwise empty."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def can_reach_end(block: list[ast.stmt]) -> bool:
    return all(_can_pass(statement) for statement in block)


def _can_pass(statement: ast.stmt) -> bool:
    """In doubt it cannot, so that a team that works is not accused."""
    if isinstance(statement, ast.If):
        return can_reach_end(statement.body) or can_reach_end(statement.orelse)
    if isinstance(statement, ast.While) and not isinstance(statement.test, ast.Constant):
        return can_reach_end(statement.orelse)
    if isinstance(statement, ast.For):
        return can_reach_end(statement.orelse)
    return not any(isinstance(node, (ast.Return, ast.Raise)) for node in ast.walk(statement))
