"""Inputs for Project 3. `n`, `d` and the like are the ranges that sizes are drawn from."""

import numpy as np

from assignments.shared.matrices import features
from assignments.shared.mixtures import full_rank_rows, mixture
from grader.authoring import Draw, Floats, Inputs, Range

# Placed so that the likely wrong laws of k-means++ differ from the right one in few runs.
SIX_ROWS = np.array([[8.0, 1], [0, 9], [2, 0], [7, 1], [7, 2], [4, 2]])


def repeated_rows(
    draw: Draw, k: Range, d: Range, copies: Range = (0, 0), unit: float | None = None
) -> Inputs:
    """Exactly k distinct rows, and before them `copies` more of the first."""
    rows = _distinct_rows(draw, draw.size(*k), draw.size(*d))
    X = np.vstack([rows[:1]] * draw.size(*copies) + [rows]) * (unit or draw.scale(0.5))
    return {"X": X, "k": len(rows), "seed": draw.seed()}


def first_picks(draw: Draw, copies: list[int], k: int, runs: int) -> Inputs:
    """Row i stands copies[i] times."""
    X = np.repeat(_distinct_rows(draw, len(copies), 1 if draw.small else 2), copies, axis=0)
    return {"X": X, "k": k, "seed": draw.seed(), "runs": runs}


def later_picks(draw: Draw, k: int, runs: int) -> Inputs:
    """Six rows in the plane if small. If not, rows on which other kinds of distance disagree.

    `gaps[i, j]` is the squared distance between rows i and j.
    """
    if draw.small:
        X = SIX_ROWS
    else:
        axes, diagonals = 4 * np.eye(16)[:3], draw.rng.choice([-1.0, 1.0], (2, 16))
        X = np.vstack([axes, diagonals, draw.normal(7, 16) / 20]) + draw.normal(16)
    X = draw.rng.permutation(X) * draw.scale(1)
    return {"X": X, "k": k, "seed": draw.seed(), "runs": runs, "gaps": _gaps(draw, X, X)}


def clusters(
    draw: Draw,
    n: Range = (2, 30),
    k: Range = (2, 5),
    d: Range = (1, 5),
    unit: float | None = None,
    empty: int | None = None,
) -> Inputs:
    """Rows, centroids, and labels that ignore distance. `empty` is a cluster that gets no row."""
    count, size = draw.size(*k), draw.size(*d)
    rows = draw.size(*n)
    points = features(draw, rows + count, size) * (unit or draw.scale(0.5))
    used = np.delete(np.arange(count), [] if empty is None else [empty])
    labels = draw.rng.permutation(np.append(used, draw.rng.choice(used, rows))[:rows])
    return {"X": points[:rows], "labels": labels, "centroids": points[rows:]}


def assignment(
    draw: Draw,
    n: Range = (2, 30),
    k: Range = (2, 5),
    d: Range = (1, 5),
    unit: float | None = None,
    tied: bool = False,
) -> Inputs:
    """`nearest[i, j]` says whether centroid j is a right answer for row i."""
    case = clusters(draw, n, k, d, unit)
    X, centroids = case["X"], case["centroids"]
    if tied:
        centroids[-1] = centroids[1]
        X[:2] = centroids[1], (centroids[0] + centroids[1]) / 2
    if tied or draw.small:
        gaps = _gaps(draw, X, centroids)
        return case | {"nearest": gaps <= gaps.min(axis=1, keepdims=True) * (1 + 1e-9)}
    labels = draw.reference.kmeans_assign(X, centroids)
    draw.assume(labels.any() or len(centroids) == 1)
    return case | {"nearest": np.eye(len(centroids))[labels]}


def kmeans_start(
    draw: Draw,
    n: Range = (5, 30),
    k: Range = (2, 4),
    d: Range = (1, 4),
    n_iter: Range = (2, 6),
    unit: float | None = None,
    stranded: bool = False,
) -> Inputs:
    """The centroids start at rows. A `stranded` one is instead too far off to get any."""
    X = _distinct_rows(draw, draw.size(*n), draw.size(*d))
    centroids = draw.rng.permutation(X)[: draw.size(*k)]
    if stranded:
        centroids[0] = 10 * abs(X).max()
    return _without_ties(draw, X, centroids, draw.size(*n_iter), unit or draw.scale(0.5))


