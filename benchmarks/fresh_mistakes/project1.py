"""A right plugin for project1, in a student's style. project1.toml edits it."""

import numpy as np

from grader import hookimpl


@hookimpl
def ridge_fit(X, y, lam):
    d = X.shape[1]
    A = X.T @ X + lam * np.eye(d)
    return np.linalg.solve(A, X.T @ y)


@hookimpl
def ridge_predict(X, w):
    predictions = np.zeros(len(X))
    for i in range(len(X)):
        predictions[i] = np.dot(X[i], w)
    return predictions


@hookimpl
def posterior(X, y, lam, sigma2):
    d = X.shape[1]
    precision = lam * np.eye(d) + X.T @ X / sigma2
    cov = np.linalg.inv(precision)
    mean = cov @ X.T @ y / sigma2
    return mean, cov


@hookimpl
def predictive(X0, mean, cov, sigma2):
    means = ridge_predict(X0, mean)
    variances = np.zeros(len(X0))
    for i, x in enumerate(X0):
        variances[i] = sigma2 + x @ cov @ x
    return means, variances


@hookimpl
def posterior_update(mean, cov, x0, y0, sigma2):
    old_precision = np.linalg.inv(cov)
    new_precision = old_precision + np.outer(x0, x0) / sigma2
    new_cov = np.linalg.inv(new_precision)
    new_mean = new_cov @ (old_precision @ mean + x0 * y0 / sigma2)
    return new_mean, new_cov


@hookimpl
def entropy(cov):
    d = len(cov)
    logdet = np.linalg.slogdet(cov)[1]
    return 0.5 * (d * np.log(2 * np.pi * np.e) + logdet)


@hookimpl
def active_select(X, X_pool, lam, sigma2, k):
    mean, cov = posterior(X, np.zeros(len(X)), lam, sigma2)
    remaining = list(range(len(X_pool)))
    picks = []
    for _ in range(k):
        variances = predictive(X_pool[remaining], mean, cov, sigma2)[1]
        position = int(np.argmax(variances))
        best = remaining.pop(position)
        picks.append(best)
        mean, cov = posterior_update(mean, cov, X_pool[best], 0.0, sigma2)
    return picks
