"""A team's parameters. Node checks their ranges, and the values that are set for them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar, overload

ValueT = TypeVar("ValueT", bound="float | str")
TeamT = TypeVar("TeamT")


class Param(Generic[ValueT]):
    """A class attribute that `--set` can override and `tune` can search: `depth = Param(9, min=2, max=20)`.

    Read it as `self.depth`. It has a range, or `choices`. A range of ints has a step of 1 by default.
    """

    def __init__(
        self,
        value: ValueT,
        *,
        min: float | None = None,
        max: float | None = None,
        step: float | None = None,
        choices: Sequence[ValueT] | None = None,
    ) -> None:
        if (choices is None) == (min is None and max is None):
            raise TypeError("a Param needs either min and max, or choices")
        self.value = value
        self.choices = None if choices is None else list(choices)
        numbers = [number for number in (min, max, step) if number is not None]
        for given in (value, *numbers, *(self.choices or ())):
            if not isinstance(given, (int, float, str)) or given != given or given in (_INFINITY, -_INFINITY):
                raise TypeError(f"a Param holds finite numbers, strings and bools, not {given!r}")
        self._is_whole = choices is None and all(isinstance(number, int) for number in (value, *numbers))
        self.min, self.max = min, max
        self.step = 1 if step is None and self._is_whole else step
        self._name: str | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, team: None, owner: type) -> Param[ValueT]: ...

    @overload
    def __get__(self, team: object, owner: type) -> ValueT: ...

    # `gridsoccer new` copies this file as a stub, where overloads should have no implementation.
    def __get__(self, team: object, owner: type) -> Param[ValueT] | ValueT:  # type: ignore[misc, unused-ignore]
        if team is None:
            return self
        value: ValueT = self._typed(self.value)
        if self._name:
            # The instance's own attribute hides this one, so later reads cost no call.
            vars(team)[self._name] = value
        return value

    def _typed(self, value: Any) -> Any:
        """JSON does not tell 2 from 2.0."""
        if self.choices is not None:
            return next((choice for choice in self.choices if _is_same(choice, value)), value)
        if isinstance(value, str):
            return value
        return round(value) if self._is_whole else float(value)

    def _declaration(self) -> dict[str, object]:
        fields = dict(value=self.value, min=self.min, max=self.max, step=self.step, choices=self.choices)
        return {name: field for name, field in fields.items() if field is not None}


_INFINITY = float("inf")


def _is_same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def params_of(team_class: type) -> dict[str, Param[Any]]:
    attributes = {name: value for base in team_class.__mro__[::-1] for name, value in vars(base).items()}
    return {name: value for name, value in attributes.items() if isinstance(value, Param)}


def declarations_of(team_class: type) -> dict[str, object]:
    """In the form in which a team in TypeScript declares them."""
    return {name: param._declaration() for name, param in params_of(team_class).items()}


def typed_values(team_class: type, values: Mapping[str, object]) -> dict[str, Any]:
    params = params_of(team_class)
    return {name: params[name]._typed(value) for name, value in values.items() if name in params}


def create_team(team_class: type[TeamT], values: Mapping[str, object]) -> TeamT:
    """The values are on the instance before `__init__` runs: both sides may share the class."""
    if not values:
        return team_class()
    team = team_class.__new__(team_class)
    vars(team).update(typed_values(team_class, values))
    team_class.__init__(team)
    return team
