"""How a check says that an answer is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

RELATIVE_TOLERANCE = 1e-6

least_scale: ContextVar[float] = ContextVar("least_scale", default=0.0)
"""Small cases are made of whole numbers, so a right answer can be exactly 0 give or take
rounding. The judge sets a floor under the scale for those cases alone."""


class WrongAnswer(Exception):
    def __init__(
        self, message: str, expected: Any = None, actual: Any = None, diagnosis: str | None = None
    ) -> None:
        self.message = message
        self.expected = expected
        self.actual = actual
        self.diagnosis = diagnosis


@contextmanager
def diagnosing(diagnosis: str | None) -> Iterator[None]:
    """Give this diagnosis to any wrong answer found inside the block."""
    try:
        yield
    except WrongAnswer as wrong:
        wrong.diagnosis = wrong.diagnosis or diagnosis
        raise


def expect(
    condition: bool | np.bool_,
    message: str,
    *,
    expected: Any = None,
    actual: Any = None,
    diagnosis: str | None = None,
) -> None:
    """`message` states the symptom. Give a `diagnosis` only if the symptom proves the mistake."""
    if not condition:
        raise WrongAnswer(message, expected, actual, diagnosis)


def expect_close(
    actual: Any, expected: Any, what: str, *, rtol: float = RELATIVE_TOLERANCE, scale: Any = None
) -> None:
    """Every entry must be within `rtol * scale` of the expected one.

    `scale` defaults to the largest expected magnitude. Give the size of the terms where they can
    cancel, or an array for a scale per entry. A hook's tuple is compared part by part.
    """
    if isinstance(expected, tuple) and hasattr(expected, "_fields"):
        for name, mine, right in zip(expected._fields, actual, expected, strict=True):
            expect_close(mine, right, f"{name} in {what}", rtol=rtol, scale=scale)
        return
    gap = np.subtract(actual, expected, dtype=float)
    if scale is None:
        # Enough to pass, and far quicker: the whole error is within the entries' typical size.
        if np.vdot(gap, gap) * gap.size < rtol**2 * np.vdot(expected, expected) < np.inf:
            return
        scale = np.maximum.reduce(np.abs(expected), axis=None, initial=0)
    error = abs(gap)
    allowed = rtol * (scale + least_scale.get())
    # A scale computed from a huge answer can overflow, and must not then allow everything.
    within = (error <= allowed) & (allowed < np.inf)
    if np.count_nonzero(within) < within.size:
        _mismatch(actual, expected, what, np.where(within, -1, error))


def expect_equal(actual: Any, expected: Any, what: str) -> None:
    """For labels, indices and counts."""
    differs = np.asarray(actual != expected)
    if np.count_nonzero(differs):
        _mismatch(actual, expected, what, differs)


def _mismatch(actual: Any, expected: Any, what: str, error: Any) -> None:
    message = f"Wrong value for {what}."
    if error.size > 6:
        worst = tuple(map(int, np.unravel_index(np.argmax(error), error.shape)))
        right, mine = (np.broadcast_to(each, error.shape)[worst] for each in (expected, actual))
        message += f" At {list(worst)} it is {mine:.9g} and should be {right:.9g}."
    raise WrongAnswer(message, expected, actual)
