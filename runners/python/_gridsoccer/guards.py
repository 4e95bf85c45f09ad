"""What a vetted team runs on in a shared process: builtins and libraries that lead only to what is allowed.

A guard refuses before anything is changed. That ends the batch, and each game then gets a process.
"""

# ruff: noqa: SIM905

from __future__ import annotations

import builtins
import marshal
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, NoReturn

from gridsoccer import Team

from . import allowed
from .faults import ROOT
from .game_chance import Forward
from .vetting import GET, MADE, OWN, CannotShare, Sources

refusals: list[CannotShare] = []
"""A team may catch the exception, so the batch looks here too."""
_own_modules: set[str] = set()

STATEFUL_CLASSES = """BallTracker Draw Encoder ForwardModel LifoQueue NetworkPolicy Param Path PlayerTracker
    PriorityQueue Queue Random RandomState SystemRandom cached_property errstate ndenumerate
    ndindex""".split()
"""Their methods change `self`, which through the class could be any object."""
HARMLESS_EVENTS = tuple(
    """array. builtins.id code. compile exec function. import marshal. object. os.listdir os.scandir
    pathlib.Path.glob sys._getframe time.sleep""".split()
)


def refuse(what: str) -> NoReturn:
    frame = sys._getframe()
    while frame.f_back and not frame.f_code.co_filename.startswith(ROOT + os.sep):
        frame = frame.f_back
    refusals.append(CannotShare(frame.f_code.co_filename, frame.f_lineno, what))
    raise refusals[-1]


def is_own_module(module: object) -> bool:
    attributes = getattr(module, "__dict__", {})
    places = [attributes.get("__file__"), *(attributes.get("__path__") or [])]
    return any(isinstance(place, str) and (place + os.sep).startswith(ROOT + os.sep) for place in places)


def own(target: Any) -> Any:
    """Lets through the team's modules, classes and functions, their instances, and what is never shared."""
    if getattr(target, "__module__", None) in _own_modules:
        return target
    kind = type(target)
    if kind is super:
        own(target.__self__)
    elif not (is_own_module(target) or issubclass(kind, BaseException) or kind.__name__ == "ndarray"):
        refuse(f"changes or looks inside {getattr(target, '__name__', None) or 'a ' + kind.__name__}")
    return target


def _safe_name(name: str) -> str:
    return name if type(name) is str and allowed.is_safe_attribute(name) else refuse(f"uses {name}")


def _type_of(value: object, *more: object) -> type:
    kind = type(value)
    is_plain = value is None or (kind is not type and kind.__name__ in allowed.BUILTINS)
    return refuse("makes a class with type") if more else kind if is_plain else own(kind)


def _get(target: Any, name: str, *default: object) -> Any:
    if _safe_name(name) == "__class__":
        return _type_of(target)
    if name != "__init__":
        return getattr(own(target) if allowed.is_private(name) else target, name, *default)
    method = target.__init__
    if not hasattr(method, "__self__"):
        return _changing_own(method)
    own(method.__self__)
    return method


def _changing_own(function: Callable[..., Any]) -> Callable[..., Any]:
    """For one that sets attributes of its first argument, or without that returns a decorator which does."""

    def guarded(*args: Any, **options: Any) -> Any:
        return function(own(args[0]), *args[1:], **options) if args else _changing_own(function(**options))

    return guarded


class _StandIn(type):
    """Is called and tested for as a library's class is, but has none of its attributes."""

    def __getattr__(cls, name: str) -> Any:
        return getattr(object, name) if name.startswith("__") else refuse(f"uses {cls.__name__}.{name}")

    def __getitem__(cls, _: object) -> type:
        return cls


@cache
def _stand_in(real: type, make: Callable[..., Any] | None = None) -> type:
    behaviour = {
        "__call__": staticmethod(make or real),
        "__instancecheck__": lambda _, value: isinstance(value, real),
        "__subclasscheck__": lambda _, kind: issubclass(kind, real),
    }
    closed = {"__init_subclass__": lambda _: refuse(f"subclasses {real.__name__}")}
    stand_in: type = type("StandIn", (_StandIn,), behaviour)(real.__name__, (), closed)
    return stand_in


@cache
def _refuser(name: str) -> Callable[..., Any]:
    return lambda *_, **__: refuse(f"uses {name}")


