"""The formulas as printed, in a plugin class, with single-precision answers and float labels."""

from typing import Any

import numpy as np
from numpy.linalg import det, inv, norm

from grader import hookimpl


def single(*parts: Any) -> Any:
    return [np.array(part, np.float32) for part in parts]


def log_terms(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    """Each row's terms less their largest, and that largest."""
    terms = np.zeros((len(X), len(weights)))
    for j, cov in enumerate(covs.astype(float)):
        peak = float(weights[j]) / np.sqrt((2 * np.pi) ** X.shape[1] * det(cov))
        offsets = X - means[j]
        terms[:, j] = np.log(peak) - 0.5 * np.sum(offsets.dot(inv(cov)) * offsets, axis=1)
    return terms - terms.max(axis=1)[:, None], terms.max(axis=1)


class Clustering:
    @hookimpl
    def kmeans_plus_plus(self, X: Any, k: int, rng: Any) -> Any:
        shuffled = rng.permutation(X)
        picks, rest = [shuffled[0]], shuffled[1:]
        for _ in range(1, k):
            squares = np.min([norm(rest - pick, axis=1) for pick in picks], axis=0) ** 2
            picks.append(rng.choice(rest, p=squares / squares.sum()))
        return tuple(single(*picks))

    @hookimpl
    def kmeans_assign(self, X: Any, centroids: Any) -> Any:
        return np.argmin([norm(X - centroid, axis=1) for centroid in centroids], axis=0) * 1.0

    @hookimpl
    def kmeans_update(self, X: Any, labels: Any, centroids: Any) -> Any:
        new = centroids.astype(np.float32)
        for label in set(labels):
            new[int(label)] = X[labels == label].mean(axis=0)
        return new

    @hookimpl
    def kmeans_objective(self, X: Any, labels: Any, centroids: Any) -> Any:
        return np.float32(sum(norm(X[labels == j] - c) ** 2 for j, c in enumerate(centroids)))

    @hookimpl
    def kmeans(self, X: Any, centroids: Any, n_iter: int) -> Any:
        history = []
        for _ in range(n_iter):
            centroids = self.kmeans_update(X, self.kmeans_assign(X, centroids), centroids)
            history.append(np.matrix(centroids))
        return history

    @hookimpl
    def gmm_init(self, X: Any, labels: Any, k: int) -> Any:
        groups = [X[labels == j] for j in range(k)]
        return single(
            [len(rows) / len(X) for rows in groups],
            [rows.mean(axis=0) for rows in groups],
            [np.atleast_2d(np.cov(rows.T, bias=True)) for rows in groups],
        )

    @hookimpl
    def gmm_e_step(self, X: Any, weights: Any, means: Any, covs: Any) -> Any:
        odds = np.exp(log_terms(X, weights, means, covs)[0])
        return np.float32(odds / odds.sum(axis=1)[:, None])

    @hookimpl
    def gmm_m_step(self, X: Any, resp: Any) -> Any:
        columns = resp.T.astype(float)
        means = [r.dot(X) / r.sum() for r in columns]
        pairs = zip(columns, means, strict=True)
        covs = [(r * (X - mean).T).dot(X - mean) / r.sum() for r, mean in pairs]
        return single(columns.sum(axis=1) / len(X), means, covs)

    @hookimpl
    def gmm_log_likelihood(self, X: Any, weights: Any, means: Any, covs: Any) -> Any:
        terms, largest = log_terms(X, weights, means, covs)
        return np.float32(np.sum(largest + np.log(np.exp(terms).sum(axis=1))))

    @hookimpl(specname="gmm")
    def fit(self, X: Any, weights: Any, means: Any, covs: Any, n_iter: int = 10) -> Any:
        for _ in range(n_iter):
            weights, means, covs = self.gmm_m_step(X, self.gmm_e_step(X, weights, means, covs))
        return weights, means, covs
