import numpy as np

from assignments.shared.descent import expect_falling
from assignments.shared.hints import SMALL_UNITS
from grader.authoring import Floats, Hooks, Ints, cases, check, expect, expect_close, expect_equal

from .strategies import (
    boundary,
    clustering,
    empty_cluster,
    labelled,
    lone_row,
    on_the_boundary,
    partly_labelled,
    unlabelled,
)

TINY_STEPS = "You are right except when the steps are tiny. Take all n_steps, and do not round."


@check(
    "logistic_fit",
    points=20,
    on=cases(labelled, 2, small=True, d=(1, 2), n_steps=(1, 1))
    + cases(labelled, 3, small=True, d=(1, 2), n_steps=(2, 3))
    + cases(labelled, 8, n=(5, 20), d=(2, 4))
    + cases(labelled, 2, n=(5, 20), d=(1, 1), pace=(1.5, 1.9))
    + cases(labelled, 1, n=(3, 3), d=(3, 3))
    + cases(labelled, 1, n=(1, 3), one_class=True)
    + cases(labelled, 1, small=True, n_steps=(0, 0))
    + cases(labelled, 1, pace=(1e-9, 1e-8), hint=TINY_STEPS)
    + cases(labelled, 1, n=(3, 4), d=(2, 2), n_steps=(1100, 1200), pace=(0.5, 1))
    + cases(labelled, 1, large=True, n=(2, 1500), d=(2, 2), n_steps=(2, 4)),
)
def logistic_steps(
    student: Hooks, reference: Hooks, X: Floats, y: Ints, lr: float, n_steps: int
) -> None:
    """logistic_fit takes exactly the gradient steps asked for."""
    expected = reference.logistic_fit(X, y, lr, n_steps)
    largest = abs(np.append(*expected)).max()
    expect_close(student.logistic_fit(X, y, lr, n_steps), expected, "the model", scale=largest)


@check(
    "logistic_fit",
    points=8,
    on=cases(labelled, 3, small=True, d=(1, 2), n_steps=(2, 3))
    + cases(labelled, 5, n=(5, 20), n_steps=(4, 6)),
)
def log_loss_falls(
    student: Hooks, reference: Hooks, X: Floats, y: Ints, lr: float, n_steps: int
) -> None:
    """With a safe step, the log loss falls and never rises."""

    def loss(w: Floats, b: float) -> float:
        return float(np.logaddexp(0, (1 - 2 * y) * (X @ w + b)).mean())

    reachable = loss(*reference.logistic_fit(X, y, lr, n_steps))
    models = student.logistic_fit.many((X, y, lr, steps) for steps in range(1, n_steps + 1))
    expect_falling([loss(*model) for model in [(np.zeros(X.shape[1]), 0), *models]], reachable)


@check(
    "logistic_predict",
    points=8,
    on=cases(boundary, 4, small=True, d=(1, 2))
    + cases(boundary, 8, n=(12, 30), d=(2, 4))
    + cases(boundary, 1, d=(1, 1))
    + cases(boundary, 1, n=(1, 1))
    + cases(on_the_boundary, 2, score=0.0)
    + cases(on_the_boundary, 1, score=1e-7)
    + cases(on_the_boundary, 1, score=-1e-7)
    + cases(on_the_boundary, 1, score=0.25)
    + cases(boundary, 1, large=True, n=(2, 1500), d=(2, 2)),
)
def predicted_classes(student: Hooks, reference: Hooks, X: Floats, w: Floats, b: float) -> None:
    """logistic_predict says 1 only where the score is above 0."""
    expected = reference.logistic_predict(X, w, b)
    expect_equal(student.logistic_predict(X, w, b), expected, "the classes")


@check(
    "two_means",
    points=18,
    on=cases(unlabelled, 2, small=True, n_iter=(1, 1))
    + cases(unlabelled, 3, small=True, n_iter=(2, 2))
    + cases(unlabelled, 2, n_iter=(1, 1))
    + cases(unlabelled, 6, n_iter=(2, 4))
    + cases(unlabelled, 1, d=(1, 1))
    + cases(lone_row, 2)
    + cases(unlabelled, 2, n_iter=(3, 4), unit=1e-9, hint=SMALL_UNITS)
    + cases(unlabelled, 1, n=(10, 20), n_iter=(50, 50), settled=True)
    + cases(unlabelled, 1, large=True, n=(2, 1500), d=(2, 2), n_iter=(12, 13)),
)
def cluster_labels(
    student: Hooks, reference: Hooks, X: Floats, centroids: Floats, n_iter: int
) -> None:
    """two_means gives the labels of its last round."""
    expected = reference.two_means(X, centroids, n_iter)
    expect_equal(student.two_means(X, centroids, n_iter), expected, "the labels")


