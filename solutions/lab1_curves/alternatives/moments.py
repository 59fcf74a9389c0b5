"""Singular values for the fit, and sums over the data that are taken once for the descent."""

import statistics
from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def poly_fit(x: Any, y: Any, degree: int) -> Any:
    return np.linalg.lstsq(np.vander(x, degree + 1, increasing=True), y)[0][::-1]


@hookimpl
def poly_predict(coefs: Any, x: Any) -> Any:
    return np.polynomial.Polynomial(coefs[::-1])(x)


@hookimpl
def mse(y_true: Any, y_pred: Any) -> Any:
    errors = (y_true - y_pred).tolist()
    return statistics.pvariance(errors) + statistics.fmean(errors) ** 2


@hookimpl
def line_descent(x: Any, y: Any, lr: float, n_steps: int) -> Any:
    mean_x, mean_y, mean_xx, mean_xy = np.mean([x, y, x * x, x * y], axis=1)
    a = b = 0
    for _ in range(n_steps):
        a, b = a - lr * (a * mean_xx + b * mean_x - mean_xy), b - lr * (a * mean_x + b - mean_y)
    return a, b
