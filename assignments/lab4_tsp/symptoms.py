"""Why a two_opt leaves a tour that can be shortened.

Right answers differ with the search order, so a wrong one cannot be recognised by comparing it.
One leftover reversal proves little, too. What the leftovers on many maps have in common does.
"""

import numpy as np

from grader.authoring import Floats, Hooks, Ints

from .measures import distances, is_tour, length, savings, slack

UNCHANGED = "You return the tour unchanged. Do you keep the reversals that you find?"
GO_ON = "A reversal can make others worthwhile, so go on until a whole pass changes nothing."
CLOSING_EDGE = "You overlook the closing edge, from the last city back to the first."
FIRST_EDGE = "You overlook the first edge, from the first city to the second."
NO_PAIRS = "You never reverse a segment of just two cities. That can shorten a tour too."
SQUARED = "You compare squared distances. A sum of squares ranks tours unlike a sum of lengths."
MANHATTAN = "You add up the coordinates' absolute differences. Use Euclidean distance."

_MAPS, _CITIES = 12, 11
_LEAST_EVIDENCE = 3


def why_not_optimal(student: Hooks, points: Floats, tour: Ints) -> str | None:
    """A sentence for the student, if one holds on every map. `points` and `tour` failed."""
    maps = [points, *np.random.default_rng(0).random((_MAPS, _CITIES, 2))]
    tours = [tour] + [np.arange(_CITIES)] * _MAPS
    answers = student.two_opt.many(zip(maps, tours, strict=True))
    diagnosis = None
    if all(map(np.array_equal, answers, tours)):
        diagnosis = UNCHANGED
    elif all(map(is_tour, answers)):
        diagnosis = _stops_early(student, maps, answers) or _blind_spot(maps[1:], answers[1:])
    student.two_opt(points, tour)  # the report shows the last call
    return diagnosis


def _stops_early(student: Hooks, maps: list[Floats], answers: list[Ints]) -> str | None:
    again = student.two_opt.many(zip(maps, answers, strict=True))
    if not all(map(is_tour, again)):
        return None
    runs = zip(map(distances, maps), answers, again, strict=True)
    progress = [(length(table, a) - length(table, b)) / slack(table) for table, a, b in runs]
    if min(progress) >= -1 and max(progress) > 1:
        return f"You stop too early: given its own answer, your two_opt shortens it more. {GO_ON}"
    return None


def _blind_spot(maps: list[Floats], answers: list[Ints]) -> str | None:
    def leftovers(tables: list[Floats]) -> Floats:
        return np.array(list(map(savings, tables, answers)))

    euclidean = [distances(points) for points in maps]
    which, first, last = leftovers(euclidean).nonzero()
    if len(set(which)) < _LEAST_EVIDENCE:
        return None
    manhattan = [abs(points[:, None] - points).sum(axis=2) for points in maps]
    holds = {
        CLOSING_EDGE: (last == _CITIES - 1).all(),
        FIRST_EDGE: (first == 1).all(),
        NO_PAIRS: (last - first == 1).all(),
        SQUARED: not leftovers([table**2 for table in euclidean]).any(),
        MANHATTAN: not leftovers(manhattan).any(),
    }
    return next(filter(holds.get, holds), None)
