"""Finds where an answer that is no action was made. It reads the text, so that no turn pays for tracing."""

# mypy: allow-untyped-calls

from __future__ import annotations

import ast
from collections.abc import Iterator
from enum import IntEnum
from types import CodeType
from typing import NamedTuple

from . import hints
from .faults import TeamFault, place_of
from .parsing import (
    FUNCTIONS,
    Function,
    Parse,
    assignments_in,
    can_reach_end,
    last_name,
    nodes_in,
    parse_file,
    returns_in,
)

ALWAYS_ACTIONS = ("ball_direction", "direction", "walk_to", "COMPASS")
TYPES = {
    ast.List: list,
    ast.ListComp: list,
    ast.Tuple: tuple,
    ast.Dict: dict,
    ast.Set: set,
    ast.Compare: bool,
}
MOST_STEPS = 2000


class Fit(IntEnum):
    """How well an expression explains the answer."""

    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


class Origin(NamedTuple):
    line: int
    fit: Fit
    hint: str | None = None
    returned_at: int | None = None


class OriginSearch:
    """Follows what a function returns back through the file's variables, tables and functions."""

    def __init__(self, tree: ast.Module, answer: object) -> None:
        self._answer = answer
        self._functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
        self._scopes = [node for node in ast.walk(tree) if isinstance(node, (ast.Module, ast.ClassDef))]
        self._seen: set[ast.AST] = set()

    def function_of(self, code: CodeType) -> Function | None:
        starts = {[*each.decorator_list, each][0].lineno: each for each in self._functions}
        return starts.get(code.co_firstlineno)

    def returned_by(self, function: Function) -> Iterator[Origin]:
        for statement in returns_in(function):
            if statement.value is None and self._answer is None:
                yield Origin(statement.lineno, Fit.CERTAIN)
            for origin in self._of(statement.value, function) if statement.value else ():
                is_here = statement.lineno <= origin.line <= (statement.end_lineno or 0)
                yield origin if is_here else origin._replace(returned_at=statement.lineno)
        if self._answer is None and can_reach_end(function.body):
            # A chain of `elif` may cover every case, though the text does not show it.
            yield Origin(function.lineno, Fit.LIKELY)

    def _of(self, value: ast.expr, function: Function) -> Iterator[Origin]:
        if value in self._seen or len(self._seen) > MOST_STEPS:
            return
        self._seen.add(value)
        name = last_name(value.func if isinstance(value, ast.Call) else value)
        helpers = [each for each in self._functions if each.name == name]
        if isinstance(value, ast.IfExp):
            yield from self._of(value.body, function)
            yield from self._of(value.orelse, function)
        elif isinstance(value, ast.BoolOp):
            is_skipped = isinstance(value.op, ast.Or) and self._answer is None
            for each in value.values[-1:] if is_skipped else value.values:
                yield from self._of(each, function)
        elif isinstance(value, ast.Call) and helpers:
            for helper in helpers:
                yield from self.returned_by(helper)
        elif not isinstance(value, ast.Call) and (assigned := self._assigned_to(value, function)):
            is_checked = self._answer is None and _is_tested(name, function)
            for each, scope in assigned:
                for origin in self._of(each, scope):
                    yield origin._replace(fit=Fit.POSSIBLE) if is_checked else origin
        else:
            yield from self._in_tables(value, function)
            if fit := self._fit_of(value, name):
                hint = f"{name} can be None, so test it first." if self._answer is None and name else None
                yield Origin(value.lineno, fit, hint)

    def _assigned_to(self, value: ast.AST, function: Function) -> list[tuple[ast.expr, Function]]:
        """A name is the function's own or the file's. Any method may set an attribute of self."""
        name = last_name(value)
        if isinstance(value, ast.Attribute) and last_name(value.value) == "view":
            return []

        def among(
            scopes: list[Function] | list[ast.Module | ast.ClassDef],
        ) -> list[tuple[ast.expr, Function]]:
            return [
                (given, scope if isinstance(scope, FUNCTIONS) else function)
                for scope in scopes
                for target, given in assignments_in(scope)
                if last_name(target) == name and (type(target) is type(value) or scope in self._scopes)
            ]

        if isinstance(value, ast.Attribute):
            return among(self._functions) + among(self._scopes)
        return (among([function]) or among(self._scopes)) if name else []

    def _in_tables(self, value: ast.expr, function: Function) -> Iterator[Origin]:
        """As in `TURNS[way]`, `TURNS.get(way, "n")` and `random.choice(["N", "s"])`."""
        if isinstance(value, ast.Subscript):
            tables = [value.value]
        elif isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
            tables = [value.func.value, *value.args] if value.func.attr in ("get", "pop", "choice") else []
        else:
            return
        for table in tables:
            for given in [each for each, _ in self._assigned_to(table, function)] or [table]:
                items = given.values if isinstance(given, ast.Dict) else getattr(given, "elts", [given])
                yield from (Origin(item.lineno, Fit.CERTAIN) for item in items if self._is_answer(item))

    def _is_answer(self, value: ast.AST) -> bool:
        answer = self._answer
        return isinstance(value, ast.Constant) and type(value.value) is type(answer) and value.value == answer

    def _fit_of(self, value: ast.expr, name: str) -> Fit | None:
        answer = self._answer
        if isinstance(value, ast.Constant):
            return Fit.CERTAIN if self._is_answer(value) else None
        if type(value) in TYPES:
            return Fit.CERTAIN if type(answer) is TYPES[type(value)] else None
        if name in ALWAYS_ACTIONS or (name == "adjacent_ball" and answer is not None):
            return None
        is_likely = (
            name in ("adjacent_ball", "get", "print")
            if answer is None
            else name in ("lower", "title", "capitalize") or isinstance(value, (ast.BinOp, ast.JoinedStr))
        )
        return Fit.LIKELY if is_likely else Fit.POSSIBLE


def _is_tested(name: str, function: Function) -> bool:
    tests = [node.test for node in nodes_in(function) if isinstance(node, (ast.If, ast.IfExp))]
    return any(last_name(node) == name for test in tests for node in ast.walk(test))


def _origin_of(act: CodeType, answer: object, parse: Parse) -> Origin | None:
    """Nothing if the text leaves it open."""
    try:
        search = OriginSearch(parse(act.co_filename), answer)
        function = search.function_of(act)
        origins = list(search.returned_by(function)) if function else []
    except (OSError, SyntaxError, RecursionError):
        # A class that plays in its caller's process may have been edited since it was imported.
        return None
    best = max(origins, key=lambda origin: origin.fit, default=None)
    if best and best.fit is Fit.POSSIBLE and len({origin.line for origin in origins}) > 1:
        returns = {origin.returned_at or origin.line for origin in origins}
        return Origin(returns.pop(), Fit.POSSIBLE) if len(returns) == 1 else None
    return best


def not_an_action(act: object, answer: object, entry: str, parse: Parse = parse_file) -> TeamFault:
    where, hint, callers = place_of(act, entry), hints.for_answer(answer), []
    if "line" in where and (origin := _origin_of(act.__code__, answer, parse)):  # type: ignore[attr-defined]
        callers = [{**where, "line": origin.returned_at}] if origin.returned_at else []
        where, hint = {**where, "line": origin.line}, origin.hint or hint
    said = {"call": "act", "words": hints.show_answer(answer), "hint": hint, "callers": callers}
    return TeamFault("invalid-action", cause="not-an-action", **where, **said)
