"""The formulas as printed, in a plugin class, with single-precision answers and float indices."""

from typing import Any

import numpy as np
from numpy.linalg import det, inv

from grader import hookimpl


class Regression:
    @hookimpl
    def ridge_fit(self, y: Any, X: Any, lam: float = 1.0) -> Any:
        d = X.shape[1]
        stacked = np.vstack([X, np.sqrt(lam) * np.eye(d)])
        return np.linalg.lstsq(stacked, np.append(y, np.zeros(d)))[0].astype(np.float32)

    @hookimpl(specname="ridge_predict")
    def predict(self, *, X: Any, w: Any) -> Any:
        return tuple((X * w).sum(axis=1))

    @hookimpl
    def posterior(self, X: Any, y: Any, lam: float, sigma2: float) -> Any:
        cov = sigma2 * inv(lam * sigma2 * np.identity(X.shape[1]) + X.T.dot(X))
        return [cov.dot(X.T).dot(y) / sigma2, np.matrix(cov)]

    @hookimpl
    def predictive(self, X0: Any, mean: Any, cov: Any, sigma2: float) -> Any:
        return X0.dot(mean), sigma2 + np.diag(X0.dot(cov).dot(X0.T))

    @hookimpl
    def posterior_update(self, mean: Any, cov: Any, x0: Any, y0: float, sigma2: float) -> Any:
        new = inv(inv(cov) + x0[:, None] * x0 / sigma2)
        return np.float32(new.dot(inv(cov).dot(mean) + x0 * y0 / sigma2)), np.float32(new)

    @hookimpl
    def entropy(self, cov: Any) -> Any:
        return np.float32(0.5 * np.log((2 * np.pi * np.e) ** len(cov) * det(cov)))

    @hookimpl
    def active_select(self, X: Any, X_pool: Any, lam: float, sigma2: float, k: int) -> Any:
        left, picks = list(range(len(X_pool)))[::-1], np.zeros(k)
        for step in range(k):
            cov = inv(lam * np.identity(X.shape[1]) + X.T.dot(X) / sigma2)
            pick = left.pop(np.argmax([sigma2 + X_pool[i].dot(cov).dot(X_pool[i]) for i in left]))
            X, picks[step] = np.vstack([X, X_pool[pick]]), pick
        return picks
