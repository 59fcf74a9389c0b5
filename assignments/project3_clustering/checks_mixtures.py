from typing import Any

import numpy as np

from assignments.shared.expectations import (
    expect_covariances,
    expect_distributions,
    expect_probabilities,
)
from assignments.shared.hints import SMALL_UNITS
from assignments.shared.mixtures import FAR_POINTS, LABELLED, MIXTURES, SOME_MIXTURES, TINY
from grader.authoring import Floats, Hooks, Ints, cases, check, expect, expect_close

from .strategies import converging_start, em_start, soft_labels

STOPS_EARLY = (
    "You are right on short runs and wrong on a long one. Do you stop early, or cap the "
    "iterations? Run all n_iter."
)
SOME_SOFT_LABELS = cases(soft_labels, 2, small=True, d=(1, 2)) + cases(
    soft_labels, 4, spare=(6, 20), d=(2, 5)
)


def _expect_mixture(actual: Any, expected: Any) -> None:
    expect_close(actual.weights, expected.weights, "the weights")
    expect_close(actual.means, expected.means, "the means")
    expect_covariances(actual.covs, expected.covs)


def _expect_positive_definite(covs: Floats) -> None:
    for j, cov in enumerate(covs):
        scaled = cov / (abs(cov).max() or 1)
        expect(abs(scaled - scaled.T).max() <= 1e-6, f"covs[{j}] is not symmetric.", actual=cov)
        message = f"covs[{j}] is not positive definite: in some direction it has no variance."
        expect(np.linalg.eigvalsh(scaled).min() > 1e-12, message, actual=cov)


def _expect_log_likelihood(actual: float, expected: float, X: Floats) -> None:
    expect_close(actual, expected, "the log-likelihood", scale=abs(expected) + len(X))


@check("gmm_init", points=7, on=LABELLED)
def initial_mixture(student: Hooks, reference: Hooks, X: Floats, labels: Ints, k: int) -> None:
    """gmm_init fits a weighted Gaussian to each cluster."""
    expected = reference.gmm_init(X, labels, k)
    _expect_mixture(student.gmm_init(X, labels, k), expected)


