"""Make one hook call: fresh arguments in, a value or a problem out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from grader import wire
from grader.sandbox.plugin.explain import explain
from grader.sandbox.plugin.protocol import Problem


def fresh(argument: Any) -> Any:
    """What the hook receives for a decoded argument."""
    if type(argument) is np.ndarray:
        return argument.copy()
    return argument.generator() if type(argument) is wire.Seed else argument


def call_hook(
    name: str,
    function: Callable[..., Any],
    parameters: Sequence[str],
    call: bytes,
    max_bytes: int,
    undefined: Mapping[str, Problem],
) -> bytes | Problem:
    originals = wire.decode(call)
    arguments = [fresh(original) for original in originals]
    try:
        value = function(*arguments)
    except BaseException as error:
        return explain(error, name, undefined)
    if value is None:
        return Problem("failed", f"{name} returned None. Did you forget `return`?", kind="None")
    for parameter, before, after in zip(parameters, originals, arguments, strict=True):
        if type(before) is np.ndarray and (
            before.shape != after.shape or before.tobytes() != after.tobytes()
        ):
            message = f"{name} changed its argument `{parameter}`, which belongs to the caller. "
            message += f"Operators such as -= work in place; start from {parameter}.copy()."
            return Problem("failed", message, kind=f"changed {parameter}")
    try:
        return wire.encode_answer(value, max_bytes)
    except wire.UnusableError as error:
        return Problem("failed", f"{name} returned {error}.")
    except BaseException as error:  # from the methods of an object of the submission's own
        return explain(error, name, undefined)
