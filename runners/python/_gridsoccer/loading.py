"""Imports a team, and finds its class."""

import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

from gridsoccer import Team

from . import faults, hints
from .diagnosis import explain_entry, place_of_class
from .faults import TeamFault, place_of

KEEP_ONE = "Remove the others, or make the one that is to play their subclass."


def _run_module(name, file, is_entry=False):
    loader = SourceFileLoader(name, os.path.join(faults.ROOT, file))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader(name, loader))
    sys.modules[name] = module
    if is_entry:
        # A class that was pickled when this file ran as a script is looked for here.
        sys.modules["__main__"] = module
    loader.exec_module(module)
    return module


def _import_entry(entry, package):
    """The team's folder is on the path and is also a package, so either style of import finds its modules."""
    sys.path.insert(0, faults.ROOT)
    if not (package and package.isidentifier()) or importlib.util.find_spec(package):
        package = "_team"
    if os.path.exists("__init__.py"):
        module = _run_module(package, "__init__.py", entry == "__init__.py")
        if entry == "__init__.py":
            return module
    else:
        sys.modules[package] = importlib.util.module_from_spec(ModuleSpec(package, None, is_package=True))
        sys.modules[package].__path__ = [faults.ROOT]
    if "/" in entry:
        sys.path.insert(0, os.path.join(faults.ROOT, os.path.dirname(entry)))
    name = f"{package}.{os.path.splitext(entry)[0].replace('.', '_').replace('/', '.')}"
    return sys.modules.get(name) or _run_module(name, entry, True)


def load_team(entry, package):
    module = _import_entry(entry, package)
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    teams = [found for found in classes if issubclass(found, Team) and found is not Team]
    teams = [team for team in teams if team.__module__ == module.__name__] or teams
    teams = [team for team in teams if not any(team in other.__mro__[1:] for other in teams)]
    teams = [team for team in teams if team.act is not Team.act] or teams
    if hasattr(module, "_chosen_team"):
        teams = [module._chosen_team] if issubclass(module._chosen_team, Team) else []
    if not teams:
        raise TeamFault(**explain_entry({"kind": "crash", "file": entry, "cause": "no-team-class"}, entry))
    if len(teams) > 1:
        names = [team.__name__ for team in teams]
        several = {"words": ", ".join(names), "choices": names, "hint": KEEP_ONE}
        raise TeamFault("crash", **(place_of_class(teams[1]) or {"file": entry}), cause="several-team-classes", **several)
    if teams[0].act is Team.act:
        lacking = {"kind": "crash", "file": entry, "cause": "no-act-method", "words": teams[0].__name__}
        typed = hints.misspelt_act(teams[0])
        if not typed:
            raise TeamFault(**explain_entry({**lacking, **place_of_class(teams[0])}, entry))
        hint = f"There is one named {typed}. Did you mean act?"
        raise TeamFault(**{**lacking, **place_of(getattr(teams[0], typed), entry), "hint": hint})
    return teams[0]