@check("gmm_e_step", points=8, on=MIXTURES)
def responsibilities(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """gmm_e_step follows Bayes' rule."""
    expected = reference.gmm_e_step(X, weights, means, covs)
    actual = student.gmm_e_step(X, weights, means, covs)
    expect_probabilities(actual, expected, "the responsibilities")


@check("gmm_e_step", points=2, on=SOME_MIXTURES)
def resp_sum_to_one(
    student: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """Each row's responsibilities sum to 1."""
    expect_distributions(student.gmm_e_step(X, weights, means, covs))


@check("gmm_e_step", points=3, on=FAR_POINTS)
def resp_far(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """Responsibilities stay right with rows far away."""
    expected = reference.gmm_e_step(X, weights, means, covs)
    actual = student.gmm_e_step(X, weights, means, covs)
    expect_probabilities(actual, expected, "the responsibilities", far=True)


@check(
    "gmm_m_step",
    points=9,
    on=SOME_SOFT_LABELS
    + cases(soft_labels, 1, spare=(3, 9), d=(1, 1))
    + cases(soft_labels, 1, spare=(3, 9), k=(1, 1), d=(2, 3))
    + cases(soft_labels, 1, spare=(3, 9), d=(2, 3), light=True)
    + cases(soft_labels, 1, spare=(3, 9), d=(2, 3), unit=TINY, hint=SMALL_UNITS)
    + cases(soft_labels, 1, large=True, spare=(3, 1400), k=(2, 2), d=(2, 2)),
)
def m_step(student: Hooks, reference: Hooks, X: Floats, resp: Floats) -> None:
    """gmm_m_step gives the maximum-likelihood mixture."""
    expected = reference.gmm_m_step(X, resp)
    _expect_mixture(student.gmm_m_step(X, resp), expected)


@check("gmm_m_step", points=2, on=SOME_SOFT_LABELS)
def covariances_valid(student: Hooks, X: Floats, resp: Floats) -> None:
    """Covariances are symmetric and positive definite."""
    _expect_positive_definite(student.gmm_m_step(X, resp).covs)


@check("gmm_log_likelihood", points=6, on=MIXTURES)
def log_likelihood(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """gmm_log_likelihood totals the rows' log-densities."""
    expected = reference.gmm_log_likelihood(X, weights, means, covs)
    _expect_log_likelihood(student.gmm_log_likelihood(X, weights, means, covs), expected, X)


@check("gmm_log_likelihood", points=2, on=FAR_POINTS)
def log_likelihood_far(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """The log-likelihood stays right with rows far away."""
    expected = reference.gmm_log_likelihood(X, weights, means, covs)
    _expect_log_likelihood(student.gmm_log_likelihood(X, weights, means, covs), expected, X)


SMALL_EM = cases(em_start, 2, small=True, lengths=[1, 2], n=(4, 5), k=(2, 2), d=(1, 1))


@check(
    "gmm",
    points=11,
    on=SMALL_EM
    + cases(em_start, 2, lengths=[1, 2, 3], k=(3, 3), d=(2, 3))
    + cases(em_start, 1, lengths=list(range(1, 11)), n=(20, 20), k=(2, 2), d=(2, 2))
    + cases(em_start, 1, lengths=[2], k=(1, 1))
    + cases(em_start, 1, lengths=[3], k=(2, 2), d=(2, 2), unit=TINY, hint=SMALL_UNITS)
    + cases(converging_start, 1, n_iter=30, hint=STOPS_EARLY)
    + cases(em_start, 1, large=True, lengths=[1], n=(20, 1400), k=(2, 2), d=(1, 1)),
)
def em_steps(
    student: Hooks,
    reference: Hooks,
    X: Floats,
    weights: Floats,
    means: Floats,
    covs: Floats,
    lengths: list[int],
) -> None:
    """Each iteration of gmm is exactly one EM step."""
    start = X, weights, means, covs
    steps = reference.gmm.many((*start, n_iter) for n_iter in lengths)
    for n_iter, expected in zip(lengths, steps, strict=True):
        what = f"the mixture after iteration {n_iter}"
        if n_iter - 1 in lengths:
            what += f", though it was right after iteration {n_iter - 1}"
        # Rounding builds up over the steps, and a mean can be far smaller than the rows.
        actual = student.gmm(*start, n_iter)
        expect_close(actual.weights, expected.weights, f"the weights of {what}", rtol=1e-5)
        scale = abs(X).max()
        expect_close(actual.means, expected.means, f"the means of {what}", rtol=1e-5, scale=scale)
        expect_close(actual.covs, expected.covs, f"the covariances of {what}", rtol=1e-5)


@check(
    "gmm",
    "gmm_log_likelihood",
    points=3,
    on=SMALL_EM + cases(em_start, 2, lengths=[1, 2, 3, 4], k=(2, 2), d=(2, 3)),
)
def likelihood_rises(
    student: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats, lengths: list[int]
) -> None:
    """EM's log-likelihood rises, and never falls."""
    models = [(weights, means, covs)]
    for n_iter in lengths:
        models.append(model := student.gmm(X, *models[0], n_iter))
        expect((model.weights > 0).all(), "A weight is not positive.", actual=model.weights)
        _expect_positive_definite(model.covs)
    values = np.array(student.gmm_log_likelihood.many((X, *model) for model in models))
    shown = "Shown: your log-likelihood at the start and after each iteration."
    never_falls = (np.diff(values) >= -1e-6 * (abs(values[0]) + len(X))).all()
    expect(never_falls, f"The log-likelihood fell. {shown}", actual=values)
    expect(values[-1] > values[0], f"The log-likelihood never rose. {shown}", actual=values)
