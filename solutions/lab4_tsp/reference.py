"""The travelling salesman."""

import itertools
import math

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints

ROUNDING = 1e-12
"""A gain below this share of the edges removed may be no gain, and chasing it may never end."""


@hookimpl
def tour_count(n: int, directed: bool) -> int:
    orders = math.factorial(n - 1)
    return orders if directed else orders // 2


@hookimpl
def tour_length(points: Floats, tour: Ints) -> float:
    return float(np.linalg.norm(points[tour] - points[np.roll(tour, 1)], axis=1).sum())


@hookimpl
def nearest_neighbor(points: Floats, start: int) -> Ints:
    tour = [start]
    while len(tour) < len(points):
        distances = np.linalg.norm(points - points[tour[-1]], axis=1)
        distances[tour] = np.inf
        tour.append(int(distances.argmin()))
    return np.array(tour)


@hookimpl
def two_opt(points: Floats, tour: Ints) -> Ints:
    distance = np.linalg.norm(points[:, None] - points, axis=2).tolist()
    order, n = tour.tolist(), len(tour)
    improved = True
    while improved:
        improved = False
        for i, j in itertools.combinations(range(1, n), 2):
            # Reversing b…c turns a–b…c–d into a–c…b–d. No other edge changes its length.
            a, b, c, d = order[i - 1], order[i], order[j], order[(j + 1) % n]
            removed, added = distance[a][b] + distance[c][d], distance[a][c] + distance[b][d]
            if removed - added > ROUNDING * removed:
                order[i : j + 1] = reversed(order[i : j + 1])
                improved = True
    return np.array(order)
