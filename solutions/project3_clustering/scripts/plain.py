"""Starts from random rows, with no seed, no logarithms and no care for an empty cluster."""

import sys

import numpy as np

X = np.genfromtxt(sys.argv[1], delimiter=",")
K = 5
n, d = X.shape

centroids = X[np.random.choice(n, K, replace=False)]
for t in range(1, 11):
    labels = ((X[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)
    centroids = np.array([X[labels == k].mean(axis=0) for k in range(K)])
    np.savetxt(f"centroids-{t}.csv", centroids, delimiter=",")

pi, mu = np.ones(K) / K, X[np.random.default_rng().choice(n, K, replace=False)]
Sigma = np.array([np.eye(d)] * K)
for t in range(1, 11):
    phi = np.zeros((n, K))
    for k in range(K):
        distances = ((X - mu[k]) @ np.linalg.inv(Sigma[k]) * (X - mu[k])).sum(axis=1)
        phi[:, k] = pi[k] * np.exp(-distances / 2) / np.sqrt(np.linalg.det(Sigma[k]))
    phi /= phi.sum(axis=1, keepdims=True)
    mass = phi.sum(axis=0)
    pi = mass / n
    for k in range(K):
        mu[k] = phi[:, k] @ X / mass[k]
        centred = X - mu[k]
        Sigma[k] = (phi[:, k] * centred.T) @ centred / mass[k]
        np.savetxt(f"Sigma-{k + 1}-{t}.csv", Sigma[k], delimiter=",")
    np.savetxt(f"pi-{t}.csv", pi, delimiter=",")
    np.savetxt(f"mu-{t}.csv", mu, delimiter=",")