@cache
def _watch_files() -> None:
    """Many functions can write a file or unpickle one. A hook slows `id`, so only their users get it."""

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and (isinstance(args[0], int) or args[2] & (os.O_WRONLY | os.O_RDWR)):
            refuse("writes a file")
        if event != "open" and not event.startswith(HARMLESS_EVENTS):
            refuse(f"uses {event}")

    sys.addaudithook(audit)


def _open(*args: Any, **options: Any) -> Any:
    _watch_files()
    return open(*args, **options)


_REPLACEMENTS: dict[str, Callable[[Any], object]] = {
    "abc.abstractmethod": _changing_own,
    # A memo would hand over the private parts of all that is copied.
    "copy.deepcopy": lambda real: lambda x, memo=None: real(x) if memo is None else refuse("uses a memo"),
    "dataclasses.dataclass": _changing_own,
    "functools.total_ordering": _changing_own,
    "functools.wraps": lambda wraps: lambda wrapped: _changing_own(wraps(wrapped)),
    "gridsoccer.STEPS": dict,
    "numpy.ndarray": lambda real: _stand_in(real, _refuser("numpy.ndarray")),
    "operator.attrgetter": lambda real: lambda *paths: real(*(_public_path(path) for path in paths)),
}


def _public_path(path: str) -> str:
    return ".".join(
        refuse(f"uses {name}") if name[:1] == "_" else _safe_name(name) for name in str.split(path, ".")
    )


def _facade(library: str, real: object) -> ModuleType:
    """One game's copy of a library. It is filled as names are asked for."""
    facade = ModuleType(library)
    if library in ("numpy", "numpy.random", "pathlib"):
        _watch_files()

    def look_up(name: str) -> object:
        if name.startswith("__"):
            return allowed.exports_of(library) if name == "__all__" else getattr(None, name)
        dotted = f"{library}.{name}"
        if name in allowed.FOR_SCRIPTS.split() and allowed.is_listed(library, name):
            return _refuser(dotted)
        value = getattr(real, name) if allowed.is_listed(library, name) else refuse(f"uses {dotted}")
        if dotted in allowed.LIBRARIES:
            value = _facade(dotted, value)
        elif dotted in _REPLACEMENTS:
            value = _REPLACEMENTS[dotted](value)
        elif isinstance(value, Forward):
            value = value.for_current_game()
        elif name in STATEFUL_CLASSES:
            value = _stand_in(value)
        return vars(facade).setdefault(name, value)

    vars(facade)["__getattr__"] = look_up
    return facade


class Guards:
    """From when it is made, the team's modules are loaded from their vetted code."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._builtins = {
            **{
                name: value if name in allowed.BUILTINS else _refuser(name)
                for name, value in vars(builtins).items()
            },
            "__build_class__": builtins.__build_class__,
            "getattr": _get,
            "open": _open,
            "setattr": lambda target, name, value: setattr(own(target), _safe_name(name), value),
            "type": _stand_in(type, _type_of),
            OWN: own,
            GET: _get,
            MADE: self._made,
        }
        run_library = SourceFileLoader.exec_module

        def run(loader: SourceFileLoader, module: ModuleType) -> None:
            if not is_own_module(module):
                return run_library(loader, module)
            _own_modules.add(module.__name__)
            code = sources.code.get(os.path.normpath(loader.path)) or refuse(f"imports {module.__name__}")
            vars(module)["__builtins__"] = self._builtins
            exec(marshal.loads(code), vars(module))

        SourceFileLoader.exec_module = run  # type: ignore[assignment, method-assign]

    def new_game(self) -> None:
        """The modules that are loaded next get copies of the libraries that no other game has."""
        facades: dict[str, ModuleType] = {}

        def load(name: str, scope: Any, _: object, names: Any, level: int) -> object:
            module = __import__(name, scope, None, names, level)
            # Only C passes a list, for a library's own imports.
            if isinstance(names, list) or module.__name__ in _own_modules:
                return module
            if is_own_module(module) and not getattr(module, "__file__", None):
                return module
            library = name if names else name.partition(".")[0]
            if library not in facades:
                facades[library] = (
                    _facade(library, module) if name in allowed.LIBRARIES else refuse(f"imports {name}")
                )
            return facades[library]

        self._builtins = {**self._builtins, "__import__": load}

    def _made(self, made: Any) -> Any:
        """The order of a set of objects that hash by address depends on all that the process has held."""
        is_by_address = made.__hash__ is vars(object)["__hash__"]
        if self._sources.uses_sets and is_by_address and not issubclass(made, Team):
            own(made).__hash__ = lambda _: refuse(f"hashes a {made.__name__} by its place in memory")
        return made
