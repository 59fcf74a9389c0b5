"""Inputs for Lab 4. `n` is the range that the number of cities is drawn from.

Maps for two_opt are small, because a right solution may measure the whole tour anew for every
reversal. Their units stay near 1, where a fixed threshold for rounding is sound.
"""

import itertools

import numpy as np

from grader.authoring import Draw, Floats, Inputs, Ints, Range


def count(draw: Draw, n: Range, directed: bool) -> Inputs:
    return {"n": draw.size(*n), "directed": directed}


def cities(
    draw: Draw, n: Range = (5, 14), unit: float = 1.0, grid: bool = False, twins: bool = False
) -> Inputs:
    """A map, a random tour and a start other than 0.

    On a `grid` many distances tie. With `twins`, some cities share their place.
    """
    size = draw.size(*n)
    if draw.small or grid:
        spots = draw.rng.permutation(25)[:size]
        points = np.column_stack(np.divmod(spots, 5)) * unit
    else:
        points = (draw.rng.random((size, 2)) + draw.normal(2)) * unit
    if twins:
        points[-2:] = points[:2]
    start = int(draw.rng.integers(1, size))
    return {"points": points, "tour": draw.rng.permutation(size), "start": start}


def from_zero(draw: Draw) -> Inputs:
    return cities(draw) | {"start": 0}


def polished(draw: Draw, n: Range) -> Inputs:
    """A 2-optimal tour so good that starting afresh, greedily or in number order, ends longer."""
    points, reference = cities(draw, n)["points"], draw.reference

    def length(tour: Ints) -> float:
        return float(reference.tour_length(points, tour))

    tours = reference.two_opt.many((points, draw.rng.permutation(len(points))) for _ in range(4))
    best = min(tours, key=length)
    starts = [reference.nearest_neighbor(points, int(best[0])), np.arange(len(points))]
    afresh = reference.two_opt.many((points, start) for start in starts)
    draw.assume(length(best) < min(map(length, afresh)) - 1e-3)
    return {"points": points, "tour": best}


def _reversed(tour: Ints, first: int, last: int) -> Ints:
    return np.concatenate([tour[:first], tour[first : last + 1][::-1], tour[last + 1 :]])


def _ring(draw: Draw, n: int) -> tuple[Floats, Ints]:
    """Cities at the corners of a convex polygon, and the tour around it."""
    if draw.small:
        corners = np.array([[0.0, 0], [4, 0], [4, 3], [2, 5], [0, 3]])[:n]
    else:
        angles = 2 * np.pi * (np.arange(n) + draw.rng.uniform(-0.2, 0.2, n)) / n
        corners = np.column_stack([np.cos(angles), np.sin(angles)])
    tour = draw.rng.permutation(n)
    return corners[tour.argsort()], tour


def one_crossing(draw: Draw, n: Range) -> Inputs:
    """One tour for each pair of edges that can cross."""
    points, around = _ring(draw, draw.size(*n))
    pairs = itertools.combinations(range(1, len(around)), 2)
    tours = [_reversed(around, i, j) for i, j in pairs if j - i < len(around) - 2]
    return {"points": points, "tours": np.array(tours)}


def wide_crossing(draw: Draw, n: Range) -> Inputs:
    """Only reversing half of the tour helps."""
    points, around = _ring(draw, draw.size(*n))
    return {"points": points, "tours": _reversed(around, 3, 2 + len(around) // 2)[None]}


def sliver(draw: Draw) -> Inputs:
    """A rectangle with its diagonals crossed, so thin that uncrossing them saves about 4e-7."""
    height = int(draw.rng.integers(60, 70)) / 100_000
    points = np.array([[0, 0], [1, height], [1, 0], [0, height]])
    return {"points": points, "tour": np.arange(4)}
