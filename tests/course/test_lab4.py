"""Lab 4: the reference and the checks' verdicts against brute force, and 2-opt's diagnoses."""

import itertools

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.special import factorial

from assignments.lab4_tsp import strategies, symptoms
from assignments.lab4_tsp.verifying import distances, is_longer, why_improvable
from grader.course.discovery import find_assignment
from solutions.lab4_tsp.reference import nearest_neighbor, tour_count, tour_length, two_opt


def random_map(n):
    rng = np.random.default_rng(n)
    return rng.random((n, 2)), rng.permutation(n)


def measured(points, tour):
    return cdist(points, points)[tour, [*tour[1:], tour[0]]].sum()


def largest_saving(points, tour):
    """Over every segment, including those that wrap around the end."""
    rotations = [np.roll(tour, shift).tolist() for shift in range(len(tour))]
    others = (r[:end][::-1] + r[end:] for r in rotations for end in range(1, len(tour)))
    return measured(points, tour) - min(measured(points, other) for other in others)


@pytest.mark.parametrize("n", [3, 4, 5, 6])
@pytest.mark.parametrize(("directed", "edge"), [(True, tuple), (False, frozenset)])
def test_count_is_the_number_of_different_edge_sets(n, directed, edge):
    orders = itertools.permutations(range(n))
    tours = {frozenset(edge((t[i - 1], t[i])) for i in range(n)) for t in orders}
    assert tour_count(n, directed) == len(tours)


def test_large_counts_are_exact():
    assert 2 * tour_count(60, False) == tour_count(60, True) == factorial(59, exact=True)


@pytest.mark.parametrize("n", [3, 4, 9, 25])
def test_reference_against_brute_force(n):
    points, tour = random_map(n)
    assert tour_length(points, tour) == pytest.approx(measured(points, tour))

    greedy = nearest_neighbor(points, 2)
    assert greedy[0] == 2
    assert sorted(greedy) == list(range(n))
    for step in range(1, n):
        assert cdist(points[greedy[step - 1], None], points[greedy[step:]]).argmin() == 0

    improved = two_opt(points, tour)
    assert sorted(improved) == list(range(n))
    assert measured(points, improved) <= measured(points, tour)
    assert largest_saving(points, improved) < 1e-12


@pytest.mark.parametrize("unit", [1e-15, 1e15])
def test_two_opt_does_not_depend_on_the_unit(unit):
    points, tour = random_map(20)
    assert (two_opt(points * unit, tour) == two_opt(points, tour)).all()


@pytest.mark.parametrize("n", [5, 6, 7, 12])
def test_the_checks_try_every_reversal(n):
    points, tour = random_map(n)
    saving = largest_saving(points, tour)
    assert why_improvable(distances(points), tour, saving - 1e-9)
    assert not why_improvable(distances(points), tour, saving + 1e-9)


def test_the_checks_compare_lengths():
    points, tour = random_map(9)
    better = two_opt(points, tour)
    gain = measured(points, tour) - measured(points, better)
    assert is_longer(distances(points), tour, better, gain - 1e-9)
    assert not is_longer(distances(points), tour, better, gain + 1e-9)


@pytest.mark.parametrize("n", [4, 5, 7, 8, 12, 24, 40])
def test_the_way_round_an_oval_is_the_only_way_without_a_crossing(n):
    sides = np.diff(strategies.oval(n), axis=0, append=strategies.oval(n)[:2])
    assert (sides[:-1, 0] * sides[1:, 1] > sides[:-1, 1] * sides[1:, 0]).all()


def test_small_maps_have_no_ties():
    assert len(set(pdist(strategies.NO_TIES))) == 21


BACKWARD_SCAN = """
import math
from grader import hookimpl

@hookimpl
def two_opt(points, tour):
    t, n, again = list(tour), len(tour), True
    def d(i, j):
        return math.dist(points[t[i]], points[t[j % n]])
    while again:
        again = False
        for j in range(n - 1, 1, -1):
            for i in range(0, j - 1):
                if d(i, j) + d(i + 1, j + 1) < d(i, i + 1) + d(j, j + 1) - 1e-9:
                    t[i + 1 : j + 1] = t[j:i:-1]
                    again = True
    return t
"""


def test_another_search_order_is_right(grade_text):
    result = grade_text(BACKWARD_SCAN, "lab4", only=["two_opt"])
    assert result.score == result.max_score


@pytest.mark.parametrize(
    ("right", "wrong", "check", "diagnosis"),
    [
        ("range(n - 1,", "range(n - 2,", "every_crossing", symptoms.CLOSING_EDGE),
        ("j - 1):", "min(j - 1, n - 3)):", "every_crossing", symptoms.LAST_PAIR),
        ("range(0,", "range(1,", "every_crossing", symptoms.FIRST_EDGE),
        ("j - 1)", "j - 2)", "every_crossing", symptoms.NO_PAIRS),
        ("n]])", "n]]) ** 2", "ends_optimal", symptoms.SQUARED),
        ("while again", "if again", "ends_optimal", symptoms.GO_ON),
        ("1e-9", "1e-5", "small_gains_count", "too coarse"),
    ],
)
def test_mistakes_are_named_in_another_search_order(grade_text, right, wrong, check, diagnosis):
    result = grade_text(BACKWARD_SCAN.replace(right, wrong), "lab4", only=[check])
    assert diagnosis in result.checks[0].diagnosis


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("j - 1):", "min(j - 1, n - 3)):"),
        ("j - 1):", "min(j - 1, 30)):"),
        ("tour), True", "tour), len(tour) <= 30"),
        ("1e-9", "1e-7"),
    ],
)
def test_a_two_opt_that_is_wrong_only_at_an_edge_loses_a_little(grade_text, right, wrong):
    result = grade_text(BACKWARD_SCAN.replace(right, wrong), "lab4", only=["two_opt"])
    assert 0.75 * result.max_score <= result.score < result.max_score


def test_a_loop_that_rounding_keeps_going_is_asked_about(grade_text):
    endless = BACKWARD_SCAN.replace(
        "d(i, j) + d(i + 1, j + 1) < d(i, i + 1) + d(j, j + 1) - 1e-9",
        "d(i, j) + d(i + 1, j + 1) - d(i, i + 1) - d(j, j + 1) < 0",
    )
    limits = find_assignment("lab4").limits._replace(call_seconds=0.2)
    (check,) = grade_text(endless, "lab4", only=["never_longer"], limits=limits).checks
    assert check.status == "timeout"
    assert "threshold" in check.diagnosis


def test_a_large_number_for_infinity_costs_one_edge(grade_text):
    result = grade_text(
        """
        import math

        def nearest_neighbor(points, start):
            tour = [start]
            for _ in points[1:]:
                options = [(math.dist(points[tour[-1]], p), n) for n, p in enumerate(points)]
                tour.append(min([(99999, 0)] + [o for o in options if o[1] not in tour])[1])
            return tour
        """,
        "lab4",
        only=["nearest_neighbor"],
    )
    assert result.max_score - 1 < result.score < result.max_score
    assert "infinity" in result.checks[1].diagnosis
