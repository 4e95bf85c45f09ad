"""Mistakes in how a team's class and its methods are declared."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator

from . import hints
from .parsing import FUNCTIONS, Function, Mistake, assignments_in, last_name, nodes_in

CALLED = {
    "__init__": ["self"],
    "act": ["self", "view"],
    **{hook: ["self"] for hook in ("point_start", "point_won", "point_lost", "game_over")},
}
"""The methods that the game calls, and their parameters."""
NO_TEAM, NO_ACT = "no-team-class", "no-act-method"


def methods_of(team: ast.ClassDef) -> dict[str, Function]:
    return {member.name: member for member in team.body if isinstance(member, FUNCTIONS)}


def team_classes_in(tree: ast.Module) -> list[ast.ClassDef]:
    teams: list[ast.ClassDef] = []
    aliases = [node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.name == "Team"]
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            bases, earlier = [last_name(base) for base in node.bases], aliases + [team.name for team in teams]
            if any(base.endswith("Team") or base in earlier for base in bases):
                teams.append(node)
    return teams


def class_mistakes(tree: ast.Module, teams: list[ast.ClassDef]) -> Iterator[Mistake]:
    if not teams:
        yield from _not_a_team(tree)
        return
    used = {last_name(node) for node in ast.walk(tree) if isinstance(node, (ast.Attribute, ast.Name))}
    yield from _defined_twice(tree.body, [team.name for team in teams])
    yield from _misplaced_methods(tree, teams, used)
    yield from _misplaced_params(tree, teams)
    for team in teams:
        is_base = any(last_name(base) == team.name for other in teams for base in other.bases)
        yield from _defined_twice(team.body, CALLED)
        yield from _misnamed_methods(team, used)
        yield from _wrong_parameters(team, is_base)
        yield from _set_without_self(team)


def _not_a_team(tree: ast.Module) -> Iterator[Mistake]:
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    imports = "from gridsoccer import Team"
    is_imported = any(isinstance(node, ast.alias) and node.name in ("Team", "*") for node in ast.walk(tree))
    below = "" if is_imported else f", below `{imports}`"
    functions = [node for node in tree.body if isinstance(node, FUNCTIONS)]
    for node in [each for each in classes if "act" in methods_of(each)][-1:] or classes[-1:]:
        name = "Mine" if node.name == "Team" else node.name
        bases = ", ".join([*(last_name(base) for base in node.bases if last_name(base) != "object"), "Team"])
        yield Mistake(node.lineno, f"Write `class {name}({bases}):`{below}.", NO_TEAM)
    for function in functions:
        if [parameter.arg for parameter in function.args.args] == ["Team"]:
            yield Mistake(function.lineno, f"Write `class {function.name}(Team):`, not def.", NO_TEAM)
        elif function.name == "act" and not classes:
            cure = f"Put act in a class: `class Mine(Team):`{below}, and in it `def act(self, view):`."
            yield Mistake(function.lineno, cure, NO_TEAM)


def _defined_twice(block: list[ast.stmt], names: Collection[str]) -> Iterator[Mistake]:
    seen = set()
    for node in block:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)) and node.name in names and not node.decorator_list:
            builds_on_it = isinstance(node, ast.ClassDef) and node.name in map(last_name, node.bases)
            if node.name in seen and not builds_on_it:
                words = f"This {node.name} replaces the one above it, which never runs. Keep one of them."
                yield Mistake(node.lineno, words, is_silent=True)
            seen.add(node.name)


def _never_called(function: Function, words: str, meant: str) -> Mistake:
    """The attributes that it would have set are then missing."""
    names = [target.attr for target, _ in assignments_in(function) if isinstance(target, ast.Attribute)]
    symptom = NO_ACT if meant == "act" else f"AttributeError: .* has no attribute '({'|'.join(names)})'"
    return Mistake(function.lineno, f"The game never calls {words}", symptom, is_silent=True)


def _misplaced_methods(tree: ast.Module, teams: list[ast.ClassDef], used: set[str]) -> Iterator[Mistake]:
    methods = [method for team in teams for method in methods_of(team).values()]
    lacking = set(CALLED) - {method.name for method in methods} - (used - {"__init__"})
    for scope in (tree, *methods):
        for node in nodes_in(scope):
            if isinstance(node, FUNCTIONS) and node.name in lacking:
                cure = (
                    f"as it is outside the class. Indent it under `class {teams[-1].name}`."
                    if isinstance(scope, ast.Module)
                    else f"as it is inside {scope.name}. Indent it only as far as `def {scope.name}`."
                )
                yield _never_called(node, f"this {node.name}, {cure}", node.name)


def _misnamed_methods(team: ast.ClassDef, used: set[str]) -> Iterator[Mistake]:
    methods = methods_of(team)
    needs_act = "act" not in methods and [last_name(base) for base in team.bases] == ["Team"]
    for name, method in methods.items():
        if name in CALLED or name in used or method.decorator_list:
            continue
        meant = hints.method_meant_by(name, CALLED) or (needs_act and hints.nearest(name, ["act"]))
        if meant and meant not in methods:
            spelling = ", with two underscores on each side" if meant == "__init__" else ""
            yield _never_called(method, f"{name}. Did you mean {meant}{spelling}?", meant)


def _takes(method: Function, count: int) -> bool:
    given = method.args
    most = len(given.posonlyargs) + len(given.args)
    fits = most - len(given.defaults) <= count and (count <= most or given.vararg is not None)
    return fits and None not in given.kw_defaults


def _wrong_parameters(team: ast.ClassDef, is_base: bool) -> Iterator[Mistake]:
    for name, method in methods_of(team).items():
        # A decorator may change the parameters, and a subclass may give its base's `__init__` more.
        if method.decorator_list or (is_base and name == "__init__" and method.args.args):
            continue
        written = [parameter.arg for parameter in method.args.posonlyargs + method.args.args]
        symptom = rf"TypeError: (\S+\.)?{name}\(\) (takes|missing|got multiple) "
        wanted = CALLED.get(name)
        if wanted and not _takes(method, len(wanted)):
            gives = " and ".join(wanted) if len(wanted) > 1 else "only self"
            words = f"The game gives {name} {gives}. Write `def {name}({', '.join(wanted)}):`."
            yield Mistake(method.lineno, words, symptom)
        elif wanted and written == ["view", "self"]:
            swapped = f"AttributeError: '({team.name}|View)' object"
            yield Mistake(method.lineno, "self comes first. Write `def act(self, view):`.", swapped)
        elif "self" not in written and _is_called_with(team, name, len(written)) and not method.args.vararg:
            words = f"A method takes self first. Write `def {name}({', '.join(['self', *written])}):`."
            yield Mistake(method.lineno, words, symptom)


def _is_called_with(team: ast.ClassDef, name: str, count: int) -> bool:
    return any(
        isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and (last_name(node.func.value), node.func.attr) == ("self", name)
        and len(node.args) + len(node.keywords) == count
        for node in ast.walk(team)
    )


def _set_without_self(team: ast.ClassDef) -> Iterator[Mistake]:
    methods = methods_of(team)
    for method in [methods[name] for name in ("__init__", "point_start") if name in methods]:
        read = {
            node.id for node in ast.walk(method) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load
        }
        elsewhere = {node.attr for node in ast.walk(team) if isinstance(node, ast.Attribute)}
        is_global = any(isinstance(node, ast.Global) for node in nodes_in(method))
        for target, _ in assignments_in(method):
            if isinstance(target, ast.Name) and target.id in elsewhere - read and not is_global:
                words = f"{target.id} is forgotten when {method.name} ends. Write self.{target.id} here."
                yield Mistake(target.lineno, words, f"AttributeError: .* has no attribute '{target.id}'")


def _misplaced_params(tree: ast.Module, teams: list[ast.ClassDef]) -> Iterator[Mistake]:
    in_classes = {last_name(value) for team in teams for _, value in assignments_in(team)}
    for scope in (tree, *(method for team in teams for method in methods_of(team).values())):
        for target, value in assignments_in(scope):
            name = last_name(target)
            is_param = isinstance(value, ast.Call) and last_name(value.func) == "Param"
            is_in_class = name in in_classes or (scope is tree and isinstance(target, ast.Attribute))
            if is_param and name and not is_in_class:
                words = (
                    f"A Param works only in the class's body. Put `{name} = Param(...)` there, "
                    f"outside any method, and read it as self.{name}."
                )
                yield Mistake(target.lineno, words, r"\w+: .*\bParam\b", is_silent=True)
