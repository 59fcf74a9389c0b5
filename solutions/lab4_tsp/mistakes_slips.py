"""Slips of one bracket, bound, divisor or variable in Lab 4's loops and formulas."""

from collections.abc import Callable
from functools import partial
from math import factorial
from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, Mistake

from . import reference as right
from .mistakes import COUNT, GREEDY, LENGTH, edges, greedy, norms


def _count(name: str, words: str, orders: Callable[[int], int]) -> Mistake:
    return Mistake(name, COUNT, words, lambda n, directed: orders(n) // (1 if directed else 2))


def _length(name: str, words: str, total: Callable[[Floats], Any]) -> Mistake:
    """`total` is given the edges as vectors, with the closing one last."""
    return Mistake(name, LENGTH, words, lambda points, tour: total(edges(points, tour)))


def _cost(name: str, words: str, cost: Callable[[Floats], Any]) -> Mistake:
    return Mistake(name, GREEDY, words, partial(greedy, cost=cost))


def _measured_from(name: str, words: str, city: Callable[[list[int]], int]) -> Mistake:
    """`city` is given the tour so far."""

    def tour_from(points: Floats, start: int) -> Any:
        tour = [start]
        for _ in points[1:]:
            distances = norms(points - points[city(tour)])
            distances[tour] = np.inf
            tour.append(int(distances.argmin()))
        return tour

    return Mistake(name, GREEDY, words, tour_from)


def _from_first_city(points: Floats, tour: Ints) -> Any:
    return norms(points - points[tour[0]]).sum()


def _start_unmarked(points: Floats, start: int) -> Any:
    return [start, *right.nearest_neighbor(points, start)[:-1]]


SLIPS = [
    _count(
        "bracket",
        "You subtract 1 from the factorial. Subtract it from n.",
        lambda n: factorial(n) - 1,
    ),
    _count(
        "edges_counted",
        "You count the pairs of cities. A tour is an order of all of them.",
        lambda n: n * (n - 1),
    ),
    _count("added", "You add the numbers of choices. They multiply.", lambda n: sum(range(n))),
    Mistake(
        "directed_doubled",
        COUNT,
        "Both your counts are doubled. (n − 1)! already counts each direction.",
        lambda n, directed: 2 * right.tour_count(n, directed),
    ),
    Mistake(
        "halved_inside",
        COUNT,
        "You halve before taking the factorial. Halve its result.",
        lambda n, directed: factorial((n - 1) // (1 if directed else 2)),
    ),
    _length(
        "averaged", "You average the edges. The length is their sum.", lambda e: norms(e).mean()
    ),
    _length(
        "first_edge_only",
        "Only the first edge counts. Is your return inside the loop?",
        lambda e: norms(e)[0],
    ),
    _length(
        "last_edge_only",
        "Only the closing edge counts. Do you add the edges up?",
        lambda e: norms(e)[-1],
    ),
    _length(
        "first_edge_dropped",
        "You leave out the first edge. Look at where your loop starts.",
        lambda e: norms(e)[1:].sum(),
    ),
    _length(
        "closing_edge_twice",
        "You count the closing edge twice.",
        lambda e: norms(e).sum() + norms(e)[-1],
    ),
    _length(
        "x_only", "Your distances use only the first coordinate.", lambda e: abs(e[:, 0]).sum()
    ),
    _length(
        "squared_last",
        "You add the coordinates' differences before squaring, so they cancel.",
        lambda e: abs(e.sum(axis=1)).sum(),
    ),
    _length(
        "whole_edges",
        "You cut each edge's length to a whole number.",
        lambda e: np.floor(norms(e)).sum(),
    ),
    Mistake(
        "from_first_city",
        LENGTH,
        "You measure every city from the first. Measure from the one before it.",
        _from_first_city,
    ),
    _cost(
        "first_coordinate",
        "Your distances use only the first coordinate.",
        lambda offsets: abs(offsets[:, 0]),
    ),
    _cost(
        "signed",
        "You add up the coordinates' differences without squaring them.",
        lambda offsets: offsets.sum(axis=1),
    ),
    _cost(
        "signed_reversed",
        "You add up the coordinates' differences without squaring them.",
        lambda offsets: -offsets.sum(axis=1),
    ),
    _cost(
        "cancelling",
        "You add the coordinates' differences before squaring, so they cancel.",
        lambda offsets: abs(offsets.sum(axis=1)),
    ),
    _measured_from(
        "first_from_zero",
        "You measure the first move from city 0. Measure it from `start`.",
        lambda tour: tour[-1] if tour[1:] else 0,
    ),
    _measured_from(
        "always_from_zero",
        "You measure every move from city 0. Measure from where you are now.",
        lambda tour: 0,
    ),
    _measured_from(
        "one_behind",
        "You measure from the city before the one that you are in.",
        lambda tour: tour[-2:][0],
    ),
    _measured_from(
        "from_step_number",
        "You measure from the city whose number is the step's. Measure from the tour's last city.",
        lambda tour: len(tour) - 1,
    ),
    Mistake(
        "start_unmarked",
        GREEDY,
        "You do not mark the start as visited, so it is its own nearest city.",
        _start_unmarked,
    ),
]
