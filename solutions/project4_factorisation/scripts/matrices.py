"""np.matrix with vectors as columns, −1 for a blank, a start of ones, and six decimals."""

import csv
import sys
from typing import Any

import numpy as np

with open(sys.argv[1]) as file:
    rows = [(int(i) - 1, int(j) - 1, float(rating)) for i, j, rating in csv.reader(file)]
M = np.full((len({row[0] for row in rows}), len({row[1] for row in rows})), -1.0)
for i, j, rating in rows:
    M[i, j] = rating


def columns(table: Any, other: Any) -> Any:
    found = []
    for row in table:
        X = other[:, row != -1]
        found.append((0.2 * np.identity(5) + X * X.T).I * X * np.matrix(row[row != -1]).T)
    return np.hstack(found)


V = np.matrix(np.ones((5, M.shape[1])))
with open("objective.csv", "w") as out:
    for t in range(50):
        U = columns(M, V)
        V = columns(M.T, U)
        errors = np.asarray(M - U.T * V)[M != -1]
        print(-5 * errors @ errors - np.linalg.norm(U) ** 2 - np.linalg.norm(V) ** 2, file=out)
        if t + 1 in (10, 25, 50):
            np.savetxt(f"U-{t + 1}.csv", U.T, "%.6f", ",")
            np.savetxt(f"V-{t + 1}.csv", V.T, "%.6f", ",")
