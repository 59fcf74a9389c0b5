"""Inputs for Project 2. `n`, `d` and the like are the ranges that sizes are drawn from."""

from typing import Any

import numpy as np

from assignments.shared.labels import drawn_labels, shuffled_labels
from assignments.shared.mixtures import far_offsets, labelled, mixture, with_owners
from grader.authoring import Draw, Inputs, Range


def class_labels(draw: Draw, k: Range = (2, 5), absent: int | None = None) -> Inputs:
    """`absent` is the index of a class to leave out."""
    count = draw.size(*k)
    return {"y": drawn_labels(draw, count, None if absent is None else {absent: 0}), "k": count}


def counted_labels(draw: Draw, sizes: list[int]) -> Inputs:
    return {"y": shuffled_labels(draw, sizes), "k": len(sizes)}


def affine_change(draw: Draw, owners: bool = False) -> Inputs:
    """A mixture, and the same one in features that are rescaled, mixed and shifted."""
    case = with_owners(draw) if owners else mixture(draw, n=(2, 6), d=(2, 3))
    size = case["X"].shape[1]
    A = np.tril(draw.normal(size, size).clip(-1, 1), -1) + np.diag([3, 1, 2][:size])
    shift = draw.normal(size)
    covs = A @ case["covs"] @ A.T
    return case | {
        "new_X": case["X"] @ A.T + shift,
        "new_means": case["means"] @ A.T + shift,
        "new_covs": (covs + covs.mT) / 2,
    }


def classification(draw: Draw, far: bool = False, unit: float = 1, **sizes: Any) -> Inputs:
    """Few training rows, so that a slightly wrong estimate moves the boundaries visibly.

    No test row is near a tie, or changes its class if the covariances grow a little.
    """
    case = labelled(draw, **sizes)
    X, labels, k = case["X"], case["labels"], case["k"]
    # Whole numbers can make a class so narrow that any other row is far from it.
    rows = X[: len(case["X_test"])] if draw.small else case["X_test"]
    if far:
        rows = rows + far_offsets(draw, *rows.shape)
    priors = draw.reference.class_priors(labels, k)
    means, covs = draw.reference.class_gaussians(X, labels, k)
    wider = covs + 0.02 * np.eye(X.shape[1])
    one, other = draw.reference.class_posteriors.many(
        (rows, priors, means, each) for each in (covs, wider)
    )
    is_clear = one.argmax(axis=1) == other.argmax(axis=1)
    is_clear &= np.diff(np.sort(one))[:, -1] > 0.01
    # A loop that stops short, or a tie among zeros, never answers with the last class.
    answers = set(one[is_clear].argmax(axis=1))
    draw.assume(k - 1 in answers and (unit == 1 or len(answers) > 1))
    return case | {"X": X * unit, "X_test": rows[is_clear] * unit}
