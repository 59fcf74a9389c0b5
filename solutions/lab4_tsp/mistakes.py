"""Known mistakes in counting tours, measuring them and building a greedy one."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from assignments.lab4_tsp.checks import TWINS
from grader.authoring import Floats, Ints, mistake

from . import reference as right

COUNT, LENGTH, GREEDY = "tour_count", "tour_length", "nearest_neighbor"


@mistake(COUNT, "You count each tour once for every city that it can start from.")
def every_start(n: int, directed: bool) -> Any:
    return n * right.tour_count(n, directed)


@mistake(COUNT, "You never halve. Without direction, a tour and its reverse are the same.")
def never_halved(n: int, directed: bool) -> Any:
    return right.tour_count(n, True)


@mistake(COUNT, "You always halve. With direction, a tour and its reverse differ.")
def always_halved(n: int, directed: bool) -> Any:
    return right.tour_count(n, False)


@mistake(COUNT, "You halve the directed count. It is the undirected one that is smaller.")
def wrong_one_halved(n: int, directed: bool) -> Any:
    return right.tour_count(n, not directed)


@mistake(COUNT, "Your product stops one factor short. With the start fixed, n − 1 cities remain.")
def one_factor_short(n: int, directed: bool) -> Any:
    return right.tour_count(n - 1, directed)


@mistake(COUNT, "Your count passes through a float, which keeps only about 16 digits.")
def true_division(n: int, directed: bool) -> Any:
    return math.factorial(n - 1) if directed else int(math.factorial(n - 1) / 2)


@mistake(COUNT, "Your count overflows numpy's 64-bit integers. Python's own have no limit.")
def overflows(n: int, directed: bool) -> Any:
    return np.arange(1, n).prod() // (1 if directed else 2)


def edges(points: Floats, tour: Ints) -> Any:
    """Each edge as a vector, with the closing one last."""
    return points[np.roll(tour, -1)] - points[tour]


@mistake(LENGTH, "You leave out the closing edge, from the last city back to the first.")
def open_path(points: Floats, tour: Ints) -> Any:
    return np.hypot(*edges(points, tour)[:-1].T).sum()


@mistake(LENGTH, "You measure the cities in the order of points. Follow the order in tour.")
def tour_ignored(points: Floats, tour: Ints) -> Any:
    return right.tour_length(points, np.arange(len(tour)))


@mistake(LENGTH, "Your last edge leads to city 0. It leads back to the tour's first city.")
def back_to_zero(points: Floats, tour: Ints) -> Any:
    return np.hypot(*np.diff(points[[*tour, 0]], axis=0).T).sum()


@mistake(LENGTH, "You add up squared distances. Each edge needs its square root.")
def squares_added(points: Floats, tour: Ints) -> Any:
    return (edges(points, tour) ** 2).sum()


@mistake(LENGTH, "You take one square root of the total. Each edge needs its own.")
def one_root(points: Floats, tour: Ints) -> Any:
    return np.linalg.norm(edges(points, tour))


@mistake(LENGTH, "You take a norm down each coordinate's column. Take it along each edge's row.")
def wrong_axis(points: Floats, tour: Ints) -> Any:
    return np.linalg.norm(edges(points, tour), axis=0).sum()


@mistake(LENGTH, "You add up the coordinates' absolute differences. Use Euclidean distance.")
def manhattan_length(points: Floats, tour: Ints) -> Any:
    return abs(edges(points, tour)).sum()


@mistake(LENGTH, "You shift the coordinates by one number, not the cities by one row: x meets y.")
def rolled_flat(points: Floats, tour: Ints) -> Any:
    return np.linalg.norm(points[tour] - np.roll(points[tour], -1), axis=1).sum()


def greedy(
    points: Floats, start: int, cost: Callable[[Floats], Any], visited: float = np.inf
) -> Any:
    """`cost` is given each city's offset from the present one."""
    tour = [start]
    for _ in points[1:]:
        costs = cost(points - points[tour[-1]])
        costs[tour] = visited
        tour.append(costs.argmin())
    return tour


def norms(offsets: Floats) -> Any:
    return np.linalg.norm(offsets, axis=1)


@mistake(GREEDY, "You sort the cities by distance from the start. Measure from where you are now.")
def measured_from_start(points: Floats, start: int) -> Any:
    return norms(points - points[start]).argsort()


@mistake(GREEDY, "You always begin at city 0. Begin at `start`.")
def start_ignored(points: Floats, start: int) -> Any:
    return right.nearest_neighbor(points, 0)


@mistake(GREEDY, "You repeat the start at the end. A tour lists each city once, and closes itself.")
def start_repeated(points: Floats, start: int) -> Any:
    return [*right.nearest_neighbor(points, start), start]


@mistake(GREEDY, "After the start, you visit the cities in the order of their numbers.")
def in_number_order(points: Floats, start: int) -> Any:
    return [start, *np.delete(np.arange(len(points)), start)]


@mistake(GREEDY, "You go to the farthest city left, not the nearest.")
def farthest(points: Floats, start: int) -> Any:
    return greedy(points, start, lambda offsets: -norms(offsets))


@mistake(GREEDY, "You add up the coordinates' absolute differences. Use Euclidean distance.")
def manhattan(points: Floats, start: int) -> Any:
    return greedy(points, start, lambda offsets: abs(offsets).sum(axis=1))


@mistake(GREEDY, "You cut distances to whole numbers. Are they stored in an integer array?")
def whole_distances(points: Floats, start: int) -> Any:
    return greedy(points, start, lambda offsets: np.floor(norms(offsets)))


@mistake(GREEDY, "You rule out only the city that you are in. Rule out every one already visited.")
def revisits(points: Floats, start: int) -> Any:
    tour = [start]
    for _ in points[1:]:
        tour.append(norms(points - points[tour[-1]]).argsort()[1])
    return tour


@mistake(GREEDY, "A large number stands for infinity in your code, and a distance can exceed it.")
def large_for_infinity(points: Floats, start: int) -> Any:
    return greedy(points, start, norms, visited=1e6)


@mistake(GREEDY, TWINS)
def twins_skipped(points: Floats, start: int) -> Any:
    return greedy(
        points, start, lambda offsets: np.where(offsets.any(axis=1), norms(offsets), 1e300)
    )


@mistake(GREEDY, "You record positions in the list of cities left. Record the cities' own numbers.")
def positions_recorded(points: Floats, start: int) -> Any:
    tour = right.nearest_neighbor(points, start)
    return [city - (tour[:step] < city).sum() for step, city in enumerate(tour)]


@mistake(GREEDY, "You return each city's place in the tour. Return the city at each place.")
def places_returned(points: Floats, start: int) -> Any:
    return right.nearest_neighbor(points, start).argsort()
