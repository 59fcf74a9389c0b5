"""Ratings and factors. `n`, `m` and `d` are ranges: of users, of objects and of factors."""

from collections.abc import Callable

import numpy as np

from grader.authoring import Bools, Draw, Inputs, Range

Pattern = Callable[[Draw, int, int], Bools]
"""Draws which pairs are rated, for so many users and objects."""


def any_pairs(draw: Draw, n: int, m: int) -> Bools:
    """From Hypothesis. Every user and object has two ratings or more, so no edge is met."""
    from hypothesis import strategies as st

    seen = np.zeros((n, m), bool)
    for row in seen:
        row[sorted(draw(st.sets(st.integers(0, m - 1), min_size=2)))] = True
    for column in seen.T:
        if column.sum() < 2:
            column[sorted(draw(st.sets(st.integers(0, n - 1), min_size=2, max_size=2)))] = True
    return seen


def staircase(draw: Draw, n: int, m: int) -> Bools:
    """The first two users rate everything, and each later one less, down to two objects."""
    counts = np.linspace(m, 2, n - 1).round()
    return np.asarray(draw.rng.permutation(m) < np.r_[m, counts][:, None])


def third_of_pairs(draw: Draw, n: int, m: int) -> Bools:
    """Each user leaves most objects unrated, and each object has a rating if n ≥ 3."""
    return np.asarray((np.arange(n)[:, None] + draw.rng.permutation(m)) % 3 == 0)


def most_pairs(draw: Draw, n: int, m: int) -> Bools:
    return draw.rng.random((n, m)) < 0.8


def all_pairs(draw: Draw, n: int, m: int) -> Bools:
    return np.ones((n, m), bool)


def with_unrated(draw: Draw, n: int, m: int, others: Pattern = any_pairs) -> Bools:
    """The first, the third and the last user and object have no rating."""
    seen = np.insert(others(draw, n - 3, m - 3), [0, 1, n - 3], False, axis=0)
    return np.insert(seen, [0, 1, m - 3], False, axis=1)


def staircase_with_unrated(draw: Draw, n: int, m: int) -> Bools:
    return with_unrated(draw, n, m, staircase)


def with_single_ratings(draw: Draw, n: int, m: int) -> Bools:
    """The last user and the last object have one rating each."""
    seen = np.pad(staircase(draw, n - 1, m - 1), (0, 1))
    seen[-1, 0] = seen[0, -1] = True
    return seen


def rated(
    draw: Draw,
    pattern: Pattern = any_pairs,
    n: Range = (2, 8),
    m: Range = (2, 8),
    d: Range = (2, 4),
    n_iter: Range = (2, 3),
    signed: bool = False,
    unit: float = 1,
) -> Inputs:
    """Ratings from 1 up, or `signed` ones that include 0 and −1. The `unit` does not change L."""
    n_users, n_objects, size = draw.size(*n), draw.size(*m), draw.size(*d)
    users, objects = draw.rng.permutation(np.argwhere(pattern(draw, n_users, n_objects))).T
    U, V = draw.normal(n_users, size), draw.normal(n_objects, size)
    ratings = 1 + abs(1 + draw.normal(len(users)) * (1 if draw.small else 1.5))
    ratings[ratings.argmax()] += 2  # so that more is left after centring than the prior removes
    if signed:
        ratings -= 3
        ratings[::3], ratings[1::6] = 0, -1
    # From a start of too low a rank, rounding errors decide where the iterations go.
    draw.assume(np.linalg.svd(V, compute_uv=False).min() > 0.2)
    return {
        "users": users,
        "objects": objects,
        "ratings": ratings * unit,
        "U": U * unit**0.5,
        "V": V * unit**0.5,
        "n_users": n_users,
        "lam": (3.0 if draw.small else draw.positive(2.5, 3.5)) / unit,
        "sigma2": (0.25 if draw.small else draw.positive(0.15, 0.25)) * unit**2,
        "n_iter": draw.size(*n_iter),
        "is_easy": False,
    }


def one_taste(draw: Draw) -> Inputs:
    """A full table of rank 1 and a weak prior, so that any iteration fits it closely."""
    case = rated(draw, all_pairs, n=(4, 4), m=(3, 3), d=(2, 2), n_iter=(3, 3))
    ratings = (1.0 + case["users"]) * (1 + case["objects"])
    return case | {"ratings": ratings, "lam": 0.1, "sigma2": 0.1, "is_easy": True}


def corners_unrated(draw: Draw, n: int, m: int) -> Bools:
    seen = all_pairs(draw, n, m)
    seen[:: n - 1, :: m - 1] = False
    return seen


def extreme_tastes(draw: Draw) -> Inputs:
    """The pairs that are not rated deserve ratings far beyond all that are given."""
    case = rated(draw, corners_unrated, n=(5, 5), m=(4, 4), d=(2, 2), n_iter=(6, 6))
    liking = np.outer([-3, -1, 0.5, 1, 3], [-2.5, -0.5, 1, 3])
    return case | {"ratings": 4.3 + liking[case["users"], case["objects"]]}
