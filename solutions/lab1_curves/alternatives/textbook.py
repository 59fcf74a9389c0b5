"""The formulas as printed, with an explicit inverse and single-precision answers."""

from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def poly_fit(x: Any, y: Any, degree: int) -> Any:
    V = x[:, None] ** np.arange(degree, -1, -1)
    return (np.linalg.inv(V.T @ V) @ V.T @ y).astype(np.float32)


@hookimpl
def poly_predict(coefs: Any, x: Any) -> Any:
    values = np.zeros_like(x)
    for c in coefs:
        values = values * x + c
    return tuple(values.astype(np.float32))


@hookimpl
def mse(y_pred: Any, y_true: Any) -> Any:
    return np.float32(np.square(y_pred - y_true).sum() / len(y_true))


@hookimpl
def line_descent(x: Any, y: Any, lr: float, n_steps: int) -> Any:
    design, theta = np.array([np.ones(len(x)), x]).T, np.zeros(2)
    for _ in range(n_steps):
        theta += lr / len(x) * design.T @ (y - design @ theta)
    return np.float32(theta[1]), np.float32(theta[0])
