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


@mistake("posterior_update", INNER_FOR_OUTER)
def inner_in_precision(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    new = np.linalg.inv(np.linalg.inv(cov) + x0 @ x0 / sigma2)
    return new @ (np.linalg.solve(cov, mean) + x0 * y0 / sigma2), new


@mistake("posterior_update", INNER_FOR_OUTER)
def inner_in_covariance(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    direction = cov @ x0
    new_mean, _ = right.posterior_update(mean, cov, x0, y0, sigma2)
    return new_mean, cov - direction @ direction / (sigma2 + x0 @ direction)


@mistake("posterior_update", INNER_FOR_OUTER)
def inner_in_gain(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    gain = cov @ x0 / (sigma2 + x0 @ cov @ x0)
    return mean + gain * (y0 - x0 @ mean), cov - (gain @ x0) * cov


@mistake("posterior_update", "You return the posterior unchanged.")
def no_update(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return mean, cov


@mistake("posterior_update", "You update the covariance but leave the mean as it was.")
def mean_kept(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return mean, right.posterior_update(mean, cov, x0, y0, sigma2)[1]


@mistake("posterior_update", "You move the mean by y0. It should move by the prediction's error.")
def no_surprise(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return right.posterior_update(mean, cov, x0, float(y0 + x0 @ mean), sigma2)


@mistake("posterior_update", "Your covariance grows. An observation can only shrink it.")
def covariance_grows(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    new_mean, new_cov = right.posterior_update(mean, cov, x0, y0, sigma2)
    return new_mean, 2 * cov - new_cov


@mistake("posterior_update", "Your new mean forgets the old one, as if that were zero.")
def old_mean_lost(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return right.posterior_update(0 * mean, cov, x0, y0, sigma2)


@mistake("posterior_update", "You add the observation to cov as if cov were the precision.")
def cov_as_precision(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    new = np.linalg.inv(cov + np.outer(x0, x0) / sigma2)
    return new @ (cov @ mean + x0 * y0 / sigma2), new


@mistake("posterior_update", NOISE_AS_DEVIATION)
def update_squared(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return right.posterior_update(mean, cov, x0, y0, sigma2**2)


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