def slow_start(draw: Draw, n: Range, n_iter: Range, unit: float | None = None) -> Inputs:
    """The centroids start at one end of a line of rows, and creep along it."""
    X = np.sort(_distinct_rows(draw, draw.size(*n), 1), axis=0)
    return _without_ties(draw, X, X[:5], draw.size(*n_iter), unit or draw.scale(1))


def emptied_start(draw: Draw) -> Inputs:
    """The middle cluster gets two rows in the first iteration and loses both in the second."""
    X = np.c_[[0.0, 1, 9, 10]] + draw.rng.uniform(-0.1, 0.1, (4, 1))
    return _without_ties(draw, X, np.c_[[-4.6, 5.6, 13.4]], 3, draw.scale(1))


def soft_labels(
    draw: Draw,
    spare: Range = (0, 20),
    k: Range = (2, 4),
    d: Range = (1, 5),
    unit: float | None = None,
    light: bool = False,
) -> Inputs:
    """d + 1 rows and `spare` more. A `light` component's responsibilities add up to very little."""
    count, size = draw.size(*k), draw.size(*d)
    n = size + 1 + draw.size(*spare)
    if draw.small:
        X, first = full_rank_rows(draw, n, size), draw.rng.integers(1, 4, n) / 4
        return {"X": X, "resp": np.column_stack([first, 1 - first])}
    resp = draw.rng.uniform(0.05, 1, (n, count)) * draw.rng.uniform(0.3, 1, count)
    resp[2 * size + 2 :: 2, 1:] = 0
    if light:
        resp[:, -1] /= 100 * n
    X = features(draw, n, size) * (unit or draw.scale(0.5))
    return {"X": X, "resp": resp / resp.sum(axis=1, keepdims=True)}


def em_start(
    draw: Draw,
    lengths: list[int],
    n: Range = (20, 30),
    k: Range = (2, 3),
    d: Range = (1, 3),
    unit: float | None = None,
) -> Inputs:
    """A start from which no component comes near collapse. `lengths` are the n_iter to try."""
    case = mixture(draw, n, k, d, unit)
    case["means"] = (case["means"] + case["X"][: len(case["means"])]) / 2
    _run_em(draw, case, max(lengths))
    return case | {"lengths": lengths}


def converging_start(draw: Draw, n_iter: int) -> Inputs:
    """Two clumps that touch. EM settles on them, so a test for convergence would stop it early."""
    X = np.c_[np.append(np.linspace(-2, 0, 6), np.linspace(0.8, 3.1, 8))]
    X += draw.rng.uniform(-0.02, 0.02, X.shape)
    case = {"X": X, "weights": np.array([0.6, 0.4]), "means": X[[2, 9]], "unit": 1.0}
    case["covs"] = np.full((2, 1, 1), draw.positive(0.5, 1.5))
    _run_em(draw, case, n_iter)
    return case | {"lengths": [n_iter]}


def _run_em(draw: Draw, case: Inputs, n_iter: int) -> None:
    """Discards the case if a covariance becomes narrow, or a density too small for a float."""
    model = case["weights"], case["means"], case["covs"]
    for _ in range(n_iter):
        model = draw.reference.gmm(case["X"], *model, 1)
        narrowest = np.linalg.eigvalsh(model[2]).min()
        draw.assume(1000 * narrowest > (np.ptp(case["X"], axis=0) ** 2).sum())


def _distinct_rows(draw: Draw, n: int, d: int) -> Floats:
    X = features(draw, n, d)
    order = draw.rng.permutation(n + 2)[:n]
    X[:, 0] = order if draw.small else (order + draw.rng.uniform(0, 0.8, n)) * 4 / n
    return X


def _gaps(draw: Draw, X: Floats, centroids: Floats) -> Floats:
    calls = [(x[None], np.zeros(1, int), c[None]) for x in X for c in centroids]
    return np.reshape(draw.reference.kmeans_objective.many(calls), (len(X), len(centroids)))


def _without_ties(draw: Draw, X: Floats, centroids: Floats, n_iter: int, unit: float) -> Inputs:
    """After a tie, right answers part ways. A nudge one way or the other shows if there is one."""
    nudge = 1e-5 * draw.rng.standard_normal(X.shape)
    for state in centroids, *draw.reference.kmeans(X, centroids, n_iter)[:-1]:
        one, other = draw.reference.kmeans_assign.many([(X + nudge, state), (X - nudge, state)])
        draw.assume((one == other).all() and len(np.unique(state, axis=0)) == len(state))
    return {"X": X * unit, "centroids": centroids * unit, "n_iter": n_iter}
