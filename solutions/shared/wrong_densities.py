"""Known mistakes in a Gaussian's log-density. Each takes (X, mean, cov)."""

from typing import Any

import numpy as np

from grader.values.arrays import Floats
from solutions.shared.gaussians import log_density
from solutions.shared.variants import Variants

SHAPES = Variants()
CONSTANTS = Variants()
"""These concern 2π, which cancels in Bayes' rule."""

_LOG_2PI = np.log(2 * np.pi)
_PI_ALONE = "In your density the power applies to π alone. It applies to 2π: mind the brackets."


def _with_log_det(X: Floats, mean: Floats, cov: Floats, log_det: Any) -> Any:
    return log_density(X, mean, cov) + (np.linalg.slogdet(cov)[1] - log_det) / 2


def _with_quadratic(mean: Floats, cov: Floats, quadratic: Any) -> Any:
    return log_density(mean[None], mean, cov) - quadratic / 2


def _form(offsets: Floats, matrix: Any) -> Any:
    return (offsets @ matrix * offsets).sum(axis=1)


@SHAPES.add("Your density divides by the determinant of the covariance. It needs the square root.")
def determinant_without_root(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, 2 * np.linalg.slogdet(cov)[1])


@SHAPES.add(
    "You take the determinant's square root twice. A Cholesky factor's determinant is already the "
    "root of the covariance's."
)
def determinant_rooted_twice(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, np.linalg.slogdet(cov)[1] / 2)


@SHAPES.add("Your density leaves out the determinant, which makes a wide Gaussian lower.")
def no_determinant(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, 0)


@SHAPES.add("Your density multiplies by the determinant's root. A wide Gaussian is lower: divide.")
def determinant_multiplies(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, -np.linalg.slogdet(cov)[1])


@SHAPES.add("You use the covariance's norm. In the density, the bars around it mean determinant.")
def norm_for_determinant(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, np.log(np.linalg.norm(cov)))


@SHAPES.add("Your determinant is the product of the variances, which holds only if uncorrelated.")
def variances_for_determinant(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, np.log(cov.diagonal()).sum())


@SHAPES.add("You use the covariance's trace where the density needs its determinant.")
def trace_for_determinant(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, np.log(cov.trace()))


