"""Inputs for Project 1. `n`, `d` and the like are the ranges that sizes are drawn from."""

import numpy as np

from assignments.shared.matrices import covariance, features
from grader.authoring import Draw, Floats, Inputs, Range


def regression(draw: Draw, n: Range = (1, 25), d: Range = (1, 6), decades: float = 1) -> Inputs:
    """Data in some unit, with a prior that is strong enough to matter in that unit."""
    X = features(draw, draw.size(*n), draw.size(*d))
    w = draw.normal(X.shape[1])
    y = draw.normal(len(X)) + (0 if draw.small else X @ w)
    unit, y_unit = draw.scale(decades), draw.scale(decades)
    return {
        "X": X * unit,
        "y": y * y_unit,
        "w": w,
        "lam": draw.positive(0.05, 20) * unit**2,
        "sigma2": draw.positive(0.1, 10),
    }


def tiny_unit(draw: Draw) -> Inputs:
    """Everything is far below any fixed epsilon."""
    case = regression(draw, n=(2, 12), d=(2, 4), decades=0)
    return case | {"X": case["X"] * 1e-5, "y": case["y"] * 1e-9, "lam": case["lam"] * 1e-10}


def belief(draw: Draw, m: Range = (1, 12), d: Range = (1, 6), unit: float | None = None) -> Inputs:
    """A Gaussian over the weights, and observations that are still to be made."""
    size = draw.size(*d)
    X0 = features(draw, draw.size(*m), size)
    unit = unit or draw.scale(2)
    return {
        "mean": draw.normal(size) * unit,
        "cov": covariance(draw, size) * unit**2,
        "sigma2": draw.positive(0.1, 10) * unit**2,
        "X0": X0,
        "x0": X0[0],
        "y0": float(draw.normal(1)[0]) * unit,
    }


def pool(
    draw: Draw,
    m: Range = (2, 16),
    d: Range = (1, 5),
    k: Range = (1, 6),
    twins: bool = False,
    delicate: bool = False,
) -> Inputs:
    """Few training rows, so that every pick changes which row comes next.

    `variances[t]` holds each pool row's predictive variance before pick t. No two rows come close
    to a tie unless they are copies, so all right answers pick the same points. The picks depend
    on lam and sigma2 only through their product; if `delicate`, a modest error in it changes them.
    """
    size = draw.size(*d)
    X = features(draw, draw.size(1, size + 2), size)
    X_pool = features(draw, draw.size(*m), size)
    if not draw.small:
        X_pool *= draw.rng.uniform(0.5, 2, (len(X_pool), 1))
    if twins:
        X_pool = draw.rng.permutation(np.vstack([X_pool, 3 * X_pool[:2], 3 * X_pool[:2]]))
    count = min(draw.size(*k), len(X_pool))
    lam, sigma2 = draw.positive(0.1, 10), draw.positive(0.1, 10)
    if delicate:
        lam, sigma2 = draw.positive(0.1, 0.3), draw.positive(3, 10)
    picks = draw.reference.active_select(X, X_pool, lam, sigma2, count)
    for error in (0.6, 1.7) if delicate else ():
        others = draw.reference.active_select(X, X_pool, lam * error, sigma2, count)
        draw.assume((others != picks).any())
    variances = []
    for step, pick in enumerate(picks):
        known = np.vstack([X, X_pool[picks[:step]]])
        belief = draw.reference.posterior(known, np.zeros(len(known)), lam, sigma2)
        variances.append(draw.reference.predictive(X_pool, *belief, sigma2).variances)
        rivals = (X_pool != X_pool[pick]).any(axis=1)
        rivals[picks[:step]] = False
        draw.assume(_clear_lead(variances[-1][pick] - sigma2, variances[-1][rivals] - sigma2))
    case = {"X": X, "X_pool": X_pool, "lam": lam, "sigma2": sigma2, "k": count}
    return case | {"variances": np.array(variances)}


def _clear_lead(leader: float, rivals: Floats) -> bool:
    """Whether no rival is nearly equal to the leader. One that beats it is the check's to find."""
    return bool((abs(rivals - leader) > 1e-5 * leader).all())
