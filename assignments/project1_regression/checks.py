from typing import Any

import numpy as np

from assignments.shared.edges import FIXED_CONSTANT, MANY_ROWS, ONE_FEATURE, ONE_ROW, SMALL_UNITS
from assignments.shared.steady import precise, steady, varied
from grader.authoring import Floats, Hooks, cases, check, expect, expect_close, part

from .strategies import belief, generic_observations, observations, pool, regression

FEW_ROWS = "fewer rows than features"
SMALL_DATA = varied(regression, 3, small=True, n=(3, 4), d=(2, 2))
STEADY_DATA = steady(regression, n=(8, 8), d=(3, 3)) + steady(
    regression, base=1, n=(4, 4), d=(4, 4)
)
SOME_DATA = SMALL_DATA + varied(regression, 3) + STEADY_DATA
DATA = (
    SOME_DATA
    + varied(regression, 2, d=(1, 1), edge=ONE_FEATURE)
    + varied(regression, 2, n=(2, 3), d=(5, 7), edge=FEW_ROWS)
    + varied(regression, 1, n=(1, 1), d=(4, 6), edge=ONE_ROW)
    + varied(regression, 1, large=True, n=(2, 1600), d=(2, 3), unit=0.2, edge=MANY_ROWS)
    + precise(regression, n=(8, 8), d=(3, 3), unit=1e-8)
    + precise(regression, n=(8, 8), d=(3, 3), unit=1e8)
)
BELIEFS = (
    varied(belief, 3, small=True, d=(2, 3))
    + varied(belief, 3)
    + steady(belief, m=(3, 3), d=(3, 3))
    + steady(belief, base=1, m=(2, 2), d=(4, 4))
    + varied(belief, 1, m=(2, 5), d=(1, 1), unit=10, edge=ONE_FEATURE)
)
TINY_BELIEF = precise(belief, m=(4, 4), d=(3, 3), unit=1e-8)


@check("ridge_fit", points=12, on=DATA)
def ridge_weights(
    student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float, rtol: float
) -> None:
    """ridge_fit finds the penalised least-squares weights."""
    expected = reference.ridge_fit(X, y, lam)
    expect_close(student.ridge_fit(X, y, lam), expected, "the weights", rtol=rtol)


@check("ridge_fit", points=8, on=SOME_DATA)
def ridge_gradient(student: Hooks, X: Floats, y: Floats, lam: float, rtol: float) -> None:
    """The ridge loss has zero gradient at your weights."""
    w = student.ridge_fit(X, y, lam)
    gradient = 2 * (X.T @ (X @ w - y) + lam * w)
    at_zero = 2 * abs(X.T @ y).max()
    expect_close(gradient, 0 * w, "the loss's gradient at your w", rtol=rtol, scale=at_zero)


@check("ridge_predict", points=8, on=DATA)
def ridge_predictions(student: Hooks, reference: Hooks, X: Floats, w: Floats, rtol: float) -> None:
    """ridge_predict applies the weights to each row."""
    expected = reference.ridge_predict(X, w)
    actual = student.ridge_predict(X, w)
    expect_close(actual, expected, "the predictions", rtol=rtol, scale=_uncancelled(X, w))


def _uncancelled(X: Floats, w: Floats) -> float:
    """The largest prediction if no terms cancelled. The real one can by chance be nearly 0."""
    return float((abs(X) * abs(w)).sum(axis=1).max())


def _expect_gaussian(actual: Any, expected: Any, rtol: float, when: str = "") -> None:
    with part("the mean", 0.5):
        expect_close(actual.mean, expected.mean, f"the mean{when}", rtol=rtol)
    with part("the covariance", 0.5):
        expect_close(actual.cov, expected.cov, f"the covariance{when}", rtol=rtol)


@check("posterior", points=14, on=DATA)
def posterior_moments(
    student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float, sigma2: float, rtol: float
) -> None:
    """posterior gives the right mean and covariance."""
    expected = reference.posterior(X, y, lam, sigma2)
    _expect_gaussian(student.posterior(X, y, lam, sigma2), expected, rtol)


@check(
    "predictive",
    points=12,
    on=BELIEFS
    + varied(belief, 1, m=(1, 1), d=(2, 3), edge=ONE_ROW)
    + varied(belief, 1, large=True, m=(2, 1400), d=(2, 3), edge=MANY_ROWS)
    + TINY_BELIEF,
)
def predictive_moments(
    student: Hooks,
    reference: Hooks,
    X0: Floats,
    mean: Floats,
    cov: Floats,
    sigma2: float,
    rtol: float,
) -> None:
    """predictive gives each row's mean and variance."""
    expected = reference.predictive(X0, mean, cov, sigma2)
    actual = student.predictive(X0, mean, cov, sigma2)
    with part("the means", 0.25):
        scale = _uncancelled(X0, mean)
        expect_close(actual.means, expected.means, "the means", rtol=rtol, scale=scale)
    with part("the variances", 0.75):
        expect_close(actual.variances, expected.variances, "the variances", rtol=rtol)


