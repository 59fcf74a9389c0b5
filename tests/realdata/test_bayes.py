import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

from grader.model.errors import UsageError


def posteriors(X, y, X_test):
    groups = [X[y == label] for label in np.unique(y)]
    gaussians = [multivariate_normal(g.mean(axis=0), np.cov(g.T, bias=True)) for g in groups]
    joint = [
        np.log(len(g)) + each.logpdf(X_test) for g, each in zip(groups, gaussians, strict=True)
    ]
    return softmax(joint, axis=0).T


CHANGES = {
    "none": (lambda X: X, "classes 0, 1, 2."),
    "tiny": (lambda X: X * 1e-90, ""),
    "huge": (lambda X: X * 1e90, ""),
    "mixed units": (lambda X: X * np.logspace(-12, 12, X.shape[1]), ""),
    "far away": (lambda X: X + 1e6, ""),
    "constant column": (lambda X: np.c_[np.full(len(X), 0.1), X], "Left out as constant"),
    "dependent column": (lambda X: np.c_[X, X[:, 0] / 3 + X[:, 1]], "span only"),
}


@pytest.mark.parametrize("name", ["iris", "wine"])
@pytest.mark.parametrize("change", CHANGES)
def test_what_adds_no_information_changes_no_probability(run, real, name, change):
    X, y, X_test, _ = real[name]
    changed, note = CHANGES[change]
    out = run("project2", changed(X), y, changed(X_test))
    np.testing.assert_allclose(out["probs_test"], posteriors(X, y, X_test), atol=1e-7)
    assert note in out.said
    assert "raised" not in out.said


def test_many_test_rows_keep_their_order(run):
    rng = np.random.default_rng(0)
    X, y, X_test = rng.normal(size=(300, 70)), np.arange(300) % 2, rng.normal(size=(1500, 70))
    out = run("project2", X, y, X_test)
    np.testing.assert_allclose(out["probs_test"], posteriors(X, y, X_test), atol=1e-9)


def test_digits_at_any_scale(run, real):
    X, y, X_test, y_test = real["digits"]
    out = run("project2", X, y, X_test)
    assert "Singular covariance in class 0, 1, 2" in out.said
    assert (out["probs_test"].argmax(axis=1) == y_test).mean() > 0.9
    units = np.logspace(-9, 9, 64)
    scaled = run("project2", X * units, y, X_test * units)
    np.testing.assert_allclose(scaled["probs_test"], out["probs_test"], atol=1e-6)


@pytest.mark.parametrize("copies", [1, 2, 30])
def test_a_class_of_one_distinct_row(run, real, copies):
    X, y, X_test, y_test = real["iris"]
    odd = [[9.1, 0.1, 9.1, 0.1]]
    out = run("project2", np.r_[X, odd * copies], np.r_[y, [3] * copies], np.r_[X_test, odd])
    assert "Singular covariance in class 3:" in out.said
    assert (out["probs_test"].argmax(axis=1) == np.r_[y_test, 3]).mean() > 0.9
    assert out["probs_test"][-1, 3] > 0.99


def test_a_tight_class_is_not_singular(run):
    y = np.arange(40) % 2
    X = np.random.default_rng(0).normal(size=(40, 2)) * np.where(y, 1, 1e-7)[:, None]
    out = run("project2", X, y, X * 5)
    assert "Singular" not in out.said
    np.testing.assert_allclose(out["probs_test"], posteriors(X, y, X * 5), atol=1e-7)


@pytest.mark.parametrize(
    ("names", "columns", "said"),
    [
        (["0.0", "1.0", "2.0"], [0, 1, 2], "0, 1, 2."),
        (["1", "2", "3"], [0, 1, 2], "1, 2, 3."),
        (["10", "-1", "9"], [2, 0, 1], "-1, 9, 10."),
        (["0", "50", "100"], [0, 1, 2], "0, 50, 100."),
        (["0", "1", "3"], [0, 1, 3], "No training row has class 2"),
        (["owl", "Fox", "bat"], [2, 1, 0], "bat, Fox, owl."),
        (["AA", "Aa", "aa"], [0, 1, 2], "AA, Aa, aa."),
    ],
)
def test_labels(run, real, names, columns, said):
    X, y, X_test, _ = real["iris"]
    out = run("project2", X, [names[label] for label in y], X_test)
    expected = np.zeros((len(X_test), max(columns) + 1))
    expected[:, columns] = posteriors(X, y, X_test)
    np.testing.assert_allclose(out["probs_test"], expected, atol=1e-9)
    assert said in out.said


def test_letter_case_does_not_split_a_class(run):
    out = run("project2", np.arange(4.0), ["owl", "OWL", "fox", "fox"], np.ones(1))
    assert "classes fox, OWL or owl." in out.said
    assert out["probs_test"].shape == (1, 2)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.arange(3.0), np.array([0, 1.5, 1]), r"Label 2 in .* is 1\.5"),
        (np.ones(3), np.array([0, 1, 1]), "are the same"),
        (np.arange(1001.0), np.arange(1001), "1,001 classes"),
    ],
)
def test_refusals(run, X, y, message):
    with pytest.raises(UsageError, match=message):
        run("project2", X, y, X)
