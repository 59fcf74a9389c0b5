"""What the checks measure on a tour."""

import numpy as np

from grader.authoring import Floats, Ints


def distances(points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def is_tour(tour: Ints) -> bool:
    return sorted(tour.tolist()) == list(range(len(tour)))


def length(table: Floats, tours: Ints) -> Floats:
    """Of each tour along the last axis, given a table of distances."""
    return np.asarray(table[tours, np.roll(tours, 1, axis=-1)].sum(axis=-1))


def slack(table: Floats) -> float:
    """A difference in length that counts as none. It is well above any threshold for rounding."""
    return 1e-7 + 1e-9 * float(table.max())


def savings(table: Floats, tour: Ints) -> Floats:
    """At [i, j], for 0 < i < j: what reversing positions i to j saves, if more than the slack.

    Every other reversal gives one of these tours, or this one, in the other direction.
    """
    first, last, position = np.ogrid[: len(tour), : len(tour), : len(tour)]
    inside = (first > 0) & (first <= position) & (position <= last)
    changed = tour[np.where(inside, first + last - position, position)]
    saved = length(table, tour) - length(table, changed)
    return np.where(saved > slack(table), saved, 0)
