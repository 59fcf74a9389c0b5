"""Plain loops and lists, with no numpy at all. Ties go to the highest class."""

import math
from typing import Any

from grader import hookimpl


def eliminate(cov: Any) -> tuple[list[list[float]], list[float]]:
    """Row operations that make cov triangular, and the pivots that they leave."""
    d = len(cov)
    rows = [[*map(float, row), *(float(i == j) for j in range(d))] for i, row in enumerate(cov)]
    for i in range(d):
        for j in range(i + 1, d):
            factor = rows[j][i] / rows[i][i]
            rows[j] = [a - factor * b for a, b in zip(rows[j], rows[i], strict=True)]
    return [row[d:] for row in rows], [rows[i][i] for i in range(d)]


def scores(X: Any, priors: Any, means: Any, covs: Any) -> Any:
    columns = [
        [math.log(prior) + value for value in gaussian_log_density(X, mean, cov)]
        for prior, mean, cov in zip(priors, means, covs, strict=True)
    ]
    return zip(*columns, strict=True)


@hookimpl
def class_priors(y: Any, n_classes: int) -> Any:
    return [y.tolist().count(label) / len(y) for label in range(n_classes)]


@hookimpl
def class_gaussians(X: Any, y: Any, n_classes: int) -> Any:
    means, covs = [], []
    for label in range(n_classes):
        rows = [row for row, own in zip(X.tolist(), y.tolist(), strict=True) if own == label]
        n, features = len(rows), range(len(rows[0]))
        mean = [sum(row[i] for row in rows) / n for i in features]
        offsets = [[row[i] - mean[i] for i in features] for row in rows]
        means.append(mean)
        covs.append([[sum(o[i] * o[j] for o in offsets) / n for j in features] for i in features])
    return means, covs


@hookimpl
def gaussian_log_density(X: Any, mean: Any, cov: Any) -> Any:
    operations, pivots = eliminate(cov)
    centre = list(map(float, mean))
    values = []
    for row in X.tolist():
        value = 0.0
        for operation, variance in zip(operations, pivots, strict=True):
            offset = sum(a * (x - m) for a, x, m in zip(operation, row, centre, strict=True))
            value -= (offset * offset / variance + math.log(math.tau * variance)) / 2
        values.append(value)
    return values


@hookimpl
def class_posteriors(X: Any, priors: Any, means: Any, covs: Any) -> Any:
    table = []
    for row in scores(X, priors, means, covs):
        odds = [math.exp(score - max(row)) for score in row]
        table.append([each / sum(odds) for each in odds])
    return table


@hookimpl
def bayes_classify(X_train: Any, y_train: Any, X_test: Any, n_classes: int) -> Any:
    model = class_priors(y_train, n_classes), *class_gaussians(X_train, y_train, n_classes)
    return [max(zip(row, range(n_classes), strict=True))[1] for row in scores(X_test, *model)]
