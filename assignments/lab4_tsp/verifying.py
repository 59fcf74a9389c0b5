"""What must hold of a tour.

This file ships to students. So it only finds fault, in words: no function here returns a tour's
length, a gain or a move, and none reverses a segment.
"""

import numpy as np

from grader.authoring import Floats, Ints, expect

SLACK = 0.025
"""A gain that an ordinary map forgives. It is more than rounding distances to 0.01 can hide."""

Pairs = np.typing.NDArray[np.bool_]
"""At [i, j]: something about the edges that leave positions i and j of a tour."""


def distances(points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def is_tour(tour: Ints) -> bool:
    return sorted(tour.tolist()) == list(range(len(tour)))


def expect_tour(tour: Ints) -> None:
    if missing := set(range(len(tour))) - set(tour.tolist()):
        message = f"A tour lists each city from 0 to {len(tour) - 1} once."
        expect(False, f"{message} Yours lacks city {min(missing)}.")


def at_the_bounds(n: int) -> Pairs:
    """The pairs that a slip in a loop's bounds leaves out.

    They hold the first or the closing edge, or have only one edge between them.
    """
    i, j = np.ogrid[:n, :n]
    return np.asarray((i == 0) | (j == n - 1) | (j - i == 2))


def why_improvable(
    table: Floats, tour: Ints, slack: float = SLACK, excused: Pairs | bool = False
) -> str | None:
    """Names two edges that are better joined the other way, if there are any but the `excused`."""
    heads = np.roll(tour, -1)
    edges = table[tour, heads]
    excess = edges[:, None] + edges - table[tour][:, tour] - table[heads][:, heads]
    excess = np.where(excused, 0, np.triu(excess, 2))
    if excess.max() <= slack:
        return None
    i, j = divmod(excess.argmax(), len(tour))
    return (
        f"Your tour gets {excess.max():.4g} shorter if its edges {tour[i]}–{heads[i]} and "
        f"{tour[j]}–{heads[j]} become {tour[i]}–{tour[j]} and {heads[i]}–{heads[j]}."
    )


def is_longer(table: Floats, tour: Ints, other: Ints, slack: float = SLACK) -> bool:
    """Whether `tour` is longer than `other`, by more than the slack."""
    surplus = np.zeros_like(table)
    surplus[tour, np.roll(tour, 1)] += 1
    surplus[other, np.roll(other, 1)] -= 1
    return bool(np.vdot(surplus, table) > slack)
