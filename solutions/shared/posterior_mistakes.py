"""Known mistakes in a hook that applies Bayes' rule to a mixture of Gaussians."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake
from solutions.shared.wrong import (
    ADDED_TO_COVARIANCE,
    ADDED_TO_TOTAL,
    CONSTANTS_ADDED,
    DECIMALS,
    DENSITY_FLOORS,
    ROUNDED,
    SINGLE,
    UNDERFLOW,
    Function,
    defined_in,
    densities,
    diagnosis_for,
    in_single_precision,
    posteriors,
    underflows,
)
from solutions.shared.wrong.parts import joint_of, posteriors_under


def posterior_mistakes(hook: str, right: Function, group: str) -> list[Any]:
    """`right` is the hook's reference, and `group` what its handout calls one Gaussian."""

    @mistake(hook, diagnosis_for(group), each=defined_in(posteriors))
    def wrong_rule(X: Floats, weights: Floats, means: Floats, covs: Floats, rule: Function) -> Any:
        return rule(X, weights, means, covs)

    @mistake(hook, diagnosis_for(group), each=defined_in(densities))
    def wrong_density(
        X: Floats, weights: Floats, means: Floats, covs: Floats, density: Function
    ) -> Any:
        return posteriors_under(density, X, weights, means, covs)

    @mistake(hook, UNDERFLOW, kind="edge", each=defined_in(underflows))
    def underflow(X: Floats, weights: Floats, means: Floats, covs: Floats, rule: Function) -> Any:
        return rule(X, weights, means, covs)

    @mistake(hook, ADDED_TO_COVARIANCE, kind="near", each=CONSTANTS_ADDED)
    def ridged(X: Floats, weights: Floats, means: Floats, covs: Floats, constant: float) -> Any:
        return right(X, weights, means, covs + constant * np.eye(X.shape[1]))

    @mistake(hook, ADDED_TO_TOTAL, kind="near", each=DENSITY_FLOORS)
    def constant_in_total(
        X: Floats, weights: Floats, means: Floats, covs: Floats, constant: float
    ) -> Any:
        joint = joint_of(X, weights, means, covs)
        return joint / (joint.sum(axis=1, keepdims=True) + constant)

    @mistake(hook, ROUNDED, kind="near", each=DECIMALS)
    def rounding(X: Floats, weights: Floats, means: Floats, covs: Floats, decimals: int) -> Any:
        return right(X, weights, means, covs).round(decimals)

    @mistake(hook, SINGLE, kind="near")
    def single(*arguments: Any) -> Any:
        return right(*in_single_precision(*arguments))

    @mistake(
        hook, "You return the prior weights for every row, whatever its features.", kind="lazy"
    )
    def priors_only(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
        return np.tile(weights, (len(X), 1))

    @mistake(hook, f"You give every {group} the same probability, whatever the row.", kind="lazy")
    def all_equal(X: Floats, weights: Floats, means: Floats, covs: Floats) -> Any:
        return np.full((len(X), len(weights)), 1 / len(weights))

    declared = [wrong_rule, wrong_density, underflow, ridged, constant_in_total, rounding]
    declared += [single, priors_only, all_equal]
    return [one for each in declared for one in (each if isinstance(each, list) else [each])]
