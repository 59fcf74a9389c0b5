"""Judge a script's centroid files, step by step."""

from functools import partial
from itertools import pairwise

import numpy as np

from grader.authoring import Floats, Hooks, Ints
from grader.authoring.outputs import Files, Unlucky, agrees, expect_numbers
from grader.model.failures import WrongAnswer

from .script_files import ITERATIONS, LAST_ONLY, K, read_centroids

OVERWRITTEN = (
    "You overwrite rows of X: your centroids are a view of the data, not a copy of it. Call "
    ".copy() on the rows that you start from."
)
_RESTARTED = (
    "Each file looks like k-means from a fresh start. Initialise once, and write the centroids "
    "after each iteration of that one run."
)
SWAPPED = "You swap two files: centroids-t.csv is for k-means, and mu-t.csv for the mixture."
_OUT_OF_ORDER = "Your files are out of order: another iteration's file holds these centroids."


def expect_kmeans_steps(files: Files, reference: Hooks, X: Floats, last: int) -> None:
    before = read_centroids(files, 1, X.shape[1])
    for t in range(2, last + 1):
        after = read_centroids(files, t, X.shape[1])
        labels, expected = _step(reference, X, before, after)
        what = f"centroids-{t}.csv, one step from centroids-{t - 1}.csv"
        try:
            expect_numbers(after, expected, what, partial(_recognise, files, reference, X, t))
        except WrongAnswer as wrong:
            if len(set(labels.tolist())) == K:
                raise
            # Ways to refill an empty cluster differ, and some take points from the others.
            raise Unlucky(wrong.message, wrong.expected, wrong.actual, wrong.diagnosis) from None
        before = after
    if len(set(labels.tolist())) == 1:
        raise Unlucky(
            f"After iteration {last - 1}, one centroid is the nearest to every point.",
            actual=before,
            diagnosis="Your other centroids never come near the data. Start from rows of X.",
        )


def _step(reference: Hooks, X: Floats, before: Floats, after: Floats) -> tuple[Ints, Floats]:
    """The labels, and the right centroids in the order of `after`, where that is clear.

    An empty cluster's centroid may go anywhere.
    """
    labels = reference.kmeans_assign(X, before)
    expected = reference.kmeans_update(X, labels, before)
    expected = np.where(np.isin(np.arange(K), labels)[:, None], expected, after)
    order = abs(after[:, None] - expected).max(axis=2).argmin(axis=1)
    return labels, expected[order] if len(set(order.tolist())) == K else expected


def _history(files: Files, kind: str, d: int) -> list[Floats]:
    """The files from the first to the last usable one."""
    history = []
    for t in range(1, ITERATIONS + 1):
        table = files.table_if_any(f"{kind}-{t}.csv")
        if table is None or table.shape != (K, d) or not np.isfinite(table).all():
            break
        history.append(table)
    return history


def _recognise(files: Files, reference: Hooks, X: Floats, t: int) -> str | None:
    if t == ITERATIONS:
        return LAST_ONLY
    history = _history(files, "centroids", X.shape[1])
    if overwrites_data(files, reference, X):
        return OVERWRITTEN
    if holds_kmeans(files, "mu", reference, X):
        return SWAPPED
    _, expected = _step(reference, X, history[t - 2], history[t - 1])
    stays = agrees(history[t - 2], expected)
    if not stays and any(agrees(other, expected) for other in history[t : t + 1]):
        return _OUT_OF_ORDER
    if agrees(history[t - 1], history[t - 2]):
        return "Your centroids do not move, though they are not their clusters' means."
    return _RESTARTED if _restarts(history, reference, X) else None


def holds_kmeans(files: Files, kind: str, reference: Hooks, X: Floats) -> bool:
    history = _history(files, kind, X.shape[1])
    steps = pairwise(history)
    return len(history) > 2 and all(agrees(b, _step(reference, X, a, b)[1]) for a, b in steps)


def overwrites_data(files: Files, reference: Hooks, X: Floats) -> bool:
    """Whether clusters move as if one of their rows had been replaced by their centroid."""
    history = _history(files, "centroids", X.shape[1])
    evidence = 0
    for before, after in pairwise(history):
        labels, expected = _step(reference, X, before, after)
        if agrees(after, expected):
            continue
        sizes = np.bincount(labels, minlength=K)[labels, None]
        without_row = expected[labels] + (before[labels] - X) / sizes
        moved = abs(before[labels] - X).max(axis=1) > 1e-2
        moved[0] = False  # losing the first row to a header looks much the same
        evidence += (moved & (abs(without_row - after[labels]).max(axis=1) < 1e-6)).sum()
    return evidence >= 2


def _restarts(history: list[Floats], reference: Hooks, X: Floats) -> bool:
    """Whether the files fit the data well, but the clusters keep changing places."""
    spread = X.var(axis=0).sum() * len(X)
    costs = [reference.kmeans_objective(X, reference.kmeans_assign(X, c), c) for c in history]
    steps = pairwise(history)
    jumps = sum((reference.kmeans_assign(b, a) != np.arange(K)).any() for a, b in steps)
    return bool(jumps > ITERATIONS // 2 and np.median(costs) < 0.6 * spread)
