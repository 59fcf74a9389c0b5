"""Known mistakes in the two steps of k-means."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.kmeans import squared_distances
from solutions.shared.variants import Function, Variants

from . import reference as right

ASSIGNMENTS, UPDATES = Variants(), Variants()


@ASSIGNMENTS.add("You give each row its farthest centroid.")
def farthest(X: Floats, centroids: Floats) -> Any:
    return squared_distances(X, centroids).argmax(axis=1)


@ASSIGNMENTS.add("You add up absolute differences. Distance here is Euclidean: add up squares.")
def taxicab(X: Floats, centroids: Floats) -> Any:
    return abs(X[:, None] - centroids).sum(axis=2).argmin(axis=1)


@ASSIGNMENTS.add("You add up the differences before squaring, so opposite ones cancel.")
def square_of_sum(X: Floats, centroids: Floats) -> Any:
    return abs((X[:, None] - centroids).sum(axis=2)).argmin(axis=1)


@ASSIGNMENTS.add("You add up the differences with their signs. Each must be squared first.")
def signed_sum(X: Floats, centroids: Floats) -> Any:
    return (X[:, None] - centroids).sum(axis=2).argmin(axis=1)


@ASSIGNMENTS.add("You go by the largest dot product, which leaves out each centroid's own length.")
def dot_product(X: Floats, centroids: Floats) -> Any:
    return (X @ centroids.T).argmax(axis=1)


@ASSIGNMENTS.add("You measure distance in the first two features only.")
def two_features(X: Floats, centroids: Floats) -> Any:
    return right.kmeans_assign(X[:, :2], centroids[:, :2])


@ASSIGNMENTS.add("You find each centroid's nearest row. Each row's nearest centroid is wanted.")
def wrong_axis(X: Floats, centroids: Floats) -> Any:
    return squared_distances(X, centroids).argmin(axis=0)


@ASSIGNMENTS.add("You return each row's least distance. The index of that centroid is wanted.")
def least_distance(X: Floats, centroids: Floats) -> Any:
    return squared_distances(X, centroids).min(axis=1)


@ASSIGNMENTS.add("You count centroids from 1. Labels start at 0.")
def from_one(X: Floats, centroids: Floats) -> Any:
    return right.kmeans_assign(X, centroids) + 1


@ASSIGNMENTS.add("You cut the distances to whole numbers. Are they kept in an integer array?")
def whole_distances(X: Floats, centroids: Floats) -> Any:
    return np.floor(squared_distances(X, centroids)).argmin(axis=1)


@ASSIGNMENTS.add(
    "You give label 0 when all distances are huge. A search for the least must start from "
    "infinity, not from a large number."
)
def large_for_infinity(X: Floats, centroids: Floats) -> Any:
    return squared_distances(X, centroids).clip(max=1e9).argmin(axis=1)


def _empty(labels: Ints, centroids: Floats) -> Any:
    return np.bincount(labels, minlength=len(centroids))[:, None] == 0


@UPDATES.add("You take the mean of an empty cluster, which is NaN. It keeps its old centroid.")
def empty_is_nan(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X, labels, centroids * np.nan)


@UPDATES.add("You move an empty cluster's centroid to the origin. It stays where it was.")
def empty_at_origin(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X, labels, centroids * 0)


@UPDATES.add("You drop empty clusters. Each keeps its old centroid, so there are always k.")
def empty_dropped(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X, labels, centroids)[np.unique(labels)]


@UPDATES.add("You return each cluster's sum. Divide it by the cluster's size.")
def sums(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return np.eye(len(centroids))[labels].T @ X + centroids * _empty(labels, centroids)


@UPDATES.add("You divide each cluster's sum by the number of all rows, not by its own size.")
def over_all_rows(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return sums(X / len(X), labels, centroids)


@UPDATES.add("You average over the features too, so all of a centroid's coordinates are equal.")
def no_axis(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(0 * X + X.mean(axis=1, keepdims=True), labels, centroids)


@UPDATES.add("You take each cluster's median. The mean is what minimises squared distance.")
def median(X: Floats, labels: Ints, centroids: Floats) -> Any:
    groups = [(X[labels == j], old) for j, old in enumerate(centroids)]
    return np.array([np.median(rows, axis=0) if len(rows) else old for rows, old in groups])


@UPDATES.add("You count the old centroid as one of the cluster's rows.")
def old_centroid_counted(X: Floats, labels: Ints, centroids: Floats) -> Any:
    extended = np.append(labels, np.arange(len(centroids)))
    return right.kmeans_update(np.vstack([X, centroids]), extended, centroids)


@UPDATES.add("You return the centroids unchanged.")
def unmoved(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return centroids


def _best_carried_over(gaps: Floats) -> Any:
    labels, label, best = [], 0, np.inf
    for line in gaps:
        if line.min() < best:
            label, best = line.argmin(), line.min()
        labels.append(label)
    return labels


def _best_never_lowered(gaps: Floats) -> Any:
    return ((gaps < gaps[:, :1]) * np.arange(gaps.shape[1])).max(axis=1)


ASSIGNMENTS.family(
    lambda choose, X, centroids: choose(squared_distances(X, centroids)),
    first_skipped=(
        "You never choose centroid 0. Your loop starts one late.",
        lambda gaps: np.c_[np.full(len(gaps), np.inf), gaps[:, 1:]].argmin(axis=1),
    ),
    last_skipped=(
        "You never choose the last centroid. Your loop stops one short.",
        lambda gaps: np.c_[gaps[:, :-1], np.full(len(gaps), np.inf)].argmin(axis=1),
    ),
    best_carried_over=(
        "Your least distance carries over from row to row. Reset it for each row.",
        _best_carried_over,
    ),
    best_never_lowered=(
        "You compare each centroid with the first, not with the nearest so far.",
        _best_never_lowered,
    ),
)
ASSIGNMENTS.family(
    lambda gaps, X, centroids: gaps(X[:, None], centroids).argmin(axis=1),
    chessboard=(
        "Your distance is the largest difference in one feature. Add up all the squares.",
        lambda x, c: abs(x - c).max(axis=2),
    ),
    first_feature=(
        "You measure distance in the first feature only.",
        lambda x, c: abs(x - c)[..., 0],
    ),
    last_feature=(
        "You measure distance in the last feature only. Add up every feature's square.",
        lambda x, c: abs(x - c)[..., -1],
    ),
    cross_term_halved=(
        "When you expand the square, the cross term lacks its factor 2.",
        lambda x, c: (c * c - x * c).sum(axis=2),
    ),
    centroid_added=(
        "Your distance is to minus the centroid. Check the sign.",
        lambda x, c: ((x + c) ** 2).sum(axis=2),
    ),
)


def _with_means(slip: Function, X: Floats, labels: Ints, centroids: Floats) -> Any:
    """`slip` takes the right new centroids, the old ones, and the sizes as a column."""
    sizes = np.bincount(labels, minlength=len(centroids))[:, None]
    moved = slip(right.kmeans_update(X, labels, centroids), centroids, sizes)
    return np.where(sizes > 0, moved, centroids)


UPDATES.family(
    _with_means,
    single_row_unmoved=(
        "You leave a cluster of one row where it was. Only an empty one stays put.",
        lambda new, old, n: np.where(n > 1, new, old),
    ),
    size_plus_one=(
        "You divide by one more than the cluster's size. Do your counts start at 1?",
        lambda new, old, n: new * n / (n + 1),
    ),
    over_clusters=(
        "You divide each sum by the number of clusters, not by the cluster's size.",
        lambda new, old, n: new * n / len(n),
    ),
    sum_starts_at_old=(
        "Your sums start from the old centroids. Start them from zero.",
        lambda new, old, n: new + old / n,
    ),
    sum_not_reset=(
        "Each cluster's sum starts from the one before. Reset it for every cluster.",
        lambda new, old, n: (new * n).cumsum(axis=0) / n,
    ),
    halfway=(
        "You move each centroid only halfway to its cluster's mean.",
        lambda new, old, n: (new + old) / 2,
    ),
    returns_in_loop=(
        "Only the first centroid moves. Is your `return` inside the loop?",
        lambda new, old, n: np.vstack([new[:1], old[1:]]),
    ),
    last_unmoved=(
        "The last centroid never moves. Your loop stops one short.",
        lambda new, old, n: np.vstack([new[:-1], old[-1:]]),
    ),
    first_unmoved=(
        "Centroid 0 never moves. Labels start at 0.",
        lambda new, old, n: np.vstack([old[:1], new[1:]]),
    ),
)


@UPDATES.add(
    "Each sum holds only the cluster's last row. An in-place addition through an array of indices "
    "ignores repeats."
)
def last_member_only(X: Floats, labels: Ints, centroids: Floats) -> Any:
    last = np.zeros_like(centroids)
    last[labels] = X
    return _with_means(lambda new, old, n: last / n, X, labels, centroids)


@UPDATES.add("You leave out the last row of X.")
def last_row_unused(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X[:-1], labels[:-1], centroids)


STEPS = [
    *ASSIGNMENTS.within("kmeans_assign"),
    *UPDATES.within("kmeans_update"),
]


@mistake("kmeans_update", "You assign the rows afresh. Use the labels that you are given.")
def reassigned(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X, right.kmeans_assign(X, centroids), centroids)


@mistake("kmeans_update", "You write the new centroids into the caller's array. Work on a copy.")
def in_place(X: Floats, labels: Ints, centroids: Floats) -> Any:
    centroids[:] = right.kmeans_update(X, labels, centroids)
    return centroids
