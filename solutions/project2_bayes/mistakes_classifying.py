"""Known mistakes in putting the Bayes classifier together."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.gaussians import log_density
from solutions.shared.variants import Function, Variants
from solutions.shared.wrong_densities import SHAPES
from solutions.shared.wrong_fits import FITS, groups_fitted_by
from solutions.shared.wrong_groups import GROUPS
from solutions.shared.wrong_posteriors import POSTERIORS, joint_under

from . import reference as right
from .mistakes import FIRST_APPEARANCE, in_order_of_appearance


def _model(X: Floats, y: Ints, k: int) -> Any:
    return right.class_priors(y, k), *right.class_gaussians(X, y, k)


def _with_fit(fit: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    model = right.class_priors(y, k), *groups_fitted_by(fit, X, y, k)
    return right.class_posteriors(X_test, *model).argmax(axis=1)


def _with_rule(rule: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return rule(X_test, *_model(X, y, k)).argmax(axis=1)


def _with_density(density: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return joint_under(density, X_test, *_model(X, y, k)).argmax(axis=1)


def _with_groups(fit: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    model = right.class_priors(y, k), *fit(X, np.eye(k)[y])
    return right.class_posteriors(X_test, *model).argmax(axis=1)


def _with_choice(choose: Function, X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    """`choose` takes ln p(x, class), shape (m, k), and the priors."""
    model = _model(X, y, k)
    return choose(joint_under(log_density, X_test, *model), model[0])


_CHOICES = Variants()
_CHOICES.family(
    _with_choice,
    class_zero_skipped=(
        "You never answer class 0. Your loop starts one late.",
        lambda scores, priors: scores[:, 1:].argmax(axis=1) + 1,
    ),
    last_class_skipped=(
        "You never answer the last class. Your loop stops one short.",
        lambda scores, priors: scores[:, :-1].argmax(axis=1),
    ),
    best_starts_at_zero=(
        "Your search for the best score starts from 0, but a logarithm can be far below that.",
        lambda scores, priors: scores.clip(min=0).argmax(axis=1),
    ),
    prior_times_logarithm=(
        "You multiply the log-density by the prior. Add the prior's logarithm to it.",
        lambda scores, priors: (priors * (scores - np.log(priors))).argmax(axis=1),
    ),
)
_FITS = (
    "unbiased variances_only spherical identity_covariance covariance_not_divided "
    "covariance_over_all_rows covariance_of_all_rows not_centred centred_on_all_rows"
)
_SHAPES = (
    "determinant_without_root determinant_rooted_twice no_determinant determinant_multiplies "
    "norm_for_determinant not_inverted no_half"
)
_RULES = "prior_ignored prior_not_logged prior_divides normalised_by_column no_log_space"
CLASSIFYING = [
    *FITS.within("bayes_classify", "class", _with_fit, only=_FITS.split()),
    *GROUPS.within(
        "bayes_classify", "class", _with_groups, only=["pooled", "covariances_averaged"]
    ),
    *SHAPES.within("bayes_classify", "class", _with_density, only=_SHAPES.split()),
    *POSTERIORS.within("bayes_classify", "class", _with_rule, only=_RULES.split()),
    *_CHOICES.within("bayes_classify"),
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
    return np.argsort(in_order_of_appearance(y))[right.bayes_classify(X, y, X_test, k)]


@mistake("bayes_classify", "You look at 10 classes at most. Their number is n_classes.")
def ten_at_most(X: Floats, y: Ints, X_test: Floats, k: int) -> Any:
    return right.class_posteriors(X_test, *_model(X, y, k))[:, :10].argmax(axis=1)
