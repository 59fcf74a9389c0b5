from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Rows = Annotated[Floats, "(n, d)"]
Classes = Annotated[Ints, "(n,)"]
Priors = Annotated[Floats, "priors (n_classes,)"]
Means = Annotated[Floats, "means (n_classes, d)"]
Covariances = Annotated[Floats, "covs (n_classes, d, d)"]


@hookspec
def class_priors(y: Classes, n_classes: int) -> Priors:
    """Each class's share of the labels y.

    Classes are 0 … n_classes − 1. One that is absent from y gets 0.
    """


@hookspec
def class_gaussians(X: Rows, y: Classes, n_classes: int) -> tuple[Means, Covariances]:
    """The maximum-likelihood mean and full covariance of each class's rows.

    Each class has more than d rows.
    """


@hookspec
def gaussian_log_density(
    X: Rows, mean: Annotated[Floats, "(d,)"], cov: Annotated[Floats, "(d, d)"]
) -> Annotated[Floats, "(n,)"]:
    """The natural logarithm of the density of N(mean, cov) at each row of X.

    It is finite even where the density itself is too small for a float.
    """


@hookspec
def class_posteriors(
    X: Rows, priors: Priors, means: Means, covs: Covariances
) -> Annotated[Floats, "(n, n_classes)"]:
    """The probability of each class, given each row of X.

    Every prior is positive. Each row of the answer sums to 1, also for a point
    far from every class.
    """


@hookspec
def bayes_classify(
    X_train: Rows, y_train: Classes, X_test: Annotated[Floats, "(m, d)"], n_classes: int
) -> Annotated[Ints, "classes (m,)"]:
    """The most probable class of each row of X_test, near or far.

    Priors and Gaussians are fitted to the training data, in which each class
    has more than d rows. Where classes tie, any of them is right.
    """
