"""Inputs for Project 2. `n`, `d` and the like are the ranges that sizes are drawn from."""

from typing import Any

import numpy as np

from assignments.shared.mixtures import Range, far_offsets, labelled, mixture
from grader.authoring import Draw, Floats, Inputs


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


def classification(draw: Draw, **sizes: Any) -> Inputs:
    """Few training rows, so that a slightly wrong estimate moves the boundaries visibly."""
    case = labelled(draw, **sizes)
    return case | {"X_test": _clear_rows(draw, case, case["X_test"])}


def far_classification(draw: Draw, d: Range = (1, 3)) -> Inputs:
    """`X_far` holds test rows that were moved far from every class."""
    case = classification(draw, m=(3, 8), k=(3, 3), d=d)
    X_far = case["X_test"] + far_offsets(draw, *case["X_test"].shape) * case["unit"]
    return case | {"X_far": _clear_rows(draw, case, X_far)}


def _clear_rows(draw: Draw, case: Inputs, rows: Floats) -> Floats:
    """Those that are not near a tie: they keep their class when the training rows are nudged."""
    nudge = 1e-3 * case["unit"] * draw.rng.standard_normal(case["X"].shape)
    one, other = (
        draw.reference.bayes_classify(X, case["labels"], rows, case["k"])
        for X in (case["X"] + nudge, case["X"] - nudge)
    )
    draw.assume((one == other).any())
    return np.asarray(rows[one == other])
