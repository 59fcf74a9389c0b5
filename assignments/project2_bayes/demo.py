"""Fit three Gaussian classes of unequal size, and see where the classifier draws its borders."""

from collections.abc import Iterator

import numpy as np

from grader.authoring import (
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Plot,
    Table,
    ellipse,
    expect_indices,
    groups,
    regions,
)

SHARES = [0.5, 0.35, 0.15]
MEANS = [(-1.6, 0.0), (1.4, 0.8), (0.3, -1.1)]
COVS = [[(1.0, 0.6), (0.6, 1.2)], [(1.5, -0.6), (-0.6, 0.7)], [(0.3, 0.0), (0.0, 0.2)]]
K = len(SHARES)
NAMES = [f"class {k}" for k in range(K)]
PROBES = np.array([(-2, 0), (0, 0), (0.3, -0.5), (0.3, -1.1), (0.3, -4), (100, -100)])


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(0)
    X, y = sample(rng, 200)
    X_test, y_test = sample(rng, 1000)
    yield (
        f"Three Gaussian classes overlap in the plane. The classifier learns from {len(X)} points "
        f"and is tested on {len(X_test)} others."
    )

    priors = hooks.class_priors(y, K)
    means, covs = hooks.class_gaussians(X, y, K)
    yield Table(
        "The fitted model",
        {"class": "d", "prior": ".2f"}
        | dict.fromkeys(["mean x1", "mean x2", "var x1", "var x2", "covariance"], ".2f"),
        [(k, priors[k], *means[k], *covs[k].diagonal(), covs[k, 0, 1]) for k in range(K)],
    )
    outlines = [ellipse(means[k], covs[k], "class_gaussians", series=k) for k in range(K)]

    densities = hooks.gaussian_log_density.many((PROBES, means[k], covs[k]) for k in range(K))
    posteriors = hooks.class_posteriors(PROBES, priors, means, covs)
    yield Table(
        "Log densities and posteriors at a few points",
        {"x1": "g", "x2": "g"}
        | {f"ln p(x|{k})": ".1f" for k in range(K)}
        | {f"P({k}|x)": ".3f" for k in range(K)},
        np.column_stack([PROBES, *densities, posteriors]).tolist(),
    )

    def classify(points: Floats) -> Ints:
        return expect_indices(hooks.bayes_classify(X, y, points, K), K, "bayes_classify")

    decisions = regions(classify, (-6, 6), (-4, 4), NAMES)
    title = "Decision regions, and each class at two standard deviations"
    plot = Plot(title, [decisions, *outlines, *groups(X, y, NAMES)], "x1", "x2", to_scale=True)
    yield Figure("regions", [plot])

    predicted = classify(X_test)
    confusion = np.zeros((K, K), int)
    np.add.at(confusion, (y_test, predicted), 1)
    yield Table(
        "Confusion matrix of the test points",
        {"true class": "d"} | {f"called {k}": "d" for k in range(K)} | {"right": ".1%"},
        [(k, *row, row[k] / row.sum()) for k, row in enumerate(confusion)],
    )
    yield f"Accuracy: {confusion.trace() / len(X_test):.1%}."


def sample(rng: np.random.Generator, n: int) -> tuple[Floats, Ints]:
    sizes = [round(n * share) for share in SHARES]
    rows = [
        rng.multivariate_normal(mean, cov, size, method="cholesky")
        for mean, cov, size in zip(MEANS, COVS, sizes, strict=True)
    ]
    return np.vstack(rows), np.repeat(range(K), sizes)
