import numpy as np

from assignments.shared.edges import (
    FIXED_CONSTANT,
    MANY_GROUPS,
    MANY_ROWS,
    ONE_FEATURE,
    ONE_ROW,
    SMALL_UNITS,
)
from assignments.shared.expectations import expect_covariances, expect_distributions, expect_owners
from assignments.shared.mixtures import (
    FAR_AWAY,
    FAR_POINTS,
    HUGE,
    LABELLED,
    MIXTURES,
    SOME_MIXTURES,
    TINY,
    far_points,
    mixture,
)
from assignments.shared.steady import precise, steady, varied
from grader.authoring import Floats, Hooks, Ints, cases, check, expect_close, expect_equal

from .strategies import affine_change, class_labels, classification, counted_labels

ABSENT = "a class that is absent from y"
STEADY_GAUSSIANS = steady(mixture, n=(3, 3), k=(1, 1), d=(3, 3)) + steady(
    mixture, n=(2, 2), k=(1, 1), d=(4, 4)
)
STEADY_CLASSES = steady(classification, m=(150, 150), k=(4, 4), d=(2, 2), extra=(0, 0))


@check(
    "class_priors",
    points=10,
    on=varied(class_labels, 3, small=True, k=(2, 3))
    + varied(class_labels, 2)
    + steady(counted_labels, sizes=[3, 8, 1, 5])
    + varied(class_labels, 1, k=(4, 5), absent=-1, edge=ABSENT)
    + varied(class_labels, 1, k=(3, 5), absent=0, edge=ABSENT)
    + varied(counted_labels, 1, sizes=[0, 1, 0], edge=ABSENT)
    + varied(counted_labels, 1, sizes=[*range(40, 160, 10)], edge=f"{MANY_GROUPS}, and {MANY_ROWS}")
    + precise(counted_labels, sizes=[4, 1, 2]),
)
def priors(student: Hooks, reference: Hooks, y: Ints, k: int, rtol: float) -> None:
    """class_priors gives each class's share."""
    expected = reference.class_priors(y, k)
    expect_close(student.class_priors(y, k), expected, "the priors", rtol=rtol)


@check("class_gaussians", points=8, on=LABELLED)
def class_means(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, k: int, rtol: float
) -> None:
    """class_gaussians gives each class's mean."""
    expected = reference.class_gaussians(X, labels, k).means
    expect_close(student.class_gaussians(X, labels, k).means, expected, "the means", rtol=rtol)


@check("class_gaussians", points=14, on=LABELLED)
def class_covariances(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, k: int, rtol: float
) -> None:
    """class_gaussians gives each class's covariance."""
    expected = reference.class_gaussians(X, labels, k).covs
    expect_covariances(student.class_gaussians(X, labels, k).covs, expected, rtol)


@check(
    "gaussian_log_density",
    points=16,
    on=varied(mixture, 3, small=True, k=(1, 1), d=(2, 3))
    + varied(mixture, 4, k=(1, 1), d=(2, 5))
    + STEADY_GAUSSIANS
    + varied(mixture, 1, k=(1, 1), d=(1, 1), edge=ONE_FEATURE)
    + varied(mixture, 1, n=(1, 1), k=(1, 1), edge=ONE_ROW)
    + varied(mixture, 1, large=True, n=(2, 1400), k=(1, 1), d=(2, 2), edge=MANY_ROWS)
    + precise(mixture, n=(20, 20), k=(1, 1), d=(2, 2), unit=TINY)
    + precise(mixture, n=(3, 3), k=(1, 1), d=(2, 2), unit=HUGE),
)
def log_density(
    student: Hooks, reference: Hooks, X: Floats, means: Floats, covs: Floats, rtol: float
) -> None:
    """gaussian_log_density is right at each row."""
    expected = reference.gaussian_log_density(X, means[0], covs[0])
    actual = student.gaussian_log_density(X, means[0], covs[0])
    expect_close(actual, expected, "the log-densities", rtol=rtol, scale=X.shape[1])


@check(
    "gaussian_log_density",
    points=2,
    on=varied(far_points, 1, small=True, k=(1, 1), d=(2, 2))
    + STEADY_GAUSSIANS
    + varied(far_points, 2, ties=True, k=(1, 1), hint=FAR_AWAY),
)
def log_density_far(
    student: Hooks, reference: Hooks, X: Floats, means: Floats, covs: Floats, rtol: float
) -> None:
    """The log-density stays right far from the mean."""
    expected = reference.gaussian_log_density(X, means[0], covs[0])
    actual = student.gaussian_log_density(X, means[0], covs[0])
    scale = np.maximum(X.shape[1], abs(expected))
    expect_close(actual, expected, "the log-densities", rtol=rtol, scale=scale)


