"""The bridge between the library's camelCase JSON and Python's names."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def wire_keys(options: Mapping[str, object]) -> dict[str, object]:
    """Renames only the outer keys: inner ones, such as the names of values, are the caller's."""
    return {camel_case(key): value for key, value in options.items() if value is not None}


class Record:
    """A typed view of a JSON object. A member that was left out reads as empty, or as None."""

    def __init__(self, raw: dict[str, Any]) -> None:
        self.raw = raw

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.raw == other.raw

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_members(type(self))]

    def __repr__(self) -> str:
        shown = (name for name in _members(type(self)) if self.raw.get(camel_case(name)))
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in shown)})"

    # Hidden from type checkers, so that they report a misspelt member.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            members = _members(type(self))
            if name not in members:
                raise AttributeError(f"{type(self).__name__} has no {name!r}", name=name, obj=self)
            value = self.__dict__[name] = _decoded(members[name], self.raw.get(camel_case(name)))
            return value


_members: Callable[[type], dict[str, Any]] = functools.cache(typing.get_type_hints)


def _decoded(hint: Any, value: Any) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else _decoded(arguments[0], value)
    if origin is list:
        return [_decoded(arguments[0], item) for item in value or ()]
    if origin is None and isinstance(hint, type) and issubclass(hint, Record):
        return hint(value or {})
    return hint() if value is None and hint in (str, int, float, bool) else value
