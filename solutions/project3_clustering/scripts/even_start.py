"""Starts k-means from a random partition, and EM from nearly equal shares, so it barely moves."""

import sys

import numpy as np

X = np.loadtxt(sys.argv[1], delimiter=",")
labels = np.random.randint(5, size=len(X))
shares = np.random.uniform(0.99, 1.01, (5, len(X)))
for t in range(1, 11):
    groups = [X[labels == k] if k in labels else X[[np.random.randint(len(X))]] for k in range(5)]
    centroids = np.array([group.mean(axis=0) for group in groups])
    labels = np.linalg.norm(X[:, None] - centroids, axis=2).argmin(axis=1)
    np.savetxt(f"centroids-{t}.csv", centroids, delimiter=",")

    shares /= shares.sum(axis=0)
    pi, mu = shares.mean(axis=1), shares @ X / shares.sum(axis=1, keepdims=True)
    np.savetxt(f"pi-{t}.csv", pi)
    np.savetxt(f"mu-{t}.csv", mu, delimiter=",")
    for k in range(5):
        cov = np.cov(X.T, aweights=shares[k], bias=True)
        np.savetxt(f"Sigma-{k + 1}-{t}.csv", cov, delimiter=",")
        whitened = np.linalg.solve(np.linalg.cholesky(cov), (X - mu[k]).T)
        shares[k] = pi[k] * np.exp(-(whitened**2).sum(axis=0) / 2) / np.linalg.det(cov) ** 0.5
