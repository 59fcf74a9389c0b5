import math

import numpy as np

from grader import hookimpl


def column(v):
    return np.array(v, dtype=float).reshape(-1, 1)


@hookimpl
def ridge_fit(X, y, lam):
    n, d = X.shape
    A = np.dot(X.T, X)
    for j in range(d):
        A[j, j] = A[j, j] + lam
    b = np.zeros(d)
    for i in range(n):
        b = b + X[i] * y[i]
    return np.linalg.solve(A, b)


@hookimpl
def ridge_predict(X, w):
    n, d = X.shape
    predictions = np.zeros(n)
    for i in range(n):
        total = 0.0
        for j in range(d):
            total += X[i, j] * w[j]
        predictions[i] = total
    return predictions


@hookimpl
def posterior(X, y, lam, sigma2):
    d = X.shape[1]
    prior_part = lam * np.eye(d)
    data_part = X.T @ X / sigma2
    cov = np.linalg.inv(prior_part + data_part)
    right = X.T @ column(y) / sigma2
    mu = cov @ right
    return mu.flatten(), cov


@hookimpl
def predictive(X0, mean, cov, sigma2):
    means = ridge_predict(X0, mean)
    variances = []
    for i in range(len(X0)):
        x = column(X0[i])
        doubt = (x.T @ cov @ x)[0, 0]
        variances.append(sigma2 + doubt)
    return means, np.array(variances)


@hookimpl
def posterior_update(mean, cov, x0, y0, sigma2):
    x = column(x0)
    old_precision = np.linalg.inv(cov)
    new_precision = old_precision + x @ x.T / sigma2
    new_cov = np.linalg.inv(new_precision)
    shift = old_precision @ column(mean) + x * y0 / sigma2
    new_mean = new_cov @ shift
    return new_mean.flatten(), new_cov


@hookimpl
def entropy(cov):
    d = len(cov)
    constant = d / 2 * math.log(2 * math.pi * math.e)
    log_det = np.linalg.slogdet(cov)[1]
    return float(constant + 0.5 * log_det)


@hookimpl
def active_select(X, X_pool, lam, sigma2, k):
    mean, cov = posterior(X, np.zeros(len(X)), lam, sigma2)
    picks = []
    for _ in range(k):
        variances = predictive(X_pool, mean, cov, sigma2)[1]
        best = -1
        best_variance = -math.inf
        for i in range(len(X_pool)):
            if i not in picks and variances[i] > best_variance:
                best = i
                best_variance = variances[i]
        picks.append(best)
        mean, cov = posterior_update(mean, cov, X_pool[best], 0.0, sigma2)
    return np.array(picks, dtype=int)
