"""Starts anywhere in the data's box, so that empty clusters are common, and seeds from the clock.

It calls scipy once for each point and component, which makes it the slowest style in use.
"""

import sys
import time
from typing import Any

import numpy as np
from scipy.stats import multivariate_normal


def save(name: str, rows: Any) -> None:
    with open(name, "w") as file:
        file.writelines("".join(f"{x:.12f}," for x in np.ravel(row)) + "\n" for row in rows)


np.random.seed(int(time.time()))
X = np.loadtxt(sys.argv[1], delimiter=",")
centres = np.random.uniform(X.min(axis=0), X.max(axis=0), (5, X.shape[1]))
for t in range(10):
    labels = np.array([np.argmin([np.linalg.norm(x - c) for c in centres]) for x in X])
    for k in range(5):
        centres[k] = X[labels == k].mean(axis=0)
    save(f"centroids-{t + 1}.csv", centres)

pi, mu, sigma = [0.2] * 5, list(centres), [np.cov(X.T)] * 5
for t in range(10):
    phi = np.array(
        [[pi[k] * multivariate_normal.pdf(x, mu[k], sigma[k]) for k in range(5)] for x in X]
    )
    phi = phi / phi.sum(axis=1)[:, None]
    for k in range(5):
        pi[k], mu[k] = phi[:, k].mean(), np.average(X, axis=0, weights=phi[:, k])
        sigma[k] = np.cov(X.T, aweights=phi[:, k], bias=True)
        save(f"sigma-{k + 1}-{t + 1}.csv", sigma[k])
    save(f"pi-{t + 1}.csv", pi)
    save(f"mu-{t + 1}.csv", mu)
