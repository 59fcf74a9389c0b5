"""Known mistakes in fitting, evaluating and scoring a polynomial."""

from typing import Any

import numpy as np

from assignments.lab1_curves.checks import JITTER
from grader.authoring import Floats, mistake

from . import reference as right


@mistake("poly_fit", "Your coefficients start with the constant. The highest power comes first.")
def lowest_first(x: Floats, y: Floats, degree: int) -> Any:
    return right.poly_fit(x, y, degree)[::-1]


@mistake("poly_fit", "You fit one power too few. With the constant, there are degree + 1 of them.")
def one_power_short(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.lstsq(np.vander(x, degree), y)[0]


@mistake("poly_fit", "Your basis has no column for the constant term, the power 0.")
def no_constant(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.lstsq(np.vander(x, degree + 1)[:, :-1], y)[0]


@mistake("poly_fit", "Your powers run from degree + 1 to 1. They should run from degree to 0.")
def powers_from_one(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.lstsq(np.vander(x, degree + 2)[:, :-1], y)[0]


@mistake("poly_fit", "You fit a straight line, whatever the degree.")
def always_a_line(x: Floats, y: Floats, degree: int) -> Any:
    line = right.poly_fit(x, y, min(degree, 1))
    return np.pad(line, (degree + 1 - len(line), 0))


@mistake("poly_fit", "You return the mean of y as a flat line, whatever the degree.")
def flat(x: Floats, y: Floats, degree: int) -> Any:
    return [0] * degree + [y.mean()]


@mistake("poly_fit", "You pass exactly through the first degree + 1 points, and ignore the rest.")
def interpolates(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.solve(np.vander(x[: degree + 1]), y[: degree + 1])


@mistake(
    "poly_fit",
    "You solve for an exact fit, which needs a square basis. With more points than coefficients "
    "there is none: minimise the squared error.",
)
def square_only(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.solve(np.vander(x, degree + 1), y)


@mistake("poly_fit", "You fit each power on its own. They overlap, so solve for them together.")
def separate_powers(x: Floats, y: Floats, degree: int) -> Any:
    basis = np.vander(x, degree + 1)
    return y @ basis / (basis**2).sum(axis=0)


@mistake("poly_fit", "You sort x but not y, which breaks up the points. No sorting is needed.")
def x_sorted(x: Floats, y: Floats, degree: int) -> Any:
    return right.poly_fit(np.sort(x), y, degree)


@mistake("poly_fit", "You keep one point for each distinct x. Every point counts in the error.")
def repeats_dropped(x: Floats, y: Floats, degree: int) -> Any:
    distinct, first = np.unique(x, return_index=True)
    return right.poly_fit(distinct, y[first], degree)


@mistake("poly_fit", "Your coefficients are for a standardised x. They must apply to x as given.")
def standardised(x: Floats, y: Floats, degree: int) -> Any:
    return right.poly_fit((x - x.mean()) / x.std(), y, degree)


@mistake(
    "poly_fit",
    "Your coefficients are for x mapped onto [−1, 1], as numpy's Polynomial class keeps them. "
    "They must apply to x as given.",
)
def mapped_domain(x: Floats, y: Floats, degree: int) -> Any:
    return np.polynomial.Polynomial.fit(x, y, degree).coef[::-1]


@mistake("poly_fit", JITTER)
def jitter(x: Floats, y: Floats, degree: int) -> Any:
    basis = np.vander(x, degree + 1)
    return np.linalg.solve(basis.T @ basis + 1e-8 * np.eye(degree + 1), y @ basis)


@mistake("poly_fit", "Your solver drops small singular values that the fit needs.")
def coarse_cutoff(x: Floats, y: Floats, degree: int) -> Any:
    return np.linalg.lstsq(np.vander(x, degree + 1), y, rcond=1e-3)[0]


@mistake("poly_fit", "You use only the first 1,000 points.")
def first_points_only(x: Floats, y: Floats, degree: int) -> Any:
    return right.poly_fit(x[:1000], y[:1000], degree)


@mistake("poly_predict", "You read coefs from the constant upward. The highest power comes first.")
def read_backward(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(coefs[::-1], x)


@mistake("poly_predict", "Every power is one too high. The last coefficient is the constant.")
def powers_too_high(coefs: Floats, x: Floats) -> Any:
    return x * right.poly_predict(coefs, x)


@mistake("poly_predict", "You leave out the constant term, the last coefficient.")
def constant_dropped(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(np.append(coefs[:-1], 0), x)


@mistake("poly_predict", "You leave out the highest power, the first coefficient.")
def leading_dropped(coefs: Floats, x: Floats) -> Any:
    return right.poly_predict(coefs[1:], x)


@mistake("poly_predict", "You return only the constant term. Do you add the terms up?")
def last_term_only(coefs: Floats, x: Floats) -> Any:
    return np.full(len(x), coefs[-1])


@mistake("poly_predict", "You raise each coefficient to the power too. Only x is raised to it.")
def coefficient_raised(coefs: Floats, x: Floats) -> Any:
    return ((x[:, None] * coefs) ** np.arange(len(coefs))[::-1]).sum(axis=1)


@mistake("poly_predict", "You multiply x by the exponent, where you should raise it to that power.")
def times_for_power(coefs: Floats, x: Floats) -> Any:
    return x * (coefs @ np.arange(len(coefs))[::-1])


@mistake("poly_predict", "For a constant polynomial you return one number. Give one for each x.")
def constant_is_scalar(coefs: Floats, x: Floats) -> Any:
    return coefs[0] if len(coefs) == 1 else right.poly_predict(coefs, x)


@mistake("mse", "You add up the squared errors, but do not divide by their number.")
def summed(y_true: Floats, y_pred: Floats) -> Any:
    return ((y_true - y_pred) ** 2).sum()


@mistake("mse", "You halve the mean squared error. Only the descent's loss has that ½.")
def halved(y_true: Floats, y_pred: Floats) -> Any:
    return right.mse(y_true, y_pred) / 2


@mistake("mse", "You take a square root. That is the root mean squared error.")
def rooted(y_true: Floats, y_pred: Floats) -> Any:
    return right.mse(y_true, y_pred) ** 0.5


@mistake("mse", "You average the errors' sizes. Average their squares.")
def absolute(y_true: Floats, y_pred: Floats) -> Any:
    return abs(y_true - y_pred).mean()


@mistake("mse", "You square the mean error, so errors cancel. Square first, then average.")
def squared_last(y_true: Floats, y_pred: Floats) -> Any:
    return (y_true - y_pred).mean() ** 2


@mistake("mse", "You return the errors' variance, which overlooks an error that they all share.")
def variance(y_true: Floats, y_pred: Floats) -> Any:
    return (y_true - y_pred).var()


@mistake("mse", "You divide by n − 1. A mean divides by n.")
def n_minus_one(y_true: Floats, y_pred: Floats) -> Any:
    return ((y_true - y_pred) ** 2).sum() / (len(y_true) - 1)


@mistake(
    "mse",
    "You compare every target with every prediction: a column minus a row broadcasts to n by n.",
)
def all_pairs(y_true: Floats, y_pred: Floats) -> Any:
    return ((y_true[:, None] - y_pred) ** 2).mean()
