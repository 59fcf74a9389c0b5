"""Slips of one bracket, bound, divisor or variable in Lab 1's loops and formulas."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Floats, Mistake

from . import reference as right
from .mistakes_descent import descend

RIDGE = "You add a penalty to the diagonal. That is ridge regression; this fit has no penalty."


def _ridge(lam: float, x: Floats, y: Floats, degree: int) -> Any:
    basis = np.vander(x, degree + 1)
    return np.linalg.solve(basis.T @ basis + lam * np.eye(degree + 1), y @ basis)


def _fit(name: str, words: str, solve: Callable[[Floats, Floats], Any]) -> Mistake:
    """`solve` is given the basis and y."""
    return Mistake(name, "poly_fit", words, lambda x, y, degree: solve(np.vander(x, degree + 1), y))


def _predict(name: str, words: str, total: Callable[..., Any]) -> Mistake:
    """`total` is given the coefficients, x as a column, and the powers."""
    return Mistake(
        name, "poly_predict", words, lambda c, x: total(c, x[:, None], np.arange(len(c))[::-1])
    )


def _mse(name: str, words: str, function: Callable[[Floats, Floats], Any]) -> Mistake:
    return Mistake(name, "mse", words, function)


def _descent(name: str, words: str, gradient: Callable[[Floats, Floats], Any]) -> Mistake:
    """`gradient` is given the errors and x."""
    return Mistake(
        name,
        "line_descent",
        words,
        lambda x, y, lr, n_steps: descend(x, y, lr, n_steps, lambda e: np.array(gradient(e, x))),
    )


def _uncleared(x: Floats, y: Floats, lr: float, n_steps: int) -> Any:
    total = np.zeros(2)
    return descend(x, y, lr, n_steps, adjust=lambda gradient, _: np.add(total, gradient, out=total))


def _intercept_unused(x: Floats, y: Floats, lr: float, n_steps: int) -> Any:
    a = b = 0.0
    for _ in range(n_steps):
        a, b = a - lr * ((a * x - y) * x).mean(), b - lr * (a * x - y).mean()
    return a, b


SLIPS = [
    *(Mistake(f"ridge_{lam}", "poly_fit", RIDGE, partial(_ridge, lam)) for lam in (0.1, 0.5, 1.0)),
    _fit(
        "not_solved",
        "You return Vᵀy, the normal equations' right side. Solve them.",
        lambda V, y: y @ V,
    ),
    _fit(
        "not_inverted",
        "You multiply by VᵀV. Solving the equations divides by it.",
        lambda V, y: V.T @ V @ (y @ V),
    ),
    _fit(
        "entrywise_inverse",
        "You invert VᵀV entry by entry. It needs a solve or a matrix inverse.",
        lambda V, y: 1 / (V.T @ V) @ (y @ V),
    ),
    _fit(
        "fitted_values",
        "You return the fitted values. Return the coefficients.",
        lambda V, y: V @ np.linalg.lstsq(V, y)[0],
    ),
    _predict(
        "leading_term_only",
        "You return only the first term. Is your return inside the loop?",
        lambda c, x, p: c[0] * x[:, 0] ** p[0],
    ),
    _predict(
        "terms_averaged",
        "You average the terms. A polynomial is their sum.",
        lambda c, x, p: (c * x**p).mean(axis=1),
    ),
    _predict(
        "wrong_axis",
        "You add up each term over all x. Add up the terms at each x.",
        lambda c, x, p: (c * x**p).sum(axis=0),
    ),
    _predict(
        "powers_too_low",
        "Every power is one too low. The last coefficient is the constant.",
        lambda c, x, p: x ** (p - 1.0) @ c,
    ),
    _predict(
        "backward_from_one",
        "Your powers count up from 1. They count down, and end at 0.",
        lambda c, x, p: x ** (p[::-1] + 1) @ c,
    ),
    _predict(
        "one_power",
        "Every coefficient gets the highest power. The powers count down to 0.",
        lambda c, x, p: c.sum() * x[:, 0] ** p[0],
    ),
    _mse(
        "not_squared", "You average the errors without squaring them.", lambda t, p: (t - p).mean()
    ),
    _mse(
        "not_squared_reversed",
        "You average the errors without squaring them.",
        lambda t, p: (p - t).mean(),
    ),
    _mse(
        "sum_squared",
        "You square the errors' sum, so errors cancel. Square each one.",
        lambda t, p: (t - p).sum() ** 2 / len(t),
    ),
    _mse(
        "all_pairs_over_n",
        "You compare every target with every prediction: a column minus a row is n by n.",
        lambda t, p: ((t[:, None] - p) ** 2).sum() / len(t),
    ),
    _mse(
        "prediction_squared",
        "You square only the prediction. Square the whole difference.",
        lambda t, p: (t - p**2).mean(),
    ),
    _mse(
        "squares_subtracted",
        "You subtract the squares. Square the difference.",
        lambda t, p: (t**2 - p**2).mean(),
    ),
    _mse(
        "added",
        "You add each prediction to its target. An error is their difference.",
        lambda t, p: ((t + p) ** 2).mean(),
    ),
    _mse(
        "norm_over_n",
        "You divide the errors' norm by n. The norm has a square root in it.",
        lambda t, p: np.linalg.norm(t - p) / len(t),
    ),
    _mse(
        "last_error_only",
        "Only the last error counts. Do you add them up?",
        lambda t, p: (t - p)[-1] ** 2 / len(t),
    ),
    _mse(
        "first_error_only",
        "Only the first error counts. Is your return inside the loop?",
        lambda t, p: (t - p)[0] ** 2 / len(t),
    ),
    _descent(
        "b_summed",
        "You average a's gradient, but add up b's. Both are means.",
        lambda e, x: [(e * x).mean(), e.sum()],
    ),
    _descent(
        "a_summed",
        "You average b's gradient, but add up a's. Both are means.",
        lambda e, x: [e @ x, e.mean()],
    ),
    _descent(
        "only_b_doubled",
        "Your step for b is doubled, though a's is right. The 2 cancels in both.",
        lambda e, x: [(e * x).mean(), 2 * e.mean()],
    ),
    _descent(
        "x_in_both",
        "Your gradient for b is the one for a. b's errors carry no x.",
        lambda e, x: (e * x).mean(),
    ),
    _descent(
        "a_uphill",
        "You move a along its gradient, which is uphill.",
        lambda e, x: [-(e * x).mean(), e.mean()],
    ),
    _descent(
        "b_uphill",
        "You move b along its gradient, which is uphill.",
        lambda e, x: [(e * x).mean(), -e.mean()],
    ),
    _descent(
        "last_point_only",
        "Only the last point counts in your gradient. Do you add them up?",
        lambda e, x: [e[-1] * x[-1] / len(x), e[-1] / len(x)],
    ),
    Mistake(
        "divided_twice",
        "line_descent",
        "You divide the gradient by n twice.",
        lambda x, y, lr, n_steps: right.line_descent(x, y, lr / len(x), n_steps),
    ),
    Mistake(
        "uncleared",
        "line_descent",
        "Your gradients pile up from step to step. Start each step's from 0.",
        _uncleared,
    ),
    Mistake(
        "intercept_unused",
        "line_descent",
        "You move b, but leave it out of the errors.",
        _intercept_unused,
    ),
]
