"""Known mistakes that only a script makes, since it writes out the classes one by one."""

from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake

from . import reference as right


def _divided_by(counted: Ints, X: Floats, y: Ints, n_classes: int) -> Any:
    """Class k's covariance is divided by the count of class counted[k]."""
    means, covs = right.class_gaussians(X, y, n_classes)
    counts = np.bincount(y, minlength=n_classes)
    return means, covs * (counts / counts[counted])[:, None, None]


def _count_of(label: int) -> str:
    return f"You divide other classes' covariances by class {label}'s count of rows, not their own."


@mistake("class_gaussians", _count_of, each=range(1, 9))
def one_count(X: Floats, y: Ints, n_classes: int, label: int) -> Any:
    return _divided_by(np.full(n_classes, label), X, y, n_classes)


@mistake("class_gaussians", _count_of, each=range(1, 9))
def count_copied_from(X: Floats, y: Ints, n_classes: int, label: int) -> Any:
    return _divided_by(np.arange(n_classes).clip(max=label), X, y, n_classes)
