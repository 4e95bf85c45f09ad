"""Reads a team's source before any game, to decide whether its games may share a process.

The text does not show which object a name holds. So what it cannot vouch for, such as `thing.count = 1`, is
compiled with a call to one of the guards in guards.py.
"""

from __future__ import annotations

import ast
import builtins
import glob
import marshal
import os
import sys
from typing import Any, NoReturn

from . import allowed
from .faults import ROOT
from .parsing import parse_file
from .preloading import own_file

# No source can spell these names, and so none can replace them.
OWN, GET, MADE = "<own>", "<get>", "<made>"


class CannotShare(BaseException):
    """Its message is a clause that begins with the team's file and line."""

    def __init__(self, path: str, line: int, what: str) -> None:
        name = os.path.relpath(path, ROOT).replace(os.sep, "/")
        super().__init__(f"{name}:{line} {what}, which its games could share")


class Sources:
    """The files that a team's entry leads to. Raises `CannotShare`."""

    def __init__(self, entry: str, package: str | None) -> None:
        self.code: dict[str, bytes] = {}
        """By path. Each game unmarshals its own, since Python specialises code for one set of globals."""
        self.uses_sets = False
        self.compares = False
        self.package = package
        self.folders = [os.path.dirname(os.path.join(ROOT, entry)), ROOT]
        self.paths = [os.path.join(ROOT, entry), *glob.glob(os.path.join(glob.escape(ROOT), "__init__.py"))]
        for path in self.paths:
            if path not in self.code:
                self.code[path] = self._compile(path)

    def _compile(self, path: str) -> bytes:
        try:
            tree = parse_file(path)
            tree = ast.fix_missing_locations(_Vetter(self, path, tree).visit(tree))
            return marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
        except Exception as error:
            raise CannotShare(path, getattr(error, "lineno", 1), "has code that could not be read") from None


def _guard(name: str, *args: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(args), []), args[0])


def _names_bound_in(*trees: ast.AST) -> set[str]:
    """In any scope, and by anything but an import from a library, which the caller knows of."""
    names: set[Any] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif not isinstance(node, (ast.alias, ast.keyword)):
            names.update(getattr(node, field, None) for field in ("arg", "name", "rest"))
    return names


def _makes_set(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):
        return any(getattr(part, "attr", None) in ("keys", "items") for part in ast.walk(node))
    if isinstance(node, ast.Set):
        return not all(isinstance(item, ast.Constant) for item in node.elts)
    return isinstance(node, ast.SetComp) or getattr(node, "id", None) in ("set", "frozenset", "hash")


