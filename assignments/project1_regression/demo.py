"""Fit a plane to noisy points, then choose further points actively and at random."""

from collections.abc import Iterator

import numpy as np

from grader.authoring import (
    Figure,
    Floats,
    Hooks,
    Item,
    Marks,
    Plot,
    Points,
    Surface,
    Table,
    curve,
    expect_indices,
)

LAM = 1.0
SIGMA2 = 0.25
KNOWN = 5
POOL = 300
PICKS = 50
RANDOM_ORDERS = 20


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(0)
    yield from fit_a_plane(hooks, *observe(rng, 40))
    yield from choose_points(hooks, rng)


def observe(rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
    X = with_ones(rng.standard_normal((n, 2)))
    return X, rng.normal(1.5 * X[:, 0] + X[:, 1] + 0.5, SIGMA2**0.5)


def with_ones(points: Floats) -> Floats:
    return np.column_stack([points, np.ones(len(points))])


def fit_a_plane(hooks: Hooks, X: Floats, y: Floats) -> Iterator[Item]:
    yield (
        f"{len(X)} points lie near the plane y = 1.5 x1 + x2 + 0.5, with noise of variance "
        f"{SIGMA2}. X ends in a column of ones, so the third weight is the intercept."
    )
    weights = {lam: hooks.ridge_fit(X, y, lam) for lam in (0.01, LAM, 10.0, 100.0, 1000.0)}
    yield Table(
        "The penalty shrinks the weights",
        {"lam": "g", "w1": ".3f", "w2": ".3f", "intercept": ".3f"},
        [(lam, *w) for lam, w in weights.items()],
    )
    side = np.linspace(-2.5, 2.5, 6)
    floor = np.stack(np.meshgrid(side, side), axis=-1)
    heights = hooks.ridge_predict(with_ones(floor.reshape(-1, 2)), weights[LAM])
    plane = Surface(
        f"The fitted plane, with lam = {LAM:g}",
        np.dstack([floor, heights.reshape(floor.shape[:2])]),
        "prediction",
        np.column_stack([X[:, :2], y]),
        "data",
        ("x1", "x2", "y"),
    )
    yield Figure("plane", [plane])


def choose_points(hooks: Hooks, rng: np.random.Generator) -> Iterator[Item]:
    yield (
        f"Now only {KNOWN} points are known, and you may measure {PICKS} from a pool of {POOL}. "
        f"Random picking is averaged over {RANDOM_ORDERS} orders."
    )
    X, y = observe(rng, KNOWN)
    X_pool, y_pool = observe(rng, POOL)

    mean, cov = hooks.posterior(X, y, LAM, SIGMA2)
    picks = expect_indices(
        hooks.active_select(X, X_pool, LAM, SIGMA2, PICKS), POOL, "active_select"
    )
    active, variances = [hooks.entropy(cov)], []
    for pick in picks:
        variances.append(hooks.predictive(X_pool[[pick]], mean, cov, SIGMA2).variances[0])
        mean, cov = hooks.posterior_update(mean, cov, X_pool[pick], y_pool[pick], SIGMA2)
        active.append(hooks.entropy(cov))

    counts = range(PICKS + 1)
    orders = [rng.permutation(POOL) for _ in range(RANDOM_ORDERS)]
    posteriors = hooks.posterior.many(
        (np.vstack([X, X_pool[order[:n]]]), np.append(y, y_pool[order[:n]]), LAM, SIGMA2)
        for order in orders
        for n in counts
    )
    entropies = hooks.entropy.many((posterior.cov,) for posterior in posteriors)
    random = np.reshape(entropies, (RANDOM_ORDERS, -1)).mean(axis=0)

    yield Table(
        "Entropy of the weights, in nats",
        {"picks": "d", "active": ".2f", "random": ".2f", "variance at the active pick": ".3f"},
        [(n, active[n], random[n], variances[n - 1]) for n in (1, 2, 3, 5, *counts[10::5])],
    )
    lines = [curve(counts, active, "active", 0), curve(counts, random, "random", 1)]
    yield Figure("entropy", [Plot("Entropy over 50 picks", lines, "picks", "entropy (nats)")])

    first = X_pool[picks[:9], :2]
    layers = [
        Points(X_pool[:, :2], "pool"),
        Points(X_pool[picks[9:], :2], "later picks", 0),
        Points(X[:, :2], "known at the start", 1),
    ]
    marks = Marks(first, list("123456789"), "first picks, in order")
    where = Plot("Where the active picks lie", [*layers, marks], "x1", "x2", to_scale=True)
    yield Figure("picks", [where])
