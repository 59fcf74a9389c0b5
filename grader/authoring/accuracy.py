"""How a script's check compares numbers, and what a near miss costs."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from grader.authoring.blocks import failed_part
from grader.authoring.checks import EDGES_SHARE
from grader.authoring.outputs import Unlucky
from grader.model.failures import WrongAnswer
from grader.values.arrays import Floats

TOLERANCE = 1e-4
"""Looser than for hooks: scripts write rounded numbers, and some compute in single precision."""
NEAR_MISS = 1e-2
"""An error up to this keeps as much of the points as a failure at an edge does."""

Diagnose = Callable[[], str | None]


class Comparison(NamedTuple):
    """How numbers are compared in the run of a check that is in progress."""

    rtol: float = TOLERANCE
    near_miss: float = NEAR_MISS
    diagnoses: bool = False


comparison: ContextVar[Comparison] = ContextVar("comparison", default=Comparison())  # noqa: B039


class Inaccurate(WrongAnswer):
    """Numbers are wrong by this relative `error`."""

    error: float


def expect_small(
    error: float,
    message: str,
    *,
    expected: Any = None,
    actual: Any = None,
    diagnose: Diagnose = lambda: None,
) -> None:
    """A relative error must be within the data set's tolerance.

    After a near miss the check goes on, since a worse error may follow. `diagnose` is called only
    for a failure that is being explained.
    """
    rtol, near_miss, diagnoses = comparison.get()
    if error <= rtol:
        return
    wrong = Inaccurate(message, expected, actual, diagnose() if diagnoses else None)
    wrong.error = np.inf if np.isnan(error) else error
    if not error <= near_miss or not (report := failed_part.get(None)):
        raise wrong
    wrong.keeps = 1 - EDGES_SHARE
    report(wrong, None)


def expect_numbers(
    actual: Floats, expected: Floats, what: str, diagnose: Diagnose = lambda: None
) -> None:
    """`expect_small` of the largest difference, relative to the largest expected number.

    The shapes must be equal already: see `expect_shape`.
    """
    if not np.isfinite(actual).all():
        raise Unlucky(f"There is NaN or infinity in {what}.", expected, actual)
    gaps = abs(actual - expected)
    worst = np.unravel_index(gaps.argmax(), gaps.shape)
    place = " of line ".join(str(index + 1) for index in reversed(worst[-2:]))
    expect_small(
        _relative(gaps, expected),
        f"Wrong value for {what}. Number {place} is {actual[worst]:.6g}, and should be "
        f"{expected[worst]:.6g}.",
        expected=expected,
        actual=actual,
        diagnose=lambda: rounding(actual, gaps.max()) or diagnose(),
    )


def agrees(actual: Floats | None, expected: Any) -> bool:
    """Whether the shapes are equal and the numbers within TOLERANCE. For use in a diagnosis."""
    if actual is None or actual.shape != np.shape(expected):
        return False
    return _relative(abs(actual - expected), expected) <= TOLERANCE


def decimals_kept(numbers: Floats) -> int | None:
    """How many decimals they are rounded to. None if that is more than eight."""
    return next((n for n in range(9) if (numbers == numbers.round(n)).all()), None)


def rounding(actual: Floats, gap: float) -> str | None:
    """The diagnosis of numbers that are rounded, if that accounts for their being off by `gap`."""
    decimals = decimals_kept(actual)
    if decimals is None or not actual.any() or gap > 10.0**-decimals:
        return None
    kept = f"{decimals} decimal{'s' * (decimals > 1)}" if decimals else "whole numbers"
    return f"Your values are rounded to {kept}. Write at least ten decimals, as np.savetxt does."


def _relative(gaps: Floats, expected: Any) -> float:
    return float(gaps.max() / (np.abs(expected).max() or 1))
