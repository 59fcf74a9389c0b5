"""Plain loops and lists, with no numpy at all. Ties go to the highest index."""

import math
import random
from operator import mul
from typing import Any

from grader import hookimpl


def lists(value: Any) -> Any:
    return value if isinstance(value, list) else value.tolist()


def average(rows: Any, weights: Any) -> list[float]:
    return [sum(map(mul, column, weights)) / sum(weights) for column in zip(*rows, strict=True)]


def cholesky(cov: Any) -> list[list[float]]:
    L: list[list[float]] = []
    for i, row in enumerate(cov):
        L.append([])
        for j in range(i + 1):
            rest = row[j] - sum(map(mul, L[i], L[j]))
            L[i].append(math.sqrt(rest) if i == j else rest / L[j][j])
    return L


def scores(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    """ln p(x, component), one line for each row."""
    columns = []
    for weight, mean, cov in zip(lists(weights), lists(means), lists(covs), strict=True):
        L = cholesky(cov)
        peak = math.log(weight) - sum(math.log(math.tau * line[-1] ** 2) for line in L) / 2
        column = []
        for row in lists(X):
            z: list[float] = []
            for x, centre, line in zip(row, mean, L, strict=True):
                z.append((x - centre - sum(map(mul, line, z))) / line[-1])
            column.append(peak - sum(map(mul, z, z)) / 2)
        columns.append(column)
    return zip(*columns, strict=True)


def log_total(line: Any) -> float:
    top = max(line)
    return float(top + math.log(sum(math.exp(score - top) for score in line)))


@hookimpl
def kmeans_plus_plus(X: Any, k: int, rng: Any) -> Any:
    rows, source = lists(X), random.Random(int(rng.integers(2**62)))
    picks = [source.choice(rows)]
    while len(picks) < k:
        weights = [min(math.dist(row, pick) for pick in picks) ** 2 for row in rows]
        picks += source.choices(rows, weights)
    return picks


@hookimpl
def kmeans_assign(X: Any, centroids: Any) -> Any:
    numbered = list(enumerate(lists(centroids)))
    return [max((-math.dist(row, centre), j) for j, centre in numbered)[1] for row in lists(X)]


@hookimpl
def kmeans_update(X: Any, labels: Any, centroids: Any) -> Any:
    groups: list[list[Any]] = [[] for _ in centroids]
    for row, label in zip(lists(X), labels, strict=True):
        groups[label].append(row)
    pairs = zip(groups, lists(centroids), strict=True)
    return [average(rows, [1] * len(rows)) if rows else old for rows, old in pairs]


@hookimpl
def kmeans_objective(X: Any, labels: Any, centroids: Any) -> Any:
    return math.fsum(math.dist(row, centroids[j]) ** 2 for row, j in zip(X, labels, strict=True))


@hookimpl
def kmeans(X: Any, centroids: Any, n_iter: int) -> Any:
    states = [lists(centroids)]
    for _ in range(n_iter):
        states.append(kmeans_update(X, kmeans_assign(X, states[-1]), states[-1]))
    return states[1:]


@hookimpl
def gmm_init(X: Any, labels: Any, k: int) -> Any:
    return gmm_m_step(X, [[float(label == j) for j in range(k)] for label in lists(labels)])


@hookimpl
def gmm_e_step(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    lines = [(line, log_total(line)) for line in scores(X, weights, means, covs)]
    return [[math.exp(score - total) for score in line] for line, total in lines]


@hookimpl
def gmm_m_step(X: Any, resp: Any) -> Any:
    rows, weights, means, covs = lists(X), [], [], []
    for column in zip(*lists(resp), strict=True):
        mean = average(rows, column)
        offsets = [[x - centre for x, centre in zip(row, mean, strict=True)] for row in rows]
        products = ([[o[i] * each for each in o] for o in offsets] for i in range(len(mean)))
        weights.append(sum(column) / len(rows))
        means.append(mean)
        covs.append([average(table, column) for table in products])
    return weights, means, covs


@hookimpl
def gmm_log_likelihood(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    return sum(map(log_total, scores(X, weights, means, covs)))


@hookimpl
def gmm(X: Any, weights: Any, means: Any, covs: Any, n_iter: int) -> Any:
    if n_iter == 0:
        return weights, means, covs
    weights, means, covs = gmm_m_step(X, gmm_e_step(X, weights, means, covs))
    return gmm(X, weights, means, covs, n_iter - 1)
