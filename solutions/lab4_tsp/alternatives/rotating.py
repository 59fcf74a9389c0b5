"""2-opt turns the tour round, and only ever reverses its beginning. It needs no threshold."""

import functools
import math
from collections import deque
from fractions import Fraction
from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def tour_count(n: int, directed: bool) -> Any:
    return int(Fraction(math.prod(range(1, n)), 2 - directed))


@hookimpl
def tour_length(points: Any, tour: Any) -> Any:
    return math.fsum(np.linalg.norm(points[tour[i - 1]] - points[c]) for i, c in enumerate(tour))


@hookimpl
def nearest_neighbor(points: Any, start: int) -> Any:
    """Sorts what is left by squared distance, in place."""
    tour = np.roll(np.arange(len(points)), -start)
    for step in range(1, len(tour)):
        offsets = points[tour[step:]] - points[tour[step - 1]]
        tour[step:] = tour[step:][(offsets**2).sum(axis=1).argsort()]
    return tuple(tour)


@hookimpl
def two_opt(points: Any, tour: Any) -> Any:
    @functools.cache
    def gap(a: int, b: int) -> float:
        return math.dist(points[a], points[b])

    ring, quiet_turns = deque(tour.tolist()), 0
    while quiet_turns < len(ring):
        ring.rotate()
        quiet_turns += 1
        for j in reversed(range(1, len(ring) - 2)):
            a, b, c, d = ring[-1], ring[0], ring[j], ring[j + 1]
            if gap(a, c) + gap(b, d) < gap(a, b) + gap(c, d):
                ring.extendleft([ring.popleft() for _ in range(j + 1)])
                quiet_turns = 0
    return list(ring)
