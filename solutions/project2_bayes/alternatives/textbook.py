"""The formulas as printed, in a plugin class, with single-precision answers and float classes."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.linalg import det, inv

from grader import hookimpl


class Classifier:
    @hookimpl
    def class_priors(self, y: Any, n_classes: int) -> Any:
        counts = Counter(y)
        return tuple(np.float32(counts[label] / len(y)) for label in range(n_classes))

    @hookimpl
    def class_gaussians(self, X: Any, y: Any, n_classes: int) -> Any:
        groups = [X[y == label] for label in range(n_classes)]
        means = [rows.mean(axis=0, dtype=float).astype(np.float32) for rows in groups]
        return [means, [np.atleast_2d(np.cov(rows.T, ddof=0)).astype("f4") for rows in groups]]

    @hookimpl
    def gaussian_log_density(self, X: Any, mean: Any, cov: Any) -> Any:
        cov = cov.astype(float)
        peak = 1 / np.sqrt((2 * np.pi) ** len(mean) * det(cov))
        exponents = -0.5 * np.sum((X - mean).dot(inv(cov)) * (X - mean), axis=1)
        return np.float32(np.log(peak) + exponents)

    @hookimpl
    def class_posteriors(self, X: Any, priors: Any, means: Any, covs: Any) -> Any:
        scores = np.zeros((len(X), len(priors)))
        for j, prior in enumerate(priors):
            scores[:, j] = np.log(float(prior)) + self.gaussian_log_density(X, means[j], covs[j])
        with np.errstate(over="ignore"):
            odds_against = np.exp(scores[:, None, :] - scores[:, :, None]).sum(axis=2)
        return np.matrix(1 / odds_against, dtype=np.float32)

    @hookimpl(specname="bayes_classify")
    def predict(self, X_train: Any, y_train: Any, X_test: Any, n_classes: int) -> Any:
        means, covs = self.class_gaussians(X_train, y_train, n_classes)
        table = self.class_posteriors(X_test, self.class_priors(y_train, n_classes), means, covs)
        return np.asarray(table).argmax(axis=1).astype(float)
