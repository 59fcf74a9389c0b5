import numpy as np


def assign(X, centroids):
    return ((X[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)


def update(X, labels, centroids):
    members = labels == np.arange(len(centroids))[:, None]
    counts = members.sum(axis=1, keepdims=True)
    return np.where(counts > 0, members @ X / np.maximum(counts, 1), centroids)


def objective(X, labels, centroids):
    return ((X - centroids[labels]) ** 2).sum()
