"""Known mistakes in logistic regression."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring import Floats, Ints, mistake

from . import reference as right

FIT, PREDICT = "logistic_fit", "logistic_predict"


def _gradient(X: Floats, y: Ints, w: Floats, b: float) -> Any:
    errors = right.sigmoid(X @ w + b) - y
    return np.append(errors @ X, errors.sum()) / len(X)


def descend(
    X: Floats,
    y: Ints,
    lr: float,
    n_steps: int,
    errors: Callable[[Floats], Any] | None = None,
    adjust: Callable[[Floats, Floats], Any] = lambda gradient, _: gradient,
    start: float = 0.0,
) -> Any:
    """`errors` is given the scores, and `adjust` the gradient and the model, both with b last."""
    design = np.column_stack([X, np.ones(len(X))])
    model = np.full(design.shape[1], start)
    for _ in range(n_steps):
        z = design @ model
        gradient = (errors(z) if errors else right.sigmoid(z) - y) @ design / len(X)
        model -= lr * adjust(gradient, model)
    return model[:-1], model[-1]


@mistake(FIT, "You add up the rows' gradients. The loss is a mean, so divide by n.")
def summed_gradient(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit(X, y, lr * len(X), n_steps)


@mistake(FIT, "You average the gradient of w, but add up that of b. Both are means.")
def b_summed(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, adjust=lambda g, _: np.append(g[:-1], g[-1] * len(X)))


@mistake(FIT, "You average the gradient of b, but add up that of w. Both are means.")
def w_summed(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, adjust=lambda g, _: np.append(g[:-1] * len(X), g[-1]))


@mistake(FIT, "You climb the loss. Check the sign of the errors, and step against the gradient.")
def uphill(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit(X, y, -lr, n_steps)


@mistake(FIT, "Your sigmoid falls as the score rises. Check the sign in its exponent.")
def sigmoid_mirrored(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, lambda z: right.sigmoid(-z) - y)


@mistake(FIT, "You compare y with the raw scores. The sigmoid turns those into probabilities.")
def no_sigmoid(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, lambda z: z - y)


@mistake(FIT, "You compare y with predicted classes, as a perceptron does. Use the probabilities.")
def perceptron(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, lambda z: (z > 0) - y)


@mistake(FIT, "You multiply the errors by the sigmoid's slope. In the log loss, that cancels.")
def squared_loss(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, lambda z: ((p := right.sigmoid(z)) - y) * p * (1 - p))


@mistake(FIT, "You use the gradient for classes −1 and 1, so rows of class 0 have no effect.")
def signed_labels(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, lambda z: -y * right.sigmoid(-y * z))


@mistake(FIT, "You never move b.")
def b_fixed(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, adjust=lambda g, _: np.append(g[:-1], 0))


@mistake(FIT, "You move b, but leave it out of the scores.")
def b_unused(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, adjust=lambda _, model: _gradient(X, y, model[:-1], 0))


@mistake(FIT, "b enters your sigmoid with the wrong sign. The minus applies to all of Xw + b.")
def minus_on_w_only(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, adjust=lambda _, m: _gradient(X, y, m[:-1], -m[-1]))


@mistake(FIT, "You move w, then take b's gradient at the new w. Take both before moving either.")
def w_first(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    def gradient(g: Floats, model: Floats) -> Any:
        return np.append(g[:-1], _gradient(X, y, (model - lr * g)[:-1], model[-1])[-1])

    return descend(X, y, lr, n_steps, adjust=gradient)


@mistake(FIT, "You start from ones. w and b start at zero.")
def from_ones(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(X, y, lr, n_steps, start=1.0)


@mistake(FIT, "You compute the probabilities once. They change with every step.")
def stale_gradient(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit(X, y, lr * n_steps, 1)


@mistake(FIT, "You take only one step. Is your return inside the loop?")
def one_step(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit(X, y, lr, min(n_steps, 1))


@mistake(FIT, "You stop once the steps look small. Take all n_steps, however small they are.")
def stops_early(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return descend(
        X, y, lr, n_steps, adjust=lambda g, w: g * (lr * abs(g).max() > 1e-7 or not w.any())
    )


@mistake(FIT, "You take at most 1,000 steps, however many are asked for.")
def capped(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit(X, y, lr, min(n_steps, 1000))


@mistake(FIT, "You standardise the columns of X. Fit the data as it is given.")
def standardised(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return right.logistic_fit((X - X.mean(axis=0)) / X.std(axis=0), y, lr, n_steps)


@mistake(FIT, "You return the starting point: w and b never move.")
def never_moves(X: Floats, y: Ints, lr: float, n_steps: int) -> Any:
    return np.zeros(X.shape[1]), 0.0


@mistake(PREDICT, "You compare the score with ½. A probability of ½ is a score of 0.")
def score_above_half(X: Floats, w: Floats, b: float) -> Any:
    return X @ w + b > 0.5


@mistake(PREDICT, "Every row gets class 1. Do you compare the probability, not the score, with 0?")
def probability_above_zero(X: Floats, w: Floats, b: float) -> Any:
    return np.ones(len(X))


@mistake(PREDICT, "A row exactly on the boundary gets class 1 from you. It belongs to class 0.")
def boundary_is_one(X: Floats, w: Floats, b: float) -> Any:
    return X @ w + b >= 0


@mistake(PREDICT, "You leave b out of the score.")
def no_bias(X: Floats, w: Floats, b: float) -> Any:
    return X @ w > 0


@mistake(PREDICT, "You treat b as a threshold. It is added to the score.")
def bias_subtracted(X: Floats, w: Floats, b: float) -> Any:
    return X @ w > b


@mistake(PREDICT, "You return probabilities. The answer is a class, 0 or 1.")
def probabilities(X: Floats, w: Floats, b: float) -> Any:
    return right.sigmoid(X @ w + b)


@mistake(PREDICT, "You return the scores' signs. The classes are 0 and 1.")
def signs(X: Floats, w: Floats, b: float) -> Any:
    return np.sign(X @ w + b)


@mistake(PREDICT, "You give class 0 to scores just above 0. Compare with 0 itself.")
def margin(X: Floats, w: Floats, b: float) -> Any:
    return X @ w + b > 1e-5
