"""Inputs for Lab 4. `n` is the number of cities, or the range that it is drawn from.

Maps for two_opt are small, because a right solution may measure the whole tour anew for every
reversal. Whether a slight slip shows on a random map is chance, and a score must not be. So there
are also maps that are the same on every seed but for the cities' numbers and the axes' directions.
No strategy here needs the reference.
"""

import itertools
from typing import Any

import numpy as np

from grader.authoring import Draw, Floats, Inputs, Ints, Range

# Edges that several hooks have.
THREE = "just three cities"
TWINS = "cities that share a place"
TIES = "distances that tie"

NO_TIES = [(0, 0), (0, 2), (1, 2), (2, 6), (3, 0), (5, 5), (6, 6)]
"""No two distances between these places are equal."""

# Each of these lists its cities in the order of the tour that is given.
HARD_TO_MATCH = [
    *[(5, 10), (6, 11), (11, 11), (11, 5), (11, 2), (11, 1), (5, 2)],
    *[(2, 0), (1, 1), (0, 3), (1, 3), (2, 3), (5, 4), (7, 5)],
]
"""2-opt ends longer than this from every greedy tour, and from four in five random ones."""
LOOKS_LONG = [(0, 7), (2, 7), (7, 6), (6, 4), (7, 1), (0, 4)]
"""No reversal shortens this, but squared and Manhattan distances say that one does."""
LOOKS_SHORT = [(0, 1), (1, 0), (6, 1), (7, 2), (6, 6), (5, 7), (5, 1)]
"""A reversal shortens this, but squared and Manhattan distances say that none does."""
ROUNDS_UP = [(0, 0), (2, 1), (1, 4), (-1, 3)]
ROUNDS_DOWN = [(0, 0), (2, 1), (0, 3), (-2, 2)]
"""Walking these two backward gains 0, which comes out as 1e-16 in one and −1e-16 in the other."""
TWO_TWINS = [(0, 0), (0, 0), (3, 4), (3, 4), (3, 0), (1, -1), (0, 4), (-1, 2)]
SLIVER = np.multiply([(0, 0), (1, 0), (2, 1), (3, 1), (3, 0), (2, 0), (1, 1), (0, 1)], [1, 1.8e-4])
"""A rectangle so thin that undoing the crossing in its middle gains about 3e-8."""

_FLAGS = {"tangled": False, "bounds": False}
"""Whether a tour must get shorter, and whether reversals at the loops' bounds count."""


def count(draw: Draw, n: Range, directed: bool) -> Inputs:
    return {"n": draw.size(*n), "directed": directed}


def cities(
    draw: Draw, n: Range = (5, 14), unit: float = 5.0, grid: bool = False, precise: bool = False
) -> Inputs:
    """A map `unit` across, a tour and a start other than 0. On a `grid` many distances tie."""
    from hypothesis import strategies as st

    size = draw.size(*n)
    if draw.small or grid:
        places = list(itertools.product(range(4), repeat=2)) if grid else NO_TIES
        points = np.array(draw(st.permutations(places))[:size], float)
    else:
        points = (draw.rng.random((size, 2)) + draw.normal(2)) * unit
    # Hypothesis would spend most of its time on the order of a large tour.
    tour = draw(st.permutations(range(size))) if size < 20 else draw.rng.permutation(size)
    start = draw(st.integers(1, size - 1))
    return _FLAGS | {"points": points, "tour": np.array(tour), "start": start, "precise": precise}


def from_zero(draw: Draw) -> Inputs:
    return cities(draw) | {"start": 0}


def twins(draw: Draw, n: Range = (6, 10)) -> Inputs:
    """The last cities lie in the same places as others."""
    from hypothesis import strategies as st

    case = cities(draw, n)
    shared = draw(st.lists(st.integers(0, 2), min_size=2, max_size=3))
    case["points"][-len(shared) :] = case["points"][shared]
    return case


def fixed_tour(draw: Draw, places: Any, order: Ints | None = None) -> Inputs:
    """The places under new numbers, perhaps mirrored, and the tour that visits them in `order`."""
    numbers = draw.rng.permutation(len(places))
    points = np.array(places, float)[numbers.argsort()] * draw.rng.choice([-1, 1], 2) + 0.0
    return _FLAGS | {"points": points, "tour": numbers if order is None else numbers[order]}


def fixed_scatter(draw: Draw, n: int, layout: int, bounds: bool = False) -> Inputs:
    places = np.random.RandomState(layout).uniform(0, 5, (n, 2))
    return fixed_tour(draw, places) | {"bounds": bounds}


def fork(draw: Draw, unit: float, farther: float, precise: bool = False) -> Inputs:
    """From the start, city 2 is at distance `unit`, and cities 1 and 3 `farther` times that."""
    points = np.array([[0, 0], [farther, 0], [-0.6, 0.8], [0, -farther]])
    return {"points": points * unit * draw.rng.choice([-1, 1], 2), "start": 0, "precise": precise}


def road(draw: Draw, n: Range, heading: tuple[int, int]) -> Inputs:
    """Cities along a straight road, in the order `along`, and a start at one end."""
    from hypothesis import strategies as st

    along = np.array(draw(st.permutations(range(draw.size(*n)))))
    places = along.argsort()
    points = np.outer(places * (places + 1) // 2, heading).astype(float)
    return {"points": points, "start": int(along[0]), "along": along}


def oval(n: int) -> Floats:
    """Corners of a convex polygon in order, so flat that a greedy tour zigzags across it."""
    angles = 2 * np.pi * (np.arange(n) + 0.2) / n
    corners: Floats = np.column_stack([5 * np.cos(angles), np.sin(angles)]) * n**2 / 8
    return corners.round()


def crossed_tours(n: int) -> Ints:
    """The ways round a polygon that cross themselves once, one for each pair of edges."""
    i, j = np.triu_indices(n, 2)
    i, j, position = i[j - i < n - 1, None], j[j - i < n - 1, None], np.arange(n)
    return np.where((i < position) & (position <= j), i + j + 1 - position, position)


def each_crossing(draw: Draw, n: int) -> Inputs:
    """An oval with its tour, and each of the `tours` that cross once."""
    case = fixed_tour(draw, oval(n))
    return case | {"tours": case["tour"][crossed_tours(n)]}


def crossing(draw: Draw, n: int, order: list[int], tangled: bool = False) -> Inputs:
    """An oval, visited in this order."""
    case = fixed_tour(draw, oval(n), np.array(order))
    return case | {"tours": case["tour"][None], "tangled": tangled}
