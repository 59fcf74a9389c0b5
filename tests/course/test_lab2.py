"""Lab 2: the reference against scikit-learn, scipy and brute force."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss
from sklearn.neighbors import NearestCentroid

from grader.course.discovery import find_assignment
from grader.preparing import public_cases
from solutions.lab2_paradigms import reference

rng = np.random.default_rng(0)
y = np.repeat([0, 1], [50, 30])
X = rng.normal(size=(80, 2)) + y[:, None] * [1.5, 0.5] + 1


def test_each_step_follows_the_numerical_gradient_of_the_log_loss():
    model = np.zeros(3)
    for steps in range(1, 4):
        model -= 0.4 * approx_fprime(model, lambda p: log_loss(y, expit(X @ p[:2] + p[2])))
        assert np.append(*reference.logistic_fit(X, y, 0.4, steps)) == pytest.approx(
            model, abs=1e-6
        )


def test_descent_ends_at_scikit_learns_unpenalised_model():
    model = LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
    w, b = reference.logistic_fit(X, y, 0.8, 3000)
    assert [*w, b] == pytest.approx([*model.coef_[0], *model.intercept_], rel=1e-4)
    assert (reference.logistic_predict(X, w, b) == model.predict(X)).all()


def test_far_rows_do_not_overflow():
    with np.errstate(over="raise", invalid="raise"):
        assert np.isfinite(np.append(*reference.logistic_fit(X * 1e4, y, 1.0, 5))).all()


@pytest.mark.parametrize("updates", [1, 2, 5])
def test_two_means_agrees_with_scikit_learn(updates):
    model = KMeans(2, init=X[:2], n_init=1, max_iter=updates, tol=0).fit(X)
    # scikit-learn assigns once more after its last update.
    assert (reference.two_means(X, X[:2], updates + 1) == model.labels_).all()


def test_agreement_is_the_best_accuracy_of_any_naming():
    truth = np.array([0, 0, 0, 1, 1])
    for labels in map(np.array, itertools.product((0, 1), repeat=5)):
        best = max(accuracy_score(truth, np.take(names, labels)) for names in ([0, 1], [1, 0]))
        assert reference.cluster_agreement(labels, truth) == pytest.approx(best)


@pytest.mark.parametrize(("batch", "n_rounds"), [(5, 0), (1, 1), (7, 4), (30, 5)])
def test_self_training_agrees_with_scikit_learns_centroids(batch, n_rounds):
    given = np.where(np.arange(80) % 20 == 0, y, -1)
    given[50] = 1
    labels = given.copy()
    for _ in range(n_rounds + 1):
        model = NearestCentroid().fit(X[labels >= 0], labels[labels >= 0])
        predicted = model.predict(X)
        gaps = np.ptp([((X - centroid) ** 2).sum(axis=1) for centroid in model.centroids_], axis=0)
        surest = sorted(np.flatnonzero(labels < 0), key=lambda row: -gaps[row])[:batch]
        labels[surest] = predicted[surest]
    assert (reference.self_train(X, given, batch, n_rounds) == predicted).all()


def test_small_cases_cannot_tie():
    """Whichever rows the clusters hold, their midpoint is off every row and pair of whole rows."""
    small = [
        case for case in public_cases(find_assignment("lab2")).cases["surest_first"] if case.small
    ]
    assert small
    for case in small:
        inputs = case.values()
        rows = [Fraction(value) for value in inputs["X"][:, 0]]
        (odd,) = (row for row in rows if row.denominator > 1)
        assert inputs["labels"][rows.index(odd)] != -1
        whole = [row for row in rows if row != odd]
        ties = {a + b for a, b in itertools.combinations_with_replacement(whole, 2)} | {2 * odd}
        for sides in itertools.product(range(3), repeat=len(whole)):
            first, second = (
                [r for r, s in zip(whole, sides, strict=True) if s == k] for k in (0, 1)
            )
            if second:
                assert (odd + sum(first)) / (1 + len(first)) + sum(second) / len(second) not in ties


def test_a_column_of_weights_is_told_of_the_broadcast(grade_text):
    result = grade_text(
        """
        import numpy as np

        def logistic_fit(X, y, lr, n_steps):
            n, d = X.shape
            w, b = np.zeros((d, 1)), 0
            for _ in range(n_steps):
                p = 1 / (1 + np.exp(-X.dot(w) - b))
                w = w - lr / n * X.T.dot(p - y)
                b -= lr * np.mean(p - y)
            return w, b
        """,
        "lab2",
        only=["logistic_steps"],
    )
    assert "broadcast" in result.checks[0].diagnosis
