from typing import Annotated

import numpy as np

from grader.authoring import Floats, Ints, hookspec

Rows = Annotated[Floats, "(n, d)"]
Labels = Annotated[Ints, "labels (n,)"]
Centroids = Annotated[Floats, "centroids (k, d)"]
Weights = Annotated[Floats, "weights (k,)"]
Means = Annotated[Floats, "means (k, d)"]
Covariances = Annotated[Floats, "covs (k, d, d)"]
Responsibilities = Annotated[Floats, "resp (n, k)"]


@hookspec
def kmeans_plus_plus(X: Rows, k: int, rng: np.random.Generator) -> Centroids:
    """k rows of X to start k-means from, in the order picked.

    The first is uniform over the rows. Each next one is picked with probability
    proportional to its squared distance to the nearest row picked so far. Use
    rng in any way you like. X has at least k distinct rows.
    """


@hookspec
def kmeans_assign(X: Rows, centroids: Centroids) -> Labels:
    """The index of the centroid nearest to each row of X.

    Distance is Euclidean. Where centroids tie, any of them is right.
    """


@hookspec
def kmeans_update(X: Rows, labels: Labels, centroids: Centroids) -> Centroids:
    """New centroids: the mean of each cluster's rows.

    An empty cluster keeps its old centroid.
    """


@hookspec
def kmeans_objective(X: Rows, labels: Labels, centroids: Centroids) -> float:
    """The sum of squared distances from each row to the centroid of its label.

    That need not be the row's nearest centroid.
    """


@hookspec
def kmeans(
    X: Rows, centroids: Centroids, n_iter: int
) -> Annotated[Floats, "history (n_iter, k, d)"]:
    """The centroids after each of n_iter ≥ 1 iterations from the given ones.

    An iteration assigns, then updates. There are n_iter entries even if the
    centroids stop moving sooner.
    """


@hookspec
def gmm_init(X: Rows, labels: Labels, k: int) -> tuple[Weights, Means, Covariances]:
    """Each cluster's share of the rows, mean and maximum-likelihood covariance.

    Each cluster has more than d rows.
    """


@hookspec
def gmm_e_step(X: Rows, weights: Weights, means: Means, covs: Covariances) -> Responsibilities:
    """The probability that each component produced each row of X.

    Every weight is positive. Each row of the answer sums to 1, also for a point
    far from every component.
    """


@hookspec
def gmm_m_step(X: Rows, resp: Responsibilities) -> tuple[Weights, Means, Covariances]:
    """The maximum-likelihood mixture under these responsibilities.

    Add no regulariser: no component collapses.
    """


@hookspec
def gmm_log_likelihood(X: Rows, weights: Weights, means: Means, covs: Covariances) -> float:
    """The natural logarithm of the mixture's density, summed over the rows of X.

    It is finite even if a row is far from every component.
    """


@hookspec
def gmm(
    X: Rows, weights: Weights, means: Means, covs: Covariances, n_iter: int
) -> tuple[Weights, Means, Covariances]:
    """The mixture after exactly n_iter ≥ 1 iterations of EM from the given one.

    An iteration is an E-step, then an M-step. No component collapses.
    """
