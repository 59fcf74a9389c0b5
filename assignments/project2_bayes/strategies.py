"""Inputs for Project 2. `n`, `d` and the like are the ranges that sizes are drawn from."""

from typing import Any

import numpy as np

from assignments.shared.mixtures import far_offsets, labelled, mixture
from grader.authoring import Draw, Inputs, Range


def class_labels(
    draw: Draw, n: Range = (1, 40), k: Range = (2, 5), absent: int | None = None
) -> Inputs:
    """Unbalanced labels. `absent` is the index of a class to leave out."""
    count = draw.size(*k)
    classes = np.delete(np.arange(count), [] if absent is None else [absent])
    y = draw.rng.choice(classes, draw.size(*n), p=draw.rng.dirichlet(np.full(len(classes), 3)))
    return {"y": y, "k": count}


def affine_change(draw: Draw, d: Range = (1, 4)) -> Inputs:
    """A mixture, and the same one in features that are rescaled, mixed and shifted."""
    case = mixture(draw, n=(1, 6), d=d)
    size = case["X"].shape[1]
    A = (np.tril(draw.normal(size, size), -1) + 2 * np.eye(size)) * draw.scale(2)
    shift = A @ draw.normal(size) * case["unit"]
    covs = A @ case["covs"] @ A.T
    return case | {
        "new_X": case["X"] @ A.T + shift,
        "new_means": case["means"] @ A.T + shift,
        "new_covs": (covs + covs.mT) / 2,
    }


def classification(draw: Draw, far: bool = False, **sizes: Any) -> Inputs:
    """Few training rows, so that a slightly wrong estimate moves the boundaries visibly.

    No test row is near a tie: each keeps its class when the training rows are nudged.
    """
    case = labelled(draw, **sizes)
    rows, last = case["X_test"], case["k"] - 1
    if far:
        rows = rows + far_offsets(draw, *rows.shape) * case["unit"]
    nudge = 1e-3 * case["unit"] * draw.rng.standard_normal(case["X"].shape)
    one, other = (
        draw.reference.bayes_classify(X, case["labels"], rows, case["k"])
        for X in (case["X"] + nudge, case["X"] - nudge)
    )
    is_clear = one == other
    # A loop that stops short, or a tie among zeros, never answers with the last class.
    draw.assume(last in one[is_clear])
    return case | {"X_test": rows[is_clear]}
