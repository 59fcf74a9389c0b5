"""Known mistakes in Gaussian mixtures, beside those that any Gaussian model invites."""

from typing import Any

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from grader.authoring import Floats, Ints, mistake
from solutions.shared.gaussians import bayes_rule, fit_gaussian, log_density
from solutions.shared.variants import Function
from solutions.shared.wrong_densities import CONSTANTS, SHAPES
from solutions.shared.wrong_fits import FITS, columns_fitted_by, groups_fitted_by, scatter_about
from solutions.shared.wrong_posteriors import POSTERIORS, joint_under, posteriors_under

from . import reference as right

EQUAL_WEIGHTS = "You give every component the same weight. Each gets its share of the rows."
COUNTS_AS_WEIGHTS = "Your weights add up to the number of rows. They should add up to 1."


def _init_with(fit: Function, X: Floats, labels: Ints, k: int) -> Any:
    return np.bincount(labels) / len(X), *groups_fitted_by(fit, X, labels, k)


INITIALISING = FITS.within("gmm_init", "cluster", _init_with)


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


M_STEPS = FITS.within("gmm_m_step", "component", _m_step_with)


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


def _likelihood_under(density: Function, *arguments: Any) -> Any:
    return np.logaddexp.reduce(joint_under(density, *arguments), axis=1).sum()


LIKELIHOODS = [
    *SHAPES.within(
        "gmm_log_likelihood",
        "component",
        _likelihood_under,
        only=[
            "determinant_without_root",
            "determinant_rooted_twice",
            "no_determinant",
            "not_inverted",
            "no_half",
            "correlations_ignored",
            "jitter",
        ],
    ),
    *CONSTANTS.within("gmm_log_likelihood", "component", _likelihood_under),
]


@mistake("gmm_log_likelihood", "You average over the rows. The total is wanted.")
def averaged(*arguments: Any) -> Any:
    return bayes_rule(*arguments)[1].mean()


@mistake("gmm_log_likelihood", "You return one value for each row. Their total is wanted.")
def per_row(*arguments: Any) -> Any:
    return bayes_rule(*arguments)[1]


@mistake("gmm_log_likelihood", "You add the components' densities without their weights.")
def weights_ignored(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return right.gmm_log_likelihood(X, np.ones(len(weights)), means, covs)


@mistake("gmm_log_likelihood", "You count only each row's likeliest component. Add up all of them.")
def best_component(*arguments: Any) -> Any:
    return joint_under(log_density, *arguments).max(axis=1).sum()


@mistake(
    "gmm_log_likelihood",
    "You add up the components' logarithms. Add their weighted densities, and take the logarithm "
    "of that sum.",
)
def sum_of_logarithms(*arguments: Any) -> Any:
    return joint_under(log_density, *arguments).sum()


@mistake(
    "gmm_log_likelihood",
    "You take a weighted mean of the log-densities. The weights apply to the densities, inside the "
    "logarithm.",
)
def weighted_logarithms(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
    return (joint_under(log_density, X, 1, means, covs) @ weights).sum()


@mistake("gmm_log_likelihood", "You add the rows' densities. It is their logarithms that add up.")
def logarithm_of_total(*arguments: Any) -> Any:
    return np.logaddexp.reduce(bayes_rule(*arguments)[1])


@mistake("gmm_log_likelihood", "You take out each row's largest term, and never add it back.")
def shift_not_restored(*arguments: Any) -> Any:
    return -np.log(right.gmm_e_step(*arguments).max(axis=1)).sum()


@mistake("gmm_log_likelihood", UNDERFLOW)
def no_log_space(*arguments: Any) -> Any:
    return np.log(np.exp(bayes_rule(*arguments)[1])).sum()


@mistake(
    "gmm_log_likelihood",
    "You multiply the rows' densities before taking the logarithm. With many rows the product is "
    "out of a float's range: add their logarithms.",
)
def product_first(*arguments: Any) -> Any:
    return np.log(np.exp(bayes_rule(*arguments)[1]).prod())
