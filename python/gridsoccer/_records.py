"""Makes dataclasses of Node's JSON, by their annotations."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, partial
from typing import Any, TypeVar, cast, get_args, get_origin

RecordT = TypeVar("RecordT")


def _converter(kind: Any) -> Callable[[Any], Any] | None:
    if isinstance(kind, type) and is_dataclass(kind):
        return partial(record_from, kind)
    if get_origin(kind) is tuple:
        convert = _converter(get_args(kind)[0])
        return (lambda items: tuple(map(convert, items))) if convert else tuple
    # JSON writes 1.0 as 1.
    return float if kind is float else None


@cache
def _converters(record: type) -> dict[str, Callable[[Any], Any] | None]:
    """`typing.get_type_hints` would do, but in Python 3.9 it cannot read `| None`."""
    return {
        name: _converter(eval(annotation.removesuffix(" | None"), vars(sys.modules[base.__module__])))
        for base in record.__mro__
        for name, annotation in vars(base).get("__annotations__", {}).items()
    }


def record_from(record: type[RecordT], fields: dict[str, Any]) -> RecordT:
    converters = _converters(cast(type, record))
    return record(
        **{
            name: (convert(value) if (convert := converters.get(name)) else value)
            for name, value in fields.items()
        }
    )
