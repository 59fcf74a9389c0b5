"""Known mistakes in a mixture's log-likelihood."""

from typing import Any

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from grader.authoring import Floats, mistake
from solutions.shared.gaussians import bayes_rule, log_density
from solutions.shared.variants import Function, Variants
from solutions.shared.wrong_densities import CONSTANTS, SHAPES
from solutions.shared.wrong_posteriors import joint_under

from . import reference as right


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
            "determinant_multiplies",
            "norm_for_determinant",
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


def _by_row(terms: Floats) -> Any:
    return np.logaddexp.reduce(terms, axis=1)


_TOTALS = Variants()
# Each takes ln p(x, component), shape (n, k), and the weights.
_TOTALS.family(
    lambda total, X, w, means, covs: total(joint_under(log_density, X, w, means, covs), w),
    wrong_axis=(
        "You add up over rows inside the logarithm. The sum there is over components.",
        lambda T, w: _by_row(T.T).sum(),
    ),
    no_logarithm=(
        "You add up the rows' densities, and never take a logarithm.",
        lambda T, w: np.exp(T).sum(),
    ),
    first_row_only=(
        "You count only the first row. Is your `return` inside the loop?",
        lambda T, w: _by_row(T)[0],
    ),
    last_row_only=(
        "You count only the last row. Add each one's term to the total.",
        lambda T, w: _by_row(T)[-1],
    ),
    last_component_only=(
        "You count only the last component. Add each one's density to the row's sum.",
        lambda T, w: T[:, -1].sum(),
    ),
    density_not_reset=(
        "Each row's density starts from the one before. Reset the sum for every row.",
        lambda T, w: np.logaddexp.accumulate(_by_row(T)).sum(),
    ),
    components_averaged=(
        "You average the weighted densities. The weights sum to 1 already, so add them up.",
        lambda T, w: (_by_row(T) - np.log(len(w))).sum(),
    ),
    weight_not_logged=(
        "You add the weight itself to the log-density. It needs its logarithm too.",
        lambda T, w: _by_row(T - np.log(w) + w).sum(),
    ),
    expected_complete=(
        "You weight the logarithms by the responsibilities. That is what the M-step maximises, not "
        "the log-likelihood.",
        lambda T, w: (np.exp(T - _by_row(T)[:, None]) * T).sum(),
    ),
)
TOTALS = _TOTALS.within("gmm_log_likelihood")
