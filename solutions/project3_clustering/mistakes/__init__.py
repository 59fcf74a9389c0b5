"""Project 3's known mistakes, in one file for each hook. Here is what several of them share."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints

EQUAL_WEIGHTS = "You give every component the same weight. Each gets its share of the rows."
COUNTS_AS_WEIGHTS = "Your weights add up to the number of rows. They should add up to 1."
TAXICAB = "You add up absolute differences. Distance here is Euclidean: add up squares."
EMPTY_AT_ORIGIN = "You move an empty cluster's centroid to the origin. It stays where it was."
MEDIAN = "You take each cluster's median. The mean is what minimises squared distance."
ADDED_TO_SIZE = (
    "You add a small constant to each size before dividing by it. Divide by the size itself."
)


def medians(X: Floats, labels: Ints, centroids: Floats) -> Any:
    groups = [(X[labels == j], old) for j, old in enumerate(centroids)]
    return np.array([np.median(rows, axis=0) if len(rows) else old for rows, old in groups])