@check("class_posteriors", points=17, on=MIXTURES)
def posteriors(
    student: Hooks,
    reference: Hooks,
    X: Floats,
    weights: Floats,
    means: Floats,
    covs: Floats,
    rtol: float,
) -> None:
    """class_posteriors follows Bayes' rule."""
    expected = reference.class_posteriors(X, weights, means, covs)
    actual = student.class_posteriors(X, weights, means, covs)
    expect_close(actual, expected, "the posteriors", rtol=rtol, scale=1)


@check("class_posteriors", points=3, on=SOME_MIXTURES)
def posteriors_sum_to_one(
    student: Hooks,
    X: Floats,
    weights: Floats,
    means: Floats,
    covs: Floats,
    owners: list[int],
    rtol: float,
) -> None:
    """Each row's posteriors sum to 1."""
    expect_distributions(student.class_posteriors(X, weights, means, covs), owners, rtol)


@check("class_posteriors", points=3, on=SOME_MIXTURES)
def posteriors_relabelled(
    student: Hooks,
    X: Floats,
    weights: Floats,
    means: Floats,
    covs: Floats,
    owners: list[int],
    rtol: float,
) -> None:
    """Posteriors follow a renumbering of the classes."""
    order = np.roll(np.arange(len(weights)), 1)
    after, before = student.class_posteriors.many(
        [(X, weights[order], means[order], covs[order]), (X, weights, means, covs)]
    )
    what = "the posteriors, going by your own once the last class is moved to the front"
    expect_close(before, after[:, order.argsort()], what, rtol=rtol, scale=1)
    expect_owners(before, owners)


@check(
    "class_posteriors", points=3, on=varied(affine_change, 2) + steady(affine_change, owners=True)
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
    owners: list[int],
    rtol: float,
) -> None:
    """Posteriors survive an affine change of features."""
    before, after = student.class_posteriors.many(
        [(X, weights, means, covs), (new_X, weights, new_means, new_covs)]
    )
    what = "the posteriors in rescaled, mixed and shifted features, going by your own before"
    expect_close(after, before, what, rtol=rtol, scale=1)
    expect_owners(after, owners)


@check("class_posteriors", points=4, on=FAR_POINTS)
def posteriors_far(
    student: Hooks,
    reference: Hooks,
    X: Floats,
    weights: Floats,
    means: Floats,
    covs: Floats,
    rtol: float,
) -> None:
    """Posteriors stay finite and right far away."""
    posteriors.body(student, reference, X, weights, means, covs, rtol)


@check(
    "bayes_classify",
    points=18,
    on=cases(classification, 4, small=True, m=(3, 5), k=(2, 2), d=(2, 2), extra=(0, 1))
    + cases(classification, 4, m=(10, 120), k=(3, 4), d=(2, 3), extra=(0, 0))
    + STEADY_CLASSES
    + cases(classification, 1, m=(10, 30), d=(1, 1), edge=ONE_FEATURE)
    + cases(classification, 1, m=(1, 1), k=(2, 2), edge="a single row to classify")
    + cases(
        classification, 1, m=(30, 30), d=(2, 2), unit=TINY, edge=SMALL_UNITS, hint=FIXED_CONSTANT
    )
    + cases(classification, 1, m=(80, 80), k=(12, 12), d=(2, 2), extra=(0, 0), edge=MANY_GROUPS)
    + cases(
        classification,
        1,
        large=True,
        m=(10, 1400),
        k=(2, 2),
        d=(2, 2),
        extra=(0, 700),
        edge=MANY_ROWS,
    ),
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
    on=cases(classification, 1, small=True, far=True, m=(2, 3), k=(2, 2), d=(2, 2))
    + STEADY_CLASSES
    + cases(classification, 2, ties=True, far=True, m=(4, 12), k=(3, 3), d=(2, 3), hint=FAR_AWAY),
)
def classes_far(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, X_test: Floats, k: int
) -> None:
    """Rows far away get their most probable class."""
    classes.body(student, reference, X, labels, X_test, k)
