"""Known mistakes in the steps and the objective of k-means."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.kmeans import squared_distances
from solutions.shared.variants import Variants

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


STEPS = [
    *ASSIGNMENTS.within("kmeans_assign", "cluster"),
    *UPDATES.within("kmeans_update", "cluster"),
]


@mistake("kmeans_update", "You assign the rows afresh. Use the labels that you are given.")
def reassigned(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_update(X, right.kmeans_assign(X, centroids), centroids)


@mistake("kmeans_update", "You write the new centroids into the caller's array. Work on a copy.")
def in_place(X: Floats, labels: Ints, centroids: Floats) -> Any:
    centroids[:] = right.kmeans_update(X, labels, centroids)
    return centroids


@mistake("kmeans_objective", "You add up distances. The objective adds up their squares.")
def not_squared(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return np.linalg.norm(X - centroids[labels], axis=1).sum()


@mistake("kmeans_objective", "You average the rows' squared distances. The objective is their sum.")
def averaged(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_objective(X, labels, centroids) / len(X)


@mistake("kmeans_objective", "You average over rows and features. The objective is a sum.")
def averaged_entries(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_objective(X, labels, centroids) / X.size


@mistake("kmeans_objective", "You measure to each row's nearest centroid. Go by its given label.")
def labels_ignored(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return squared_distances(X, centroids).min(axis=1).sum()


@mistake("kmeans_objective", "You measure to each cluster's mean. Use the centroids as given.")
def centroids_ignored(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return right.kmeans_objective(X, labels, right.kmeans_update(X, labels, centroids))


@mistake("kmeans_objective", "You measure each row to every centroid. Only its own counts.")
def every_centroid(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return squared_distances(X, centroids).sum()


@mistake("kmeans_objective", "You add up absolute differences. The objective adds up squares.")
def absolute(X: Floats, labels: Ints, centroids: Floats) -> Any:
    return abs(X - centroids[labels]).sum()
