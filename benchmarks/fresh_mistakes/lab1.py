"""A right plugin for lab1, in a student's style. lab1.toml edits it."""

import numpy as np

from grader import hookimpl


@hookimpl
def poly_fit(x, y, degree):
    A = np.column_stack([x**p for p in range(degree, -1, -1)])
    return np.linalg.lstsq(A, y, rcond=None)[0]


@hookimpl
def poly_predict(coefs, x):
    degree = len(coefs) - 1
    values = np.zeros(len(x))
    for i, c in enumerate(coefs):
        values += c * x ** (degree - i)
    return values


@hookimpl
def mse(y_true, y_pred):
    errors = y_true - y_pred
    return np.sum(errors**2) / len(errors)


@hookimpl
def line_descent(x, y, lr, n_steps):
    a, b = 0.0, 0.0
    for _ in range(n_steps):
        residual = a * x + b - y
        grad_a = np.mean(residual * x)
        grad_b = np.mean(residual)
        a -= lr * grad_a
        b -= lr * grad_b
    return a, b
