"""How accurate a script's numbers must be, and what a near miss costs."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from grader.authoring.blocks import failed_part
from grader.authoring.checks import EDGES_SHARE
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
