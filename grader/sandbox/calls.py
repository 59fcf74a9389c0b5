"""Make one hook call: fresh arguments in, a value or a problem out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from time import perf_counter
from typing import Any

from numpy import ndarray

from grader.sandbox.explain import explain
from grader.sandbox.protocol import Problem
from grader.values import wire
from grader.values.wire import Seed


def received(arguments: Iterable[Any]) -> list[Any]:
    """What the hook receives for the decoded arguments."""
    return [x.generator() if type(x) is Seed else x for x in arguments]


def _snapshot(arguments: list[Any]) -> list[object]:
    return [(x.shape, x.tobytes()) if type(x) is ndarray else None for x in arguments]


class Stopwatch:
    """Adds up the time inside hooks, without our own work around each call."""

    seconds = 0.0


def call_hook(
    name: str,
    function: Callable[..., Any],
    parameters: Sequence[str],
    call: bytes,
    max_bytes: int,
    undefined: Mapping[str, Problem],
    stopwatch: Stopwatch,
) -> bytes | Problem:
    arguments = received(wire.decode(call))
    before, started = _snapshot(arguments), perf_counter()
    try:
        value = function(*arguments)
    except BaseException as error:
        return explain(error, name, undefined)
    finally:
        stopwatch.seconds += perf_counter() - started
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
