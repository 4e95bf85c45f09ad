"""Puts back attributes of modules and classes that a game changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def restoring(owner: object, *names: str) -> Iterator[None]:
    """`unittest.mock.patch` would do, but importing it takes longer than a short game."""
    saved = {name: vars(owner)[name] for name in names}
    try:
        yield
    finally:
        for name, value in saved.items():
            setattr(owner, name, value)
