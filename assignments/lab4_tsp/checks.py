import numpy as np

from assignments.shared.hints import SMALL_UNITS
from grader.authoring import Floats, Hooks, Ints, cases, check, expect, expect_close

from .measures import distances, is_tour, length, savings, slack
from .strategies import cities, count, from_zero, one_crossing, polished, sliver, wide_crossing
from .symptoms import why_not_optimal

TWINS = (
    "You are right except when cities share a place. Tell them apart by number: a distance of 0 "
    "does not mean the same city."
)
FAR = "You are right except on a very large map. Does a large number stand for infinity?"
MAPS = (
    cases(cities, 4, small=True, n=(3, 5))
    + cases(cities, 8)
    + cases(cities, 1, n=(3, 3))
    + cases(cities, 1, n=(8, 14), unit=1e-8, hint=SMALL_UNITS)
    + cases(cities, 1, n=(8, 14), unit=1e7, hint=FAR)
)


def expect_tour(tour: Ints) -> None:
    if missing := set(range(len(tour))) - set(tour.tolist()):
        message = f"A tour lists each city from 0 to {len(tour) - 1} once."
        expect(False, f"{message} Yours lacks city {min(missing)}.")


def expect_tour_from(tour: Ints, start: int) -> None:
    expect_tour(tour)
    expect(tour[0] == start, f"Your tour begins at city {tour[0]}, not at city {start}.")


def expect_optimal(student: Hooks, points: Floats, tour: Ints, answer: Ints) -> None:
    expect_tour(answer)
    saved = savings(distances(points), answer)
    if saved.any():
        i, j = np.unravel_index(saved.argmax(), saved.shape)
        message = (
            f"Your tour gets {saved[i, j]:.4g} shorter if its positions {i} to {j} (from city "
            f"{answer[i]} to city {answer[j]}) are reversed."
        )
        expect(False, message, actual=answer, diagnosis=why_not_optimal(student, points, tour))


@check(
    "tour_count",
    points=8,
    on=cases(count, 3, small=True, n=(3, 5), directed=True)
    + cases(count, 3, small=True, n=(3, 5), directed=False)
    + cases(count, 4, n=(5, 18), directed=True)
    + cases(count, 4, n=(5, 18), directed=False),
)
def counts_tours(student: Hooks, reference: Hooks, n: int, directed: bool) -> None:
    """tour_count counts each tour once."""
    expected = reference.tour_count(n, directed)
    actual = student.tour_count(n, directed)
    expect(actual == expected, "Wrong number of tours.", expected=expected, actual=actual)


@check(
    "tour_count",
    points=6,
    on=cases(count, 1, small=True, n=(25, 25), directed=False)
    + cases(count, 2, n=(25, 60), directed=True)
    + cases(count, 2, n=(25, 60), directed=False),
)
def counts_are_exact(student: Hooks, reference: Hooks, n: int, directed: bool) -> None:
    """Counts beyond 64 bits are exact."""
    expected = reference.tour_count(n, directed)
    actual = student.tour_count(n, directed)
    rounded = (
        "Only your leading digits are right: the count has passed through a float, which keeps "
        "about 16 of them. In Python, / always gives a float."
    )
    diagnosis = rounded if abs(actual - expected) * 10**12 < expected else None
    message = "Wrong number of tours."
    expect(actual == expected, message, expected=expected, actual=actual, diagnosis=diagnosis)


@check(
    "tour_length",
    points=6,
    on=MAPS + cases(cities, 1, twins=True) + cases(cities, 1, large=True, n=(3, 300)),
)
def length_value(student: Hooks, reference: Hooks, points: Floats, tour: Ints) -> None:
    """tour_length adds up all n edges."""
    expected = reference.tour_length(points, tour)
    expect_close(student.tour_length(points, tour), expected, "the length")


@check("tour_length", points=4, on=cases(cities, 2, small=True, n=(4, 5)) + cases(cities, 3))
def same_tour_same_length(student: Hooks, points: Floats, tour: Ints) -> None:
    """Length ignores rotation and direction."""
    doubled, backward, rotated, given = student.tour_length.many(
        [(2 * points, tour), (points, tour[::-1]), (points, np.roll(tour, -1)), (points, tour)]
    )
    for other, change in (rotated, "from its second city"), (backward, "backward"):
        message = f"This tour measures {given:.6g}, but {other:.6g} when it is listed {change}."
        expect(abs(other - given) <= 1e-6 * abs(given), message)
    expect(
        given > 0 and abs(doubled / given - 2) <= 1e-6,
        f"This tour measures {given:.6g}, and {doubled:.6g} with every coordinate doubled. A "
        "length is positive, and doubles with the map.",
    )


