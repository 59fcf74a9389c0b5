"""Ridge regression and active learning."""

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints


@hookimpl
def ridge_fit(X: Floats, y: Floats, lam: float) -> Floats:
    return np.linalg.solve(lam * np.eye(X.shape[1]) + X.T @ X, X.T @ y)


@hookimpl
def ridge_predict(X: Floats, w: Floats) -> Floats:
    return X @ w


@hookimpl
def posterior(X: Floats, y: Floats, lam: float, sigma2: float) -> tuple[Floats, Floats]:
    cov = np.linalg.inv(lam * np.eye(X.shape[1]) + X.T @ X / sigma2)
    return cov @ (X.T @ y) / sigma2, cov


@hookimpl
def predictive(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> tuple[Floats, Floats]:
    # One row at a time: X0 cov X0ᵀ would be m by m, and only its diagonal is needed.
    return X0 @ mean, sigma2 + np.einsum("ij,ij->i", X0 @ cov, X0)


@hookimpl
def posterior_update(
    mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float
) -> tuple[Floats, Floats]:
    direction = cov @ x0
    variance = sigma2 + x0 @ direction
    surprise = y0 - x0 @ mean
    return mean + direction * surprise / variance, cov - np.outer(direction, direction) / variance


@hookimpl
def entropy(cov: Floats) -> float:
    return float(len(cov) * np.log(2 * np.pi * np.e) + np.linalg.slogdet(cov).logabsdet) / 2


@hookimpl
def active_select(X: Floats, X_pool: Floats, lam: float, sigma2: float, k: int) -> Ints:
    # The covariance does not depend on the targets, so any will do.
    mean, cov = posterior(X, np.zeros(len(X)), lam, sigma2)
    picks: list[int] = []
    for _ in range(k):
        # The noise adds the same to every row, and would drown tiny differences between them.
        _, variances = predictive(X_pool, mean, cov, 0.0)
        variances[picks] = -np.inf
        picks.append(int(variances.argmax()))
        mean, cov = posterior_update(mean, cov, X_pool[picks[-1]], 0.0, sigma2)
    return np.array(picks)
