"""A right plugin for lab4, in a student's style. lab4.toml edits it."""

import numpy as np

from grader import hookimpl


@hookimpl
def tour_count(n, directed):
    count = 1
    for i in range(1, n):
        count *= i
    if not directed:
        count //= 2
    return count


@hookimpl
def tour_length(points, tour):
    n = len(tour)
    total = 0.0
    for i in range(n):
        here = points[tour[i]]
        there = points[tour[(i + 1) % n]]
        total += np.sqrt(np.sum((here - there) ** 2))
    return total


@hookimpl
def nearest_neighbor(points, start):
    tour = [start]
    left = [city for city in range(len(points)) if city != start]
    current = start
    while left:
        distances = [np.linalg.norm(points[city] - points[current]) for city in left]
        nearest = left[int(np.argmin(distances))]
        tour.append(nearest)
        left.remove(nearest)
        current = nearest
    return tour


@hookimpl
def two_opt(points, tour):
    best = list(tour)
    n = len(best)
    D = np.linalg.norm(points[:, None] - points[None, :], axis=2)
    improved = True
    while improved:
        improved = False
        for i in range(1, n - 1):
            for j in range(i + 1, n):
                a, b, c, d = best[i - 1], best[i], best[j], best[(j + 1) % n]
                if D[a, c] + D[b, d] < D[a, b] + D[c, d] - 1e-10:
                    best[i : j + 1] = best[i : j + 1][::-1]
                    improved = True
    return best
