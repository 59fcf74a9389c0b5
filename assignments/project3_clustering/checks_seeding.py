import numpy as np

from assignments.shared.edges import FIXED_CONSTANT, MANY_ROWS, ONE_FEATURE, ONE_GROUP, SMALL_UNITS
from grader.authoring import Floats, Hooks, Ints, Seed, cases, check, expect

from .sampling import expect_squared_distance_law, expect_uniform, row_numbers
from .strategies_seeding import drawn_copies, first_picks, later_picks, repeated_rows

REPEATS = "rows that repeat"
_RUNS_THAT_MUST_VARY = 6
"""So many right runs on a dozen rows are all the same far less than once in a billion."""


def _seeded_runs(student: Hooks, X: Floats, k: int, seed: int, runs: int) -> Ints:
    """The numbers of the rows picked, one line per run."""
    answers = student.kmeans_plus_plus.many((X, k, Seed(seed + run)) for run in range(runs))
    return row_numbers(np.array(answers), X)


@check(
    "kmeans_plus_plus",
    points=3,
    on=cases(first_picks, 1, small=True, copies=[1, 1, 1], runs=80)
    + cases(first_picks, 1, ties=True, copies=[1, 1, 1, 27], runs=70, edge=REPEATS),
)
def seeding_first(student: Hooks, X: Floats, k: int, seed: int, runs: int) -> None:
    """The first pick is uniform over the rows."""
    expect_uniform(_seeded_runs(student, X, k, seed, runs)[:, 0], X)


@check(
    "kmeans_plus_plus",
    points=8,
    on=cases(later_picks, 1, small=True, k=4, runs=520)
    + cases(later_picks, 1, ties=True, k=4, runs=60),
)
def seeding_later(student: Hooks, X: Floats, k: int, seed: int, runs: int, gaps: Floats) -> None:
    """Later picks are weighted by squared distance."""
    expect_squared_distance_law(_seeded_runs(student, X, k, seed, runs), X, gaps)


# After the two laws, whose diagnoses say why a row repeats: a report explains the first failure.
@check(
    "kmeans_plus_plus",
    points=3,
    on=cases(repeated_rows, 2, small=True, k=(2, 4), d=(2, 2))
    + cases(repeated_rows, 1, ties=True, k=(12, 12), runs=_RUNS_THAT_MUST_VARY)
    + cases(drawn_copies, 2, ties=True, edge=REPEATS)
    + cases(repeated_rows, 1, ties=True, k=(1, 1), edge=ONE_GROUP)
    + cases(repeated_rows, 1, ties=True, k=(3, 4), d=(1, 1), edge=ONE_FEATURE)
    + cases(
        repeated_rows, 1, ties=True, k=(12, 12), unit=1e-9, edge=SMALL_UNITS, hint=FIXED_CONSTANT
    )
    + cases(repeated_rows, 1, ties=True, k=(3, 3), d=(2, 2), copies=1100, edge=MANY_ROWS),
)
def seeding_rows(student: Hooks, X: Floats, k: int, seed: int, runs: int) -> None:
    """kmeans_plus_plus returns k different rows of X."""
    orders = set(map(tuple, _seeded_runs(student, X, k, seed, runs).tolist()))
    for picks in orders:
        message = "A point was picked twice. At distance 0 from a pick, a row has no chance."
        expect(len(set(picks)) == k, message, actual=X[list(picks)])
    message = f"In {runs} runs with different seeds, the same rows came in the same order."
    expect(len(orders) > 1 or runs < _RUNS_THAT_MUST_VARY, message)
