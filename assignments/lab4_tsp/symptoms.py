"""Why a two_opt leaves a tour that can be shortened.

Right answers differ with the search order, so a wrong one cannot be recognised by comparing it.
One leftover reversal proves little, too. What all the leftovers on many maps have in common does.
"""

import numpy as np

from grader.authoring import Floats, Hooks, Ints

from .measures import distances, is_tour, length, savings, slack

_MAPS, _CITIES = 12, 11
_LEAST_EVIDENCE = 3


def why_not_optimal(student: Hooks, points: Floats, tour: Ints) -> str | None:
    """A sentence for the student, if one holds on every map. `points` and `tour` failed."""
    maps = [*np.random.default_rng(0).random((_MAPS, _CITIES, 2))]
    start = np.arange(_CITIES)
    answers = student.two_opt.many((each, start) for each in maps)
    diagnosis = None
    if all(map(is_tour, answers)):
        again = student.two_opt.many(zip(maps, answers, strict=True))
        if all((answer == start).all() for answer in answers):
            diagnosis = "You return the tour unchanged. Do you keep the reversals that you find?"
        elif all(map(is_tour, again)):
            diagnosis = _pattern([distances(each) for each in maps], answers, again)
    student.two_opt(points, tour)  # the report shows the last call
    return diagnosis


def _pattern(tables: list[Floats], answers: list[Ints], again: list[Ints]) -> str | None:
    runs = list(zip(tables, answers, again, strict=True))
    left = np.array([savings(table, answer) for table, answer, _ in runs])
    if left.any(axis=(1, 2)).sum() < _LEAST_EVIDENCE:
        return None
    progress = np.array([length(t, a) - length(t, b) for t, a, b in runs])
    if (
        progress.min() >= -slack(tables[0])
        and (progress > slack(tables[0])).sum() >= _LEAST_EVIDENCE
    ):
        return (
            "You stop too early: given its own answer, your two_opt shortens it further. A "
            "reversal can make others worthwhile, so go on until a whole pass changes nothing."
        )
    _, first, last = left.nonzero()
    closing, opening = last == _CITIES - 1, first == 1
    if closing.all():
        return "You overlook the closing edge, from the last city back to the first."
    if opening.all():
        return "You overlook the first edge, from the first city to the second."
    if (last - first == 1).all():
        return "You never reverse a segment of just two cities. That can shorten a tour too."
    if not any(savings(table**2, answer).any() for table, answer, _ in runs):
        return (
            "You compare squared distances. A sum of squares ranks tours unlike a sum of lengths."
        )
    return None
