"""numpy's own polynomial routines, and descent in closed form."""

from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def poly_fit(x: Any, y: Any, degree: int) -> Any:
    return np.polyfit(x, y, degree)


@hookimpl
def poly_predict(coefs: Any, x: Any) -> Any:
    return np.polyval(coefs, x)


@hookimpl
def mse(y_true: Any, y_pred: Any) -> Any:
    return np.linalg.norm(y_true - y_pred) ** 2 / y_true.size


@hookimpl
def line_descent(x: Any, y: Any, lr: float, n_steps: int) -> Any:
    """A step is an affine map of (a, b), so n_steps of them are a matrix power."""
    design = np.column_stack([x, np.ones_like(x)])
    step = np.eye(3)
    step[:2] -= lr * design.T @ np.column_stack([design, -y]) / len(x)
    return np.linalg.matrix_power(step, n_steps)[:2, 2]
