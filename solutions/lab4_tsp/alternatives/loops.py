"""Plain loops and lists. 2-opt measures each candidate whole, and starts over after every gain."""

import math
from typing import Any

from grader import hookimpl


@hookimpl
def tour_count(n: int, directed: bool) -> Any:
    count = 2 if directed else 1
    for factor in range(3, n):
        count *= factor
    return count


@hookimpl
def tour_length(points: Any, tour: Any) -> Any:
    total = 0.0
    for i in range(len(tour)):
        a, b = points[tour[i]], points[tour[(i + 1) % len(tour)]]
        total += math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)
    return total


@hookimpl
def nearest_neighbor(points: Any, start: int) -> Any:
    """Of cities that tie, the last."""
    tour, left = [start], set(range(len(points))) - {start}
    while left:
        _, city = max((-math.dist(points[tour[-1]], points[city]), city) for city in left)
        tour.append(city)
        left.remove(city)
    return tour


def first_shorter(points: Any, tour: list[int]) -> list[int] | None:
    current = tour_length(points, tour)
    for i in range(len(tour)):
        for j in range(i + 2, len(tour) + 1):
            candidate = tour[:i] + tour[i:j][::-1] + tour[j:]
            if tour_length(points, candidate) < current - 1e-9:
                return candidate
    return None


@hookimpl
def two_opt(points: Any, tour: Any) -> Any:
    places, best = points.tolist(), tour.tolist()
    while shorter := first_shorter(places, best):
        best = shorter
    return best
