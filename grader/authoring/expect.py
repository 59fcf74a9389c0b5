"""How a check says that an answer is wrong."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np

from grader.model.failures import WrongAnswer
from grader.values.kind import Tolerance, difference
from grader.values.objects import Remote

RELATIVE_TOLERANCE = 1e-6

least_scale: ContextVar[float] = ContextVar("least_scale", default=0.0)
"""Small cases are made of whole numbers, so a right answer can be exactly 0 give or take
rounding. The judge sets a floor under the scale for those cases alone."""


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
    """Every number must be within `rtol * scale` of the expected one, and all else equal.

    `scale` defaults to the largest expected magnitude in each array, list or column. Give the size
    of the terms where they can cancel, or an array for a scale per entry.
    """
    _require_visible(expected)
    _compare(actual, expected, what, Tolerance(rtol, scale, least_scale.get()))


def expect_equal(actual: Any, expected: Any, what: str) -> None:
    """For labels, indices, counts and text, and whatever is made of them."""
    _require_visible(expected)
    _compare(actual, expected, what, None)


def _require_visible(expected: Any) -> None:
    if isinstance(expected, Remote):
        raise TypeError("an object stays in the sandbox: compare its attributes or its answers")


def _compare(actual: Any, expected: Any, what: str, tolerance: Tolerance | None) -> None:
    names = getattr(expected, "_fields", ())
    if isinstance(expected, tuple) and names and names == getattr(actual, "_fields", ()):
        for name, mine, right in zip(names, actual, expected, strict=True):
            _compare(mine, right, f"{name} in {what}", tolerance)
    elif found := difference(actual, expected, tolerance):
        raise WrongAnswer(f"Wrong value for {what}. {found}".rstrip(), expected, actual)


def expect_metric(
    value: float,
    what: str,
    *,
    at_least: float | Mapping[float, float] | None = None,
    at_most: float | Mapping[float, float] | None = None,
) -> None:
    """Scores a metric by a threshold, or by several with the share that each earns.

        expect_metric(accuracy, "the accuracy", at_least={0.9: 1, 0.8: 0.5})

    The student is told the value, even by a hidden check.
    """
    given = at_most if at_least is None else at_least
    shares: Mapping[Any, float] = given if isinstance(given, Mapping) else {given: 1.0}
    if given is None or None not in (at_least, at_most) or max(shares.values()) != 1:
        raise TypeError("expect_metric takes at_least or at_most, whose best share is 1")
    sign, side = (-1, "at most") if at_least is None else (1, "at least")
    earned = max((shares[bar] for bar in shares if sign * value >= sign * bar), default=0)
    if earned < 1:
        goal = next(bar for bar in shares if shares[bar] == 1)
        wrong = WrongAnswer(f"You reach {value:.4g} for {what}. Full marks need {side} {goal:g}.")
        wrong.keeps, wrong.tells_nothing = earned, True
        raise wrong
