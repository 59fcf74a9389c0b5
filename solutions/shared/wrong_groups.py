"""Known mistakes in the loop that fits one Gaussian after another.

Each takes the rows and an (n, k) table of how much each counts for each group, and returns the
means and the covariances.
"""

from typing import Any

import numpy as np

from grader.values.arrays import Floats
from solutions.shared.gaussians import fit_gaussian
from solutions.shared.variants import Function, Variants
from solutions.shared.wrong_fits import columns_fitted_by, scatter_about

GROUPS = Variants()


def _with_covariances(slip: Function, X: Floats, resp: Floats) -> Any:
    """`slip` takes the right covariances, and the groups' sizes in shape (k, 1, 1)."""
    means, covs = columns_fitted_by(fit_gaussian, X, resp)
    return means, slip(covs, resp.sum(axis=0)[:, None, None]) + 0 * covs


def _with_centres(slip: Function, X: Floats, resp: Floats) -> Any:
    """`slip` takes the right means, and gives the points that the covariances are centred on."""
    means, _ = columns_fitted_by(fit_gaussian, X, resp)
    pairs = zip(slip(means) + 0 * means, resp.T, strict=True)
    return means, np.array([scatter_about(centre, X, counts) for centre, counts in pairs])


def _with_both(slip: Function, X: Floats, resp: Floats) -> Any:
    return [slip(part) for part in columns_fitted_by(fit_gaussian, X, resp)]


GROUPS.family(
    _with_covariances,
    last_count=(
        "Every covariance is divided by the last {group}'s count of rows, not its own.",
        lambda covs, n: covs * n / n[-1],
    ),
    first_count=(
        "Every covariance is divided by the first {group}'s count of rows, not its own.",
        lambda covs, n: covs * n / n[0],
    ),
    pooled=(
        "You pool the covariances into one. Each {group} has its own.",
        lambda covs, n: (covs * n).sum(axis=0) / n.sum(),
    ),
    covariances_averaged=(
        "You average the covariances into one. Each {group} has its own.",
        lambda covs, n: covs.mean(axis=0),
    ),
    scatter_not_reset=(
        "Each covariance's sum starts from the one before. Reset it for every {group}.",
        lambda covs, n: (covs * n).cumsum(axis=0) / n,
    ),
    one_matrix=(
        "All your covariances are the last {group}'s. Is one array stored several times?",
        lambda covs, n: covs[-1],
    ),
)
GROUPS.family(
    _with_centres,
    centred_on_first=(
        "You centre every covariance on the first mean. Each {group} has its own.",
        lambda means: means[0],
    ),
    centred_on_last=(
        "You centre every covariance on the last mean, left over from an earlier loop.",
        lambda means: means[-1],
    ),
)
GROUPS.family(
    _with_both,
    returns_in_loop=(
        "Only the first {group} is filled in. Is your `return` inside the loop?",
        lambda part: np.concatenate([part[:1], 0 * part[1:]]),
    ),
    last_not_fitted=(
        "The last {group} is never filled in. Your loop stops one short.",
        lambda part: np.concatenate([part[:-1], 0 * part[-1:]]),
    ),
)
