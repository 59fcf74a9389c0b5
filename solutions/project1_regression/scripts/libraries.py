"""pandas, scikit-learn, a plot on the screen, and the picks in a column."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge  # type: ignore[import-untyped]


def main() -> None:
    lam, sigma2 = float(sys.argv[1]), float(sys.argv[2])
    X, y, pool = (pd.read_csv(name, header=None) for name in sys.argv[3:])
    w = Ridge(alpha=lam, fit_intercept=False).fit(X, y[0]).coef_
    plt.plot(w)
    plt.show()
    pd.Series(w).to_csv(f"wRR_{sys.argv[1]}.csv", header=False, index=False)

    pool.index += 1
    picks = []
    for _ in range(10):
        cov = np.linalg.inv(lam * np.eye(X.shape[1]) + X.T @ X / sigma2)
        picks.append((pool @ cov * pool).sum(axis=1).idxmax())
        X, pool = pd.concat([X, pool.loc[picks[-1:]]]), pool.drop(picks[-1])
    pd.Series(picks).to_csv(f"active_{sys.argv[1]}_{sys.argv[2]}.csv", header=False, index=False)


if __name__ == "__main__":
    main()