@check(
    "nearest_neighbor",
    points=6,
    on=MAPS + cases(cities, 2, ties=True, twins=True, hint=TWINS) + cases(from_zero, 1),
)
def greedy_is_a_tour(student: Hooks, points: Floats, start: int) -> None:
    """The greedy tour visits each city once."""
    expect_tour_from(student.nearest_neighbor(points, start), start)


@check(
    "nearest_neighbor",
    points=20,
    on=MAPS
    + cases(from_zero, 1)
    + cases(cities, 2, ties=True, grid=True, n=(8, 14))
    + cases(cities, 2, ties=True, twins=True, hint=TWINS)
    + cases(cities, 1, large=True, n=(3, 120)),
)
def always_the_nearest(student: Hooks, points: Floats, start: int) -> None:
    """Each move goes to the nearest city left."""
    tour = student.nearest_neighbor(points, start)
    expect_tour_from(tour, start)
    table = distances(points[tour])
    taken = table.diagonal(1)
    passed_over = np.triu(table[:-1] < taken[:, None] * (1 - 1e-9), 2)
    for here, nearer in np.argwhere(passed_over)[:1]:
        expect(
            False,
            f"From city {tour[here]} you go to city {tour[here + 1]}, at distance "
            f"{taken[here]:.6g}. City {tour[nearer]} is unvisited and nearer: "
            f"{table[here, nearer]:.6g}.",
        )


@check(
    "two_opt",
    points=10,
    on=cases(cities, 4, small=True, n=(4, 6))
    + cases(cities, 1, n=(3, 3))
    + cases(cities, 3, n=(10, 12))
    + cases(polished, 4, n=(18, 22)),
)
def never_longer(student: Hooks, points: Floats, tour: Ints) -> None:
    """two_opt shortens, and never lengthens."""
    answer = student.two_opt(points, tour)
    expect_tour(answer)
    table = distances(points)
    before, after = length(table, np.array([tour, answer]))
    message = f"Your tour measures {after:.6g}, and the given one only {before:.6g}."
    helpful = np.count_nonzero(savings(table, tour))
    needless = (
        "No reversal shortens the given tour, so it needs no change. You start from another tour, "
        "or keep a change that does not lower the Euclidean length."
    )
    expect(after <= before + slack(table), message, diagnosis=None if helpful else needless)
    # Where this many reversals help, even a search with gaps finds one.
    if after >= before - slack(table) and helpful >= 10:
        expect_optimal(student, points, tour, answer)


@check(
    "two_opt",
    points=12,
    on=cases(one_crossing, 2, small=True, n=(4, 5))
    + cases(one_crossing, 1, n=(7, 8))
    + cases(wide_crossing, 1, n=(26, 30)),
)
def every_crossing(student: Hooks, points: Floats, tours: Ints) -> None:
    """two_opt undoes a crossing anywhere."""
    for tour in tours:
        expect_optimal(student, points, tour, student.two_opt(points, tour))


@check("two_opt", points=4, on=cases(sliver, 1))
def small_gains_count(student: Hooks, points: Floats, tour: Ints) -> None:
    """two_opt also takes gains that are small."""
    stretched = points / points.max(axis=0)
    control, answer = student.two_opt.many([(stretched, tour), (points, tour)])
    expect_tour(answer)
    if is_tour(control) and not savings(distances(stretched), control).any():
        saved = savings(distances(points), answer).max()
        expect(
            not saved,
            f"A reversal still shortens your tour by {saved:.3g}.",
            diagnosis="You undo this crossing in a square, but not in a thin rectangle. Your "
            "threshold for a gain is too coarse, or your distances are rounded.",
        )
    expect_optimal(student, points, tour, answer)


@check(
    "two_opt",
    points=24,
    on=cases(cities, 5, small=True, n=(4, 6))
    + cases(cities, 14, n=(11, 14))
    + cases(cities, 1, n=(8, 12), unit=0.01)
    + cases(cities, 1, n=(8, 12), unit=10)
    + cases(cities, 1, ties=True, grid=True, n=(8, 12))
    + cases(cities, 1, ties=True, twins=True, n=(8, 12))
    + cases(cities, 1, n=(20, 20)),
)
def ends_optimal(student: Hooks, points: Floats, tour: Ints) -> None:
    """No segment reversal shortens your final tour."""
    expect_optimal(student, points, tour, student.two_opt(points, tour))