@check(
    "two_means",
    points=6,
    on=cases(empty_cluster, 2, small=True, empty=1, gap=0.3)
    + cases(empty_cluster, 2, empty=0, gap=0.1)
    + cases(empty_cluster, 2, empty=1, gap=0.1)
    + cases(empty_cluster, 1, empty=0, gap=50)
    + cases(empty_cluster, 1, empty=1, gap=50),
)
def empty_cluster_stays(
    student: Hooks, reference: Hooks, X: Floats, centroids: Floats, n_iter: int
) -> None:
    """An empty cluster keeps its centroid."""
    expected = reference.two_means(X, centroids, n_iter)
    what = "the labels (the first round leaves a cluster empty)"
    expect_equal(student.two_means(X, centroids, n_iter), expected, what)


@check(
    "cluster_agreement",
    points=7,
    on=cases(clustering, 2, small=True, n=(4, 5), kept=0.75)
    + cases(clustering, 2, small=True, n=(4, 5), kept=0.25)
    + cases(clustering, 3, kept=0.7)
    + cases(clustering, 3, kept=0.3)
    + cases(clustering, 1, n=(10, 30), kept=0.7, odd_ends=True)
    + cases(clustering, 2, n=(20, 30), kept=0.6, ones=0.1)
    + cases(clustering, 2, n=(20, 30), kept=0.4, ones=0.9)
    + cases(clustering, 1, n=(7, 7), kept=0.3, ones=0)
    + cases(clustering, 1, n=(4, 4), kept=0.5)
    + cases(clustering, 1, n=(1, 1), kept=0)
    + cases(clustering, 1, large=True, n=(2, 1500)),
)
def agreement_value(student: Hooks, reference: Hooks, labels: Ints, y: Ints) -> None:
    """cluster_agreement is the accuracy of the better naming."""
    expected = reference.cluster_agreement(labels, y)
    expect_close(student.cluster_agreement(labels, y), expected, "the agreement")


@check(
    "cluster_agreement",
    points=5,
    on=cases(clustering, 2, small=True, n=(4, 5), kept=0.75) + cases(clustering, 4, kept=0.7),
)
def names_do_not_matter(student: Hooks, labels: Ints, y: Ints) -> None:
    """Agreement ignores the clusters' names."""
    perfect, renamed, given = student.cluster_agreement.many(
        [(1 - y, y), (1 - labels, y), (labels, y)]
    )
    expect(
        abs(given - renamed) <= 1e-6,
        f"The agreement is {given:.6g}, but {renamed:.6g} with the clusters' names swapped.",
    )
    expect(
        abs(perfect - 1) <= 1e-6 and given < perfect,
        f"These labels match y in part, and get {given:.6g}. The labels 1 − y separate the "
        f"classes perfectly, and get {perfect:.6g}. Only they should get 1.",
    )


@check(
    "self_train",
    points=10,
    on=cases(partly_labelled, 4, small=True, batch=(1, 2), n_rounds=(1, 1))
    + cases(partly_labelled, 2, batch=(1, 1), n_rounds=(1, 1))
    + cases(partly_labelled, 6, n_rounds=(1, 1)),
)
def surest_first(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, batch: int, n_rounds: int
) -> None:
    """A round of self-training labels the surest rows."""
    expected = reference.self_train(X, labels, batch, n_rounds)
    what = f"the classes after labelling the surest {batch} of the unknown rows"
    expect_equal(student.self_train(X, labels, batch, n_rounds), expected, what)


@check(
    "self_train",
    points=18,
    on=cases(partly_labelled, 3, small=True, batch=(1, 2), n_rounds=(2, 2))
    + cases(partly_labelled, 8)
    + cases(partly_labelled, 1, unit=1e-9, hint=SMALL_UNITS)
    + cases(partly_labelled, 2, small=True, n_rounds=(0, 0))
    + cases(partly_labelled, 4, n=(90, 100), batch=(52, 60), n_rounds=(3, 4))
    + cases(partly_labelled, 1, n=(40, 50), batch=(60, 60), n_rounds=(2, 2))
    + cases(partly_labelled, 1, large=True, n=(2, 800), batch=(30, 40), n_rounds=(13, 14)),
)
def self_training_rounds(
    student: Hooks, reference: Hooks, X: Floats, labels: Ints, batch: int, n_rounds: int
) -> None:
    """Each round of self-training builds on the last."""
    expected = reference.self_train(X, labels, batch, n_rounds)
    expect_equal(student.self_train(X, labels, batch, n_rounds), expected, "the classes")
