import numpy as np

from assignments.shared.expectations import (
    UNDERFLOW,
    expect_covariances,
    expect_distributions,
    expect_probabilities,
)
from assignments.shared.hints import SMALL_UNITS
from assignments.shared.mixtures import (
    FAR_POINTS,
    LABELLED,
    MANY_GROUPS,
    MIXTURES,
    SOME_MIXTURES,
    TINY,
)
from grader.authoring import Floats, Hooks, Ints, cases, check, expect_close, expect_equal

from .strategies import affine_change, class_labels, classification


@check(
    "class_priors",
    points=10,
    on=cases(class_labels, 3, small=True, n=(4, 6))
    + cases(class_labels, 4, n=(8, 40))
    + cases(class_labels, 1, n=(20, 30), k=(4, 5), absent=-1)
    + cases(class_labels, 1, n=(4, 9), k=(3, 5), absent=0)
    + cases(class_labels, 1, n=(1, 1), k=(1, 3))
    + cases(class_labels, 1, large=True, n=(4, 1500), k=(2, 14)),
)
def priors(student: Hooks, reference: Hooks, y: Ints, k: int) -> None:
    """class_priors gives each class's share."""
    expected = reference.class_priors(y, k)
    expect_close(student.class_priors(y, k), expected, "the priors")


@check("class_gaussians", points=8, on=LABELLED)
def class_means(student: Hooks, reference: Hooks, X: Floats, labels: Ints, k: int) -> None:
    """class_gaussians gives each class's mean."""
    expected = reference.class_gaussians(X, labels, k).means
    expect_close(student.class_gaussians(X, labels, k).means, expected, "the means")


@check("class_gaussians", points=14, on=LABELLED)
def class_covariances(student: Hooks, reference: Hooks, X: Floats, labels: Ints, k: int) -> None:
    """class_gaussians gives each class's covariance."""
    expected = reference.class_gaussians(X, labels, k).covs
    expect_covariances(student.class_gaussians(X, labels, k).covs, expected)


@check("gaussian_log_density", points=16, on=MIXTURES)
def log_density(student: Hooks, reference: Hooks, X: Floats, means: Floats, covs: Floats) -> None:
    """gaussian_log_density is right at each row."""
    expected = reference.gaussian_log_density(X, means[0], covs[0])
    _expect_log_density(student.gaussian_log_density(X, means[0], covs[0]), expected)


@check("gaussian_log_density", points=2, on=FAR_POINTS)
def log_density_far(
    student: Hooks, reference: Hooks, X: Floats, means: Floats, covs: Floats
) -> None:
    """The log-density stays right far from the mean."""
    expected = reference.gaussian_log_density(X, means[0], covs[0])
    _expect_log_density(student.gaussian_log_density(X, means[0], covs[0]), expected)


def _expect_log_density(actual: Floats, expected: Floats) -> None:
    expect_close(actual, expected, "the log-densities", scale=1 + abs(expected))


@check("class_posteriors", points=17, on=MIXTURES)
def posteriors(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """class_posteriors follows Bayes' rule."""
    expected = reference.class_posteriors(X, weights, means, covs)
    actual = student.class_posteriors(X, weights, means, covs)
    expect_probabilities(actual, expected, "the posteriors")


@check("class_posteriors", points=3, on=SOME_MIXTURES)
def posteriors_sum_to_one(
    student: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """Each row's posteriors sum to 1."""
    expect_distributions(student.class_posteriors(X, weights, means, covs))


@check("class_posteriors", points=3, on=SOME_MIXTURES)
def posteriors_relabelled(
    student: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """Posteriors follow a renumbering of the classes."""
    order = np.roll(np.arange(len(weights)), 1)
    before, after = student.class_posteriors.many(
        [(X, weights, means, covs), (X, weights[order], means[order], covs[order])]
    )
    what = "the posteriors once the last class is moved to the front, going by your own before"
    expect_probabilities(after, before[:, order], what)


@check(
    "class_posteriors",
    points=3,
    on=cases(affine_change, 2, small=True) + cases(affine_change, 3, d=(2, 4)),
)
def posteriors_affine(
    student: Hooks,
    weights: Floats,
    X: Floats,
    means: Floats,
    covs: Floats,
    new_X: Floats,
    new_means: Floats,
    new_covs: Floats,
) -> None:
    """Posteriors survive an affine change of features."""
    before, after = student.class_posteriors.many(
        [(X, weights, means, covs), (new_X, weights, new_means, new_covs)]
    )
    what = "the posteriors in rescaled, mixed and shifted features, going by your own before"
    expect_probabilities(after, before, what)


@check("class_posteriors", points=4, on=FAR_POINTS)
def posteriors_far(
    student: Hooks, reference: Hooks, X: Floats, weights: Floats, means: Floats, covs: Floats
) -> None:
    """Posteriors stay finite and right far away."""
    expected = reference.class_posteriors(X, weights, means, covs)
    actual = student.class_posteriors(X, weights, means, covs)
    expect_probabilities(actual, expected, "the posteriors", far=True)


@check(
    "bayes_classify",
    points=18,
    on=cases(classification, 5, small=True, m=(3, 5), k=(2, 2), d=(1, 1), spare=(0, 1))
    + cases(classification, 7, m=(10, 120), k=(3, 4), d=(2, 3), spare=(0, 0))
    + cases(classification, 1, m=(10, 30), d=(1, 1))
    + cases(classification, 1, m=(1, 1), d=(2, 5))
    + cases(classification, 1, m=(30, 30), d=(2, 3), unit=TINY, hint=SMALL_UNITS)
    + cases(classification, 1, m=(80, 80), k=(12, 12), d=(2, 2), spare=(0, 0), hint=MANY_GROUPS)
    + cases(classification, 1, large=True, m=(10, 1400), k=(2, 2), d=(2, 2), spare=(0, 700)),
)
def classes(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, X_test: Floats, k: int
) -> None:
    """bayes_classify picks the most probable class."""
    expected = reference.bayes_classify(X, labels, X_test, k)
    expect_equal(student.bayes_classify(X, labels, X_test, k), expected, "the classes")


@check(
    "bayes_classify",
    points=2,
    on=cases(classification, 1, small=True, far=True, m=(2, 3), k=(2, 2), d=(1, 1))
    + cases(classification, 2, m=(40, 40), k=(3, 3), d=(2, 3), spare=(0, 0))
    + cases(classification, 2, ties=True, far=True, m=(4, 12), k=(3, 3), d=(2, 3), hint=UNDERFLOW),
)
def classes_far(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, X_test: Floats, k: int
) -> None:
    """Rows far away get their most probable class."""
    expected = reference.bayes_classify(X, labels, X_test, k)
    expect_equal(student.bayes_classify(X, labels, X_test, k), expected, "the classes")
