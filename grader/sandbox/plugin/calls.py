"""Make one hook call: fresh arguments in, a value or a problem out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from grader import wire
from grader.sandbox.plugin.explain import explain
from grader.sandbox.plugin.protocol import Problem


def received(argument: Any) -> Any:
    """What the hook receives for a decoded argument."""
    return argument.generator() if type(argument) is wire.Seed else argument


def _snapshot(arguments: list[Any]) -> list[object]:
    return [(x.shape, x.tobytes()) if type(x) is np.ndarray else None for x in arguments]


def call_hook(
    name: str,
    function: Callable[..., Any],
    parameters: Sequence[str],
    call: bytes,
    max_bytes: int,
    undefined: Mapping[str, Problem],
) -> bytes | Problem:
    arguments = list(map(received, wire.decode(call)))
    before = _snapshot(arguments)
    try:
        value = function(*arguments)
    except BaseException as error:
        return explain(error, name, undefined)
    if value is None:
        return Problem("failed", f"{name} returned None. Did you forget `return`?", kind="None")
    if (after := _snapshot(arguments)) != before:
        changed = next(p for p, a, b in zip(parameters, before, after, strict=True) if a != b)
        message = f"{name} changed its argument `{changed}`, which belongs to the caller. "
        message += f"Operators such as -= work in place; start from {changed}.copy()."
        return Problem("failed", message, kind=f"changed {changed}")
    try:
        return wire.encode_answer(value, max_bytes)
    except wire.UnusableError as error:
        return Problem("failed", f"{name} returned {error}.")
    except BaseException as error:  # from the methods of an object of the submission's own
        return explain(error, name, undefined)
