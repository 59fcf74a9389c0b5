"""Inputs made of several Gaussians. `n`, `k` and the like are the ranges that sizes are drawn from.

Outside `far_points`, every row is near enough to every Gaussian for its density to fit a float.
"""

import numpy as np

from assignments.shared.expectations import UNDERFLOW
from assignments.shared.hints import SMALL_UNITS
from assignments.shared.matrices import covariance
from grader.authoring import Draw, Floats, Inputs, Range, cases

TINY = 1e-6
"""A unit in which variances are far below any fixed epsilon."""
MANY_GROUPS = "You are right except with a dozen classes or clusters. Have you fixed their number?"
_EXTREME_UNITS = (
    "You are right except on data in very small or very large units. Look for a fixed epsilon, "
    "floor or rounding."
)


def mixture(
    draw: Draw, n: Range = (1, 12), k: Range = (2, 4), d: Range = (1, 5), unit: float | None = None
) -> Inputs:
    """Overlapping Gaussians that differ in weight, size and direction, and rows among them."""
    count, size = draw.size(*k), draw.size(*d)
    X, means = draw.normal(draw.size(*n), size), draw.normal(count, size)
    covs = np.array([covariance(draw, size, 9) * draw.positive(1, 3) for _ in range(count)])
    weights = draw.rng.permutation(np.arange(1.0, 2 * count, 2))
    if not draw.small:
        origin = 3 * draw.normal(size)
        X, means = origin + (1.5 * X).clip(-4, 4), origin + means.clip(-2, 2)
    unit = unit or draw.scale(0.3)
    return {
        "X": X * unit,
        "weights": weights / weights.sum(),
        "means": means * unit,
        "covs": covs * unit**2,
        "unit": unit,
    }


def far_points(draw: Draw, d: Range = (1, 3), aside: bool = False) -> Inputs:
    """A mixture with all rows but the first moved away.

    They go `aside` along a feature on which the Gaussians agree, so that none of them wins.
    """
    case = mixture(draw, n=(3, 6), d=d)
    X, means, covs, unit = case["X"], case["means"], case["covs"], case["unit"]
    if aside:
        means[:, -1] = means[0, -1]
        covs[:, -1, :] = covs[:, :, -1] = 0
        covs[:, -1, -1] = unit**2
        X[1:, -1] += 60 * unit
    else:
        X[1:] += far_offsets(draw, *X[1:].shape) * unit
    return case


def far_offsets(draw: Draw, n: int, d: int) -> Floats:
    signs = draw.rng.choice([-1.0, 1.0], (n, d))
    return np.asarray(signs * (200 if draw.small else draw.rng.uniform(200, 1000, (n, d))))


def labelled(
    draw: Draw,
    k: Range = (2, 4),
    d: Range = (1, 5),
    spare: Range = (0, 8),
    m: Range = (1, 1),
    unit: float | None = None,
) -> Inputs:
    """Shuffled groups of unequal size. The smallest has d + 1 rows and `spare` more.

    `X_test` holds m other rows from among the groups.
    """
    case = mixture(draw, n=m, k=k, d=d, unit=unit)
    count, size = case["means"].shape
    sizes = size + 1 + draw.size(*spare) + draw.rng.permutation(count) * (1 if draw.small else 2)
    groups = [
        full_rank_rows(draw, rows, size) if draw.small else _with_moments(draw, rows, mean, cov)
        for rows, mean, cov in zip(sizes, case["means"], case["covs"], strict=True)
    ]
    order = draw.rng.permutation(sizes.sum())
    labels = np.repeat(np.arange(count), sizes)[order]
    return case | {"X": np.vstack(groups)[order], "labels": labels, "k": count, "X_test": case["X"]}


def full_rank_rows(draw: Draw, n: int, d: int) -> Floats:
    rows = draw.normal(n, d)
    draw.assume(np.linalg.matrix_rank(rows - rows[0]) == d)
    return rows


def _with_moments(draw: Draw, n: int, mean: Floats, cov: Floats) -> Floats:
    """Rows with exactly this mean and covariance. A sample of few rows can be nearly singular."""
    basis, _ = np.linalg.qr(np.column_stack([np.ones(n), draw.normal(n, len(mean))]))
    return np.asarray(mean + n**0.5 * basis[:, 1:] @ np.linalg.cholesky(cov).T)


SOME_MIXTURES = cases(mixture, 2, small=True) + cases(mixture, 3, n=(2, 8), k=(3, 4), d=(2, 4))
MIXTURES = (
    cases(mixture, 4, small=True)
    + cases(mixture, 5, n=(4, 12), d=(2, 6))
    + cases(mixture, 1, n=(2, 6), d=(1, 1))
    + cases(mixture, 1, n=(1, 1), d=(3, 3))
    + cases(mixture, 1, n=(2, 4), k=(1, 1))
    + cases(mixture, 1, n=(3, 3), k=(12, 12), d=(2, 2), hint=MANY_GROUPS)
    + cases(mixture, 2, n=(3, 6), d=(2, 3), unit=TINY, hint=_EXTREME_UNITS)
    + cases(mixture, 1, n=(3, 6), d=(3, 4), unit=1 / TINY, hint=_EXTREME_UNITS)
    + cases(mixture, 1, large=True, n=(2, 1400), k=(2, 2), d=(2, 2))
)
# The near rows show whether distance is to blame. `ties` keeps the far ones from being compared
# with known mistakes, which underflow would hide.
FAR_POINTS = (
    cases(far_points, 1, small=True, d=(1, 1))
    + cases(mixture, 2, n=(3, 6), d=(2, 3))
    + cases(far_points, 2, ties=True, d=(2, 3), hint=UNDERFLOW)
    + cases(far_points, 2, ties=True, d=(2, 3), aside=True, hint=UNDERFLOW)
)
LABELLED = (
    cases(labelled, 3, small=True, k=(2, 2), d=(1, 2), spare=(0, 1))
    + cases(labelled, 4, k=(3, 4), d=(2, 5))
    + cases(labelled, 1, d=(1, 1))
    + cases(labelled, 1, k=(1, 1), d=(2, 3), spare=(0, 0))
    + cases(labelled, 1, k=(12, 12), d=(2, 2), spare=(0, 0), hint=MANY_GROUPS)
    + cases(labelled, 1, d=(2, 3), unit=TINY, hint=SMALL_UNITS)
    + cases(labelled, 1, large=True, k=(2, 2), d=(2, 2), spare=(0, 700))
)
