"""Known mistakes in the predictive distribution and the entropy."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake

from . import reference as right
from .mistakes import NOISE_AS_DEVIATION


@mistake("predictive", "Your variance leaves out the noise. A new observation has its own, sigma2.")
def no_noise(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, cov, 0.0)


@mistake("predictive", NOISE_AS_DEVIATION)
def noise_squared(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, cov, sigma2**2)


@mistake("predictive", "You return the whole m by m covariance. Each row has one variance.")
def whole_matrix(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return X0 @ mean, sigma2 + X0 @ cov @ X0.T


@mistake("predictive", "You use only the diagonal of cov. The weights' correlations count too.")
def diagonal_only(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, np.diag(np.diag(cov)), sigma2)


@mistake("predictive", "You invert cov. It is the covariance already, not the precision.")
def inverted(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, np.linalg.inv(cov), sigma2)


@mistake("predictive", "You add up each row of X0 cov X0ᵀ. A row's variance is on the diagonal.")
def row_sums(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return X0 @ mean, sigma2 + (X0 @ cov @ X0.T).sum(axis=1)


@mistake("predictive", "You multiply by cov entry by entry. The variance needs matrix products.")
def entrywise_cov(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return X0 @ mean, sigma2 + X0**2 @ cov.sum(axis=0)


@mistake("predictive", "You multiply the weights' variance by sigma2. The two variances add.")
def noise_as_factor(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return X0 @ mean, sigma2 * right.predictive(X0, mean, cov, 0.0)[1]


@mistake("predictive", "You scale cov by sigma2. The noise only adds to the variance.")
def cov_scaled(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, cov * sigma2, sigma2)


@mistake("predictive", "The row enters your variance once. It belongs on both sides of cov.")
def linear_variance(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return X0 @ mean, sigma2 + (X0 @ cov).sum(axis=1)


@mistake("predictive", "You apply cov to the row twice. It belongs between the two rows, once.")
def cov_twice(X0: Floats, mean: Floats, cov: Floats, sigma2: float) -> Any:
    return right.predictive(X0, mean, cov @ cov, sigma2)


@mistake("entropy", "The ½ applies to the log-determinant too. Mind the brackets.")
def half_on_constant(cov: Floats) -> Any:
    return right.entropy(cov) + np.linalg.slogdet(cov)[1] / 2


@mistake("entropy", "The ½ applies to the constant term too. Mind the brackets.")
def half_on_determinant(cov: Floats) -> Any:
    return right.entropy(cov) + right.entropy(np.eye(len(cov)))


@mistake("entropy", "You add the determinant itself. It belongs inside the logarithm.")
def no_logarithm(cov: Floats) -> Any:
    return right.entropy(np.eye(len(cov))) + np.linalg.det(cov) / 2


@mistake("entropy", "You use the trace of cov. The Gaussian's volume is its determinant.")
def trace(cov: Floats) -> Any:
    return right.entropy(np.eye(len(cov))) + np.log(np.trace(cov)) / 2


@mistake("entropy", "You use the norm of cov. Here the bars mean its determinant.")
def norm(cov: Floats) -> Any:
    return right.entropy(np.eye(len(cov))) + np.log(np.linalg.norm(cov)) / 2


@mistake("entropy", "You take d to be the number of entries in cov. It is the number of rows.")
def size_for_d(cov: Floats) -> Any:
    return right.entropy(cov) + right.entropy(np.eye(len(cov))) * (len(cov) - 1)


@mistake("entropy", "Your entropy is in bits. Nats need the natural logarithm.")
def bits(cov: Floats) -> Any:
    return right.entropy(cov) / np.log(2)


@mistake("entropy", "You count the constant ½ ln 2πe once. Each of the d dimensions adds it.")
def constant_once(cov: Floats) -> Any:
    return np.log(2 * np.pi * np.e * np.linalg.det(cov)) / 2


@mistake("entropy", "You leave out the constant term, ½ ln 2πe for each dimension.")
def no_constant(cov: Floats) -> Any:
    return np.linalg.slogdet(cov)[1] / 2


@mistake("entropy", "Your constant has 2π where it needs 2πe, so you are d/2 too low.")
def no_e(cov: Floats) -> Any:
    return right.entropy(cov) - len(cov) / 2


@mistake("entropy", "You multiply the log-determinant by d/2. Its factor is ½.")
def d_halves(cov: Floats) -> Any:
    return len(cov) / 2 * np.log(2 * np.pi * np.e * np.linalg.det(cov))


@mistake("entropy", "You use only the diagonal of cov. Correlation lowers the entropy.")
def variances_only(cov: Floats) -> Any:
    return right.entropy(np.diag(np.diag(cov)))
