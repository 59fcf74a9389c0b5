"""Known mistakes in starting a mixture, and in the two steps of EM."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.gaussians import fit_gaussian
from solutions.shared.variants import Function
from solutions.shared.wrong_densities import SHAPES
from solutions.shared.wrong_fits import FITS, columns_fitted_by, groups_fitted_by, scatter_about
from solutions.shared.wrong_groups import GROUPS
from solutions.shared.wrong_posteriors import POSTERIORS, posteriors_under

from . import reference as right

EQUAL_WEIGHTS = "You give every component the same weight. Each gets its share of the rows."
COUNTS_AS_WEIGHTS = "Your weights add up to the number of rows. They should add up to 1."


def _init_with(fit: Function, X: Floats, labels: Ints, k: int) -> Any:
    return np.bincount(labels) / len(X), *groups_fitted_by(fit, X, labels, k)


def _m_step_by(fit_all: Function, X: Floats, resp: Floats) -> Any:
    return resp.mean(axis=0), *fit_all(X, resp)


INITIALISING = [
    *FITS.within("gmm_init", "cluster", _init_with),
    *GROUPS.within("gmm_init", "cluster", lambda f, X, y, k: _m_step_by(f, X, np.eye(k)[y])),
]


@mistake("gmm_init", EQUAL_WEIGHTS)
def equal_start(X: Floats, labels: Ints, k: int) -> Any:
    return np.full(k, 1 / k), *right.gmm_init(X, labels, k)[1:]


@mistake("gmm_init", COUNTS_AS_WEIGHTS)
def sizes_as_weights(X: Floats, labels: Ints, k: int) -> Any:
    return np.bincount(labels), *right.gmm_init(X, labels, k)[1:]


@mistake("gmm_init", "You always make 5 components. Their number is k.")
def always_five(X: Floats, labels: Ints, k: int) -> Any:
    return [part[:5] for part in right.gmm_init(X, labels, 5)]


E_STEPS = [
    *POSTERIORS.within("gmm_e_step", "component"),
    *SHAPES.within("gmm_e_step", "component", posteriors_under),
]


def _m_step_with(fit: Function, X: Floats, resp: Floats) -> Any:
    return resp.mean(axis=0), *columns_fitted_by(fit, X, resp)


M_STEPS = [
    *FITS.within("gmm_m_step", "component", _m_step_with),
    *GROUPS.within("gmm_m_step", "component", _m_step_by),
]


def _with_covariances(X: Floats, resp: Floats, covariance: Function) -> Any:
    """`covariance` takes a component's mean and its responsibilities."""
    weights, means, _ = right.gmm_m_step(X, resp)
    return weights, means, [covariance(mean, r) for mean, r in zip(means, resp.T, strict=True)]


@mistake("gmm_m_step", EQUAL_WEIGHTS)
def equal_weights(X: Floats, resp: Floats) -> Any:
    return np.full(resp.shape[1], 1 / resp.shape[1]), *right.gmm_m_step(X, resp)[1:]


@mistake("gmm_m_step", COUNTS_AS_WEIGHTS)
def masses_as_weights(X: Floats, resp: Floats) -> Any:
    return resp.sum(axis=0), *right.gmm_m_step(X, resp)[1:]


@mistake(
    "gmm_m_step",
    "Your covariance weights each row by its squared responsibility. Apply it to one factor of "
    "the outer product, not both.",
)
def weighted_twice(X: Floats, resp: Floats) -> Any:
    return _with_covariances(X, resp, lambda mu, r: scatter_about(mu, X, r**2) * (r @ r) / r.sum())


@mistake("gmm_m_step", "Your covariance counts every row fully. Weight each by its responsibility.")
def not_weighted(X: Floats, resp: Floats) -> Any:
    return _with_covariances(X, resp, lambda mu, r: (X - mu).T @ (X - mu) / r.sum())


@mistake(
    "gmm_m_step",
    "Your covariance has the correction for bias that np.cov makes by default. Maximum likelihood "
    "divides by the responsibilities' plain sum.",
)
def bias_corrected(X: Floats, resp: Floats) -> Any:
    return _with_covariances(X, resp, lambda _, r: np.atleast_2d(np.cov(X.T, aweights=r)))


@mistake(
    "gmm_m_step",
    "You never let a component's size fall below 1. Its responsibilities can add up to less.",
)
def size_at_least_one(X: Floats, resp: Floats) -> Any:
    def fit(X: Floats, r: Floats) -> Any:
        factor = min(r.sum(), 1)
        mean = fit_gaussian(X, r)[0] * factor
        return mean, scatter_about(mean, X, r) * factor

    return _m_step_with(fit, X, resp)


@mistake("gmm_m_step", "You give each row wholly to its likeliest component. EM shares it out.")
def hardened(X: Floats, resp: Floats) -> Any:
    return right.gmm_init(X, resp.argmax(axis=1), resp.shape[1])


@mistake("gmm_m_step", "You weight the rows before subtracting the mean. Centre them first.")
def weighted_before_centring(X: Floats, resp: Floats) -> Any:
    def covariance(mean: Floats, r: Floats) -> Any:
        offsets = r[:, None] * X - mean
        return offsets.T @ offsets / r.sum()

    return _with_covariances(X, resp, covariance)


@mistake("gmm_m_step", "Your weights count each row for its likeliest component. Add up shares.")
def hard_weights(X: Floats, resp: Floats) -> Any:
    weights = np.bincount(resp.argmax(axis=1), minlength=resp.shape[1]) / len(X)
    return weights, *right.gmm_m_step(X, resp)[1:]
