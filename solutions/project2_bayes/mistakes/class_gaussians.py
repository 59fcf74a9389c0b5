"""Known mistakes in `class_gaussians`."""

from typing import Any

import numpy as np

from assignments.shared.expectations import REGULARISER
from grader.authoring import Floats, Ints, mistake
from solutions.shared.wrong import (
    AXES_LOST,
    CONSTANTS_ADDED,
    DECIMALS,
    ROUNDED,
    SINGLE,
    Function,
    defined_in,
    diagnosis_for,
    fits,
    groups,
    in_single_precision,
    rounded,
)
from solutions.shared.wrong.parts import columns_fitted_by

from .. import reference as right
from . import FIRST_APPEARANCE, TEN_CLASSES, in_order_of_appearance

HOOK = "class_gaussians"


@mistake(HOOK, "You take the rows to be sorted by class. They come in any order.")
def rows_as_sorted(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X, np.sort(y), k)


@mistake(HOOK, FIRST_APPEARANCE)
def gaussians_by_appearance(X: Floats, y: Ints, k: int) -> Any:
    return [part[in_order_of_appearance(y)] for part in right.class_gaussians(X, y, k)]


@mistake(HOOK, TEN_CLASSES)
def ten_gaussians(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X, y, 10)


@mistake(HOOK, diagnosis_for("class"), each=defined_in(fits))
def wrong_fit(X: Floats, y: Ints, k: int, fit: Function) -> Any:
    return columns_fitted_by(fit, X, np.eye(k)[y])


@mistake(HOOK, diagnosis_for("class"), each=defined_in(groups))
def wrong_loop(X: Floats, y: Ints, k: int, fit_all: Function) -> Any:
    return fit_all(X, np.eye(k)[y])


@mistake(HOOK, AXES_LOST, kind="edge")
def scalar_for_one_feature(X: Floats, y: Ints, k: int) -> Any:
    means, covs = right.class_gaussians(X, y, k)
    return means, [cov.squeeze() for cov in covs]


@mistake(HOOK, "You use only the first 1,000 rows.", kind="edge")
def first_rows_only(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X[:1000], y[:1000], k)


@mistake(HOOK, REGULARISER, kind="near", each=CONSTANTS_ADDED)
def ridged(X: Floats, y: Ints, k: int, constant: float) -> Any:
    means, covs = right.class_gaussians(X, y, k)
    return means, covs + constant * np.eye(X.shape[1])


@mistake(HOOK, ROUNDED, kind="near", each=DECIMALS)
def rounding(X: Floats, y: Ints, k: int, decimals: int) -> Any:
    return rounded(right.class_gaussians(X, y, k), decimals)


@mistake(HOOK, SINGLE, kind="near")
def single(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(in_single_precision(X)[0], y, k)


@mistake(HOOK, kind="lazy")
def standard_normals(X: Floats, y: Ints, k: int) -> Any:
    return X[:k], [np.eye(X.shape[1])] * k
