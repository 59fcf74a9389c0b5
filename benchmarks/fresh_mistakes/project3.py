import math

import numpy as np

from grader import hookimpl


def squared_distance(a, b):
    gap = a - b
    return np.dot(gap, gap)


def log_terms(X, weights, means, covs):
    n, d = X.shape
    terms = np.zeros((n, len(weights)))
    for j in range(len(weights)):
        inverse = np.linalg.inv(covs[j])
        log_det = np.linalg.slogdet(covs[j])[1]
        front = math.log(weights[j]) - 0.5 * log_det - d / 2 * math.log(2 * math.pi)
        for i in range(n):
            v = X[i] - means[j]
            terms[i, j] = front - 0.5 * (v @ inverse @ v)
    return terms


@hookimpl
def kmeans_plus_plus(X, k, rng):
    n = len(X)
    first = rng.integers(0, n)
    chosen = [X[first]]
    while len(chosen) < k:
        nearest = np.zeros(n)
        for i in range(n):
            options = [squared_distance(X[i], c) for c in chosen]
            nearest[i] = min(options)
        chances = nearest / np.sum(nearest)
        pick = rng.choice(n, p=chances)
        chosen.append(X[pick])
    return np.array(chosen)


@hookimpl
def kmeans_assign(X, centroids):
    labels = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        smallest = math.inf
        for j in range(len(centroids)):
            dist = squared_distance(X[i], centroids[j])
            if dist < smallest:
                smallest = dist
                labels[i] = j
    return labels


@hookimpl
def kmeans_update(X, labels, centroids):
    sums = np.zeros(centroids.shape)
    counts = np.zeros(len(centroids))
    for i in range(len(X)):
        sums[labels[i]] += X[i]
        counts[labels[i]] += 1
    moved = centroids.copy()
    for j in range(len(centroids)):
        if counts[j] > 0:
            moved[j] = sums[j] / counts[j]
    return moved


@hookimpl
def kmeans_objective(X, labels, centroids):
    cost = 0.0
    for i in range(len(X)):
        own = centroids[labels[i]]
        cost += squared_distance(X[i], own)
    return float(cost)


@hookimpl
def kmeans(X, centroids, n_iter):
    history = []
    current = centroids
    for _ in range(n_iter):
        labels = kmeans_assign(X, current)
        current = kmeans_update(X, labels, current)
        history.append(current)
    return np.array(history)


@hookimpl
def gmm_init(X, labels, k):
    weights = []
    means = []
    covs = []
    for j in range(k):
        rows = X[labels == j]
        centre = rows.mean(axis=0)
        centred = rows - centre
        weights.append(len(rows) / len(X))
        means.append(centre)
        covs.append(centred.T @ centred / len(rows))
    return np.array(weights), np.array(means), np.array(covs)


@hookimpl
def gmm_e_step(X, weights, means, covs):
    scores = log_terms(X, weights, means, covs)
    resp = np.zeros(scores.shape)
    for i in range(len(X)):
        top = np.exp(scores[i] - max(scores[i]))
        resp[i] = top / sum(top)
    return resp


@hookimpl
def gmm_m_step(X, resp):
    n, d = X.shape
    k = resp.shape[1]
    weights = np.zeros(k)
    means = np.zeros((k, d))
    covs = np.zeros((k, d, d))
    for j in range(k):
        size = np.sum(resp[:, j])
        weights[j] = size / n
        for i in range(n):
            means[j] += resp[i, j] * X[i]
        means[j] = means[j] / size
        for i in range(n):
            diff = (X[i] - means[j]).reshape(d, 1)
            covs[j] += resp[i, j] * (diff @ diff.T)
        covs[j] = covs[j] / size
    return weights, means, covs


@hookimpl
def gmm_log_likelihood(X, weights, means, covs):
    table = log_terms(X, weights, means, covs)
    total = 0.0
    for row in table:
        m = max(row)
        inside = np.sum(np.exp(row - m))
        total += m + math.log(inside)
    return float(total)


@hookimpl
def gmm(X, weights, means, covs, n_iter):
    done = 0
    while done < n_iter:
        resp = gmm_e_step(X, weights, means, covs)
        weights, means, covs = gmm_m_step(X, resp)
        done += 1
    return weights, means, covs
