"""Loops over the file's rows, from an unseeded start, and writes everything at the end."""

import sys
from typing import Any

import numpy as np

data = np.genfromtxt(sys.argv[1], delimiter=",")
lam, sigma2, d = 2, 0.1, 5
users, objects, ratings = data[:, 0].astype(int) - 1, data[:, 1].astype(int) - 1, data[:, 2]
U = np.zeros((users.max() + 1, d))
V = np.random.normal(0, lam**-0.5, (objects.max() + 1, d))


def update(own: Any, other: Any, rows: Any, columns: Any, penalty: Any) -> None:
    for i in range(len(own)):
        A, b = np.zeros((d, d)), np.zeros(d)
        for j, rating in zip(columns[rows == i], ratings[rows == i], strict=True):
            A += np.outer(other[j], other[j])
            b += rating * other[j]
        own[i] = np.linalg.solve(penalty * np.eye(d) + A, b)


def objective() -> Any:
    errors = ratings - (U[users] * V[objects]).sum(axis=1)
    return -(errors**2).sum() / (2 * sigma2) - lam / 2 * ((U**2).sum() + (V**2).sum())


L, kept = [], {}
for t in range(1, 51):
    update(U, V, users, objects, lam * sigma2)
    update(V, U, objects, users, lam * sigma2)
    L.append(objective())
    kept[t] = U.copy(), V.copy()

np.savetxt("objective.csv", L, delimiter=",")
for t in 10, 25, 50:
    np.savetxt(f"U-{t}.csv", kept[t][0], delimiter=",")
    np.savetxt(f"V-{t}.csv", kept[t][1], delimiter=",")
