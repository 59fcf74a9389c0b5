"""Compare raw answers, which may have any shape or hold NaN."""

from typing import Any

import numpy as np

from grader.authoring.expect import RELATIVE_TOLERANCE
from grader.engine.cases import Answer, NoValue
from grader.sandbox.protocol import Problem
from grader.values import wire
from grader.values.arrays import Floats, as_numbers
from grader.values.hooks import Hook
from grader.values.kind import Tolerance, difference


def as_answer(outcome: bytes | Problem) -> Answer:
    return outcome if isinstance(outcome, bytes) else NoValue(outcome.kind or outcome.status)


def parts(hook: Hook, answer: Answer) -> list[Floats] | None:
    """One array per part of the answer, or None if it is not made of such."""
    if isinstance(answer, NoValue):
        return None
    try:
        value = wire.decode(answer)
        found = [as_numbers(part) for part in (value if hook.returns_tuple else [value])]
        real = [part.real.astype(float) for part in found if part is not None]
        return real if len(real) == len(found) == len(hook.parts) else None
    except (ValueError, TypeError, OverflowError):
        return None


def close(a: Any, b: Any) -> bool:
    """Equal but for rounding, with any NaN and infinity in the same places."""
    a, b = np.asarray(a), np.asarray(b)
    if a.shape != b.shape:
        return False
    finite = np.isfinite(b)
    if not finite.all():
        if not np.array_equal(a[~finite], b[~finite], equal_nan=True):
            return False
        a, b = a[finite], b[finite]
    with np.errstate(all="ignore"):
        return bool((abs(a - b) <= RELATIVE_TOLERANCE * abs(b).max(initial=0)).all())


def same(hook: Hook, a: Answer, b: Answer) -> bool:
    if a == b:
        return True
    parts_a, parts_b = parts(hook, a), parts(hook, b)
    if parts_a is not None and parts_b is not None:
        return all(map(close, parts_a, parts_b))
    if isinstance(a, NoValue) or isinstance(b, NoValue):
        return False
    try:
        return not difference(wire.decode(a), wire.decode(b), Tolerance(RELATIVE_TOLERANCE))
    except wire.UnusableError:
        return False
