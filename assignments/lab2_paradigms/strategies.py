"""Inputs for Lab 2. `n`, `d` and the like are the ranges that sizes are drawn from.

A cluster label shows little of how it was reached, so the clusters here overlap: then a centroid
that is slightly off changes some row's label.
"""

import numpy as np

from assignments.shared.matrices import features
from grader.authoring import Draw, Floats, Inputs, Range


def labelled(
    draw: Draw,
    n: Range = (2, 20),
    d: Range = (1, 4),
    n_steps: Range = (2, 12),
    pace: tuple[float, float] = (0.1, 1),
    one_class: bool = False,
) -> Inputs:
    """Two overlapping classes of unequal size. A `pace` below 2 gives a safe step."""
    X = features(draw, draw.size(*n), draw.size(*d)) * draw.scale(0.5)
    scores = X @ draw.normal(X.shape[1]) + draw.normal(len(X))
    y = ((scores > np.quantile(scores, 0.7)) | one_class).astype(int)
    draw.assume(y.any() and ((2 * y - 1) @ X).any())  # or the start could be the minimum
    curvature = (1 + float((X**2).sum()) / len(X)) / 4
    lr = 0.1 if draw.small else draw.positive(*pace) / curvature
    return {"X": X, "y": y, "lr": lr, "n_steps": draw.size(*n_steps)}


def boundary(draw: Draw, n: Range = (2, 20), d: Range = (1, 4)) -> Inputs:
    """A line that passes among the rows."""
    X = features(draw, draw.size(*n), draw.size(*d))
    return {"X": X, "w": draw.normal(X.shape[1]), "b": float(draw.normal(1)[0])}


def on_the_boundary(draw: Draw, score: float) -> Inputs:
    """The first row has this score. Whole numbers make one of 0 exact, however it is added up."""
    X = draw.rng.integers(-3, 4, (draw.size(2, 8), 2)).astype(float)
    w = draw.rng.choice([-2.0, -1.0, 1.0, 2.0], 2)
    return {"X": X, "w": w, "b": score - float(X[0] @ w)}


def _line_without_ties(draw: Draw, n: int) -> Floats:
    """Up to 8 different whole numbers in a column, with 1/8 added to the first.

    That eighth keeps the midpoint of two clusters' means off every row, and off every midpoint
    of two other rows.
    """
    X = draw.rng.permutation(np.arange(-9.0, 10))[:n, None]
    X[0] += 1 / 8
    return X


def _cloud(draw: Draw, n: Range, d: Range, unit: float | None) -> Floats:
    X = draw.normal(draw.size(*n), draw.size(*d))
    return (X + 2 * draw.normal(X.shape[1])) * (unit or draw.scale(2))


def unlabelled(
    draw: Draw,
    n: Range = (60, 90),
    d: Range = (2, 3),
    n_iter: Range = (1, 4),
    unit: float | None = None,
    settled: bool = False,
) -> Inputs:
    """No cluster is ever empty. Unless `settled`, the last round still changes some label."""
    if draw.small:
        X = _line_without_ties(draw, draw.size(4, 6))
        between_rows = np.floor(draw.rng.choice(np.sort(X[:, 0])[:-1]))
        centroids = between_rows + draw.rng.permutation([[0.0], [1.0]])
    else:
        X = _cloud(draw, n, d, unit)
        centroids = X[np.argsort(X[:, 0])[:2]]  # a poor start, from which they travel far
    rounds = draw.size(*n_iter)
    if rounds > 1 and not settled:
        before, after = draw.reference.two_means.many(
            (X, centroids, r) for r in (rounds - 1, rounds)
        )
        draw.assume((before != after).any())
    return {"X": X, "centroids": centroids, "n_iter": rounds}


def empty_cluster(draw: Draw, empty: int, gap: float) -> Inputs:
    """One centroid starts on the rightmost row, and that of cluster `empty` lies `gap` beyond it.

    With a small gap, it wins that row as soon as the other centroid leaves for the middle.
    """
    X = _line_without_ties(draw, 4) if draw.small else _cloud(draw, (12, 20), (2, 2), unit=1)
    centroids = X[[X[:, 0].argmax()] * 2]
    centroids[empty, 0] += gap
    return {"X": X, "centroids": centroids, "n_iter": draw.size(2, 3)}


def lone_row(draw: Draw) -> Inputs:
    """At first, cluster 1 has only the rightmost row."""
    X = _cloud(draw, (30, 40), (2, 2), unit=1)
    centroids = X[X[:, 0].argmax()] + [[-5.001, 0], [5, 0]]
    return {"X": X, "centroids": centroids, "n_iter": 2}


def clustering(
    draw: Draw, n: Range = (5, 30), kept: float = 0.8, ones: float = 0.5, odd_ends: bool = False
) -> Inputs:
    """A share `ones` of the rows are of class 1, and a share `kept` have their class as label.

    With `odd_ends`, the others stand first and last.
    """
    size = draw.size(*n)
    y = draw.rng.permutation(np.arange(size) < round(ones * size))
    is_kept = np.arange(size) < round(kept * size)
    labels = y == (np.roll(is_kept, 1) if odd_ends else draw.rng.permutation(is_kept))
    return {"labels": labels.astype(int), "y": y.astype(int)}


def partly_labelled(
    draw: Draw,
    n: Range = (70, 100),
    d: Range = (2, 3),
    batch: Range = (3, 12),
    n_rounds: Range = (2, 5),
    unit: float | None = None,
) -> Inputs:
    """A few known rows anywhere among unknown ones. If there are rounds, they change the answer."""
    if draw.small:
        X, known = _line_without_ties(draw, draw.size(5, 6)), [0, 1]
    else:
        X, known = _cloud(draw, n, d, unit), [0, 1, *draw.rng.integers(0, 2, draw.size(0, 4))]
    labels = np.array(known + [-1] * (len(X) - len(known)))
    order = draw.rng.permutation(len(X))
    X, labels, size, rounds = X[order], labels[order], draw.size(*batch), draw.size(*n_rounds)
    if rounds:
        before, after = draw.reference.self_train.many((X, labels, size, r) for r in (0, rounds))
        draw.assume((before != after).any())
    return {"X": X, "labels": labels, "batch": size, "n_rounds": rounds}
