"""Count the tours, then improve a greedy one and a random one with 2-opt."""

import random
from collections.abc import Iterator

import numpy as np

from grader.authoring import (
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Line,
    Marks,
    Plot,
    Points,
    Table,
    expect,
)

CITIES = 60
TOURS_A_SECOND = 10**9
UNITS = {"years": 365.25 * 86400, "days": 86400, "hours": 3600, "minutes": 60}


def demo(hooks: Hooks) -> Iterator[Item]:
    counts = {n: [hooks.tour_count(n, way) for way in (True, False)] for n in (5, 10, 14, 20)}
    yield Table(
        "How many tours there are, and the time to try a billion undirected ones a second",
        {"cities": "d", "directed": ",", "undirected": ",", "time": ""},
        [(n, *both, time_to_try(both[1])) for n, both in counts.items()],
    )

    rng = random.Random(5)
    points = np.array([(rng.random(), rng.random()) for _ in range(CITIES)])
    shuffled = list(range(CITIES))
    rng.shuffle(shuffled)
    greedy = visiting_all(hooks.nearest_neighbor(points, 0), "nearest_neighbor")
    tours = {}
    for name, tour in ("Nearest neighbour", greedy), ("Random", np.array(shuffled)):
        tours[name] = tour
        tours[f"{name} + 2-opt"] = visiting_all(hooks.two_opt(points, tour), "two_opt")
    lengths = {name: hooks.tour_length(points, tour) for name, tour in tours.items()}
    yield Table(
        f"Tours of {CITIES} cities in the unit square",
        {"tour": "", "length": ".3f"},
        list(lengths.items()),
    )
    yield Figure(
        "tours", [route(f"{name}: {lengths[name]:#.4g}", points, tours[name]) for name in tours]
    )


def time_to_try(count: int) -> str:
    expect(abs(count) < 10**100, "tour_count returned a number of more than a hundred digits.")
    seconds = count / TOURS_A_SECOND
    for unit, length in UNITS.items():
        if seconds >= length:
            return f"{seconds / length:.2g} {unit}"
    return f"{seconds:.2g} seconds" if seconds >= 1 else "an instant"


def visiting_all(tour: Ints, hook: str) -> Ints:
    missed = np.setdiff1d(range(CITIES), tour).tolist()
    if missed:
        expect(False, f"{hook} returned a tour that never visits city {missed[0]}.")
    return tour


def route(title: str, points: Floats, tour: Ints) -> Plot:
    path = Line(points[[*tour, tour[0]]], series=0)
    ends = Marks(points[tour[[0, -1]]], "AZ", "first and last")
    return Plot(title, [path, Points(points, "city", 0), ends], "x", "y", to_scale=True)
