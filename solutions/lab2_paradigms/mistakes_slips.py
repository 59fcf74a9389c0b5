"""Slips of one bracket, bound, divisor or variable in Lab 2's loops and formulas."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, Mistake
from solutions.shared.kmeans import move_centroids, nearest_centroid

from .mistakes import FIT, PREDICT, descend
from .mistakes_clustering import AGREE, CLUSTER, assigned_by, rounds
from .mistakes_self_training import HOOK as SELF_TRAIN
from .mistakes_self_training import train
from .reference import sigmoid


def _errors(name: str, words: str, errors: Callable[[Floats, Ints], Any]) -> Mistake:
    """`errors` is given the scores and y."""
    return Mistake(
        name,
        FIT,
        words,
        lambda X, y, lr, n_steps: descend(X, y, lr, n_steps, lambda z: errors(z, y)),
    )


def _gradient(name: str, words: str, adjust: Callable[[Floats, Floats], Any]) -> Mistake:
    return Mistake(name, FIT, words, partial(descend, adjust=adjust))


def _uncleared(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    total = np.zeros(X.shape[1] + 1)
    return descend(X, y, lr, n_steps, adjust=lambda g, _: np.add(total, g, out=total))


def _moving(name: str, words: str, move: Callable[[Floats, Floats], Any]) -> Mistake:
    """`move` is given the old centroids and the right new ones."""

    def two_means(X: Floats, centroids: Floats, n_iter: int) -> Any:
        for _ in range(n_iter):
            labels = nearest_centroid(X, centroids)
            centroids = np.array(move(centroids, move_centroids(X, labels, centroids)))
        return labels

    return Mistake(name, CLUSTER, words, two_means)


def _either_way(name: str, words: str, share: Callable[[Ints, Ints], Any]) -> Mistake:
    return Mistake(name, AGREE, words, lambda labels, y: max(s := share(labels, y), 1 - s))


def _sureness(name: str, words: str, sureness: Callable[[Floats, Floats], Any]) -> Mistake:
    return Mistake(name, SELF_TRAIN, words, partial(train, sureness=sureness))


ONES_ONLY = "You count only the rows where both are 1. Rows where both are 0 agree too."
SLIPS = [
    _errors(
        "squared_error",
        "You descend on the squared error. In the log loss, the sigmoid's slope cancels.",
        lambda z, y: 2 * ((p := sigmoid(z)) - y) * p * (1 - p),
    ),
    _errors(
        "sigmoid_unbracketed",
        "Your sigmoid is 1 + exp(−z). The whole of that is the denominator.",
        lambda z, y: 1 + np.exp(-z) - y,
    ),
    _errors(
        "tanh",
        "Your probabilities run from −1 to 1. The sigmoid's run from 0 to 1.",
        lambda z, y: np.tanh(z) - y,
    ),
    _errors(
        "y_inside",
        "You subtract y inside the sigmoid. Subtract it from the probability.",
        lambda z, y: sigmoid(z - y),
    ),
    _errors(
        "divided_twice",
        "You divide the gradient by n twice.",
        lambda z, y: (sigmoid(z) - y) / len(y),
    ),
    _gradient(
        "b_uphill",
        "You move b along its gradient, which is uphill.",
        lambda g, _: np.append(g[:-1], -g[-1]),
    ),
    _gradient(
        "w_uphill",
        "You move w along its gradient, which is uphill.",
        lambda g, _: np.append(-g[:-1], g[-1]),
    ),
    _gradient(
        "no_chain_rule",
        "Your gradient for w is the one for b. w's errors carry their rows.",
        lambda g, _: g[-1],
    ),
    _gradient(
        "one_weight_for_all",
        "You average w's gradient over the columns too. Each weight has its own.",
        lambda g, _: np.append(np.full(len(g) - 1, g[:-1].mean()), g[-1]),
    ),
    Mistake(
        "uncleared",
        FIT,
        "Your gradients pile up from step to step. Start each step's from 0.",
        _uncleared,
    ),
    Mistake(
        "bias_on_weights",
        PREDICT,
        "You add b to every weight. It is added once, to the score.",
        lambda X, w, b: X @ (w + b) > 0,
    ),
    Mistake(
        "bias_per_column",
        PREDICT,
        "b weighs d times too much. Add up the products, without averaging, and add b once.",
        lambda X, w, b: (X * w + b).sum(axis=1) > 0,
    ),
    Mistake(
        "classes_swapped",
        PREDICT,
        "You give class 1 where the score is below 0.",
        lambda X, w, b: X @ w + b < 0,
    ),
    Mistake(
        "scores",
        PREDICT,
        "You return the scores. The answer is a class, 0 or 1.",
        lambda X, w, b: X @ w + b,
    ),
    Mistake(
        "minus_one",
        PREDICT,
        "Your classes are −1 and 1. They should be 0 and 1.",
        lambda X, w, b: np.where(X @ w + b > 0, 1, -1),
    ),
    _moving(
        "first_only",
        "Only centroid 0 ever moves. Look at the bounds of your loop.",
        lambda old, new: [new[0], old[1]],
    ),
    _moving(
        "second_only",
        "Only centroid 1 ever moves. Is your update inside the loop?",
        lambda old, new: [old[0], new[1]],
    ),
    _moving(
        "crossed", "Each centroid moves to the other cluster's mean.", lambda _, new: new[::-1]
    ),
    _moving(
        "halfway",
        "A centroid moves only halfway. It goes to its cluster's mean.",
        lambda old, new: (old + new) / 2,
    ),
    _moving(
        "truncated",
        "Your centroids are cut to whole numbers. Are they stored in an integer array?",
        lambda _, new: np.trunc(new),
    ),
    Mistake(
        "summed",
        CLUSTER,
        "You move a centroid to its cluster's sum. Divide by the count.",
        partial(rounds, centre=lambda rows: rows.sum(axis=0)),
    ),
    Mistake(
        "not_squared",
        CLUSTER,
        "You add up the coordinates' differences without squaring them.",
        partial(rounds, assign=assigned_by(lambda offsets: offsets.sum(axis=2))),
    ),
    Mistake(
        "first_column",
        CLUSTER,
        "Your distances use only the first coordinate.",
        partial(rounds, assign=assigned_by(lambda offsets: abs(offsets[..., 0]))),
    ),
    Mistake(
        "last_column",
        CLUSTER,
        "Your distances use only the last coordinate. Do you add them up?",
        partial(rounds, assign=assigned_by(lambda offsets: abs(offsets[..., -1]))),
    ),
    _either_way("ones_only", ONES_ONLY, lambda labels, y: (labels & y).mean()),
    Mistake(
        "ones_only_renamed",
        AGREE,
        ONES_ONLY,
        lambda labels, y: max((labels & y).mean(), ((1 - labels) & y).mean()),
    ),
    _either_way(
        "all_pairs",
        "You compare every label with every class: a column against a row is n by n.",
        lambda labels, y: (labels[:, None] == y).mean(),
    ),
    _either_way(
        "count_for_share",
        "You take the number of matches from 1. Turn it into a share first.",
        lambda labels, y: (labels == y).sum(),
    ),
    _either_way(
        "all_or_nothing",
        "You ask whether all rows match. Count the rows that do.",
        lambda labels, y: float((labels == y).all()),
    ),
    Mistake(
        "namings_averaged",
        AGREE,
        "Your agreement is always ½. Do you average the two namings? Take the better.",
        lambda labels, y: 0.5,
    ),
    _sureness(
        "farthest_rows",
        "You take the rows farthest from a centroid. Sureness compares the two distances.",
        np.maximum,
    ),
    _sureness(
        "distances_added", "You add the two distances. Sureness is their difference.", np.add
    ),
    _sureness(
        "far_from_both",
        "You rank by the distance to the nearer centroid. Sureness compares the two distances.",
        np.minimum,
    ),
    _sureness(
        "ratio",
        "You rank by the ratio of the two distances. Use the difference of their squares.",
        lambda a, b: abs(a - b) / (a + b),
    ),
    Mistake(
        "all_class_one",
        SELF_TRAIN,
        "Every row that you label gets class 1. It gets the nearer centroid's.",
        partial(train, give=lambda a, _: np.ones(len(a))),
    ),
]
