"""Known mistakes in `gmm_init`."""

from typing import Any

import numpy as np

from assignments.shared.expectations import REGULARISER
from grader.authoring import Floats, Ints, mistake
from solutions.shared.wrong import (
    AXES_LOST,
    CONSTANTS_ADDED,
    DECIMALS,
    ROUNDED,
    Function,
    defined_in,
    diagnosis_for,
    fits,
    groups,
    rounded,
)
from solutions.shared.wrong.parts import columns_fitted_by

from .. import reference as right
from . import COUNTS_AS_WEIGHTS, EQUAL_WEIGHTS

HOOK = "gmm_init"


@mistake(HOOK, EQUAL_WEIGHTS)
def equal_start(X: Floats, labels: Ints, k: int) -> Any:
    return np.full(k, 1 / k), *right.gmm_init(X, labels, k)[1:]


@mistake(HOOK, COUNTS_AS_WEIGHTS)
def sizes_as_weights(X: Floats, labels: Ints, k: int) -> Any:
    return np.bincount(labels), *right.gmm_init(X, labels, k)[1:]


@mistake(HOOK, "You always make 5 components. Their number is k.")
def always_five(X: Floats, labels: Ints, k: int) -> Any:
    return [part[:5] for part in right.gmm_init(X, labels, 5)]


@mistake(HOOK, diagnosis_for("cluster"), each=defined_in(fits))
def wrong_fit(X: Floats, labels: Ints, k: int, fit: Function) -> Any:
    return np.bincount(labels) / len(X), *columns_fitted_by(fit, X, np.eye(k)[labels])


@mistake(HOOK, diagnosis_for("cluster"), each=defined_in(groups))
def wrong_loop(X: Floats, labels: Ints, k: int, fit_all: Function) -> Any:
    return np.bincount(labels) / len(X), *fit_all(X, np.eye(k)[labels])


@mistake(HOOK, AXES_LOST, kind="edge")
def scalar_for_one_feature(X: Floats, labels: Ints, k: int) -> Any:
    weights, means, covs = right.gmm_init(X, labels, k)
    return weights, means, [cov.squeeze() for cov in covs]


@mistake(HOOK, REGULARISER, kind="near", each=CONSTANTS_ADDED)
def ridged(X: Floats, labels: Ints, k: int, constant: float) -> Any:
    weights, means, covs = right.gmm_init(X, labels, k)
    return weights, means, covs + constant * np.eye(X.shape[1])


@mistake(HOOK, ROUNDED, kind="near", each=DECIMALS)
def rounding(X: Floats, labels: Ints, k: int, decimals: int) -> Any:
    return rounded(right.gmm_init(X, labels, k), decimals)


@mistake(HOOK, kind="lazy")
def standard_normals(X: Floats, labels: Ints, k: int) -> Any:
    return np.full(k, 1 / k), X[:k], [np.eye(X.shape[1])] * k
