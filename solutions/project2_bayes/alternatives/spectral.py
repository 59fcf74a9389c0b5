"""Eigenvectors in place of inverses, raw moments in place of centring, and no loop over classes."""

from typing import Any

import numpy as np

from grader import hookimpl


def log_densities(X: Any, means: Any, covs: Any) -> Any:
    variances, axes = np.linalg.eigh(covs)
    along_axes = np.einsum("nkd,kde->nke", X[:, None] - means, axes)
    return -(along_axes**2 / variances + np.log(2 * np.pi * variances)).sum(axis=2) / 2


@hookimpl
def class_priors(y: Any, n_classes: int) -> Any:
    return np.eye(n_classes)[y].mean(axis=0)


@hookimpl
def class_gaussians(X: Any, y: Any, n_classes: int) -> Any:
    members = np.eye(n_classes)[y]
    members /= members.sum(axis=0)
    means = members.T @ X
    second_moments = np.einsum("nk,ni,nj->kij", members, X, X)
    return np.asfortranarray(means), second_moments - means[:, :, None] * means[:, None, :]


@hookimpl
def gaussian_log_density(X: Any, mean: Any, cov: Any) -> Any:
    return log_densities(X, mean[None], cov[None])[:, 0]


@hookimpl
def class_posteriors(X: Any, priors: Any, means: Any, covs: Any) -> Any:
    scores = np.log(priors) + log_densities(X, means, covs)
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@hookimpl
def bayes_classify(X_train: Any, y_train: Any, X_test: Any, n_classes: int) -> Any:
    scores = log_densities(X_test, *class_gaussians(X_train, y_train, n_classes))
    ranking = np.argsort(scores + np.log(np.bincount(y_train)), axis=1)
    return ranking[:, -1].astype(np.uint8)
