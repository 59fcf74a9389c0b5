"""Known mistakes in fitting one Gaussian.

Each takes all rows and how much each row counts (0 or 1, or a responsibility), and returns the
mean and the covariance.
"""

from typing import Any

import numpy as np

from assignments.shared.expectations import REGULARISER
from grader.values.arrays import Floats, Ints
from solutions.shared.gaussians import fit_gaussian
from solutions.shared.variants import Function, Variants

FITS = Variants()


def columns_fitted_by(fit: Function, X: Floats, resp: Floats) -> tuple[Any, Any]:
    means, covs = zip(*(fit(X, column) for column in resp.T), strict=True)
    return np.array(means), np.array(covs)


def groups_fitted_by(fit: Function, X: Floats, labels: Ints, k: int) -> tuple[Any, Any]:
    return columns_fitted_by(fit, X, np.eye(k)[labels])


def scatter_about(centre: Any, X: Floats, counts: Floats) -> Any:
    return (X - centre).T * counts @ (X - centre) / counts.sum()


def _rescaled(X: Floats, counts: Floats, divisor: Any) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, cov * counts.sum() / divisor


@FITS.add(
    "Your covariance divides by n − 1, where n is the {group}'s size, as np.cov does by default. "
    "Maximum likelihood divides by n."
)
def unbiased(X: Floats, counts: Floats) -> Any:
    return _rescaled(X, counts, counts.sum() - 1)


@FITS.add("Your covariance is a sum. It is never divided by the {group}'s size.")
def covariance_not_divided(X: Floats, counts: Floats) -> Any:
    return _rescaled(X, counts, 1)


@FITS.add("Your covariance divides by the number of all rows. Divide by the {group}'s own size.")
def covariance_over_all_rows(X: Floats, counts: Floats) -> Any:
    return _rescaled(X, counts, len(X))


@FITS.add("Your mean divides by the number of all rows. Divide by the {group}'s own size.")
def mean_over_all_rows(X: Floats, counts: Floats) -> Any:
    mean = counts @ X / len(X)
    return mean, scatter_about(mean, X, counts)


@FITS.add("Your mean is a sum. It is never divided by the {group}'s size.")
def mean_not_divided(X: Floats, counts: Floats) -> Any:
    return counts @ X, scatter_about(counts @ X, X, counts)


@FITS.add("Your covariance is diagonal. A full one also holds how the features vary together.")
def variances_only(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, np.diag(cov.diagonal())


@FITS.add("Your covariance is a multiple of the identity. Each {group} needs a full one.")
def spherical(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, np.eye(len(cov)) * cov.diagonal().mean()


@FITS.add("Your covariance is always the identity matrix. Estimate it from the {group}'s rows.")
def identity_covariance(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X, counts)[0], np.eye(X.shape[1])


@FITS.add("You do not subtract the mean from the rows before you form the covariance.")
def not_centred(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X, counts)[0], scatter_about(0, X, counts)


@FITS.add("You centre the covariance on the mean of all rows. Use the {group}'s own mean.")
def centred_on_all_rows(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X, counts)[0], scatter_about(X.mean(axis=0), X, counts)


@FITS.add("You give every {group} the covariance of the whole data set. Each has its own.")
def covariance_of_all_rows(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X, counts)[0], fit_gaussian(X, np.ones(len(X)))[1]


@FITS.add(
    "You use an inner product, which is a number, where the covariance needs an outer product, "
    "which is a d by d matrix. Transposing a one-dimensional array does nothing."
)
def inner_for_outer(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, np.full_like(cov, cov.trace())


@FITS.add(
    "You multiply each centred row by itself entry by entry. The covariance needs every pair of "
    "features: an outer product."
)
def entrywise_product(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, np.zeros_like(cov) + cov.diagonal()


@FITS.add("With one feature, your covariance loses its axes. It is still a 1 by 1 matrix.")
def scalar_for_one_feature(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, cov.squeeze()


@FITS.add("You leave out the last row of X.")
def last_row_unused(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X[:-1], counts[:-1])


@FITS.add("You use only the first 1,000 rows.")
def first_rows_only(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X[:1000], counts[:1000])


@FITS.add(REGULARISER)
def regularised(X: Floats, counts: Floats) -> Any:
    mean, cov = fit_gaussian(X, counts)
    return mean, cov + 1e-6 * np.eye(len(cov))


def _with_covariance(slip: Function, X: Floats, counts: Floats) -> Any:
    """`slip` takes the right covariance, the right mean and the group's size."""
    mean, cov = fit_gaussian(X, counts)
    return mean, slip(cov, mean, counts.sum())


def _with_mean(slip: Function, X: Floats, counts: Floats) -> Any:
    """`slip` takes the right mean, all rows and the group's size."""
    mean = slip(fit_gaussian(X, counts)[0], X, counts.sum())
    return mean, scatter_about(mean, X, counts)


FITS.family(
    _with_covariance,
    divided_twice=(
        "Your covariance is divided by the {group}'s size twice.",
        lambda cov, mean, n: cov / n,
    ),
    divided_by_features=(
        "Your covariance divides by the number of features. Divide by the {group}'s size.",
        lambda cov, mean, n: cov * n / len(cov),
    ),
    correlations=(
        "You compute correlations. A covariance keeps the features' scales.",
        lambda cov, mean, n: cov / np.sqrt(np.outer(cov.diagonal(), cov.diagonal())),
    ),
    deviations=(
        "You put standard deviations on a diagonal. A covariance is full, and holds variances.",
        lambda cov, mean, n: np.diag(cov.diagonal() ** 0.5),
    ),
    upper_half=("You fill only the covariance's upper half.", lambda cov, mean, n: np.triu(cov)),
    lower_half=("You fill only the covariance's lower half.", lambda cov, mean, n: np.tril(cov)),
    mean_subtracted_once=(
        "You subtract the mean's outer product before dividing by the {group}'s size, not after.",
        lambda cov, mean, n: cov + np.outer(mean, mean) * (1 - 1 / n),
    ),
)
FITS.family(
    _with_mean,
    mean_of_all_rows=(
        "You give every {group} the mean of the whole data set. Each has its own.",
        lambda mean, X, n: X.mean(axis=0),
    ),
    mean_without_axis=(
        "You average over the features too, so all of a mean's coordinates are equal.",
        lambda mean, X, n: np.full_like(mean, mean.mean()),
    ),
)


@FITS.add("Your covariance holds only the last row's term. Add each row's to the ones before.")
def last_term_only(X: Floats, counts: Floats) -> Any:
    mean, last = fit_gaussian(X, counts)[0], np.flatnonzero(counts)[-1]
    return mean, np.outer(X[last] - mean, X[last] - mean) * counts[last] / counts.sum()


@FITS.add("You leave out the first row of X.")
def first_row_unused(X: Floats, counts: Floats) -> Any:
    return fit_gaussian(X[1:], counts[1:])