@check("posterior_update", points=10, on=BELIEFS + TINY_BELIEF)
def update_one(
    student: Hooks,
    reference: Hooks,
    mean: Floats,
    cov: Floats,
    x0: Floats,
    y0: float,
    sigma2: float,
    rtol: float,
) -> None:
    """posterior_update takes in one observation."""
    expected = reference.posterior_update(mean, cov, x0, y0, sigma2)
    _expect_gaussian(student.posterior_update(mean, cov, x0, y0, sigma2), expected, rtol)


# In this unit the covariances stay large, so a small constant added at each step does not pile up.
@check(
    "posterior_update",
    points=6,
    on=varied(regression, 2, n=(3, 4), d=(3, 3), unit=0.05)
    + steady(regression, n=(4, 4), d=(3, 3), unit=0.05),
)
def updates_equal_batch(
    student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float, sigma2: float, rtol: float
) -> None:
    """Updating row by row gives the batch posterior."""
    batch = reference.posterior(X, y, lam, sigma2)
    d = X.shape[1]
    state = np.zeros(d), np.eye(d) / lam
    for x0, y0 in zip(X, y, strict=True):
        state = student.posterior_update(*state, x0, y0, sigma2)
    _expect_gaussian(state, batch, rtol, f" after all {len(X)} rows (the last call is shown)")


# A rounded number can be right by luck, so there are several precise cases.
@check("entropy", points=8, on=BELIEFS + precise(belief, 4, m=(1, 1), d=(6, 6), unit=1e-8))
def entropy_value(student: Hooks, reference: Hooks, cov: Floats, rtol: float) -> None:
    """entropy gives the Gaussian's entropy in nats."""
    expected = reference.entropy(cov)
    expect_close(student.entropy(cov), expected, "the entropy", rtol=rtol, scale=len(cov))


@check(
    "entropy",
    points=6,
    on=varied(observations, 2, small=True) + varied(observations, 3) + steady(generic_observations),
)
def entropy_falls(student: Hooks, covs: Floats, falls: Floats, rtol: float) -> None:
    """Each observation lowers the entropy by the rank-one amount."""
    entropies = student.entropy.many((cov,) for cov in covs)
    what = "the entropy's fall at each observation (the last call is shown)"
    expect_close(-np.diff(entropies), falls, what, rtol=rtol, scale=1)


@check(
    "active_select",
    points=16,
    on=cases(pool, 4, small=True, m=(2, 4), d=(2, 2), k=(2, 3))
    + cases(pool, 6, m=(10, 16), k=(5, 7))
    + cases(pool, 2, m=(14, 16), d=(3, 5), k=(7, 8), errors=(0.6, 1.7))
    + cases(pool, 2, m=(5, 6), d=(2, 3), k=(6, 6))
    + cases(pool, 1, m=(3, 6), d=(1, 1), k=(2, 3), edge=ONE_FEATURE)
    + cases(pool, 1, m=(10, 10), d=(5, 5), k=(6, 6), n=2, edge=FEW_ROWS)
    + cases(
        pool,
        1,
        ties=True,
        m=(3, 4),
        k=(7, 7),
        twins=True,
        edge="equal rows in the pool",
        hint="Do you track the rows by their values? Track them by index.",
    )
    + cases(
        pool, 1, m=(8, 8), k=(4, 4), unit=1e-9, errors=[1e5], edge=SMALL_UNITS, hint=FIXED_CONSTANT
    )
    + cases(
        pool,
        1,
        large=True,
        m=(12, 300),
        d=(3, 3),
        k=(1, 14),
        edge="over ten picks from a large pool",
    ),
)
def active_picks(
    student: Hooks, X: Floats, X_pool: Floats, lam: float, sigma2: float, k: int, variances: Floats
) -> None:
    """Each pick has the largest predictive variance left."""
    picks = student.active_select(X, X_pool, lam, sigma2, k)
    in_range = ((picks >= 0) & (picks < len(X_pool))).all()
    expect(in_range, f"Picks must be row numbers of X_pool, from 0 to {len(X_pool) - 1}.")
    expect(len(set(picks.tolist())) == k, "A row was picked twice.")
    left = np.ones(len(X_pool), dtype=bool)
    for step, pick in enumerate(picks):
        best = np.where(left, variances[step], -np.inf).argmax()
        mine, largest = variances[step, pick], variances[step, best]
        expect(
            mine - sigma2 >= (largest - sigma2) * (1 - 1e-6),
            f"picks[{step}] is row {pick}, with predictive variance {mine:.6g}. "
            f"Row {best} has more: {largest:.6g}.",
            expected=f"picks[{step}] = {best}",
            actual=picks,
        )
        left[pick] = False
