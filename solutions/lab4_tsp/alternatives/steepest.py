"""Cities as complex numbers. 2-opt always takes the largest gain, and answers backward."""

import math
from typing import Any

import numpy as np

from grader import hookimpl


@hookimpl
def tour_count(n: int, directed: bool) -> Any:
    return math.perm(n) // (n if directed else 2 * n)


@hookimpl
def tour_length(points: Any, tour: Any) -> Any:
    z = (points @ [1, 1j])[tour]
    return np.float32(abs(np.diff(z, append=z[0])).sum())


@hookimpl
def nearest_neighbor(points: Any, start: int) -> Any:
    z = points @ [1, 1j]
    ranking = abs(z[:, None] - z).argsort(axis=1)
    tour, visited = np.full(len(z), start, np.int16), np.zeros(len(z), bool)
    for step in range(1, len(z)):
        visited[tour[step - 1]] = True
        nearby = ranking[tour[step - 1]]
        tour[step] = nearby[~visited[nearby]][0]
    return tour


@hookimpl
def two_opt(points: Any, tour: Any) -> Any:
    tour = tour.copy()
    while True:
        tails = (points @ [1, 1j])[tour]
        heads = np.roll(tails, -1)
        edges = abs(heads - tails)
        added = abs(tails[:, None] - tails) + abs(heads[:, None] - heads)
        gains = np.triu(edges[:, None] + edges - added, 2)
        i, j = divmod(gains.argmax(), len(tour))
        if gains[i, j] < 1e-12:
            return tour[::-1].astype(float)
        tour[i + 1 : j + 1] = tour[j:i:-1]
