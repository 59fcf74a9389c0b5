"""Known mistakes in the loop of EM. Most of them keep the likelihood rising."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Floats, mistake
from solutions.shared.variants import Function, Variants
from solutions.shared.wrong_densities import SHAPES
from solutions.shared.wrong_fits import FITS, columns_fitted_by, scatter_about
from solutions.shared.wrong_posteriors import POSTERIORS, posteriors_under

from . import reference as right


def _em(step: Function, X: Floats, weights: Any, means: Any, covs: Any, n_iter: int) -> Any:
    """`step` takes the rows and a mixture, and gives the next mixture."""
    for _ in range(n_iter):
        weights, means, covs = step(X, weights, means, covs)
    return weights, means, covs


def _with_e_step(e_step: Function, *arguments: Any) -> Any:
    return _em(lambda X, *model: right.gmm_m_step(X, e_step(X, *model)), *arguments)


def _with_density(density: Function, *arguments: Any) -> Any:
    return _with_e_step(partial(posteriors_under, density), *arguments)


def _with_fit(fit: Function, *arguments: Any) -> Any:
    def step(X: Floats, *model: Floats) -> Any:
        resp = right.gmm_e_step(X, *model)
        return resp.mean(axis=0), *columns_fitted_by(fit, X, resp)

    return _em(step, *arguments)


INSIDE = [
    *SHAPES.within(
        "gmm", "component", _with_density, only=["determinant_without_root", "no_determinant"]
    ),
    *POSTERIORS.within(
        "gmm",
        "component",
        _with_e_step,
        only=["hard_assignments", "prior_ignored", "normalised_by_column"],
    ),
    *FITS.within(
        "gmm",
        "component",
        _with_fit,
        only=[
            "covariance_not_divided",
            "covariance_over_all_rows",
            "variances_only",
            "regularised",
        ],
    ),
]


@mistake("gmm", "You centre each covariance on the old mean. Update the mean first, and use that.")
def old_mean(*arguments: Any) -> Any:
    def step(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
        resp = right.gmm_e_step(X, weights, means, covs)
        about_old = [scatter_about(mean, X, r) for mean, r in zip(means, resp.T, strict=True)]
        return *right.gmm_m_step(X, resp)[:2], np.array(about_old)

    return _em(step, *arguments)


@mistake("gmm", "Your weights add up over the iterations. Each M-step starts its sums from zero.")
def weights_accumulate(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    total = np.zeros(len(weights))
    for _ in range(n_iter):
        shares, means, covs = right.gmm(X, weights, means, covs, 1)
        weights = total = total + shares
    return weights, means, covs


def _with_stale(stale: Any, X: Floats, weights: Any, means: Any, covs: Any, n_iter: int) -> Any:
    """`stale` holds the initials of the parts that stay as given: in E-steps, and in the answer."""
    given = model = weights, means, covs

    def mixed(parts: str) -> Any:
        return [(given if part in parts else model)[i] for i, part in enumerate("wmc")]

    for _ in range(n_iter):
        model = right.gmm_m_step(X, right.gmm_e_step(X, *mixed(stale[0])))
    return mixed(stale[1])


_STALE = Variants()
_STALE.family(
    _with_stale,
    weights_kept=("You never update the weights.", ("w", "w")),
    means_kept=("You never update the means.", ("m", "m")),
    covariances_kept=("You never update the covariances.", ("c", "c")),
    first_weights=("Every E-step uses the given weights. Pass on the newest ones.", ("w", "")),
    first_means=("Every E-step uses the given means. Pass on the newest ones.", ("m", "")),
    first_covariances=("Every E-step uses the given covariances. Pass on the newest.", ("c", "")),
)
STALE = _STALE.within("gmm")


@mistake("gmm", "You run two steps of EM for each iteration.")
def double_steps(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    return right.gmm(X, weights, means, covs, 2 * n_iter)


@mistake("gmm", "You return the mixture unchanged.")
def unchanged(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    return weights, means, covs


@mistake(
    "gmm",
    "Your answer is always that of one iteration. Each iteration needs a new E-step, from the "
    "mixture that the one before made.",
)
def one_pass(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    return right.gmm(X, weights, means, covs, 1)


@mistake("gmm", "You run one iteration too few.")
def one_too_few(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    return right.gmm(X, weights, means, covs, n_iter - 1)


@mistake("gmm", "You always run 10 iterations. Their number is n_iter.")
def always_ten(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    return right.gmm(X, weights, means, covs, 10)


@mistake("gmm", "Your last iteration leaves the covariances as the one before made them.")
def last_unfinished(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    before = right.gmm(X, weights, means, covs, n_iter - 1)
    return *right.gmm(X, *before, 1)[:2], before[2]


@mistake("gmm", "You stop once the likelihood barely rises. Run all n_iter iterations.")
def stops_early(X: Floats, weights: Floats, means: Floats, covs: Floats, n_iter: int) -> Any:
    model, last = (weights, means, covs), -np.inf
    for _ in range(n_iter):
        model = right.gmm(X, *model, 1)
        before, last = last, right.gmm_log_likelihood(X, *model)
        if last - before < 1e-6:
            break
    return model
