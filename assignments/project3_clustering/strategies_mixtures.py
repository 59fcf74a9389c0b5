"""Inputs for EM. `n`, `d` and the like are the ranges that sizes are drawn from."""

import numpy as np

from assignments.shared.matrices import covariance
from assignments.shared.mixtures import mixture, rows_with_moments
from grader.authoring import Draw, Inputs, Range

from .strategies_kmeans import clumps


def soft_labels(
    draw: Draw,
    extra: Range = (4, 20),
    k: Range = (2, 4),
    d: Range = (2, 5),
    unit: float = 3,
    light: bool = False,
) -> Inputs:
    """d + 1 rows and `extra` more. A `light` component's responsibilities add up to very little."""
    count, size = draw.size(*k), draw.size(*d)
    n = size + 1 + draw.size(*extra)
    X = rows_with_moments(draw, n, 1 + draw.normal(size) / 2, covariance(draw, size, 9))
    if draw.small:
        first = np.append([1, 3], draw.rng.integers(1, 4, n - 2)) / 4
        return {"X": X, "resp": np.column_stack([first, 1 - first])}
    resp = draw.rng.uniform(0.2, 1, (n, count)) * draw.rng.uniform(0.6, 1, count)
    resp[2 * size + 2 :: 2, 1:] = 0
    if light:
        resp[:, -1] /= 100 * n
    X[1000:] *= 3  # or the first thousand rows would give nearly the same answer
    resp[1000:, 0] /= 10
    return {"X": X * unit, "resp": resp / resp.sum(axis=1, keepdims=True)}


def em_start(
    draw: Draw,
    lengths: list[int],
    n: Range = (20, 30),
    k: Range = (2, 3),
    d: Range = (2, 3),
    unit: float = 3,
) -> Inputs:
    """A start from which no component comes near collapse. `lengths` are the n_iter to try."""
    case = mixture(draw, n, k, d, 1 if draw.small else unit)
    _run_em(draw, case, max(lengths))
    return case | {"lengths": lengths}


def converging_start(draw: Draw, n_iter: int) -> Inputs:
    """Two clumps that touch. EM settles on them, so a test for convergence would stop it early."""
    places = np.append(np.linspace(-2, 0, 6), np.linspace(0.8, 3.1, 8)) + draw.normal(14) / 100
    X = 1000 * np.c_[places.repeat(2), np.tile([-1, 1], 14)]
    case = {"X": X, "weights": np.array([0.6, 0.4]), "means": X[[4, 18]] * [1, 0]}
    return case | {"covs": np.array([1000**2 * np.eye(2)] * 2), "lengths": [n_iter]}


def clumped_start(draw: Draw) -> Inputs:
    """Three clumps in the plane, and a round Gaussian near each.

    Hypothesis shifts them, so that even in a steady case no remembered answer will do.
    """
    case, shift = clumps(draw), draw.size(30, 1000)
    start = {"weights": np.array([0.2, 0.3, 0.5]), "covs": np.array([2 * np.eye(2)] * 3)}
    return start | {"X": case["X"] + shift, "means": case["centroids"] + shift, "lengths": [1, 2]}


def _run_em(draw: Draw, case: Inputs, n_iter: int) -> None:
    """Discards the case if a component becomes narrow or light."""
    model = case["weights"], case["means"], case["covs"]
    least = 0.2 if draw.small else (np.ptp(case["X"], axis=0) ** 2).sum() / 1000
    for _ in range(n_iter):
        model = draw.reference.gmm(case["X"], *model, 1)
        draw.assume(np.linalg.eigvalsh(model[2]).min() > least)
        draw.assume(model[0].min() * len(case["X"]) > 1.5)