class _Vetter(ast.NodeTransformer):
    def __init__(self, sources: Sources, path: str, tree: ast.Module) -> None:
        self._sources = sources
        self._path = path
        self._bound = _names_bound_in(tree)
        self._imported: dict[str, str] = {}
        """From a name to the dotted name of what a library gave it."""
        self._in_function = False
        self._own_selves: set[ast.AST] = set()

    def _refuse(self, node: Any, what: str) -> NoReturn:
        raise CannotShare(self._path, node.lineno, what)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.AsyncFunctionDef):
            self._refuse(node, "uses async")
        if type(node).__name__ in ("Try", "TryStar", "With"):
            # Such a generator runs code whenever the collector finds it.
            for part in ast.walk(node):
                if isinstance(part, (ast.Yield, ast.YieldFrom)):
                    self._refuse(part, "yields in a try or a with, and so runs in the garbage collector")
        for name in getattr(node, "kwd_attrs", ()):
            if allowed.is_private(name) or not allowed.is_safe_attribute(name):
                self._refuse(node, f"uses {name}")
        for name in (getattr(node, field, None) for field in ("id", "name", "asname", "attr")):
            if isinstance(name, str) and name[:2] == name[-2:] == "__" and name not in allowed.SPECIAL_NAMES:
                self._refuse(node, f"uses {name}")
            self._sources.compares |= isinstance(name, str) and name in allowed.COMPARISONS
        self._sources.uses_sets |= _makes_set(node)
        return super().visit(node)

    def visit_If(self, node: ast.If) -> Any:
        """A team never runs as a script, so what it does as one gives way to a guard that refuses."""
        if isinstance(node.test, ast.Compare) and ast.unparse(node.test) == "__name__ == '__main__'":
            node.body = [ast.Raise(_guard(OWN, ast.copy_location(ast.Constant(None), node)), None)]
            node.orelse = [self.visit(statement) for statement in node.orelse]
            return node
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> Any:
        for alias in node.names:
            top = alias.name.partition(".")[0]
            if self._is_library(node, alias.name, 0, []):
                self._imported[alias.asname or top] = alias.name if alias.asname else top
        return self._with_aliases_checked(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        module = node.module or ""
        if self._is_library(node, module, node.level, [alias.name for alias in node.names]):
            for alias in node.names:
                for name in allowed.exports_of(module) if alias.name == "*" else [alias.name]:
                    self._imported[alias.asname or name] = self._listed(node, module, name)
        return self._with_aliases_checked(node)

    def _with_aliases_checked(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        for alias in node.names:
            self.visit(ast.copy_location(alias, node))
        return node

    def _is_library(self, node: ast.AST, module: str, level: int, names: list[str]) -> bool:
        """If the module is the team's own, its files are added to those to be read."""
        sources, parts = self._sources, module.split(".") if module else []
        folders = (
            [os.path.normpath(os.path.join(self._path, *[os.pardir] * level))] if level else sources.folders
        )
        if not level and parts[0] == sources.package and parts[0] not in allowed.LIBRARIES:
            folders, parts = [ROOT], parts[1:]
        stems = [parts[:end] for end in range(1, len(parts) + 1)] + [[*parts, name] for name in names]
        files = [file for stem in stems if (file := own_file(".".join(stem), folders))]
        if module.partition(".")[0] == "gridsoccer" or (not files and folders is sources.folders):
            if module not in allowed.LIBRARIES:
                self._refuse(node, f"imports {module}")
            return True
        if self._in_function or (
            folders is sources.folders and parts[0] in (*sys.modules, *allowed.LIBRARIES)
        ):
            self._refuse(node, f"imports {module or names[0]} in a function, or by a library's name")
        sources.paths += files
        return False

    def _listed(self, node: ast.AST, library: str, name: str) -> str:
        if library in allowed.LIBRARIES and not allowed.is_listed(library, name):
            self._refuse(node, f"uses {library}.{name}")
        return f"{library}.{name}"

    def _dotted(self, node: ast.AST) -> str | None:
        """The library's name for an expression, where the text shows that it has one."""
        if isinstance(node, ast.Attribute):
            owner = self._dotted(node.value)
            return owner and self._listed(node, owner, node.attr)
        return (
            self._imported.get(node.id) if isinstance(node, ast.Name) and node.id not in self._bound else None
        )

    def visit_Name(self, node: ast.Name) -> Any:
        is_builtin = (
            node.id in vars(builtins) and node.id not in self._bound and node.id not in self._imported
        )
        if is_builtin and node.id not in allowed.BUILTINS and node.id not in allowed.SPECIAL_NAMES:
            self._refuse(node, f"uses {node.id}")
        if node.id == "__name__" and not isinstance(node.ctx, ast.Load):
            self._refuse(node, "changes __name__")
        return node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        name, is_read, dotted = node.attr, isinstance(node.ctx, ast.Load), self._dotted(node)
        text = getattr(node.value, "value", None) if isinstance(node.value, ast.Constant) else None
        is_plain_format = (
            name == "format" and isinstance(text, str) and "._" not in text and ".gi_" not in text
        )
        if not (is_plain_format or allowed.is_safe_attribute(name)):
            self._refuse(node, f"uses {name}")
        if dotted and not is_read:
            self._refuse(node, f"changes {dotted}")
        node.value = self.visit(node.value)
        if is_read and allowed.is_private(name) and name in allowed.SPECIAL_NAMES:
            return _guard(GET, node.value, ast.Constant(name))
        if (not is_read or allowed.is_private(name)) and node.value not in self._own_selves:
            node.value = _guard(OWN, node.value)
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        self.generic_visit(node)
        node.decorator_list.insert(0, ast.Name(MADE, ast.Load()))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        """A `self` that the function never rebinds is guarded once, and not at each use."""
        parts = [part for statement in node.body for part in ast.walk(statement)]
        imported = {
            part.asname or part.name.partition(".")[0] for part in parts if isinstance(part, ast.alias)
        }
        is_steady = [arg.arg for arg in node.args.args[:1]] == ["self"]
        is_steady = is_steady and "self" not in _names_bound_in(*node.body) | imported
        selves = [
            part.value
            for part in parts
            if is_steady and isinstance(part, ast.Attribute) and getattr(part.value, "id", None) == "self"
            if allowed.is_private(part.attr) or not isinstance(part.ctx, ast.Load)
        ]
        self._own_selves.update(selves)
        was_in_function, self._in_function = self._in_function, True
        self.generic_visit(node)
        self._in_function = was_in_function
        if selves:
            node.body.insert(int(ast.get_docstring(node) is not None), ast.Expr(_guard(OWN, selves[0])))
        return node
