"""The two steps of k-means."""

import numpy as np

from grader.authoring import Floats, Ints


def squared_distances(X: Floats, centroids: Floats) -> Floats:
    """Shape (n, k). Subtracting first makes a row's distance to itself exactly 0."""
    offsets = (X - centroid for centroid in centroids)
    return np.array([np.einsum("ij,ij->i", offset, offset) for offset in offsets]).T


def nearest_centroid(X: Floats, centroids: Floats) -> Ints:
    """Ties go to the lowest index."""
    # One product ranks them all: ‖x − a‖² − ‖x − c‖² = 2x·(c − a) − (c + a)·(c − a) for any a.
    # With a centroid as a, this stays accurate on data that lies far from the origin.
    anchor = centroids[0]
    steps = centroids - anchor
    closeness = X @ (2 * steps).T - ((centroids + anchor) * steps).sum(axis=1)
    return np.asarray(closeness.argmax(axis=1))


def move_centroids(X: Floats, labels: Ints, centroids: Floats) -> Floats:
    """Each cluster's mean. An empty cluster keeps its centroid."""
    members = labels == np.arange(len(centroids))[:, None]
    sizes = members.sum(axis=1, keepdims=True)
    return np.asarray(np.divide(members @ X, sizes, out=centroids.copy(), where=sizes > 0))
