"""Known mistakes in the k-means objective."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake
from solutions.shared.kmeans import squared_distances
from solutions.shared.variants import Variants

from . import reference as right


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


_TOTALS = Variants()
# Each takes the rows' offsets from their centroids.
_TOTALS.family(
    lambda total, X, labels, centroids: total(X - centroids[labels]),
    square_of_total=(
        "You add up all differences and then square. Square each first.",
        lambda D: D.sum() ** 2,
    ),
    square_of_row_sums=(
        "You add up a row's differences and then square. Square each first.",
        lambda D: (D.sum(axis=1) ** 2).sum(),
    ),
    square_of_distances=(
        "You square the sum of the distances. Add up their squares.",
        lambda D: np.linalg.norm(D, axis=1).sum() ** 2,
    ),
    squared_twice=(
        "You square distances that are squared already.",
        lambda D: ((D**2).sum(axis=1) ** 2).sum(),
    ),
    signed=("You add up the differences with their signs. Square each first.", np.sum),
    per_row=(
        "You return one value for each row. Their total is wanted.",
        lambda D: (D**2).sum(axis=1),
    ),
    first_row_only=(
        "You count only the first row. Is your `return` inside the loop?",
        lambda D: D[0] @ D[0],
    ),
    last_row_only=(
        "You count only the last row. Add each one's term to the total.",
        lambda D: D[-1] @ D[-1],
    ),
    last_row_unused=("You leave out the last row.", lambda D: (D[:-1] ** 2).sum()),
    first_row_unused=("You leave out the first row.", lambda D: (D[1:] ** 2).sum()),
)
# Each takes the clusters' sums of squared distances, and their sizes.
_TOTALS.family(
    lambda total, X, labels, centroids: total(
        np.bincount(labels, ((X - centroids[labels]) ** 2).sum(axis=1), len(centroids)),
        np.bincount(labels, minlength=len(centroids)),
    ),
    cluster_means=(
        "You average within each cluster. The objective is a sum over rows.",
        lambda J, n: (J / n.clip(min=1)).sum(),
    ),
    cluster_norms=(
        "You add up each cluster's norm without squaring it.",
        lambda J, n: np.sqrt(J).sum(),
    ),
    first_cluster_only=(
        "You count only cluster 0. Is your `return` inside the loop?",
        lambda J, n: J[0],
    ),
    last_cluster_only=(
        "You count only the last cluster. Add each one's part to the total.",
        lambda J, n: J[-1],
    ),
    last_cluster_unused=("You leave out the last cluster.", lambda J, n: J[:-1].sum()),
    first_cluster_unused=("You leave out cluster 0. Labels start at 0.", lambda J, n: J[1:].sum()),
)
TOTALS = _TOTALS.within("kmeans_objective")
