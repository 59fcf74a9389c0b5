import numpy as np

from assignments.shared.hints import SMALL_UNITS
from grader.authoring import (
    Floats,
    Hooks,
    Ints,
    Seed,
    cases,
    check,
    diagnosing,
    expect,
    expect_close,
)

from .sampling import expect_squared_distance_law, expect_uniform, row_numbers
from .strategies import (
    assignment,
    clusters,
    emptied_start,
    first_picks,
    kmeans_start,
    later_picks,
    repeated_rows,
    slow_start,
)

TINY = 1e-9
"""A unit in which distances are below any fixed tolerance."""
LARGE_UNITS = "You are right except on data in very large units. Is a number standing for infinity?"
EMPTY = "You are right except when a cluster is empty. It keeps the centroid that it had last."
CLUSTERS = (
    cases(clusters, 3, small=True, n=(3, 5), k=(2, 2))
    + cases(clusters, 4, n=(8, 30), d=(2, 5))
    + cases(clusters, 1, n=(6, 12), d=(1, 1))
    + cases(clusters, 1, k=(1, 1), d=(2, 3))
    + cases(clusters, 1, n=(3, 3), k=(3, 3), d=(2, 4))  # one row each
    + cases(clusters, 1, n=(6, 12), d=(2, 3), unit=TINY, hint=SMALL_UNITS)
    + cases(clusters, 1, large=True, n=(12, 1400), k=(2, 12), d=(2, 2))
)


def _expect_indices(labels: Ints, k: int) -> None:
    in_range = ((labels >= 0) & (labels < k)).all()
    expect(in_range, f"Labels must be the centroids' indices, from 0 to {k - 1}.")


def _seeded_runs(student: Hooks, X: Floats, k: int, seed: int, runs: int) -> Ints:
    """The numbers of the rows picked, one line per run."""
    answers = student.kmeans_plus_plus.many((X, k, Seed(seed + run)) for run in range(runs))
    return row_numbers(np.array(answers), X)


@check(
    "kmeans_plus_plus",
    points=3,
    on=cases(first_picks, 1, small=True, copies=[1, 1, 1], k=2, runs=80)
    + cases(first_picks, 1, ties=True, copies=[1, 1, 1, 27], k=1, runs=70),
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
    on=cases(repeated_rows, 2, small=True, k=(2, 4), d=(1, 2), copies=(0, 2))
    + cases(repeated_rows, 2, ties=True, k=(4, 8), d=(2, 4), copies=(3, 9))
    + cases(repeated_rows, 1, ties=True, k=(1, 1), d=(2, 3))
    + cases(repeated_rows, 1, ties=True, k=(12, 12), d=(1, 1), unit=TINY, hint=SMALL_UNITS)
    + cases(repeated_rows, 1, ties=True, large=True, k=(3, 3), d=(2, 2), copies=(0, 1400)),
)
def seeding_rows(student: Hooks, X: Floats, k: int, seed: int) -> None:
    """kmeans_plus_plus returns k different rows of X."""
    for run in range(2):
        picks = row_numbers(student.kmeans_plus_plus(X, k, Seed(seed + run)), X)
        message = "A point was picked twice. At distance 0 from a pick, a row has no chance."
        expect(len(set(picks.tolist())) == k, message)


@check(
    "kmeans_assign",
    points=7,
    on=cases(assignment, 3, small=True, k=(2, 3), d=(1, 2))
    + cases(assignment, 4, n=(10, 60), k=(3, 6), d=(2, 5))
    + cases(assignment, 1, n=(60, 70), k=(5, 6), d=(5, 6))
    + cases(assignment, 1, n=(6, 12), d=(1, 1))
    + cases(assignment, 1, k=(1, 1))
    + cases(assignment, 1, n=(1, 1), d=(2, 3))
    + cases(assignment, 1, n=(20, 30), k=(3, 5), unit=TINY, hint=SMALL_UNITS)
    + cases(assignment, 1, n=(20, 30), k=(3, 5), unit=1 / TINY, hint=LARGE_UNITS)
    + cases(assignment, 1, ties=True, n=(3, 4), k=(3, 3), d=(2, 2), tied=True)
    + cases(assignment, 1, large=True, n=(12, 80), k=(2, 14), d=(2, 2))
    + cases(assignment, 1, large=True, n=(12, 1400), k=(2, 2), d=(2, 2)),
)
def nearest_centroids(student: Hooks, X: Floats, centroids: Floats, nearest: Floats) -> None:
    """kmeans_assign finds each row's nearest centroid."""
    labels = student.kmeans_assign(X, centroids)
    _expect_indices(labels, len(centroids))
    is_right = nearest[np.arange(len(X)), labels] > 0
    expected, row = np.where(is_right, labels, nearest.argmax(axis=1)), is_right.argmin()
    message = f"Row {row} has label {labels[row]}, but centroid {expected[row]} is nearer."
    expect(is_right.all(), message, expected=expected, actual=labels)


