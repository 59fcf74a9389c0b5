"""Known mistakes in ridge regression and the Gaussian posterior."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake

from . import reference as right

INNER_FOR_OUTER = (
    "You use an inner product, which is a number, where the update needs an outer product, which "
    "is a d by d matrix. Transposing a one-dimensional array does nothing."
)
NOISE_AS_DEVIATION = "You square sigma2. It is already the noise's variance, not its deviation."
LAM_EVERYWHERE = "You add lam to every entry of the matrix. The penalty goes on its diagonal only."


def _precision(X: Floats, lam: float, sigma2: float) -> Floats:
    return lam * np.eye(X.shape[1]) + X.T @ X / sigma2


@mistake("ridge_fit", LAM_EVERYWHERE)
def lam_everywhere(X: Floats, y: Floats, lam: float) -> Any:
    return np.linalg.solve(lam + X.T @ X, X.T @ y)


@mistake("ridge_fit", "You leave the last weight unpenalised. Here every weight is penalised.")
def last_unpenalised(X: Floats, y: Floats, lam: float) -> Any:
    return np.linalg.solve(np.diag([lam] * (X.shape[1] - 1) + [0]) + X.T @ X, X.T @ y)


@mistake("ridge_fit", "You leave the first weight unpenalised. Here every weight is penalised.")
def first_unpenalised(X: Floats, y: Floats, lam: float) -> Any:
    return np.linalg.solve(np.diag([0] + [lam] * (X.shape[1] - 1)) + X.T @ X, X.T @ y)


@mistake("ridge_fit", "This is plain least squares: lam has no effect on your weights.")
def no_penalty(X: Floats, y: Floats, lam: float) -> Any:
    return np.linalg.lstsq(X, y)[0]


@mistake("ridge_fit", "You penalise the mean squared error. The loss here is the sum of squares.")
def mean_loss(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit(X, y, lam * len(X))


@mistake("ridge_fit", "You standardise the columns of X. Fit the data as it is given.")
def standardised(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit((X - X.mean(axis=0)) / X.std(axis=0), y, lam)


@mistake("ridge_fit", "You centre the data, which fits an intercept. There is none here.")
def centred(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit(X - X.mean(axis=0), y - y.mean(), lam)


@mistake("ridge_fit", "You invert the matrix entry by entry. It needs a matrix inverse or a solve.")
def entrywise_inverse(X: Floats, y: Floats, lam: float) -> Any:
    return (1 / _precision(X, lam, 1)) @ X.T @ y


@mistake(
    "ridge_fit",
    "You add a small constant to the diagonal. lam already makes the matrix invertible, and on "
    "data in small units the constant swamps it.",
)
def jitter(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit(X, y, lam + 1e-8)


@mistake("ridge_fit", "You use only the first 1,000 rows.")
def first_rows_only(X: Floats, y: Floats, lam: float) -> Any:
    return right.ridge_fit(X[:1000], y[:1000], lam)


@mistake("ridge_fit", "You multiply by the matrix. The weights need its inverse, or a solve.")
def not_inverted(X: Floats, y: Floats, lam: float) -> Any:
    return _precision(X, lam, 1) @ X.T @ y


@mistake("ridge_fit", "You add the penalty after inverting. It belongs inside the inverse.")
def penalty_outside(X: Floats, y: Floats, lam: float) -> Any:
    return (np.linalg.inv(X.T @ X) + lam * np.eye(X.shape[1])) @ X.T @ y


@mistake("ridge_predict", "You multiply entry by entry and never add up each row's products.")
def no_sum(X: Floats, w: Floats) -> Any:
    return X * w


@mistake("ridge_predict", "You average each row's products. A prediction is their sum.")
def averaged(X: Floats, w: Floats) -> Any:
    return (X * w).mean(axis=1)


@mistake("ridge_predict", "You treat the last weight as an intercept. Each weight has its column.")
def last_as_intercept(X: Floats, w: Floats) -> Any:
    return X[:, :-1] @ w[:-1] + w[-1]


@mistake("ridge_predict", "You squeeze the answer, so with a single row it is no longer an array.")
def squeezed(X: Floats, w: Floats) -> Any:
    return (X @ w).squeeze()


@mistake("posterior", "You return the precision matrix. The covariance is its inverse.")
def precision_for_covariance(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y, lam, sigma2)[0], _precision(X, lam, sigma2)


@mistake("posterior", "You never invert the precision matrix, so both mean and cov are off.")
def never_inverted(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return _precision(X, lam, sigma2) @ X.T @ y / sigma2, _precision(X, lam, sigma2)


@mistake("posterior", NOISE_AS_DEVIATION)
def sigma2_squared(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y, lam, sigma2**2)


@mistake(
    "posterior",
    "Your mean is the ridge solution for lam. The posterior mean is the one for lam·sigma2.",
)
def ridge_mean(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.ridge_fit(X, y, lam), right.posterior(X, y, lam, sigma2)[1]


@mistake("posterior", "Your covariance is right, but your mean is not divided by sigma2.")
def mean_without_noise(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y * sigma2, lam, sigma2)


@mistake("posterior", "You use lam·sigma2 as the prior's precision. It is lam alone.")
def lam_times_sigma2(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y, lam * sigma2, sigma2)


@mistake("posterior", "In the precision, you multiply the data's term by sigma2. Noise divides it.")
def noise_multiplies(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y / sigma2**2, lam, 1 / sigma2)


@mistake("posterior", LAM_EVERYWHERE)
def prior_everywhere(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    cov = np.linalg.inv(lam + X.T @ X / sigma2)
    return cov @ X.T @ y / sigma2, cov


@mistake("posterior", "Your mean is right. Your covariance lacks a factor of sigma2.")
def cov_without_noise(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    mean, cov = right.posterior(X, y, lam, sigma2)
    return mean, cov / sigma2


@mistake("posterior", "In the precision, the data's term is not divided by sigma2.")
def precision_without_noise(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y / sigma2, lam, 1.0)


@mistake("posterior", "You divide the prior's term by sigma2 too. Mind the brackets.")
def prior_divided(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    return right.posterior(X, y, lam / sigma2, sigma2)


@mistake("posterior", "You invert the precision entry by entry. It needs a matrix inverse.")
def entrywise_covariance(X: Floats, y: Floats, lam: float, sigma2: float) -> Any:
    cov = 1 / _precision(X, lam, sigma2)
    return cov @ X.T @ y / sigma2, cov
