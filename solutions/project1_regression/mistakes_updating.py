"""Known mistakes in `posterior_update`: each of its two usual forms, with one step changed."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Mistake, mistake

from . import reference as right
from .mistakes import INNER_FOR_OUTER, NOISE_AS_DEVIATION

HOOK = "posterior_update"

_PRECISION_FORM = {
    "inner_product": INNER_FOR_OUTER,
    "entrywise_square": "You square x0 entry by entry. The update needs its outer product.",
    "diagonal_square": "You add only the squares of x0, on the diagonal. Cross terms count too.",
    "cov_as_precision": "You add the observation to cov as if cov were the precision.",
    "never_inverted": "You update the precision and return that. The covariance is its inverse.",
    "precision_without_noise": "In the new precision, the observation is not divided by sigma2.",
    "precision_times_noise": "In the new precision, you multiply by sigma2. Noise divides.",
    "whole_sum_divided": "You divide the old precision by sigma2 too. Mind the brackets.",
    "subtracted": "You subtract from the precision. An observation adds to it.",
    "target_without_noise": "Your covariance is right. In the mean, y0 is not divided by sigma2.",
    "target_times_noise": "Your covariance is right. In the mean, y0 is multiplied by sigma2.",
    "old_cov_in_mean": "Your new mean is built with the old covariance. It needs the new one.",
    "mean_unweighted": "Your old mean enters as it is. It must be weighted by the old precision.",
    "mean_times_cov": "You weight the old mean by the old covariance. It needs the old precision.",
}
_GAIN_FORM = {
    "inner_in_covariance": INNER_FOR_OUTER,
    "inner_in_gain": INNER_FOR_OUTER,
    "covariance_grows": "Your covariance grows. An observation can only shrink it.",
    "noise_alone": "You divide by sigma2 alone. The divisor is the whole predictive variance.",
    "mean_noise_alone": "Your mean's step is divided by sigma2, not by the predictive variance.",
    "never_divided": "You never divide cov's correction by the predictive variance.",
    "divided_twice": "You divide cov's correction by the predictive variance twice.",
    "x0_for_direction": "You correct along x0 itself. The direction is x0 as cov transforms it.",
    "error_reversed": "Your mean moves away from the observation: the error has the wrong sign.",
    "no_surprise": (
        "Your mean moves in proportion to y0, not to the prediction's error. If you work with "
        "precisions, weight the old mean by the old one."
    ),
}


def _by_precision(slip: str) -> Any:
    def update(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
        old = cov if slip == "cov_as_precision" else np.linalg.inv(cov)
        outer = np.outer(x0, x0)
        precision = {
            "inner_product": old + x0 @ x0 / sigma2,
            "entrywise_square": old + x0 * x0 / sigma2,
            "diagonal_square": old + np.diag(x0 * x0) / sigma2,
            "precision_without_noise": old + outer,
            "precision_times_noise": old + outer * sigma2,
            "whole_sum_divided": (old + outer) / sigma2,
            "subtracted": old - outer / sigma2,
        }.get(slip, old + outer / sigma2)
        new = np.linalg.inv(precision)
        noise = {"target_without_noise": 1, "target_times_noise": 1 / sigma2}.get(slip, sigma2)
        belief = {"mean_unweighted": mean, "mean_times_cov": cov @ mean}.get(slip, old @ mean)
        new_mean = (cov if slip == "old_cov_in_mean" else new) @ (belief + x0 * y0 / noise)
        return new_mean, precision if slip == "never_inverted" else new

    return update


def _by_gain(slip: str) -> Any:
    def update(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
        variance = sigma2 + (slip != "noise_alone") * (x0 @ cov @ x0)
        direction = x0 if slip == "x0_for_direction" else cov @ x0
        outer = np.outer(direction, direction)
        correction = {
            "inner_in_covariance": direction @ direction / variance,
            "inner_in_gain": direction @ x0 / variance * cov,
            "covariance_grows": -outer / variance,
            "never_divided": outer,
            "divided_twice": outer / variance**2,
        }.get(slip, outer / variance)
        errors: dict[str, Any] = {"error_reversed": x0 @ mean - y0, "no_surprise": y0}
        step = errors.get(slip, y0 - x0 @ mean) / (
            sigma2 if slip == "mean_noise_alone" else variance
        )
        return mean + direction * step, cov - correction

    return update


CHANGED_STEPS = [
    *(Mistake(name, HOOK, words, _by_precision(name)) for name, words in _PRECISION_FORM.items()),
    *(Mistake(name, HOOK, words, _by_gain(name)) for name, words in _GAIN_FORM.items()),
]


@mistake(HOOK, "You return the posterior unchanged.")
def no_update(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return mean, cov


@mistake(HOOK, "You update the covariance but leave the mean as it was.")
def mean_kept(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return mean, right.posterior_update(mean, cov, x0, y0, sigma2)[1]


@mistake(HOOK, "Your new mean forgets the old one, as if that were zero.")
def old_mean_lost(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return right.posterior_update(0 * mean, cov, x0, y0, sigma2)


@mistake(HOOK, NOISE_AS_DEVIATION)
def update_squared(mean: Floats, cov: Floats, x0: Floats, y0: float, sigma2: float) -> Any:
    return right.posterior_update(mean, cov, x0, y0, sigma2**2)
