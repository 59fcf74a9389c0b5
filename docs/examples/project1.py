"""A Project 1 submission with one realistic mistake. `make demo` grades it."""

import numpy as np

from grader import hookimpl


@hookimpl
def ridge_fit(X, y, lam):
    d = X.shape[1]
    return np.linalg.inv(lam * np.eye(d) + X.T @ X) @ X.T @ y


@hookimpl
def ridge_predict(X, w):
    return X @ w


@hookimpl
def posterior(X, y, lam, sigma2):
    cov = np.linalg.inv(lam * np.eye(X.shape[1]) + X.T @ X / sigma2)
    return cov @ X.T @ y / sigma2, cov


@hookimpl
def predictive(X0, mean, cov, sigma2):
    return X0 @ mean, [sigma2 + x @ cov @ x for x in X0]


@hookimpl
def posterior_update(mean, cov, x0, y0, sigma2):
    precision = np.linalg.inv(cov)
    new_cov = np.linalg.inv(precision + x0 @ x0.T / sigma2)
    return new_cov @ (precision @ mean + x0 * y0 / sigma2), new_cov


@hookimpl
def entropy(cov):
    return 0.5 * np.log(np.linalg.det(2 * np.pi * np.e * cov))


@hookimpl
def active_select(X, X_pool, lam, sigma2, k):
    mean, cov = posterior(X, np.zeros(len(X)), lam, sigma2)
    left = list(range(len(X_pool)))
    picks = []
    for _ in range(k):
        _, variances = predictive(X_pool[left], mean, cov, sigma2)
        picks.append(left.pop(np.argmax(variances)))
        mean, cov = posterior_update(mean, cov, X_pool[picks[-1]], 0.0, sigma2)
    return picks
