"""The groups of cases that several checks have."""

from typing import Any

from assignments.shared.steady import precise, steady, varied

from .strategies import (
    Pattern,
    all_pairs,
    most_pairs,
    rated,
    staircase,
    staircase_with_unrated,
    with_single_ratings,
    with_unrated,
)


def exactly(pattern: Pattern, n: int, m: int, d: int, n_iter: int = 2) -> dict[str, Any]:
    """Options that fix every size, as a steady case needs."""
    return {"pattern": pattern, "n": (n, n), "m": (m, m), "d": (d, d), "n_iter": (n_iter, n_iter)}


TALL = exactly(staircase, 6, 4, 3, n_iter=3)
WIDE = exactly(staircase, 4, 7, 2) | {"base": 1}
TINY = 1e-10
NO_RATING = "users and objects with no rating"
ONE_FACTOR = "a single factor (d = 1)"

ORDINARY = (
    varied(rated, 3, small=True, n=(2, 3), m=(2, 3), d=(2, 2), n_iter=(2, 2))
    + varied(rated, 2)
    + steady(rated, **TALL)
    + steady(rated, **WIDE)
)
UNRATED = varied(rated, 1, pattern=with_unrated, n=(5, 8), m=(5, 8), edge=NO_RATING) + steady(
    rated, **exactly(staircase_with_unrated, 6, 7, 2), edge=NO_RATING
)
EDGES = (
    UNRATED
    + steady(rated, **TALL, signed=True, edge="ratings of 0 and below")
    + steady(rated, **exactly(staircase, 4, 3, 1), edge=ONE_FACTOR)
    + steady(
        rated, **exactly(with_single_ratings, 4, 5, 3), edge="users and objects with one rating"
    )
    + steady(rated, **exactly(all_pairs, 1, 3, 2), edge="a single user")
    + steady(rated, **exactly(most_pairs, 44, 32, 2), edge="over 1,000 ratings")
    + precise(rated, **TALL, unit=TINY)
    + precise(rated, **WIDE, unit=1 / TINY)
)
