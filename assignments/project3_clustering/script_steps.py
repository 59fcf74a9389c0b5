"""Measure how far a script's iterations are from being steps of k-means or of EM.

This file goes to students, so it takes no step itself. It tests a condition that the files of two
iterations in a row meet only if the step between them is right, and gives the size of the miss.
"""

from typing import Any, NamedTuple

import numpy as np

from grader.authoring import TOLERANCE, Floats, Unlucky, decimals_kept, rounding

from .script_files import ITERATIONS, Mixtures

LAST_ONLY = (
    f"Iterations 1 to {ITERATIONS - 1} are right, and only the last is not. What is different "
    "about the last pass of your loop, or about the place where its result is kept?"
)
_STANDING_STILL = (
    "Do you write a finished fit, or one that never moves? Only steps earn points. Start from rows "
    "of X, and write the result of each single iteration."
)


class Balance(NamedTuple):
    """How the centroids of each iteration sit among the rows that the last ones gathered."""

    has_rows: Any
    """Booleans, by step and cluster."""
    pulls: Floats
    """By step and cluster: what is left of the offsets from its new centroid to its rows."""
    misses: Floats
    """By step and cluster: how far the best-placed centroid is from balancing its rows."""
    closest_call: Floats
    """By step: the least by which a row is nearer to one centroid than to the next."""


def kmeans_balance(history: Floats, X: Floats) -> Balance:
    """A right step puts a centroid where the offsets to a cluster's rows cancel.

    The centroids may change their order, and an empty cluster's may go anywhere.
    """
    offsets = X - history[:, :, None]
    lengths = np.sqrt(np.einsum("tknd,tknd->tkn", offsets[:-1], offsets[:-1]))
    ranked = np.sort(lengths, axis=1)
    gathered = lengths == ranked[:, :1]
    pulls = gathered[:, None] @ offsets[1:]
    misses = abs(pulls).max(axis=3).min(axis=1) / gathered.sum(axis=2).clip(min=1)
    closest_call = (ranked[:, 1] - ranked[:, 0]).min(axis=1)
    return Balance(gathered.any(axis=2), np.einsum("tkkd->tkd", pulls), misses, closest_call)


class Model(NamedTuple):
    """The powers to which a component's factors are raised. Others describe a mistake."""

    weight: float = 1
    volume: float = 1
    spread: float = 1


_RIGHT = Model()


def em_misses(before: Mixtures, after: Mixtures, X: Floats, model: Model = _RIGHT) -> Mixtures:
    """How far each number in `after` is from one step after `before`, without its sign.

    With a 1 appended to each row, a component is one quadratic form. By Fisher's identity, the
    second moments after a step are the slope of the log-likelihood with respect to those forms.
    """
    rows = np.c_[X, np.ones(len(X))]
    products = outer(rows).reshape(len(X), -1)
    shift = _centring(before.means)[:, :, :-1]
    forms = shift.swapaxes(2, 3) @ np.linalg.inv(before.covs) @ shift
    levels = model.weight * np.log(before.weights)
    levels -= model.volume / 2 * np.linalg.slogdet(before.covs)[1]
    heights = levels[..., None] - model.spread / 2 * forms.reshape(*levels.shape, -1) @ products.T
    heights = np.exp(heights - heights.max(axis=1, keepdims=True))
    slopes = (heights @ (products / heights.sum(axis=1)[..., None])).reshape(forms.shape) / len(X)

    # Seen from the new mean, the first moments vanish and the second are the covariance.
    shift = _centring(after.means)
    left_over = shift @ slopes @ shift.swapaxes(2, 3) / slopes[..., -1:, -1:]
    offsets, spreads = left_over[..., :-1, -1], left_over[..., :-1, :-1] - after.covs
    # A wrong mean is charged once, so the covariance may be about either mean.
    covs = np.minimum(abs(spreads), abs(spreads - outer(offsets)))
    return Mixtures(abs(slopes[..., -1, -1] - after.weights), abs(offsets), covs)


def outer(vectors: Floats) -> Floats:
    return vectors[..., :, None] * vectors[..., None, :]


def _centring(means: Floats) -> Floats:
    """The matrices that subtract these means from a row that ends in 1."""
    matrices = np.tile(np.eye(means.shape[2] + 1), (*means.shape[:2], 1, 1))
    matrices[..., :-1, -1] = -means
    return matrices


def largest(values: Floats) -> Floats:
    """The largest magnitude for each step."""
    return np.asarray(abs(values).max(axis=tuple(range(1, values.ndim))))


def relative(miss: Floats, part: str, X: Floats) -> Floats:
    """In units of a large weight, the data's standard deviation, or its variance."""
    return np.asarray(
        miss / (0.25 if part == "weights" else X.std() if part == "means" else X.var())
    )


def rounded_steps(values: Floats, error: float) -> str | None:
    """The diagnosis of rounded files. A step carries their rounding on, and enlarges it."""
    return rounding(values, error / 10) if (decimals_kept(values) or 0) >= 2 else None


def missed(errors: Floats) -> list[int]:
    """The steps that need a closer look."""
    return [step for step, error in enumerate(errors.tolist()) if not error <= TOLERANCE]


def is_last_only(errors: Floats) -> bool:
    return len(errors) == ITERATIONS - 1 and bool(100 * errors[:-1].max() < errors[-1])


def expect_progress(moves: Floats, errors: Floats, what: str, last: Floats, strict: bool) -> None:
    """A finished fit is one step from itself, so two steps must move, and by more than they miss.

    One would not do: the first file is free, and can be chosen to lead to a finished fit.
    """
    if (moves > (4 if strict else 1) * errors + 1e-8).sum() < 2:
        message = f"Your files do not show two steps that change {what}."
        raise Unlucky(message, actual=last, diagnosis=_STANDING_STILL)
