"""Plain loops and lists, with no numpy at all."""

from typing import Any

from grader import hookimpl


@hookimpl
def poly_fit(x: Any, y: Any, degree: int) -> Any:
    """Gauss-Jordan on the normal equations, lowest power first."""
    points, size = list(zip(x.tolist(), y.tolist(), strict=True)), degree + 1
    rows = [
        [sum(u ** (i + j) for u, _ in points) for j in range(size)]
        + [sum(u**i * v for u, v in points)]
        for i in range(size)
    ]
    for i in range(size):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j in range(size):
            if j != i:
                rows[j] = [a - rows[j][i] * b for a, b in zip(rows[j], rows[i], strict=True)]
    return [row[-1] for row in reversed(rows)]


@hookimpl
def poly_predict(coefs: Any, x: Any) -> Any:
    return [sum(c * u**power for power, c in enumerate(reversed(coefs))) for u in x]


@hookimpl
def mse(y_true: Any, y_pred: Any) -> Any:
    total = 0
    for i in range(len(y_true)):
        total += (y_pred[i] - y_true[i]) ** 2
    return total / len(y_true)


@hookimpl
def line_descent(x: Any, y: Any, lr: float, n_steps: int) -> Any:
    line: list[float] = [0, 0]
    for _ in range(n_steps):
        gradient = [0.0, 0.0]
        for u, v in zip(x, y, strict=True):
            error = line[0] * u + line[1] - v
            gradient[0] += error * u / len(x)
            gradient[1] += error / len(x)
        line[0] -= lr * gradient[0]
        line[1] -= lr * gradient[1]
    return line
