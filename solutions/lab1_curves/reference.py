"""Learning as optimisation."""

import numpy as np

from grader import hookimpl
from grader.authoring import Floats


@hookimpl
def poly_fit(x: Floats, y: Floats, degree: int) -> Floats:
    # QR, because the normal equations would square the basis's condition number.
    Q, R = np.linalg.qr(np.vander(x, degree + 1))
    return np.linalg.solve(R, Q.T @ y)


@hookimpl
def poly_predict(coefs: Floats, x: Floats) -> Floats:
    return np.vander(x, len(coefs)) @ coefs


@hookimpl
def mse(y_true: Floats, y_pred: Floats) -> float:
    return float(np.mean((y_true - y_pred) ** 2))


@hookimpl
def line_descent(x: Floats, y: Floats, lr: float, n_steps: int) -> tuple[float, float]:
    a, b = 0.0, 0.0
    for _ in range(n_steps):
        errors = a * x + b - y
        a, b = a - lr * (errors * x).mean(), b - lr * errors.mean()
    return a, b
