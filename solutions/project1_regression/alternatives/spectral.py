"""Singular values, eigenvalues and Cholesky factors in place of inverses."""

from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def ridge_fit(X: Any, y: Any, lam: float) -> Any:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + lam) * (U.T @ y))


@hookimpl
def ridge_predict(X: Any, w: Any) -> Any:
    return np.einsum("nd,d->n", X, w)


@hookimpl
def posterior(X: Any, y: Any, lam: float, sigma2: float) -> Any:
    values, vectors = np.linalg.eigh(X.T @ X)
    cov = (vectors / (lam + values / sigma2)) @ vectors.T
    return ridge_fit(X, y, lam * sigma2), np.asfortranarray(cov)


@hookimpl
def predictive(X0: Any, mean: Any, cov: Any, sigma2: float) -> Any:
    return np.array([X0 @ mean, sigma2 + ((X0 @ np.linalg.cholesky(cov)) ** 2).sum(axis=1)])


@hookimpl
def posterior_update(mean: Any, cov: Any, x0: Any, y0: float, sigma2: float) -> Any:
    gain = cov @ x0 / (sigma2 + x0 @ cov @ x0)
    keep = np.eye(len(x0)) - np.outer(gain, x0)
    return keep @ mean + gain * y0, keep @ cov @ keep.T + sigma2 * np.outer(gain, gain)


@hookimpl
def entropy(cov: Any) -> Any:
    return np.log(2 * np.pi * np.e * np.linalg.eigvalsh(cov)).sum() / 2


@hookimpl
def active_select(X: Any, X_pool: Any, lam: float, sigma2: float, k: int) -> Any:
    """Pivoted Cholesky of the pool's own covariance."""
    joint = X_pool @ posterior(X, np.zeros(len(X)), lam, sigma2)[1] @ X_pool.T
    picks = np.empty(k, np.uint16)
    for step in range(k):
        order = np.argsort(-joint.diagonal())
        picks[step] = pick = order[~np.isin(order, picks[:step])][0]
        joint = joint - np.outer(joint[pick], joint[pick]) / (sigma2 + joint[pick, pick])
    return picks
