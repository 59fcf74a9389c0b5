"""Why a two_opt leaves a tour that can be shortened.

Right answers differ with the search order, so a wrong one cannot be recognised by comparing it.
One leftover reversal proves little, too. What the leftovers on many tours have in common does.
"""

from collections.abc import Callable

import numpy as np

from grader.authoring import Floats, Hooks, Ints

from .strategies import crossed_tours, oval
from .verifying import Pairs, distances, is_longer, is_tour, why_improvable

UNCHANGED = "You return the tour unchanged. Do you keep the reversals that you find?"
GO_ON = "A reversal can make others worthwhile, so go on until a whole pass changes nothing."
SQUARED = "You compare squared distances. A sum of squares ranks tours unlike a sum of lengths."
MANHATTAN = "You add up the coordinates' absolute differences. Use Euclidean distance."
_ONLY = "On every tour tried, you leave only {}. Do the bounds of your loops reach that far?"
LAST_PAIR = _ONLY.format("the reversal of the last two cities")
FIRST_PAIR = _ONLY.format("the reversal of the second and third cities")
CLOSING_EDGE = _ONLY.format("reversals at the closing edge, from the last city back to the first")
FIRST_EDGE = _ONLY.format("reversals at the first edge, from the first city to the second")
NO_PAIRS = _ONLY.format("reversals of just two cities")

_BLIND_SPOTS: dict[str, Callable[..., Pairs]] = {
    LAST_PAIR: lambda i, j, n: (i == n - 3) & (j == n - 1),
    FIRST_PAIR: lambda i, j, n: (i == 0) & (j == 2),
    CLOSING_EDGE: lambda i, j, n: j == n - 1,
    FIRST_EDGE: lambda i, j, n: i == 0,
    NO_PAIRS: lambda i, j, n: (j - i == 2) | (j - i == n - 2),
}
"""Each is given the positions of two edges, and the number of cities. The narrowest come first."""


def why_not_optimal(student: Hooks, points: Floats, tour: Ints) -> str | None:
    """A sentence for the student, if one holds on every tour. `points` and `tour` failed."""
    trials = [(points, tour), *((oval(7), each) for each in crossed_tours(7))]
    trials += [
        (each, np.arange(11)) for each in np.random.RandomState(0).uniform(0, 5, (12, 11, 2))
    ]
    maps, answers = [each for each, _ in trials], student.two_opt.many(trials)
    diagnosis = None
    if all(map(np.array_equal, answers, (given for _, given in trials))):
        diagnosis = UNCHANGED
    elif all(map(is_tour, answers)):
        diagnosis = _stops_early(student, maps, answers) or _blind_spot(maps, answers)
    student.two_opt(points, tour)  # the report shows the last call
    return diagnosis


def _stops_early(student: Hooks, maps: list[Floats], answers: list[Ints]) -> str | None:
    again = student.two_opt.many(zip(maps, answers, strict=True))
    tables = list(map(distances, maps))
    if (
        all(map(is_tour, again))
        and any(map(is_longer, tables, answers, again))
        and not any(map(is_longer, tables, again, answers))
    ):
        return f"You stop too early: given its own answer, your two_opt shortens it more. {GO_ON}"
    return None


def _blind_spot(maps: list[Floats], answers: list[Ints]) -> str | None:
    tables = list(map(distances, maps))
    flawed = [(t, a) for t, a in zip(tables, answers, strict=True) if why_improvable(t, a)]
    if len(flawed) < 2:
        return None
    for diagnosis, overlooked in _BLIND_SPOTS.items():
        if not any(
            why_improvable(
                table, tour, excused=np.fromfunction(overlooked, table.shape, n=len(tour))
            )
            for table, tour in flawed
        ):
            return diagnosis
    other_measures = {
        SQUARED: [table**2 for table in tables],
        MANHATTAN: [abs(points[:, None] - points).sum(axis=2) for points in maps],
    }
    for diagnosis, others in other_measures.items():
        if not any(map(why_improvable, others, answers)):
            return diagnosis
    return None
