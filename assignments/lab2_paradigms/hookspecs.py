from typing import Annotated

from grader.authoring import Floats, Ints, hookspec

Rows = Annotated[Floats, "(n, d)"]
Labels = Annotated[Ints, "(n,)"]
Weights = Annotated[Floats, "w (d,)"]


@hookspec
def logistic_fit(
    X: Rows, y: Labels, lr: float, n_steps: int
) -> tuple[Weights, Annotated[float, "b"]]:
    """Logistic regression after exactly n_steps steps of gradient descent.

    y holds 0 and 1. Start from zeros. The loss is the mean log loss, lr is
    the learning rate, and each step moves w and b at the same time.
    """


@hookspec
def logistic_predict(X: Rows, w: Weights, b: float) -> Labels:
    """The class of each row: 1 where Xw + b > 0, and otherwise 0."""


@hookspec
def two_means(X: Rows, centroids: Annotated[Floats, "(2, d)"], n_iter: int) -> Labels:
    """The labels, 0 or 1, that the last of n_iter ≥ 1 rounds assigns.

    A round assigns each row to its nearer centroid, then moves each centroid
    to the mean of its rows. An empty cluster keeps its centroid. A row that
    is equally near to both may join either.
    """


@hookspec
def cluster_agreement(labels: Labels, y: Labels) -> float:
    """The accuracy, from 0 to 1, under the better way to name the two clusters.

    Both arguments hold 0 and 1: labels the clusters, and y the true classes.
    """


@hookspec
def self_train(X: Rows, labels: Labels, batch: int, n_rounds: int) -> Labels:
    """Every row's nearer class centroid, after n_rounds rounds of self-training.

    labels has −1 for unknown, and at least one 0 and one 1. A round takes the
    class centroids of the labelled rows. It then gives the nearer class to
    the `batch` unknown rows whose two squared distances differ most, or to
    all that are left if those are fewer. After the last round, take the
    centroids once more and classify every row, labelled or not. Ties may go
    either way.
    """
