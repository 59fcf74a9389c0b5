"""Known mistakes in the Bayes classifier, beside those that any Gaussian model invites."""

from typing import Any

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from grader.authoring import Floats, Ints, mistake
from solutions.shared.variants import Function
from solutions.shared.wrong_densities import CONSTANTS, SHAPES
from solutions.shared.wrong_fits import FITS, groups_fitted_by
from solutions.shared.wrong_posteriors import POSTERIORS, joint_under, posteriors_under

from . import reference as right

FIRST_APPEARANCE = "You number the classes in the order that they first appear. Entry j is class j."
TEN_CLASSES = "You always answer for 10 classes. Their number is n_classes."


def _appearance(y: Ints) -> list[int]:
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
    return right.class_priors(y, k)[_appearance(y)]


@mistake("class_priors", TEN_CLASSES)
def ten_priors(y: Ints, k: int) -> Any:
    return np.bincount(y, minlength=10)[:10] / len(y)


FITTING = FITS.within("class_gaussians", "class", groups_fitted_by)


def _one_count(X: Floats, y: Ints, k: int, whose: int) -> Any:
    means, covs = right.class_gaussians(X, y, k)
    sizes = np.bincount(y)
    return means, covs * sizes[:, None, None] / sizes[whose]


@mistake("class_gaussians", "Every covariance is divided by the last class's count, not its own.")
def last_count(X: Floats, y: Ints, k: int) -> Any:
    return _one_count(X, y, k, -1)


@mistake("class_gaussians", "Every covariance is divided by the first class's count, not its own.")
def first_count(X: Floats, y: Ints, k: int) -> Any:
    return _one_count(X, y, k, 0)


@mistake("class_gaussians", "You pool the classes' covariances into one. Each class has its own.")
def pooled(X: Floats, y: Ints, k: int) -> Any:
    means, covs = right.class_gaussians(X, y, k)
    return means, [np.average(covs, axis=0, weights=np.bincount(y))] * k


@mistake("class_gaussians", "You take the rows to be sorted by class. They come in any order.")
def rows_as_sorted(X: Floats, y: Ints, k: int) -> Any:
    return right.class_gaussians(X, np.sort(y), k)


@mistake("class_gaussians", FIRST_APPEARANCE)
def gaussians_by_appearance(X: Floats, y: Ints, k: int) -> Any:
    return [part[_appearance(y)] for part in right.class_gaussians(X, y, k)]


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


def _model(X: Floats, y: Ints, k: int) -> Any:
    return right.class_priors(y, k), *right.class_gaussians(X, y, k)


def _with_fit(fit: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    model = right.class_priors(y, k), *groups_fitted_by(fit, X, y, k)
    return right.class_posteriors(X_test, *model).argmax(axis=1)


def _with_rule(rule: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return rule(X_test, *_model(X, y, k)).argmax(axis=1)


def _with_density(density: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return joint_under(density, X_test, *_model(X, y, k)).argmax(axis=1)


CLASSIFYING = [
    *FITS.within(
        "bayes_classify",
        "class",
        _with_fit,
        only=["unbiased", "variances_only", "covariance_not_divided", "covariance_of_all_rows"],
    ),
    *SHAPES.within(
        "bayes_classify",
        "class",
        _with_density,
        only=["determinant_without_root", "no_determinant", "norm_for_determinant", "no_half"],
    ),
    *POSTERIORS.within(
        "bayes_classify",
        "class",
        _with_rule,
        only=["prior_ignored", "prior_not_logged", "no_log_space"],
    ),
]


@mistake("bayes_classify", "You pick the least probable class.")
def least_probable(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k)).argmin(axis=1)


@mistake("bayes_classify", "You return the posteriors. Each row needs one class: the likeliest.")
def posteriors_returned(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k))


@mistake("bayes_classify", "You return the largest posterior. The class that has it is wanted.")
def largest_posterior(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k)).max(axis=1)


@mistake("bayes_classify", "You pick the best row for each class, not the best class for each row.")
def wrong_axis(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k)).argmax(axis=0)


@mistake("bayes_classify", "You pick the nearest class mean, which ignores covariances and priors.")
def nearest_mean(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    means, _ = right.class_gaussians(X, y, k)
    return np.linalg.norm(X_test[:, None] - means, axis=2).argmin(axis=1)


@mistake("bayes_classify", "You always pick the commonest class, whatever the row.")
def majority(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return np.full(len(X_test), np.bincount(y).argmax())


@mistake("bayes_classify", "You answer for the training rows. The rows to classify are X_test.")
def training_rows(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.bayes_classify(X, y, X, k)


@mistake("bayes_classify", FIRST_APPEARANCE)
def classes_by_appearance(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return np.argsort(_appearance(y))[right.bayes_classify(X, y, X_test, k)]


@mistake("bayes_classify", "You look at 10 classes at most. Their number is n_classes.")
def ten_at_most(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k))[:, :10].argmax(axis=1)
