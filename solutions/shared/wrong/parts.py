"""Right calculations with one step left open, for a wrong one to fill."""

from typing import Any

import numpy as np

from grader.authoring import Floats
from solutions.shared.gaussians import log_density
from solutions.shared.wrong import Function


def columns_fitted_by(fit: Function, X: Floats, resp: Floats) -> tuple[Any, Any]:
    """The means and covariances that `fit` gives for the columns of `resp`."""
    means, covs = zip(*(fit(X, column) for column in resp.T), strict=True)
    return np.array(means), np.array(covs)


def scatter_about(centre: Any, X: Floats, counts: Floats) -> Any:
    """The covariance, were `centre` the mean."""
    return (X - centre).T * counts @ (X - centre) / counts.sum()


def with_log_det(X: Floats, mean: Floats, cov: Floats, log_det: Any) -> Any:
    """The log-density with this in place of ln det cov."""
    return log_density(X, mean, cov) + (np.linalg.slogdet(cov)[1] - log_det) / 2


def with_quadratic(mean: Floats, cov: Floats, quadratic: Any) -> Any:
    """The log-density with this in place of the squared Mahalanobis distances."""
    return log_density(mean[None], mean, cov) - quadratic / 2


def quadratic_form(offsets: Floats, matrix: Any) -> Any:
    return (offsets @ matrix * offsets).sum(axis=1)


def joint_under(density: Function, X: Floats, weights: Any, means: Floats, covs: Floats) -> Any:
    """ln p(x, component), shape (n, k), where `density` gives the log-densities."""
    columns = [density(X, mean, cov) for mean, cov in zip(means, covs, strict=True)]
    return np.log(weights) + np.array(columns).T


def joint_of(*arguments: Any) -> Any:
    """p(x, component) itself, from (X, weights, means, covs)."""
    return np.exp(joint_under(log_density, *arguments))


def posteriors_under(density: Function, *arguments: Any) -> Any:
    log_joint = joint_under(density, *arguments)
    return by_row(np.exp(log_joint - log_joint.max(axis=1, keepdims=True)))


def by_row(joint: Floats) -> Any:
    """Each row divided by its total."""
    return joint / joint.sum(axis=1, keepdims=True)
