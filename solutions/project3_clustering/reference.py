"""K-means, and Gaussian mixtures fitted by EM."""

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints
from solutions.shared.gaussians import Mixture, bayes_rule, fit_each, fit_groups, shares
from solutions.shared.kmeans import move_centroids, nearest_centroid, squared_distances


@hookimpl
def kmeans_plus_plus(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    picks = [int(rng.integers(len(X)))]
    nearest = np.full(len(X), np.inf)
    while len(picks) < k:
        nearest = np.minimum(nearest, squared_distances(X, X[picks[-1], None]).ravel())
        # Lay the weights end to end, and see in which of them a uniform point falls.
        ends = nearest.cumsum()
        picks.append(int(ends.searchsorted(rng.random() * ends[-1], side="right")))
    return X[picks]


@hookimpl
def kmeans_assign(X: Floats, centroids: Floats) -> Ints:
    return nearest_centroid(X, centroids)


@hookimpl
def kmeans_update(X: Floats, labels: Ints, centroids: Floats) -> Floats:
    return move_centroids(X, labels, centroids)


@hookimpl
def kmeans_objective(X: Floats, labels: Ints, centroids: Floats) -> float:
    return float(((X - centroids[labels]) ** 2).sum())


@hookimpl
def kmeans(X: Floats, centroids: Floats, n_iter: int) -> Floats:
    history = []
    for _ in range(n_iter):
        centroids = kmeans_update(X, kmeans_assign(X, centroids), centroids)
        history.append(centroids)
    return np.array(history)


@hookimpl
def gmm_init(X: Floats, labels: Ints, k: int) -> Mixture:
    return shares(labels, k), *fit_groups(X, labels, k)


@hookimpl
def gmm_e_step(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Floats:
    resp, _ = bayes_rule(X, weights, means, covs)
    return resp


@hookimpl
def gmm_m_step(X: Floats, resp: Floats) -> Mixture:
    return resp.mean(axis=0), *fit_each((X, column) for column in resp.T)


@hookimpl
def gmm_log_likelihood(X: Floats, weights: Floats, means: Floats, covs: Floats) -> float:
    _, log_densities = bayes_rule(X, weights, means, covs)
    return float(log_densities.sum())


@hookimpl
def gmm(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Mixture:
    for _ in range(n_iter):
        weights, means, covs = gmm_m_step(X, gmm_e_step(X, weights, means, covs))
    return weights, means, covs
