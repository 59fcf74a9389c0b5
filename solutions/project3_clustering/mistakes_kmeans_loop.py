"""Known mistakes in the loop of k-means."""

from typing import Any

import numpy as np

from grader.authoring import Floats, mistake
from solutions.shared.variants import Function, Variants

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
    *ASSIGNMENTS.within(
        "kmeans", "cluster", _with_assign, only=["taxicab", "farthest", "square_of_sum"]
    ),
    *UPDATES.within(
        "kmeans",
        "cluster",
        _with_update,
        only=["empty_at_origin", "empty_dropped", "unmoved", "sums", "median"],
    ),
]


_SHORT = "You stop when the centroids settle. The history still needs n_iter entries."
_ZEROS = "You stop when the centroids settle, and leave the later entries 0. They repeat the last."


def _cut_short(rule: Any, X: Floats, centroids: Floats, n_iter: int) -> Any:
    """`rule` is the test for settling, whether that iteration is kept, and whether zeros follow."""
    settled, kept, padded = rule
    states = [centroids, *right.kmeans(X, centroids, n_iter)]
    ends = (t - 1 + kept for t in range(1, n_iter + 1) if settled(states[t - 1], states[t]))
    history = states[1 : next(ends, n_iter) + 1]
    return history + [0 * centroids] * (n_iter - len(history)) * padded


_STOPS = Variants()
_STOPS.family(
    _cut_short,
    stops_after_repeat=(_SHORT, (np.array_equal, True, False)),
    stops_before_repeat=(_SHORT, (np.array_equal, False, False)),
    stops_after_close=(_SHORT, (np.allclose, True, False)),
    stops_before_close=(_SHORT, (np.allclose, False, False)),
    zeros_after_repeat=(_ZEROS, (np.array_equal, True, True)),
    zeros_after_close=(_ZEROS, (np.allclose, True, True)),
)
STOPS = _STOPS.within("kmeans")


@mistake(
    "kmeans",
    "You stop moving the centroids once they move by less than a fixed tolerance. On data in "
    "small units, they always do.",
)
def coarse_tolerance(X: Floats, centroids: Floats, n_iter: int) -> Any:
    history = _cut_short((np.allclose, True, False), X, centroids, n_iter)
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


@mistake("kmeans", "You start from the first rows of X. Start from the given centroids.")
def own_start(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.kmeans(X, X[: len(centroids)], n_iter)


@mistake("kmeans", "You run two iterations for each entry of the history.")
def double_steps(X: Floats, centroids: Floats, n_iter: int) -> Any:
    return right.kmeans(X, centroids, 2 * n_iter)[1::2]


@mistake("kmeans", "Your clusters keep their rows from earlier iterations. Empty them each time.")
def members_accumulate(X: Floats, centroids: Floats, n_iter: int) -> Any:
    history, labels = [], np.zeros(0, int)
    for t in range(1, n_iter + 1):
        labels = np.append(labels, right.kmeans_assign(X, centroids))
        history.append(centroids := right.kmeans_update(np.tile(X, (t, 1)), labels, centroids))
    return history
