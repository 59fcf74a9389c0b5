"""What is expected of probabilities and covariances, whichever hook they come from."""

import numpy as np

from grader.authoring import Floats, diagnosing, expect, expect_close

UNDERFLOW = (
    "You are right on nearby rows and wrong on distant ones, where an exponential is too small for "
    "a float and becomes 0. No added constant brings it back. Keep densities as logarithms, and "
    "if you shift them before exponentiating, give each row its own shift."
)
REGULARISER = (
    "You add a small constant to each covariance's diagonal. Maximum likelihood adds none, and on "
    "data in small units the constant swamps the variances."
)


def expect_probabilities(actual: Floats, expected: Floats, what: str, far: bool = False) -> None:
    """An error in a log-density is one in a probability, and far off, log-densities are large."""
    expect_close(actual, expected, what, rtol=1e-3 if far else 1e-5, scale=1)


def expect_distributions(rows: Floats) -> None:
    expect((rows >= 0).all(), "A probability is negative.")
    expect_probabilities(rows.sum(axis=1), np.ones(len(rows)), "the sum of each row")


def expect_covariances(actual: Floats, expected: Floats) -> None:
    excess = actual - expected
    constant = excess.flat[0]
    on_diagonals = abs(excess - constant * np.eye(excess.shape[-1])) < constant / 1000
    is_regularised = excess.size > 1 and constant < 0.02 and on_diagonals.all()
    with diagnosing(REGULARISER if is_regularised else None):
        expect_close(actual, expected, "the covariances")
