"""The work that every grader does. It needs only numpy, and each peer imports this same file.

A property returns two values that must be close.
"""

import numpy as np

EXAMPLES = 100


def clustering(draw):
    """As the course's strategies do it: Hypothesis picks sizes and a seed, numpy the numbers."""
    from hypothesis import strategies as st

    n, d, k = draw(st.integers(1, 30)), draw(st.integers(1, 4)), draw(st.integers(1, 5))
    return _case(n, d, k, draw(st.integers(0, 2**24)))


def _case(n, d, k, seed):
    rng = np.random.default_rng(seed)
    return {
        "X": rng.normal(size=(n, d)),
        "centroids": rng.normal(size=(k, d)),
        "labels": rng.integers(k, size=n),
    }


def rows_go_to_the_nearest(student, reference, X, centroids, labels):
    expected = reference.assign(X, centroids)
    return student.assign(X, centroids), expected


def centroids_move_to_the_means(student, reference, X, centroids, labels):
    expected = reference.update(X, labels, centroids)
    return student.update(X, labels, centroids), expected


def objective_sums_the_squares(student, reference, X, centroids, labels):
    expected = reference.objective(X, labels, centroids)
    return student.objective(X, labels, centroids), expected


def assigning_never_raises_the_objective(student, reference, X, centroids, labels):
    before = reference.objective(X, labels, centroids)
    after = ((X - centroids[student.assign(X, centroids)]) ** 2).sum()
    return max(before, after), before


def updating_never_raises_the_objective(student, reference, X, centroids, labels):
    before = reference.objective(X, labels, centroids)
    after = ((X - student.update(X, labels, centroids)[labels]) ** 2).sum()
    return max(before, after), before


def objective_ignores_a_shift(student, reference, X, centroids, labels):
    expected = reference.objective(X, labels, centroids)
    return student.objective(X + 3, labels, centroids + 3), expected


PROPERTIES = [
    rows_go_to_the_nearest,
    centroids_move_to_the_means,
    objective_sums_the_squares,
    assigning_never_raises_the_objective,
    updating_never_raises_the_objective,
    objective_ignores_a_shift,
]
FIXED = [(PROPERTIES[n % 3], (10 + n, 2, 3, n)) for n in range(10)]


def fixed_case(number):
    return _case(*FIXED[number][1])


def assert_holds(holds, student, reference, case):
    """How the peers compare."""
    actual, expected = holds(student, reference, **case)
    assert np.allclose(actual, expected, rtol=1e-6)


def fixed_test(number, student, reference):
    assert_holds(FIXED[number][0], student, reference, fixed_case(number))
