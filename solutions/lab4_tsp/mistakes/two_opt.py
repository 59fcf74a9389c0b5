"""Known mistakes in `two_opt`."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from assignments.lab4_tsp import symptoms
from grader.authoring import Floats, Ints, mistake

from .. import reference as right

HOOK = "two_opt"
LIMITED = "You are right only up to some number of cities. Is there a fixed limit in your code?"
COARSE = "You overlook small gains. Is your threshold too coarse, or are your distances rounded?"


def _improve(
    points: Floats,
    tour: Ints,
    tried: Callable[[int, int], bool] = lambda i, j: True,
    cost: Callable[[Floats], Any] = lambda offsets: np.linalg.norm(offsets, axis=2),
    least_gain: float = 1e-12,
    passes: int = 100,
    moves: int = 1000,
) -> list[int]:
    """`tried` says whether the reversal of positions i to j is considered."""
    distance = cost(points[:, None] - points).tolist()
    order: list[int] = tour.tolist()
    segments = [pair for pair in itertools.combinations(range(1, len(order)), 2) if tried(*pair)]
    for _ in range(passes):
        before = moves
        for i, j in segments:
            a, b, c, d = order[i - 1], order[i], order[j], order[(j + 1) % len(order)]
            gain = distance[a][b] + distance[c][d] - distance[a][c] - distance[b][d]
            if moves and gain > least_gain:
                order[i : j + 1] = reversed(order[i : j + 1])
                moves -= 1
        if moves == before:
            break
    return order


@mistake(HOOK, f"You make only one pass. {symptoms.GO_ON}")
def one_pass(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, passes=1)


@mistake(HOOK, f"You stop after the first reversal that helps. {symptoms.GO_ON}")
def one_move(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, moves=1)


@mistake(HOOK, f"You stop after ten reversals. {symptoms.GO_ON}")
def ten_moves(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, moves=10)


@mistake(HOOK, "You only exchange neighbours. A segment of any length can be reversed.")
def pairs_only(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, j: j - i == 1)


@mistake(HOOK, "You try only short segments. A segment of any length can be reversed.")
def short_segments(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, j: j - i < 10)


@mistake(HOOK, symptoms.SQUARED)
def squared(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, cost=lambda offsets: (offsets**2).sum(axis=2))


@mistake(HOOK, symptoms.MANHATTAN)
def manhattan(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, cost=lambda offsets: abs(offsets).sum(axis=2))


@mistake(HOOK, "You keep the reversals that lengthen the tour. Check the sign of your gain.")
def lengthens(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, cost=lambda offsets: -np.linalg.norm(offsets, axis=2))


@mistake(HOOK, "You start afresh from a greedy tour, which can end up longer than the given one.")
def restarts(points: Floats, tour: Ints) -> Any:
    return right.two_opt(points, right.nearest_neighbor(points, int(tour[0])))


@mistake(HOOK, "You start from the cities in number order. Start from the given tour.")
def tour_ignored(points: Floats, tour: Ints) -> Any:
    return right.two_opt(points, np.arange(len(tour)))


@mistake(HOOK, "You exchange two cities. 2-opt reverses everything between them too.")
def cities_exchanged(points: Floats, tour: Ints) -> Any:
    table = np.linalg.norm(points[:, None] - points, axis=2).tolist()
    order = tour.tolist()

    def around(i: int, j: int) -> Any:
        return sum(
            table[order[k]][order[(k + side) % len(order)]] for k in (i, j) for side in (-1, 1)
        )

    previous = None
    while order != previous:
        previous = order.copy()
        for i, j in itertools.combinations(range(1, len(order)), 2):
            before = around(i, j)
            order[i], order[j] = order[j], order[i]
            if around(i, j) > before - 1e-12:
                order[i], order[j] = order[j], order[i]
    return order


@mistake(HOOK, "You return the tour's length. Return the tour itself.")
def length_returned(points: Floats, tour: Ints) -> Any:
    return right.tour_length(points, right.two_opt(points, tour))


@mistake(HOOK, symptoms.CLOSING_EDGE, kind="edge")
def closing_edge_kept(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda _, j: j < len(tour) - 1)


@mistake(HOOK, symptoms.FIRST_EDGE, kind="edge")
def first_edge_kept(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, _: i > 1)


@mistake(HOOK, symptoms.NO_PAIRS, kind="edge")
def pairs_skipped(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, j: j - i > 1)


@mistake(HOOK, symptoms.LAST_PAIR, kind="edge")
def last_pair_kept(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, _: i < len(tour) - 2)


@mistake(HOOK, LIMITED, kind="edge")
def small_maps_only(points: Floats, tour: Ints) -> Any:
    return right.two_opt(points, tour) if len(tour) <= 30 else tour


@mistake(HOOK, LIMITED, kind="edge")
def first_thirty_only(points: Floats, tour: Ints) -> Any:
    return _improve(points, tour, lambda i, _: i < 30)


@mistake(HOOK, COARSE, kind="near", each=[1e-8, 1e-7, 1e-6, 1e-4, 1e-2])
def coarse_threshold(points: Floats, tour: Ints, epsilon: float) -> Any:
    return _improve(points, tour, least_gain=epsilon)


@mistake(HOOK, COARSE, kind="near", each=[2, 4, 6, 10])
def rounded(points: Floats, tour: Ints, decimals: int) -> Any:
    return _improve(points, tour, cost=lambda o: np.linalg.norm(o, axis=2).round(decimals))


@mistake(HOOK, symptoms.UNCHANGED, kind="lazy")
def unchanged(points: Floats, tour: Ints) -> Any:
    return tour


@mistake(HOOK, kind="lazy")
def greedy_tour(points: Floats, tour: Ints) -> Any:
    return right.nearest_neighbor(points, int(tour[0]))


@mistake(HOOK, kind="lazy")
def in_number_order(points: Floats, tour: Ints) -> Any:
    return np.sort(tour)