@SHAPES.add("You never take the determinant's logarithm, though the other terms are logarithms.")
def determinant_not_logged(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_log_det(X, mean, cov, np.linalg.det(cov))


@SHAPES.add("Your density's exponent uses the covariance where it needs the inverse.")
def not_inverted(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, _form(X - mean, cov))


@SHAPES.add("You invert the covariance entry by entry. It needs a matrix inverse or a solve.")
def entrywise_inverse(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, _form(X - mean, 1 / cov))


@SHAPES.add("Your density's exponent lacks its factor ½.")
def no_half(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, 2 * _form(X - mean, np.linalg.inv(cov)))


@SHAPES.add("Your density's exponent lacks its minus sign, so it grows away from the mean.")
def exponent_positive(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, -_form(X - mean, np.linalg.inv(cov)))


@SHAPES.add("Your density's exponent has the Mahalanobis distance where it needs its square.")
def distance_not_squared(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, _form(X - mean, np.linalg.inv(cov)) ** 0.5)


@SHAPES.add("Your density's exponent uses plain squared distance, which ignores the covariance.")
def euclidean_exponent(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, ((X - mean) ** 2).sum(axis=1))


@SHAPES.add("You apply the Cholesky factor transposed, which whitens another covariance than this.")
def factor_transposed(X: Floats, mean: Floats, cov: Floats) -> Any:
    L = np.linalg.cholesky(cov)
    return log_density(X, mean, L.T @ L)


@SHAPES.add(
    "You form an n by n matrix that pairs each row with every other, and add up its rows. A row's "
    "exponent pairs it with itself alone."
)
def all_pairs(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, (X - mean) @ np.linalg.solve(cov, (X - mean).sum(axis=0)))


@SHAPES.add("Your density uses only the covariance's diagonal. The correlations count too.")
def correlations_ignored(X: Floats, mean: Floats, cov: Floats) -> Any:
    return log_density(X, mean, np.diag(cov.diagonal()))


@SHAPES.add("You square the covariance, as if it were a deviation. It is a variance already.")
def covariance_squared(X: Floats, mean: Floats, cov: Floats) -> Any:
    return _with_quadratic(mean, cov, _form(X - mean, np.linalg.inv(cov @ cov)))


@SHAPES.add("Your density never subtracts the mean from the rows.")
def mean_ignored(X: Floats, mean: Floats, cov: Floats) -> Any:
    return log_density(X, 0 * mean, cov)


@SHAPES.add(
    "You add a small constant to the covariance's diagonal. It is invertible as given, and on data "
    "in small units the constant swamps it."
)
def jitter(X: Floats, mean: Floats, cov: Floats) -> Any:
    return log_density(X, mean, cov + 1e-6 * np.eye(len(cov)))


@CONSTANTS.add("You leave out the density's constant, ½ ln 2π for each dimension.")
def no_constant(X: Floats, mean: Floats, cov: Floats) -> Any:
    return log_density(X, mean, cov) + len(cov) * _LOG_2PI / 2


@CONSTANTS.add("You count the density's constant ½ ln 2π once. Each of the d dimensions has it.")
def constant_once(X: Floats, mean: Floats, cov: Floats) -> Any:
    return no_constant(X, mean, cov) - _LOG_2PI / 2


@CONSTANTS.add("The power of 2π in your density is d. It should be d/2.")
def constant_without_root(X: Floats, mean: Floats, cov: Floats) -> Any:
    return no_constant(X, mean, cov) - len(cov) * _LOG_2PI


@CONSTANTS.add("Your density's denominator lacks its square root, over 2π and the determinant.")
def denominator_without_root(X: Floats, mean: Floats, cov: Floats) -> Any:
    return determinant_without_root(X, mean, cov) - len(cov) * _LOG_2PI / 2


@CONSTANTS.add("The power of 2π in your density is d/2 rounded down, which is wrong for odd d.")
def half_rounded_down(X: Floats, mean: Floats, cov: Floats) -> Any:
    return no_constant(X, mean, cov) - len(cov) // 2 * _LOG_2PI


@CONSTANTS.add("The power of 2π in your density counts the rows of X. It should count the columns.")
def rows_for_dimensions(X: Floats, mean: Floats, cov: Floats) -> Any:
    return no_constant(X, mean, cov) - len(X) * _LOG_2PI / 2


SHAPES.family(
    lambda form, X, mean, cov: _with_quadratic(mean, cov, form(X, mean, np.linalg.inv(cov))),
    mean_added=(
        "Your density adds the mean to the rows. Subtract it.",
        lambda X, mean, P: _form(X + mean, P),
    ),
    centred_once=(
        "Your density's exponent subtracts the mean from only one of its two factors.",
        lambda X, mean, P: ((X - mean) @ P * X).sum(axis=1),
    ),
    inverse_diagonal=(
        "Your density's exponent uses only the inverse's diagonal. Every pair of features counts.",
        lambda X, mean, P: (X - mean) ** 2 @ P.diagonal(),
    ),
    squared_first=(
        "You square the offsets and then apply the inverse. It belongs between the two factors.",
        lambda X, mean, P: ((X - mean) ** 2 @ P).sum(axis=1),
    ),
    form_squared=(
        "You square the quadratic form. It is the squared distance already.",
        lambda X, mean, P: _form(X - mean, P) ** 2,
    ),
    form_averaged=(
        "Your density's exponent averages over the features. It is a sum over them.",
        lambda X, mean, P: _form(X - mean, P) / len(P),
    ),
    form_over_all_rows=(
        "Your density's exponent adds up all rows' quadratic forms. Each row has only its own.",
        lambda X, mean, P: np.full(len(X), _form(X - mean, P).sum()),
    ),
)
# Each gives what is subtracted for the normaliser, from d and ln det cov.
CONSTANTS.family(
    lambda term, X, mean, cov: _with_log_det(
        X, mean, cov, 2 * term(len(cov), np.linalg.slogdet(cov)[1]) - len(cov) * _LOG_2PI
    ),
    two_dimensions=(
        "The power of 2π in your density is always 1, as in two dimensions. It is d/2.",
        lambda d, log_det: _LOG_2PI + log_det / 2,
    ),
    two_outside_power=(
        _PI_ALONE,
        lambda d, log_det: np.log(2 * np.pi ** (d / 2)) + log_det / 2,
    ),
    two_outside_power_in_root=(
        _PI_ALONE,
        lambda d, log_det: (np.log(2 * np.pi**d) + log_det) / 2,
    ),
    determinant_to_the_d=(
        "You raise the determinant to the power d/2. Only 2π has that power; its own is ½.",
        lambda d, log_det: d * (_LOG_2PI + log_det) / 2,
    ),
    normaliser_multiplies=(
        "Your density multiplies by its normaliser. Divide by it, or subtract its logarithm.",
        lambda d, log_det: -(d * _LOG_2PI + log_det) / 2,
    ),
    no_normaliser=(
        "You have only the exponent. The density also has 2π and the determinant below the line.",
        lambda d, log_det: 0,
    ),
)
