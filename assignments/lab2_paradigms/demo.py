"""Learn the same two classes with all of their labels, with none, and with four."""

from collections.abc import Iterator

import numpy as np

from grader.authoring import (
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Layer,
    Line,
    Marks,
    Plot,
    Table,
    expect_indices,
    groups,
    regions,
)

CLASSES = ["class 0", "class 1"]
CLUSTERS = ["cluster 0", "cluster 1"]
KNOWN = [0, 1, 100, 101]
X_RANGE, Y_RANGE = (-4.0, 4.0), (-3.0, 3.0)


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(1)
    X = np.vstack([rng.normal(centre, 0.7, (100, 2)) for centre in [(-1.5, 0), (1.5, 0.5)]])
    y = np.repeat([0, 1], 100)
    yield f"Three methods meet the same {len(X)} points, but see different shares of their labels."

    w, b = hooks.logistic_fit(X, y, 0.1, 2000)

    def predict(points: Floats) -> Ints:
        return expect_indices(hooks.logistic_predict(points, w, b), 2, "logistic_predict")

    supervised = predict(X)
    starts = X[rng.choice(len(X), 2, replace=False)]
    clusters = expect_indices(hooks.two_means(X, starts, 50), 2, "two_means")
    labels = np.full(len(X), -1)
    labels[KNOWN] = y[KNOWN]
    taught = expect_indices(hooks.self_train(X, labels, 20, 10), 2, "self_train")
    yield Table(
        "Three ways to learn",
        {"paradigm": "", "method": "", "labels seen": "d", "accuracy": ".1%"},
        [
            ("supervised", "logistic regression", len(X), np.mean(supervised == y)),
            ("unsupervised", "two-means", 0, hooks.cluster_agreement(clusters, y)),
            ("semi-supervised", "self-training", len(KNOWN), np.mean(taught == y)),
        ],
    )
    yield f"Logistic regression found w = ({w[0]:.3g}, {w[1]:.3g}) and b = {b:.3g}."

    # A cluster has no class of its own, so its strays are those outside its majority.
    majority = [np.bincount(y[clusters == k], minlength=2).argmax() for k in (0, 1)]
    yield Figure(
        "paradigms",
        [
            panel("The true classes", *groups(X, y, CLASSES)),
            panel(
                "Logistic regression: all labels",
                regions(predict, X_RANGE, Y_RANGE, CLASSES),
                *groups(X, supervised, CLASSES),
                *mistakes(X[supervised != y]),
            ),
            panel(
                "Two-means: no labels",
                *groups(X, clusters, CLUSTERS),
                *halfway(X, clusters),
                Marks(starts, "SS", "start"),
                *mistakes(X[np.take(majority, clusters) != y]),
            ),
            panel(
                f"Self-training: {len(KNOWN)} labels",
                *groups(X, taught, CLASSES),
                *halfway(X, taught),
                Marks(X[KNOWN], [str(label) for label in y[KNOWN]], "known"),
                *mistakes(X[taught != y]),
            ),
        ],
    )


def halfway(X: Floats, labels: Ints) -> list[Line]:
    """The line midway between the two groups, if there are two."""
    if labels.min() == labels.max():
        return []
    one, other = (np.average(X, axis=0, weights=labels == k) for k in (0, 1))
    along = (other - one)[::-1] * [10, -10]
    return [Line((one + other) / 2 + np.array([along, -along]), "midway")]


def mistakes(points: Floats) -> list[Marks]:
    return [Marks(points, "!" * len(points), "wrong")] if len(points) else []


def panel(title: str, *layers: Layer) -> Plot:
    return Plot(title, layers, "x1", "x2", x_range=X_RANGE, y_range=Y_RANGE, to_scale=True)
