"""Inputs for k-means++. `k` and `d` are the ranges that sizes are drawn from."""

import numpy as np

from grader.authoring import Draw, Inputs, Range

from .strategies_kmeans import distinct_rows, squared_gaps

# Placed so that the likely wrong laws of k-means++ differ from the right one in few runs.
SIX_ROWS = np.array([[8.0, 1], [0, 9], [2, 0], [7, 1], [7, 2], [4, 2]])


def repeated_rows(
    draw: Draw, k: Range, d: Range = (2, 4), copies: int = 0, runs: int = 2, unit: float = 1
) -> Inputs:
    """Exactly k distinct rows, and before them `copies` more of the first."""
    rows = distinct_rows(draw, draw.size(*k), draw.size(*d))
    X = np.vstack([rows[:1]] * copies + [rows]) * unit
    return {"X": X, "k": len(rows), "seed": draw.seed(), "runs": runs}


def drawn_copies(draw: Draw) -> Inputs:
    """Hypothesis chooses which rows repeat, and where their copies stand."""
    from hypothesis import strategies as st

    case = repeated_rows(draw, k=(4, 6))
    numbers = list(range(case["k"]))
    copies = draw(st.lists(st.sampled_from(numbers), min_size=6, max_size=12))
    return case | {"X": case["X"][draw(st.permutations(numbers + copies))]}


def first_picks(draw: Draw, copies: list[int], runs: int) -> Inputs:
    """Row i stands copies[i] times."""
    X = np.repeat(distinct_rows(draw, len(copies), 2), copies, axis=0)
    return {"X": X, "k": 2, "seed": draw.seed(), "runs": runs}


def later_picks(draw: Draw, k: int, runs: int) -> Inputs:
    """Six rows in the plane if small. If not, rows on which other kinds of distance disagree.

    `gaps[i, j]` is the squared distance between rows i and j.
    """
    if draw.small:
        # The same runs on every seed, so that a law which is nearly right always gets one verdict.
        X, seed = SIX_ROWS + draw.normal(2), 0
    else:
        axes, diagonals = 4 * np.eye(16)[:3], draw.rng.choice([-1.0, 1.0], (2, 16))
        rows = np.vstack([axes, diagonals, draw.normal(7, 16) / 20]) + draw.normal(16)
        X, seed = 10 * draw.rng.permutation(rows), draw.seed()
    return {"X": X, "k": k, "seed": seed, "runs": runs, "gaps": squared_gaps(draw, X, X)}
