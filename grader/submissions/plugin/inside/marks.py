"""What can be told of a student's function or class by looking at it."""

import functools
import inspect
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from grader import PROJECT
from grader.sandbox.channel import RawFrame
from grader.sandbox.exceptions import only_raises


class Marker(NamedTuple):
    """What a `pluggy.HookimplMarker` left on a function."""

    project: str
    options: dict[str, Any]


def marks_of(value: object) -> Marker | None:
    """Ours, or failing that another project's."""
    attributes = getattr(value, "__dict__", {})
    if isinstance(options := attributes.get(f"{PROJECT}_impl"), dict):
        return Marker(PROJECT, options)
    for key, options in attributes.items():
        if key.endswith("_impl") and isinstance(options, dict) and "tryfirst" in options:
            return Marker(key.removesuffix("_impl"), options)
    return marks_of(value.__func__) if isinstance(value, staticmethod | classmethod) else None


def wraps_marked(value: object) -> bool:
    """Whether a decorator above @hookimpl has hidden the mark."""
    cells = getattr(value, "__closure__", None) or ()
    try:
        return any(marks_of(cell.cell_contents) for cell in cells)
    except ValueError:  # an empty cell
        return False


def defining_module(value: object) -> str | None:
    return getattr(_unwrapped(value), "__module__", None)


def functions_in(value: object) -> list[FunctionType]:
    """The function under any decorators, or a class's methods."""
    members = vars(value).values() if isinstance(value, type) else [value]
    return [each for each in map(_unwrapped, members) if isinstance(each, FunctionType)]


def is_stub(value: object) -> bool:
    """Whether it is still as the starter has it."""
    functions = functions_in(value) if callable(value) else []
    return bool(functions) and all(only_raises(each.__code__) for each in functions)


def place_of(value: object) -> list[RawFrame]:
    """Where it is defined, if that is known. For a class, that is its first method."""
    codes = [each.__code__ for each in functions_in(value)[:1]]
    return [(code.co_filename, code.co_firstlineno, code.co_name) for code in codes]


def names_used(value: object) -> set[str]:
    """The global names in a function or class, and in the helpers that it calls."""
    names: set[str] = set()
    pending: list[tuple[object, dict[str, Any]]]
    pending = [(each.__code__, each.__globals__) for each in functions_in(value)]
    while pending:
        code, scope = pending.pop()
        if isinstance(code, CodeType):
            helpers = [scope.get(name) for name in code.co_names if name not in names]
            names.update(code.co_names)
            pending += [(each, scope) for each in code.co_consts if isinstance(each, CodeType)]
            pending += [(f.__code__, f.__globals__) for f in helpers if isinstance(f, FunctionType)]
    return names


def _unwrapped(value: Any) -> Any:
    if isinstance(value, functools.partial):
        value = value.func
    if inspect.ismethod(value):
        value = value.__func__
    return inspect.unwrap(value) if "__wrapped__" in getattr(value, "__dict__", ()) else value
