"""Known mistakes in `gaussian_log_density`."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake
from solutions.shared.gaussians import log_density
from solutions.shared.wrong import (
    ADDED_TO_COVARIANCE,
    ADDED_TO_DENSITY,
    CONSTANTS_ADDED,
    DECIMALS,
    DENSITY_FLOORS,
    ROUNDED,
    SHORT_PI,
    SHORT_PIS,
    SINGLE,
    UNDERFLOW,
    Function,
    constants,
    defined_in,
    densities,
    diagnosis_for,
    in_single_precision,
)

from .. import reference as right

HOOK = "gaussian_log_density"


@mistake(HOOK, "You return the density itself. Its logarithm is wanted.")
def no_logarithm(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.exp(right.gaussian_log_density(X, mean, cov))


@mistake(HOOK, diagnosis_for("class"), each=defined_in(densities, constants))
def wrong_density(X: Floats, mean: Floats, cov: Floats, density: Function) -> Any:
    return density(X, mean, cov)


@mistake(HOOK, UNDERFLOW, kind="edge")
def logarithm_last(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.log(np.exp(right.gaussian_log_density(X, mean, cov)))


@mistake(HOOK, UNDERFLOW, kind="edge")
def density_floored(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.log(np.exp(right.gaussian_log_density(X, mean, cov)) + 1e-300)


@mistake(HOOK, ADDED_TO_COVARIANCE, kind="near", each=CONSTANTS_ADDED)
def ridged(X: Floats, mean: Floats, cov: Floats, constant: float) -> Any:
    return log_density(X, mean, cov + constant * np.eye(len(cov)))


@mistake(HOOK, ADDED_TO_DENSITY, kind="near", each=DENSITY_FLOORS)
def constant_in_logarithm(X: Floats, mean: Floats, cov: Floats, constant: float) -> Any:
    return np.logaddexp(log_density(X, mean, cov), np.log(constant))


@mistake(HOOK, SHORT_PI, kind="near", each=SHORT_PIS)
def short_pi(X: Floats, mean: Floats, cov: Floats, pi: float) -> Any:
    return log_density(X, mean, cov) + len(cov) * np.log(np.pi / pi) / 2


@mistake(HOOK, ROUNDED, kind="near", each=DECIMALS)
def rounding(X: Floats, mean: Floats, cov: Floats, decimals: int) -> Any:
    return log_density(X, mean, cov).round(decimals)


@mistake(HOOK, SINGLE, kind="near")
def single(*arguments: Any) -> Any:
    return log_density(*in_single_precision(*arguments))


@mistake(HOOK, kind="lazy")
def zeros(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.zeros(len(X))
