"""Known mistakes in the loop of k-means."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import Floats, mistake
from solutions.shared.variants import Function

from . import reference as right
from .mistakes_kmeans import ASSIGNMENTS, UPDATES


def _loop(assign: Function, update: Function, X: Floats, centroids: Floats, n_iter: int) -> Any:
    states = [centroids]
    for _ in range(n_iter):
        states.append(update(X, assign(X, states[-1]), states[-1]))
    return states[1:]


def _with_assign(assign: Function, *start: Any) -> Any:
    return _loop(assign, right.kmeans_update, *start)


def _with_update(update: Function, *start: Any) -> Any:
    return _loop(right.kmeans_assign, update, *start)


LOOPS = [
    *ASSIGNMENTS.within("kmeans", "cluster", _with_assign, only=["taxicab"]),
    *UPDATES.within(
        "kmeans", "cluster", _with_update, only=["empty_at_origin", "empty_dropped", "unmoved"]
    ),
]


def _stopped(X: Floats, centroids: Floats, n_iter: int, settled: Callable[..., Any]) -> Any:
    """The history up to the first iteration that `settled(before, after)` accepts."""
    states = [centroids, *right.kmeans(X, centroids, n_iter)]
    last = next((t for t in range(1, n_iter) if settled(states[t - 1], states[t])), n_iter)
    return states[1 : last + 1]


@mistake("kmeans", "You stop when the centroids settle. The history still needs n_iter entries.")
def cut_short(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return _stopped(X, centroids, n_iter, np.array_equal)


@mistake(
    "kmeans",
    "You stop moving the centroids once they move by less than a fixed tolerance. On data in "
    "small units, they always do.",
)
def coarse_tolerance(X: Floats, centroids: Floats, n_iter: int) -> Any:
    history = _stopped(X, centroids, n_iter, np.allclose)
    return history + history[-1:] * (n_iter - len(history))


@mistake(
    "kmeans",
    "Every entry of your history is the final centroids. If you change one array in place, each "
    "entry needs a copy of it.",
)
def one_array(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return [right.kmeans(X, centroids, n_iter)[-1]] * n_iter


@mistake("kmeans", "You record the centroids before each iteration. Record them after it.")
def recorded_before(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return [centroids, *right.kmeans(X, centroids, n_iter)[:-1]]


@mistake("kmeans", "Your history begins with the given centroids. It holds only the later ones.")
def start_included(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return [centroids, *right.kmeans(X, centroids, n_iter)]


@mistake("kmeans", "You return only the final centroids. Those after each iteration are wanted.")
def final_only(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.kmeans(X, centroids, n_iter)[-1]


@mistake(
    "kmeans",
    "Every entry is the result of the first iteration. Each iteration must assign the rows anew, "
    "to the centroids of the one before.",
)
def restarted(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return [right.kmeans(X, centroids, 1)[0]] * n_iter


@mistake("kmeans", "An empty cluster gets its first centroid back. It should keep its latest.")
def empty_goes_back(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return _with_update(
        lambda X, labels, _: right.kmeans_update(X, labels, centroids), X, centroids, n_iter
    )


@mistake("kmeans", "You always run 10 iterations. Their number is n_iter.")
def always_ten(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.kmeans(X, centroids, 10)


@mistake(
    "kmeans",
    "You start from the first rows of X, and overwrite them: a slice is a view, not a copy. Start "
    "from the given centroids.",
)
def view_of_rows(X: Floats, centroids: Floats, n_iter: int) -> Any:
    view, history = X[: len(centroids)], []
    for _ in range(n_iter):
        view[:] = right.kmeans(X, view, 1)[0]
        history.append(view.copy())
    return history
