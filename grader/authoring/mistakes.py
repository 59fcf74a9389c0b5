"""Declare a known wrong version of a hook."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Mistake(NamedTuple):
    name: str
    hook: str
    diagnosis: str
    function: Callable[..., Any]


def mistake(hook: str, diagnosis: str) -> Callable[[Callable[..., Any]], Mistake]:
    """The function takes the hook's arguments, by position, and answers wrongly.

    A student whose hook behaves like it is told `diagnosis`, so that must be true of any code
    that behaves so, and must not give the solution's code away.
    """
    return lambda function: Mistake(function.__name__, hook, diagnosis, function)
