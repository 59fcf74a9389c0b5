"""All users at once, with 0 for a blank and a tiny seeded start."""

import sys
from typing import Any

import numpy as np

users, objects, ratings = np.loadtxt(sys.argv[1], delimiter=",", unpack=True)
M = np.zeros((int(users.max()), int(objects.max())))
M[users.astype(int) - 1, objects.astype(int) - 1] = ratings


def best(table: Any, other: Any) -> Any:
    A = np.einsum("ij,ja,jb->iab", table > 0, other, other) + 0.2 * np.eye(5)
    return np.linalg.solve(A, (table @ other)[..., None])[..., 0]


V, L = 1e-4 * np.random.RandomState(1).randn(M.shape[1], 5), np.zeros((50, 1))
for t in range(1, 51):
    U = best(M, V)
    V = best(M.T, U)
    L[t - 1] = -5 * ((M - U @ V.T)[M > 0] ** 2).sum() - (U**2).sum() - (V**2).sum()
    np.savetxt(f"U-{t}.csv", U, delimiter=",")
    np.savetxt(f"V-{t}.csv", V, delimiter=",")
np.savetxt("objective.csv", L)