@check("kmeans_update", points=6, on=CLUSTERS)
def cluster_means(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, centroids: Floats
) -> None:
    """kmeans_update gives each cluster's mean."""
    expected = reference.kmeans_update(X, labels, centroids)
    expect_close(student.kmeans_update(X, labels, centroids), expected, "the new centroids")


@check(
    "kmeans_update",
    points=3,
    on=cases(clusters, 1, small=True, k=(2, 3), empty=-1)
    + cases(clusters, 1, n=(5, 12), k=(3, 4), d=(2, 3), empty=0)
    + cases(clusters, 1, n=(5, 12), k=(3, 4), d=(2, 3), empty=-1)
    + cases(clusters, 1, n=(1, 2), k=(4, 5), empty=1),
)
def empty_cluster(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, centroids: Floats
) -> None:
    """Only an empty cluster keeps its old centroid."""
    expected = reference.kmeans_update(X, labels, centroids)
    actual = student.kmeans_update(X, labels, centroids)
    others_right = np.allclose(actual[labels], expected[labels], atol=1e-6 * abs(X).max())
    with diagnosing(EMPTY if others_right else None):
        expect_close(actual, expected, "the new centroids")


@check(
    "kmeans_objective",
    points=5,
    on=CLUSTERS + cases(clusters, 1, n=(5, 12), k=(3, 4), d=(2, 3), empty=0),
)
def objective(student: Hooks, reference: Hooks, X: Floats, labels: Ints, centroids: Floats) -> None:
    """kmeans_objective adds up the squared distances."""
    expected = reference.kmeans_objective(X, labels, centroids)
    expect_close(student.kmeans_objective(X, labels, centroids), expected, "the objective")


@check(
    "kmeans",
    points=9,
    on=cases(kmeans_start, 3, small=True, n=(4, 6), k=(2, 2), d=(1, 2), n_iter=(1, 3))
    + cases(kmeans_start, 4, n=(20, 40), k=(3, 5), d=(2, 4), n_iter=(3, 6))
    + cases(kmeans_start, 1, d=(2, 3), n_iter=(1, 1))
    + cases(kmeans_start, 1, n=(5, 6), k=(1, 2), n_iter=(12, 12))
    + cases(kmeans_start, 1, n=(8, 12), k=(3, 3), d=(2, 2), stranded=True, hint=EMPTY)
    + cases(
        kmeans_start, 1, n=(30, 40), k=(4, 5), d=(1, 2), n_iter=(4, 4), unit=TINY, hint=SMALL_UNITS
    )
    + cases(slow_start, 1, n=(30, 40), n_iter=(4, 4), unit=TINY, hint=SMALL_UNITS)
    + cases(emptied_start, 1, hint=EMPTY)
    + cases(slow_start, 1, large=True, n=(10, 100), n_iter=(2, 24))
    + cases(kmeans_start, 1, large=True, n=(5, 1400), k=(2, 2), d=(2, 2), n_iter=(2, 2)),
)
def kmeans_history(
    student: Hooks, reference: Hooks, X: Floats, centroids: Floats, n_iter: int
) -> None:
    """kmeans records the centroids after every iteration."""
    expected = reference.kmeans(X, centroids, n_iter)
    actual = student.kmeans(X, centroids, n_iter)
    for t, (mine, right) in enumerate(zip(actual, expected, strict=True)):
        expect_close(mine, right, f"history[{t}], the centroids after iteration {t + 1}")


@check(
    "kmeans",
    "kmeans_assign",
    "kmeans_objective",
    points=3,
    on=cases(kmeans_start, 1, small=True, n=(5, 6), k=(2, 2), d=(1, 1), n_iter=(2, 3))
    + cases(kmeans_start, 3, n=(20, 30), k=(3, 4), d=(2, 3), n_iter=(4, 6)),
)
def objective_falls(
    student: Hooks, reference: Hooks, X: Floats, centroids: Floats, n_iter: int
) -> None:
    """The k-means objective falls, and never rises."""
    must_move = not np.allclose(reference.kmeans(X, centroids, 1), centroids, rtol=0.01, atol=0)
    states = [centroids, *student.kmeans(X, centroids, n_iter)]
    labels = student.kmeans_assign.many((X, state) for state in states)
    _expect_indices(np.array(labels), len(centroids))
    calls = [(X, *pair) for pair in zip(labels, states, strict=True)]
    values = np.array(student.kmeans_objective.many(calls))
    shown = "Shown: your objective at the start and after each iteration."
    never_rises = (np.diff(values) <= 1e-6 * abs(values[0])).all()
    expect(never_rises, f"The objective rose. {shown}", actual=values)
    has_fallen = values[-1] < values[0] or not must_move
    expect(has_fallen, f"The objective never fell. {shown}", actual=values)
