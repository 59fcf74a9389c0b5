"""Eigenvectors, raw moments, expanded squares, and sampling by a race of exponential clocks."""

from typing import Any

import numpy as np

from grader import hookimpl


def expanded(X: Any, centroids: Any) -> Any:
    squares = (X**2).sum(axis=1)[:, None] - 2 * X @ centroids.T + (centroids**2).sum(axis=1)
    return squares.clip(min=0)


def scores(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    variances, axes = np.linalg.eigh(covs)
    along_axes = np.einsum("nkd,kde->nke", X[:, None] - means, axes)
    terms = along_axes**2 / variances + np.log(2 * np.pi * variances)
    return np.log(weights) - terms.sum(axis=2) / 2


@hookimpl
def kmeans_plus_plus(X: Any, k: int, rng: Any) -> Any:
    clocks = rng.exponential(size=(k, len(X)))
    picks = [clocks[0].argmin()]
    for times in clocks[1:]:
        picks.append((expanded(X, X[picks]).min(axis=1) / times).argmax())
    return np.asfortranarray(X[picks])


@hookimpl
def kmeans_assign(X: Any, centroids: Any) -> Any:
    return np.argsort(-expanded(X, centroids), axis=1)[:, -1].astype(np.uint8)


@hookimpl
def kmeans_update(X: Any, labels: Any, centroids: Any) -> Any:
    pulls = np.zeros_like(centroids)
    np.add.at(pulls, labels, X - centroids[labels])
    return centroids + pulls / np.bincount(labels, minlength=len(centroids)).clip(min=1)[:, None]


@hookimpl
def kmeans_objective(X: Any, labels: Any, centroids: Any) -> Any:
    return expanded(X, centroids)[np.arange(len(X)), labels].sum()


@hookimpl
def kmeans(X: Any, centroids: Any, n_iter: int) -> Any:
    """Once the labels repeat, nothing moves any more."""
    history, labels = np.empty((n_iter, *centroids.shape)), np.full(len(X), -1)
    for t in range(n_iter):
        before, labels = labels, kmeans_assign(X, centroids)
        if (labels == before).all():
            break
        history[t:] = centroids = kmeans_update(X, labels, centroids)
    return history


@hookimpl
def gmm_init(X: Any, labels: Any, k: int) -> Any:
    return gmm_m_step(X, np.eye(k)[labels])


@hookimpl
def gmm_e_step(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    table = scores(X, weights, means, covs)
    return np.exp(table - np.logaddexp.reduce(table, axis=1, keepdims=True))


@hookimpl
def gmm_m_step(X: Any, resp: Any) -> Any:
    shares = resp / resp.sum(axis=0)
    means = shares.T @ X
    second_moments = np.einsum("nk,ni,nj->kij", shares, X, X)
    return resp.sum(axis=0) / resp.sum(), means, second_moments - means[..., None] * means[:, None]


@hookimpl
def gmm_log_likelihood(X: Any, weights: Any, means: Any, covs: Any) -> Any:
    return np.logaddexp.reduce(scores(X, weights, means, covs), axis=1).sum()


@hookimpl
def gmm(X: Any, weights: Any, means: Any, covs: Any, n_iter: int) -> Any:
    model = weights, means, covs
    for _ in range(n_iter):
        model = gmm_m_step(X, gmm_e_step(X, *model))
    return list(model)
