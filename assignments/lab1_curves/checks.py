import numpy as np

from assignments.shared.descent import expect_falling
from assignments.shared.hints import SMALL_UNITS
from grader.authoring import Floats, Hooks, cases, check, diagnosing, expect, expect_close

from .strategies import curve, descent, polynomial, predictions

CURVES = (
    cases(curve, 4, small=True, degree=(1, 2), spare=(0, 2))
    + cases(curve, 6, degree=(2, 5))
    + cases(curve, 1, degree=(0, 0))
    + cases(curve, 2, spare=(0, 0))
    + cases(curve, 2, degree=(1, 3), spare=(0, 3), repeats=3)
)
JITTER = (
    "You add a small constant to the diagonal. That is ridge regression, and it changes the fit "
    "at high degrees and in small units."
)


def is_slightly_penalised(coefs: Floats, pull: Floats) -> bool:
    """Whether the data's pull on the coefficients is what a small ridge penalty would balance."""
    penalties = pull / coefs
    return bool(len(coefs) > 1 and np.ptp(penalties) * 100 < penalties.min() < 0.05)


@check(
    "poly_fit",
    points=20,
    on=CURVES
    + cases(curve, 2, ties=True, degree=(10, 12), spare=(12, 20))
    + cases(curve, 1, degree=(1, 1), spare=(2, 5), x_unit=1e-4, hint=SMALL_UNITS)
    + cases(curve, 1, degree=(2, 2), x_unit=50)
    + cases(curve, 1, y_unit=1e-9, hint=SMALL_UNITS)
    + cases(curve, 1, large=True, degree=(2, 2), spare=(1, 1500)),
)
def fit_coefficients(
    student: Hooks, reference: Hooks, x: Floats, y: Floats, degree: int, basis: Floats, rtol: float
) -> None:
    """poly_fit finds the least-squares coefficients."""
    expected = reference.poly_fit(x, y, degree)
    coefs = student.poly_fit(x, y, degree)
    with diagnosing(JITTER if is_slightly_penalised(coefs, (y - basis @ coefs) @ basis) else None):
        expect_close(coefs, expected, "the coefficients", rtol=rtol)


@check("poly_fit", points=10, on=CURVES)
def residuals_orthogonal(
    student: Hooks, x: Floats, y: Floats, degree: int, basis: Floats, rtol: float
) -> None:
    """The residuals are orthogonal to every power of x."""
    coefs = student.poly_fit(x, y, degree)
    terms = (abs(basis) @ abs(coefs) + abs(y)) @ abs(basis)
    what = "the residuals' dot product with each power of x"
    products = (y - basis @ coefs) @ basis
    expect_close(products, np.zeros(degree + 1), what, rtol=rtol, scale=terms.max())


@check(
    "poly_fit",
    points=10,
    on=cases(curve, 3, small=True, degree=(1, 3), spare=(0, 0))
    + cases(curve, 4, degree=(3, 6), spare=(0, 0)),
)
def error_falls_with_degree(student: Hooks, x: Floats, y: Floats, basis: Floats) -> None:
    """Training error never rises with degree, and ends at 0."""
    fits = student.poly_fit.many((x, y, degree) for degree in range(len(x)))
    errors = [np.linalg.norm(y - basis[:, -len(coefs) :] @ coefs) ** 2 for coefs in fits]
    shown = "Shown: the sum of squared residuals at degree 0, 1, …"
    slack = 1e-6 * (y @ y)
    message = f"A higher degree fits worse than a lower one. {shown}"
    expect((np.diff(errors) <= slack).all(), message, actual=errors)
    message = f"Degree {len(x) - 1} can pass through all {len(x)} points; yours does not. {shown}"
    expect(errors[-1] <= slack, message, actual=errors)


@check(
    "poly_predict",
    points=12,
    on=cases(polynomial, 4, small=True)
    + cases(polynomial, 6, p=(3, 7))
    + cases(polynomial, 2, p=(1, 1))
    + cases(polynomial, 1, n=(1, 1))
    + cases(polynomial, 1, p=(4, 4), n=(4, 4))
    + cases(polynomial, 1, p=(13, 15))
    + cases(polynomial, 1, large=True, n=(2, 1500)),
)
def polynomial_values(student: Hooks, reference: Hooks, coefs: Floats, x: Floats) -> None:
    """poly_predict evaluates the polynomial at each x."""
    expected, terms = reference.poly_predict.many([(coefs, x), (abs(coefs), abs(x))])
    expect_close(student.poly_predict(coefs, x), expected, "the polynomial", scale=terms)


@check(
    "mse",
    points=8,
    on=cases(predictions, 4, small=True)
    + cases(predictions, 8, n=(3, 20))
    + cases(predictions, 1, n=(1, 1))
    + cases(predictions, 1, unit=1e-8, hint=SMALL_UNITS)
    + cases(predictions, 1, large=True, n=(2, 1500)),
)
def mse_value(student: Hooks, reference: Hooks, y_true: Floats, y_pred: Floats) -> None:
    """mse averages the squared errors."""
    expected = reference.mse(y_true, y_pred)
    expect_close(student.mse(y_true, y_pred), expected, "the mean squared error")


@check(
    "line_descent",
    points=28,
    on=cases(descent, 2, small=True, n_steps=(1, 1))
    + cases(descent, 3, small=True, n_steps=(2, 3))
    + cases(descent, 8)
    + cases(descent, 2, pace=(1.5, 1.9))
    + cases(descent, 1, n=(1, 1))
    + cases(descent, 1, small=True, n_steps=(0, 0))
    + cases(descent, 2, unit=1e-9, hint=SMALL_UNITS)
    + cases(descent, 1, unit=1e4)
    + cases(descent, 1, n=(3, 6), n_steps=(1100, 1200), pace=(5e-4, 1e-3))
    + cases(descent, 1, large=True, n=(2, 1500)),
)
def descent_steps(
    student: Hooks, reference: Hooks, x: Floats, y: Floats, lr: float, n_steps: int
) -> None:
    """line_descent takes exactly the gradient steps asked for."""
    expected = reference.line_descent(x, y, lr, n_steps)
    actual = student.line_descent(x, y, lr, n_steps)
    expect_close(actual, expected, "the line", scale=np.abs(expected).max())


@check(
    "line_descent",
    points=12,
    on=cases(descent, 3, small=True, n_steps=(2, 3)) + cases(descent, 5, n_steps=(4, 6)),
)
def loss_never_rises(
    student: Hooks, reference: Hooks, x: Floats, y: Floats, lr: float, n_steps: int
) -> None:
    """With a safe step, the loss falls and never rises."""

    def loss(a: float, b: float) -> float:
        return float(np.linalg.norm(a * x + b - y) ** 2 / (2 * len(x)))

    reachable = loss(*reference.line_descent(x, y, lr, n_steps))
    lines = student.line_descent.many((x, y, lr, steps) for steps in range(1, n_steps + 1))
    expect_falling([loss(*line) for line in [(0, 0), *lines]], reachable)
