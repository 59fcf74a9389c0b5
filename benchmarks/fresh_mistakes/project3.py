"""A right plugin for project3, in a student's style. project3.toml edits it."""

import numpy as np

from grader import hookimpl


def log_joint(X, weights, means, covs):
    n, d = X.shape
    out = np.zeros((n, len(weights)))
    for j in range(len(weights)):
        diff = X - means[j]
        quad = np.sum(diff * np.linalg.solve(covs[j], diff.T).T, axis=1)
        logdet = np.linalg.slogdet(covs[j])[1]
        out[:, j] = np.log(weights[j]) - 0.5 * (d * np.log(2 * np.pi) + logdet + quad)
    return out


@hookimpl
def kmeans_plus_plus(X, k, rng):
    chosen = [X[rng.integers(len(X))]]
    while len(chosen) < k:
        squared = np.array([np.sum((X - c) ** 2, axis=1) for c in chosen])
        nearest = squared.min(axis=0)
        index = rng.choice(len(X), p=nearest / nearest.sum())
        chosen.append(X[index])
    return np.array(chosen)


@hookimpl
def kmeans_assign(X, centroids):
    labels = np.zeros(len(X), dtype=int)
    for i, x in enumerate(X):
        best = np.inf
        for j in range(len(centroids)):
            distance = np.sum((x - centroids[j]) ** 2)
            if distance < best:
                best = distance
                labels[i] = j
    return labels


@hookimpl
def kmeans_update(X, labels, centroids):
    new = centroids.copy()
    for j in range(len(centroids)):
        members = X[labels == j]
        if len(members) > 0:
            new[j] = members.mean(axis=0)
    return new


@hookimpl
def kmeans_objective(X, labels, centroids):
    total = 0.0
    for j in range(len(centroids)):
        offsets = X[labels == j] - centroids[j]
        total += np.sum(offsets**2)
    return total


@hookimpl
def kmeans(X, centroids, n_iter):
    history = []
    current = centroids.copy()
    for _ in range(n_iter):
        labels = kmeans_assign(X, current)
        current = kmeans_update(X, labels, current)
        history.append(current)
    return np.array(history)


@hookimpl
def gmm_init(X, labels, k):
    weights, means, covs = [], [], []
    for j in range(k):
        rows = X[labels == j]
        weights.append(len(rows) / len(X))
        means.append(rows.mean(axis=0))
        centred = rows - means[j]
        covs.append(centred.T @ centred / len(rows))
    return np.array(weights), np.array(means), np.array(covs)


@hookimpl
def gmm_e_step(X, weights, means, covs):
    logs = log_joint(X, weights, means, covs)
    resp = np.exp(logs - logs.max(axis=1, keepdims=True))
    return resp / resp.sum(axis=1, keepdims=True)


@hookimpl
def gmm_m_step(X, resp):
    n, d = X.shape
    k = resp.shape[1]
    totals = resp.sum(axis=0)
    means = resp.T @ X / totals[:, None]
    covs = np.zeros((k, d, d))
    for j in range(k):
        diff = X - means[j]
        covs[j] = (resp[:, j, None] * diff).T @ diff / totals[j]
    return totals / n, means, covs


@hookimpl
def gmm_log_likelihood(X, weights, means, covs):
    joint = log_joint(X, weights, means, covs)
    top = joint.max(axis=1)
    per_row = top + np.log(np.exp(joint - top[:, None]).sum(axis=1))
    return per_row.sum()


@hookimpl
def gmm(X, weights, means, covs, n_iter):
    w, mu, sigma = weights, means, covs
    for _ in range(n_iter):
        resp = gmm_e_step(X, w, mu, sigma)
        w, mu, sigma = gmm_m_step(X, resp)
    return w, mu, sigma
