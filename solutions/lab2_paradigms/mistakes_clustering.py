"""Known mistakes in two-means, and in scoring its clusters."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.kmeans import nearest_centroid

from . import reference as right

CLUSTER, AGREE = "two_means", "cluster_agreement"


def rounds(
    X: Floats,
    centroids: Floats,
    n_iter: int,
    assign: Callable[[Floats, Floats], Any] = nearest_centroid,
    centre: Callable[[Floats], Any] = lambda rows: rows.mean(axis=0),
    empty: Callable[[Floats], Any] = lambda old: old,
) -> Any:
    for _ in range(n_iter):
        labels = assign(X, centroids)
        clusters = [(X[labels == k], old) for k, old in enumerate(centroids)]
        centroids = np.array([centre(rows) if len(rows) else empty(old) for rows, old in clusters])
    return labels


def assigned_by(distance: Callable[[Floats], Any]) -> Callable[[Floats, Floats], Any]:
    return lambda X, centroids: distance(X[:, None] - centroids).argmin(axis=1)


@mistake(
    CLUSTER,
    "Your labels are one round ahead. Return those that the last round assigned, without assigning "
    "again after its update.",
)
def assigned_again(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, centroids, n_iter + 1)


@mistake(CLUSTER, "Your labels are those of the first round: the centroids' moves have no effect.")
def one_round(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, centroids, 1)


@mistake(CLUSTER, "You go on until the labels settle. Stop after n_iter rounds.")
def until_settled(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, centroids, 100)


@mistake(CLUSTER, "You make at most 10 rounds, however many are asked for.")
def ten_rounds(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, centroids, min(n_iter, 10))


@mistake(
    CLUSTER,
    "You stop when the centroids move less than a fixed amount, and in small units they always "
    "do. Stop early only if no label changes.",
)
def coarse_stop(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, centroids, 1 if np.allclose(X, centroids[0], atol=1e-7) else n_iter)


@mistake(CLUSTER, "You start from the first two rows. Start from the centroids that you are given.")
def own_start(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.two_means(X, X[:2], n_iter)


@mistake(CLUSTER, "You assign each row to the farther centroid.")
def farther(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, assigned_by(lambda offsets: -(offsets**2).sum(axis=2)))


@mistake(CLUSTER, "You add up the coordinates' absolute differences. Use Euclidean distance.")
def manhattan(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, assigned_by(lambda offsets: abs(offsets).sum(axis=2)))


@mistake(CLUSTER, "You add the coordinates' differences before squaring, so they cancel.")
def squared_last(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, assigned_by(lambda offsets: offsets.sum(axis=2) ** 2))


@mistake(CLUSTER, "You average all of a cluster's entries into one number. Average each column.")
def no_axis(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, centre=lambda rows: np.full(X.shape[1], rows.mean()))


@mistake(CLUSTER, "You divide a cluster's sum by the number of all rows. Divide by its own count.")
def divided_by_n(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, centre=lambda rows: rows.sum(axis=0) / len(X))


@mistake(CLUSTER, "You move a centroid to its cluster's median. It goes to the mean.")
def medians(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, centre=lambda rows: np.median(rows, axis=0))


@mistake(CLUSTER, "You take the mean of an empty cluster, which is NaN. It keeps its centroid.")
def empty_is_nan(X: Floats, centroids: Floats, n_iter: int) -> Any:
    by_distance = assigned_by(lambda offsets: (offsets**2).sum(axis=2))
    return rounds(X, centroids, n_iter, by_distance, empty=lambda old: old * np.nan)


@mistake(CLUSTER, "You move an empty cluster's centroid to the origin. It stays where it was.")
def empty_is_zero(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, empty=np.zeros_like)


@mistake(CLUSTER, "You restart an empty cluster from a row. It keeps its centroid.")
def empty_restarts(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return rounds(X, centroids, n_iter, empty=lambda _: X[0])


@mistake(CLUSTER, "You give up on a cluster once it is empty. It can win rows in a later round.")
def empty_dropped(X: Floats, centroids: Floats, n_iter: int) -> Any:
    first = right.two_means(X, centroids, 1)
    return right.two_means(X, centroids, n_iter) if np.ptp(first) else first


@mistake(AGREE, "You score the clusters only under their own names. Score them swapped too.")
def plain_accuracy(labels: Ints, y: Ints) -> Any:
    return (labels == y).mean()


@mistake(AGREE, "You always swap the clusters' names. Try them as they are too.")
def always_swapped(labels: Ints, y: Ints) -> Any:
    return (labels != y).mean()


@mistake(AGREE, "You take the worse of the two namings, which is the error rate.")
def worse_naming(labels: Ints, y: Ints) -> Any:
    return 1 - right.cluster_agreement(labels, y)


@mistake(AGREE, "You return a percentage. The agreement is a share, from 0 to 1.")
def percentage(labels: Ints, y: Ints) -> Any:
    return 100 * right.cluster_agreement(labels, y)


@mistake(AGREE, "You return the number of rows that agree. The agreement is their share.")
def counted(labels: Ints, y: Ints) -> Any:
    return len(y) * right.cluster_agreement(labels, y)


@mistake(
    AGREE,
    "You name each cluster after its most common class, so both can get the same name. That is "
    "purity; here the two names must differ.",
)
def purity(labels: Ints, y: Ints) -> Any:
    return sum(np.bincount(y[labels == k], minlength=1).max() for k in (0, 1)) / len(y)


@mistake(AGREE, "You let the first row decide the clusters' names. That row may be a wrong one.")
def named_by_first_row(labels: Ints, y: Ints) -> Any:
    return ((labels == y) == (labels[0] == y[0])).mean()
