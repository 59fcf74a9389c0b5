"""np.matrix, inputs found beside the script, floats in names, and files that are never closed."""

import csv
import os
import sys
from typing import Any

import numpy as np


def load(name: str) -> Any:
    with open(os.path.join(os.path.dirname(__file__), name)) as file:
        return np.matrix([[float(cell) for cell in row] for row in csv.reader(file)])


lam, sigma2 = float(sys.argv[1]), float(sys.argv[2])
X, y, pool = load("X_train.csv"), load("y_train.csv"), load("X_test.csv")
print("shapes", X.shape, pool.shape)

weights = open(f"wRR_{lam}.csv", "w", newline="")  # noqa: SIM115
w = (lam * np.identity(X.shape[1]) + X.T * X).I * X.T * y
weights.write("\r\n".join(f"{value:.10f}" for value in w.A1))

active = open(f"active_{lam}_{sigma2}.csv", "w")  # noqa: SIM115
picked: list[int] = []
while len(picked) < 10:
    cov = (lam * np.identity(X.shape[1]) + X.T * X / sigma2).I
    variances = {i: (x * cov * x.T).item() for i, x in enumerate(pool) if i not in picked}
    picked.append(max(variances, key=lambda i: variances[i]))
    X = np.vstack([X, pool[picked[-1]]])
    active.write(f"{picked[-1] + 1},")
