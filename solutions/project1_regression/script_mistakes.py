"""Known mistakes that only a script can make, since it reads its own data."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Floats, Mistake, mistake
from grader.authoring.outputs import HEADER

from . import reference as right


@mistake("ridge_fit", HEADER)
def first_row_lost(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit(X[1:], y[1:], lam)


@mistake("active_select", HEADER)
def first_rows_lost(X: Floats, pool: Floats, lam: float, sigma2: float, k: int) -> Any:
    return right.active_select(X[1:], pool[1:], lam, sigma2, k)


def _standardised(ddof: int, keep_intercept: bool, X: Floats, y: Floats, lam: float) -> Any:
    columns = X[:, :-1]
    scaled = (columns - columns.mean(axis=0)) / columns.std(axis=0, ddof=ddof)
    w = right.ridge_fit(np.c_[scaled, X[:, -1]], y, lam)
    return np.append(w[:-1], w[-1] * keep_intercept)


STANDARDISED = [
    Mistake(
        "standardised",
        "ridge_fit",
        "You standardise the columns of X. Fit the data as it is given.",
        partial(_standardised, ddof, keep_intercept),
    )
    for ddof in (0, 1)
    for keep_intercept in (True, False)
]
