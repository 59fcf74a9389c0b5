"""Fit Gaussians, and apply Bayes' rule to a mixture of them."""

from collections.abc import Iterable

import numpy as np

from grader.authoring import Floats, Ints

Mixture = tuple[Floats, Floats, Floats]
"""Weights (k,), means (k, d) and covariances (k, d, d)."""


def shares(labels: Ints, k: int) -> Floats:
    return np.bincount(labels, minlength=k) / len(labels)


def fit_gaussian(X: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The maximum-likelihood mean and covariance when row i counts weights[i] times."""
    weights = weights / weights.sum()
    mean = weights @ X
    # Centring first avoids cancellation, and a matrix times its own transpose is exactly symmetric.
    spread = (X - mean).T
    spread *= np.sqrt(weights)
    return mean, spread @ spread.T


def fit_each(samples: Iterable[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    """The means and covariances of several pairs of rows and weights."""
    means, covs = zip(*(fit_gaussian(X, weights) for X, weights in samples), strict=True)
    return np.array(means), np.array(covs)


def fit_groups(X: Floats, labels: Ints, k: int) -> tuple[Floats, Floats]:
    groups = (X[labels == label] for label in range(k))
    return fit_each((rows, np.ones(len(rows))) for rows in groups)


def log_density(X: Floats, mean: Floats, cov: Floats) -> Floats:
    # With cov = LLᵀ, z = L⁻¹(x − mean) is standard normal, and √det cov is L's diagonal's product.
    L = np.linalg.cholesky(cov)
    z = np.linalg.inv(L) @ (X - mean).T
    log_normaliser = np.log(np.sqrt(2 * np.pi) * L.diagonal()).sum()
    return np.asarray(-np.einsum("ij,ij->j", z, z) / 2 - log_normaliser)


def bayes_rule(X: Floats, weights: Floats, means: Floats, covs: Floats) -> tuple[Floats, Floats]:
    """p(component | x), shape (n, k), and ln p(x), shape (n,)."""
    components = zip(np.log(weights), means, covs, strict=True)
    log_joint = np.array([prior + log_density(X, mean, cov) for prior, mean, cov in components])
    # Taking out each row's largest term leaves a sum of at least 1, however far away the row is.
    largest = log_joint.max(axis=0)
    joint = np.exp(log_joint - largest)
    total = joint.sum(axis=0)
    return (joint / total).T, largest + np.log(total)
