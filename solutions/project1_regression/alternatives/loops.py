"""Plain loops and lists, with no numpy at all."""

import math
from typing import Any

from grader import hookimpl


def dot(a: Any, b: Any) -> float:
    return float(sum(x * y for x, y in zip(a, b, strict=True)))


def eliminate(matrix: Any) -> tuple[list[list[float]], float]:
    """Gauss-Jordan: the inverse and the log-determinant of a positive definite matrix."""
    d = len(matrix)
    rows = [[*map(float, row), *(float(i == j) for j in range(d))] for i, row in enumerate(matrix)]
    log_det = 0.0
    for i in range(d):
        pivot = rows[i][i]
        log_det += math.log(pivot)
        rows[i] = [value / pivot for value in rows[i]]
        for j in range(d):
            if j != i:
                rows[j] = [a - rows[j][i] * b for a, b in zip(rows[j], rows[i], strict=True)]
    return [row[d:] for row in rows], log_det


def covariance(rows: Any, lam: float, sigma2: float) -> list[list[float]]:
    columns = list(zip(*rows, strict=True))
    precision = [
        [dot(a, b) / sigma2 + lam * (i == j) for j, b in enumerate(columns)]
        for i, a in enumerate(columns)
    ]
    return eliminate(precision)[0]


def spread(x: Any, cov: Any) -> float:
    return dot(x, [dot(row, x) for row in cov])


@hookimpl
def ridge_fit(X: Any, y: Any, lam: float) -> Any:
    return posterior(X, y, lam, 1.0)[0]


@hookimpl
def ridge_predict(X: Any, w: Any) -> Any:
    return [dot(row, w) for row in X]


@hookimpl
def posterior(X: Any, y: Any, lam: float, sigma2: float) -> Any:
    cov = covariance(X.tolist(), lam, sigma2)
    moments = [dot(column, y) / sigma2 for column in X.T]
    return [dot(row, moments) for row in cov], cov


@hookimpl
def predictive(X0: Any, mean: Any, cov: Any, sigma2: float) -> Any:
    return [dot(x, mean) for x in X0], [sigma2 + spread(x, cov) for x in X0]


@hookimpl
def posterior_update(mean: Any, cov: Any, x0: Any, y0: float, sigma2: float) -> Any:
    old, d = eliminate(cov)[0], len(x0)
    new, _ = eliminate([[old[i][j] + x0[i] * x0[j] / sigma2 for j in range(d)] for i in range(d)])
    information = [dot(old[i], mean) + x0[i] * y0 / sigma2 for i in range(d)]
    return [dot(row, information) for row in new], new


@hookimpl
def entropy(cov: Any) -> Any:
    return 0.5 * (len(cov) * (1 + math.log(2 * math.pi)) + eliminate(cov)[1])


@hookimpl
def active_select(X: Any, X_pool: Any, lam: float, sigma2: float, k: int) -> Any:
    known, left = X.tolist(), dict(enumerate(X_pool.tolist()))
    picks: list[int] = []
    while len(picks) < k:
        cov = covariance(known, lam, sigma2)
        picks.append(max((spread(row, cov), index) for index, row in left.items())[1])
        known.append(left.pop(picks[-1]))
    return picks
