import itertools

import numpy as np

from assignments.shared.hints import SMALL_UNITS
from grader.authoring import Floats, Hooks, cases, check, expect, expect_close

from .strategies import belief, pool, regression, tiny_unit

TWINS = "You are right except when the pool holds equal rows. Track rows by index, not by value."
DATA = (
    cases(regression, 4, small=True)
    + cases(regression, 8, n=(4, 25), d=(2, 6))
    + cases(regression, 2, d=(1, 1), n=(2, 8))
    + cases(regression, 2, n=(1, 3), d=(4, 7))
    + cases(regression, 1, n=(1, 1), d=(2, 3))
    + cases(tiny_unit, 2, hint=SMALL_UNITS)
)
LARGE_DATA = cases(regression, 1, large=True, n=(2, 1500), d=(2, 4))
BELIEFS = (
    cases(belief, 4, small=True)
    + cases(belief, 8, m=(2, 12), d=(2, 6))
    + cases(belief, 2, m=(2, 5), d=(1, 1))
    + cases(belief, 1, m=(1, 1), d=(2, 3))
    + cases(belief, 2, d=(2, 4), unit=1e-6, hint=SMALL_UNITS)
)
FEW_STEPS = cases(belief, 3, small=True, m=(1, 3)) + cases(belief, 4, m=(2, 4), d=(2, 5))


@check("ridge_fit", points=12, on=DATA + LARGE_DATA)
def ridge_weights(student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float) -> None:
    """ridge_fit finds the penalised least-squares weights."""
    expected = reference.ridge_fit(X, y, lam)
    expect_close(student.ridge_fit(X, y, lam), expected, "the weights")


@check("ridge_fit", points=8, on=cases(regression, 4, small=True) + cases(regression, 8, n=(2, 25)))
def ridge_gradient(student: Hooks, X: Floats, y: Floats, lam: float) -> None:
    """The ridge loss has zero gradient at your weights."""
    w = student.ridge_fit(X, y, lam)
    gradient = 2 * (X.T @ (X @ w - y) + lam * w)
    terms = abs(X.T) @ (abs(X) @ abs(w) + abs(y)) + lam * abs(w)
    expect_close(gradient, np.zeros_like(w), "the loss's gradient at your w", scale=terms.max())


@check("ridge_predict", points=8, on=DATA + LARGE_DATA)
def ridge_predictions(student: Hooks, reference: Hooks, X: Floats, w: Floats) -> None:
    """ridge_predict applies the weights to each row."""
    expected = reference.ridge_predict(X, w)
    expect_close(student.ridge_predict(X, w), expected, "the predictions")


@check("posterior", points=14, on=DATA + LARGE_DATA)
def posterior_moments(
    student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float, sigma2: float
) -> None:
    """posterior gives the right mean and covariance."""
    expected = reference.posterior(X, y, lam, sigma2)
    expect_close(student.posterior(X, y, lam, sigma2), expected, "the posterior")


@check("predictive", points=12, on=BELIEFS + cases(belief, 1, large=True, m=(2, 1500), d=(2, 3)))
def predictive_moments(
    student: Hooks, reference: Hooks, X0: Floats, mean: Floats, cov: Floats, sigma2: float
) -> None:
    """predictive gives each row's mean and variance."""
    expected = reference.predictive(X0, mean, cov, sigma2)
    expect_close(student.predictive(X0, mean, cov, sigma2), expected, "the prediction")


@check("posterior_update", points=10, on=BELIEFS)
def update_one(
    student: Hooks,
    reference: Hooks,
    mean: Floats,
    cov: Floats,
    x0: Floats,
    y0: float,
    sigma2: float,
) -> None:
    """posterior_update takes in one observation."""
    expected = reference.posterior_update(mean, cov, x0, y0, sigma2)
    actual = student.posterior_update(mean, cov, x0, y0, sigma2)
    expect_close(actual, expected, "the new posterior")


@check(
    "posterior_update",
    points=6,
    on=cases(regression, 3, small=True, n=(2, 3)) + cases(regression, 4, n=(3, 6), d=(2, 4)),
)
def updates_equal_batch(
    student: Hooks, reference: Hooks, X: Floats, y: Floats, lam: float, sigma2: float
) -> None:
    """Updating row by row gives the batch posterior."""
    batch = reference.posterior(X, y, lam, sigma2)
    d = X.shape[1]
    state = np.zeros(d), np.eye(d) / lam
    for x0, y0 in zip(X, y, strict=True):
        state = student.posterior_update(*state, x0, y0, sigma2)
    # Rounding builds up over the steps, and the mean can end far smaller than it was on the way.
    what = f"after all {len(X)} rows (the last call is shown)"
    expect_close(state[1], batch.cov, f"cov {what}", rtol=1e-4, scale=1 / lam)
    largest_mean = abs(y).sum() / np.sqrt(lam * sigma2)
    expect_close(state[0], batch.mean, f"mean {what}", rtol=1e-4, scale=largest_mean)


@check("entropy", points=8, on=BELIEFS)
def entropy_value(student: Hooks, reference: Hooks, cov: Floats) -> None:
    """entropy gives the Gaussian's entropy in nats."""
    expected = reference.entropy(cov)
    expect_close(student.entropy(cov), expected, "the entropy", scale=abs(expected) + len(cov))


@check("entropy", "posterior_update", points=6, on=FEW_STEPS)
def entropy_falls(
    student: Hooks, reference: Hooks, mean: Floats, cov: Floats, X0: Floats, sigma2: float
) -> None:
    """Each observation lowers the entropy by the rank-one amount."""
    drops, state = [], (mean, cov)
    for x0 in X0:
        variance = reference.predictive(x0[None], *state, sigma2).variances[0]
        drops.append(np.log(variance / sigma2) / 2)
        state = reference.posterior_update(*state, x0, 0.0, sigma2)

    states = [(mean, cov)]
    for x0 in X0:
        states.append(student.posterior_update(*states[-1], x0, 0.0, sigma2))
    entropies = student.entropy.many((each,) for _, each in states)
    falls = np.array([before - after for before, after in itertools.pairwise(entropies)])
    scale = 1 + abs(entropies[0])
    message = "The entropy rose after an observation. Shown: the entropy after each one."
    expect((falls >= -1e-4 * scale).all(), message, actual=entropies)
    expect_close(falls, np.array(drops), "the entropy's fall at each step", rtol=1e-4, scale=scale)


@check(
    "active_select",
    points=16,
    on=cases(pool, 5, small=True, m=(2, 4), d=(1, 2), k=(1, 3))
    + cases(pool, 8, m=(10, 16), d=(2, 5), k=(5, 7))
    + cases(pool, 2, m=(14, 16), d=(3, 5), k=(7, 8), delicate=True)
    + cases(pool, 1, m=(3, 6), d=(1, 1), k=(2, 3))
    + cases(pool, 2, m=(5, 6), d=(2, 3), k=(6, 6))
    + cases(pool, 2, ties=True, m=(3, 5), d=(2, 3), k=(6, 7), twins=True, hint=TWINS)
    + cases(pool, 1, large=True, m=(12, 300), d=(3, 3), k=(1, 14)),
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
