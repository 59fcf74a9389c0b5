from fractions import Fraction

import click
import numpy as np
import pytest

from grader.model.errors import UsageError

X = np.random.default_rng(0).normal(size=(12, 3))
Y = X[:, 0] + 1


def exact(array):
    return np.vectorize(Fraction, otypes=[object])(array)


def inverse(matrix):
    size = len(matrix)
    both = np.hstack([matrix, exact(np.eye(size))])
    for i in range(size):
        pivot = both[i] / both[i, i]
        both -= np.outer(both[:, i], pivot)
        both[i] = pivot
    return both[:, size:]


SPOILERS = {
    "plain": lambda X: X[:, 0],
    "repeated": lambda X: X[:, 1],
    "sum": lambda X: X[:, 1] + X[:, 2],
    "constant": lambda X: 7,
    "zero": lambda X: 0,
    "zero in training": lambda X: X[:, 0] * (np.arange(len(X)) >= 10),
    "timestamps": lambda X: X[:, 0] + 1.7e9,
}


@pytest.mark.parametrize("spoiler", SPOILERS)
@pytest.mark.parametrize("powers", [30, -30, [-15, 20, 3, 0]])
@pytest.mark.parametrize("lam", [0, 2])
def test_against_exact_arithmetic(run, spoiler, powers, lam):
    rng = np.random.default_rng(1)
    rows = np.c_[rng.integers(-50, 50, (16, 3)), np.ones(16)]
    rows[:, 0] = SPOILERS[spoiler](rows)
    X, pool = np.split(rows * 2.0 ** np.array(powers), [10])
    y = rng.normal(size=10)
    out = run("project1", lam, 3, X, y, pool, "--picks", 3)

    X, y, pool = exact(X), exact(y), exact(pool)
    prior = exact(np.eye(4)) * (lam or Fraction(1, 10**60))
    weights = (inverse(prior + X.T @ X) @ X.T @ y).astype(float)
    np.testing.assert_allclose(out[f"wRR_{lam}"].ravel(), weights, 1e-5, 1e-9 * abs(weights).max())
    picks = []
    for _ in range(3):
        known = np.vstack([X, pool[picks]])
        variances = (pool @ inverse(prior + known.T @ known / 3) * pool).sum(axis=1)
        variances[picks] = -1
        picks.append(variances.argmax())
    assert (out[f"active_{lam}_3"] - 1).tolist() == [picks]
    assert ("has rank 3" in out.said) == (lam == 0 and spoiler not in ("plain", "timestamps"))


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
@pytest.mark.parametrize("lam", [0, 2])
def test_real_data(run, real, name, lam):
    X, y, pool, _ = real[name]
    X, pool = (np.c_[rows, rows[:, 1] / 3 + rows[:, 2], np.ones(len(rows))] for rows in (X, pool))
    out = run("project1", lam, 3, X, y, pool)
    d = X.shape[1]
    expected = np.linalg.lstsq(np.r_[X, lam**0.5 * np.eye(d)], np.r_[y, np.zeros(d)])[0]
    np.testing.assert_allclose(out[f"wRR_{lam}"].ravel(), expected, atol=1e-8)
    picks = []
    for _ in range(10):
        known = np.r_[X, pool[picks], (3 * lam or 1e-12) ** 0.5 * np.eye(d)]
        variances = ((pool @ np.linalg.pinv(known)) ** 2).sum(axis=1)
        variances[picks] = -1
        picks.append(variances.argmax())
    assert (out[f"active_{lam}_3"] - 1).tolist() == [picks]


@pytest.mark.parametrize("alternative", ["loops", "spectral"])
def test_other_right_plugins_take_lambda_0(run, alternative):
    arguments = "project1", 0, 3, X[:, [0, 1, 1]], Y, X[::-1] * 2
    ours, theirs = run(*arguments), run(*arguments, alternative=alternative)
    np.testing.assert_allclose(theirs["wRR_0"], ours["wRR_0"], atol=1e-9)
    assert (theirs["active_0_3"] == ours["active_0_3"]).all()


def test_numbers_are_spelled_as_typed(run):
    names = {path.name for path in run("project1", "2.50", "1e-1", X, Y, X).folder.iterdir()}
    assert names == {"wRR_2.50.csv", "active_2.50_1e-1.csv"}


def test_fewer_test_rows_than_picks(run):
    out = run("project1", 2, 3, X, Y, X[:4])
    assert sorted(out["active_2_3"][0]) == [1, 2, 3, 4]
    assert "only 4 rows" in out.said


@pytest.mark.parametrize(
    ("lam", "sigma2", "message"),
    [
        ("-1", "3", "0 or positive, not -1"),
        ("2", "-1e-3", "positive, not -1e-3"),
        ("2", "0", "positive, not 0"),
        ("0,5", "3", "not a number like"),
        ("nan", "3", "not a number like"),
        ("1e999", "3", "too large"),
    ],
)
def test_bad_numbers(run, lam, sigma2, message):
    with pytest.raises(click.BadParameter, match=message):
        run("project1", lam, sigma2, X, Y, X)


def test_limits(run):
    with pytest.raises(UsageError, match=r"Column 2 of .* Rescale it"):
        run("project1", 2, 3, X * [1, 1e200, 1], Y, X)
    with pytest.raises(UsageError, match="2,001 columns"):
        run("project1", 2, 3, np.ones((1, 2001)), Y, X)


def test_impossible_picks_are_not_written(run):
    with pytest.raises(UsageError, match="active_select must pick different rows"):
        run("project1", 2, 3, X, Y, X, active_select=lambda *_: np.zeros(10))
