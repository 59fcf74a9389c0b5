"""pandas and scipy, with NaN for a blank. It updates V first, from a uniform start."""

import sys
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import solve

ratings = pd.read_csv(sys.argv[1], header=None, names=["user", "object", "rating"])
M = ratings.pivot(index="user", columns="object", values="rating")


def best(table: Any, other: Any) -> Any:
    rows = []
    for row in table.to_numpy():
        X = other[~np.isnan(row)]
        rows.append(solve(X.T @ X + 0.2 * np.eye(5), X.T @ row[~np.isnan(row)], assume_a="pos"))
    return np.array(rows)


U, L = np.random.rand(len(M), 5), []
for t in range(1, 51):
    V = best(M.T, U)
    U = best(M, V)
    L.append(-np.nansum((M.to_numpy() - U @ V.T) ** 2) / 0.2 - (U**2).sum() - (V**2).sum())
    if t in (10, 25, 50):
        pd.DataFrame(U).to_csv(f"U-{t}.csv", header=False, index=False)
        pd.DataFrame(V).to_csv(f"V-{t}.csv", header=False, index=False)
pd.Series(L).to_csv("objective.csv", header=False, index=False)
