"""Known mistakes in the parts of the Bayes classifier."""

from typing import Any

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from grader.authoring import Floats, Ints, mistake
from solutions.shared.variants import Variants
from solutions.shared.wrong_densities import CONSTANTS, SHAPES
from solutions.shared.wrong_fits import FITS, groups_fitted_by
from solutions.shared.wrong_groups import GROUPS
from solutions.shared.wrong_posteriors import POSTERIORS, posteriors_under

from . import reference as right

FIRST_APPEARANCE = "You number the classes in the order that they first appear. Entry j is class j."
TEN_CLASSES = "You always answer for 10 classes. Their number is n_classes."


def in_order_of_appearance(y: Ints) -> list[int]:
    return list(dict.fromkeys(y.tolist()))


@mistake("class_priors", "You return each class's count. A prior is its share of all the labels.")
def counts(y: Ints, k: int) -> Any:
    return np.bincount(y, minlength=k)


@mistake("class_priors", "You give every class the same prior, however often it occurs.")
def uniform(y: Ints, k: int) -> Any:
    return np.full(k, 1 / k)


@mistake("class_priors", "You divide the counts by the number of classes, not of labels.")
def over_classes(y: Ints, k: int) -> Any:
    return np.bincount(y, minlength=k) / k


@mistake("class_priors", "You list only the classes that occur in y. An absent one gets a 0.")
def absent_dropped(y: Ints, k: int) -> Any:
    return np.unique(y, return_counts=True)[1] / len(y)


@mistake("class_priors", "You stop at the largest label in y. There are n_classes classes.")
def stops_at_largest(y: Ints, k: int) -> Any:
    return np.bincount(y) / len(y)


@mistake("class_priors", "You add 1 to every count. Maximum likelihood does not smooth.")
def smoothed(y: Ints, k: int) -> Any:
    return (np.bincount(y, minlength=k) + 1) / (len(y) + k)


@mistake("class_priors", "You count classes from 1. They start at 0.")
def from_one(y: Ints, k: int) -> Any:
    return right.class_priors(y, k + 1)[1:]


@mistake(
    "class_priors",
    "You count each class at most once. An in-place addition through an array of indices ignores "
    "repeats.",
)
def counted_once(y: Ints, k: int) -> Any:
    return np.isin(np.arange(k), y) / len(y)


@mistake("class_priors", FIRST_APPEARANCE)
def priors_by_appearance(y: Ints, k: int) -> Any:
    return right.class_priors(y, k)[in_order_of_appearance(y)]


@mistake("class_priors", TEN_CLASSES)
def ten_priors(y: Ints, k: int) -> Any:
    return np.bincount(y, minlength=10)[:10] / len(y)


_COUNTS = Variants()
_COUNTS.family(
    lambda count, y, k: count(y, k) / len(y),
    shifted_down=(
        "You subtract 1 from the labels, as if they started at 1. They start at 0.",
        lambda y, k: np.bincount((y - 1) % k, minlength=k),
    ),
    count_not_reset=(
        "Each class's count includes those before it. Start each one from zero.",
        lambda y, k: np.bincount(y, minlength=k).cumsum(),
    ),
    last_label_unused=("You skip the last label.", lambda y, k: np.bincount(y[:-1], minlength=k)),
    first_label_unused=("You skip the first label.", lambda y, k: np.bincount(y[1:], minlength=k)),
    first_label_only=(
        "You count only the first label. Is your `return` inside the loop?",
        lambda y, k: np.bincount(y[:1], minlength=k),
    ),
    first_class_only=(
        "Only class 0 is filled in. Is your `return` inside the loop?",
        lambda y, k: np.bincount(y[y == 0], minlength=k),
    ),
    packed_to_the_front=(
        "After an absent class, your priors move up a place. Entry j is class j.",
        lambda y, k: np.bincount(np.unique(y, return_inverse=True)[1], minlength=k),
    ),
    histogram=(
        "Your bins span only the labels that occur, so they miss when an end class is absent.",
        lambda y, k: np.histogram(y, bins=k)[0],
    ),
)
COUNTING = _COUNTS.within("class_priors")
FITTING = [
    *FITS.within("class_gaussians", "class", groups_fitted_by),
    *GROUPS.within("class_gaussians", "class", lambda fit, X, y, k: fit(X, np.eye(k)[y])),
]


@mistake("class_gaussians", "You take the rows to be sorted by class. They come in any order.")
def rows_as_sorted(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X, np.sort(y), k)


@mistake("class_gaussians", FIRST_APPEARANCE)
def gaussians_by_appearance(X: Floats, y: Ints, k: int) -> Any:
    return [part[in_order_of_appearance(y)] for part in right.class_gaussians(X, y, k)]


@mistake("class_gaussians", TEN_CLASSES)
def ten_gaussians(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X, y, 10)


DENSITIES = [
    *SHAPES.within("gaussian_log_density", "class"),
    *CONSTANTS.within("gaussian_log_density", "class"),
]


@mistake("gaussian_log_density", "You return the density itself. Its logarithm is wanted.")
def no_logarithm(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.exp(right.gaussian_log_density(X, mean, cov))


@mistake("gaussian_log_density", UNDERFLOW)
def logarithm_last(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.log(np.exp(right.gaussian_log_density(X, mean, cov)))


@mistake("gaussian_log_density", UNDERFLOW)
def density_floored(X: Floats, mean: Floats, cov: Floats) -> Any:
    return np.log(np.exp(right.gaussian_log_density(X, mean, cov)) + 1e-300)


BAYES_RULE = [
    *POSTERIORS.within("class_posteriors", "class"),
    *SHAPES.within("class_posteriors", "class", posteriors_under),
]
