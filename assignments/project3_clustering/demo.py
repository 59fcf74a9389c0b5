"""Start k-means in two ways, then let a Gaussian mixture improve on its best result."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from grader.authoring import (
    Figure,
    Floats,
    Hooks,
    Ints,
    Item,
    Layer,
    Marks,
    Plot,
    Seed,
    Table,
    curve,
    ellipse,
    expect,
    expect_indices,
    groups,
)

# Each cluster's size, centre and covariance.
CLUSTERS = [
    (130, (-1.2, 1.4), [(3.0, 1.0), (1.0, 0.5)]),
    (90, (1.0, -0.6), [(0.7, -0.2), (-0.2, 0.5)]),
    (30, (-8.0, -4.0), [(0.4, 0.0), (0.0, 0.3)]),
    (25, (8.0, 3.5), [(0.3, 0.0), (0.0, 0.5)]),
    (25, (7.5, -4.0), [(0.7, 0.3), (0.3, 0.3)]),
]
K = len(CLUSTERS)
NAMES = [f"cluster {k}" for k in range(K)]
STARTS = 40
KMEANS_ITERATIONS = 10
EM_ITERATIONS = 20


class Run(NamedTuple):
    start: Floats
    labels: Ints
    objectives: list[float]
    """At the start, and after each iteration."""


def demo(hooks: Hooks) -> Iterator[Item]:
    rng = np.random.default_rng(0)
    X = np.vstack(
        [rng.multivariate_normal(mean, cov, n, method="cholesky") for n, mean, cov in CLUSTERS]
    )
    yield (
        f"{len(X)} points come from {K} Gaussians: two large ones that touch, and three small ones "
        f"far away. k-means runs for {KMEANS_ITERATIONS} iterations from {STARTS} starts of each "
        "kind."
    )
    starts = {
        "k-means++": hooks.kmeans_plus_plus.many((X, K, Seed(n)) for n in range(STARTS)),
        "random rows": [rng.choice(X, K, replace=False) for _ in range(STARTS)],
    }
    runs = {kind: ranked_runs(hooks, X, each) for kind, each in starts.items()}
    best = min((ranked[0] for ranked in runs.values()), key=lambda run: run.objectives[-1])
    yield from compare_starts(X, runs, best.objectives[-1])
    yield from refine(hooks, X, best.labels)


def ranked_runs(hooks: Hooks, X: Floats, starts: list[Floats]) -> list[Run]:
    """The best first."""
    runs = []
    for start in starts:
        path = [start, *hooks.kmeans(X, start, KMEANS_ITERATIONS)]
        labels = hooks.kmeans_assign.many((X, centroids) for centroids in path)
        expect_indices(np.array(labels), K, "kmeans_assign")
        objectives = hooks.kmeans_objective.many((X, *at) for at in zip(labels, path, strict=True))
        runs.append(Run(start, labels[-1], objectives))
    return sorted(runs, key=lambda run: run.objectives[-1])


def compare_starts(X: Floats, runs: dict[str, list[Run]], least: float) -> Iterator[Item]:
    rows, lines = [], []
    for series, (kind, ranked) in enumerate(runs.items()):
        objectives = np.array([run.objectives for run in ranked])
        means, ends = objectives.mean(axis=0), objectives[:, -1]
        rows.append((kind, means[0], means[-1], ends[0], ends[-1], np.mean(ends <= 1.01 * least)))
        lines.append(curve(range(len(means)), means, kind, series))
    columns = dict.fromkeys(["mean at start", "mean at end", "best", "worst"], ".0f")
    yield Table("The k-means objective", {"start": "", **columns, "within 1% of best": ".0%"}, rows)
    title = f"The k-means objective, mean of {STARTS} starts"
    yield Figure("objective", [Plot(title, lines, "iteration", "objective")])
    medians = [clusters(f"The median run from {kind}", X, runs[kind][STARTS // 2]) for kind in runs]
    yield Figure("starts", medians, detailed=True)


def refine(hooks: Hooks, X: Floats, labels: Ints) -> Iterator[Item]:
    yield f"EM starts from the best k-means result, and runs for {EM_ITERATIONS} iterations."
    expect(
        np.bincount(labels, minlength=K).min() > X.shape[1],
        "The best result of kmeans and kmeans_assign has a cluster too small for a covariance.",
    )
    mixtures = [hooks.gmm_init(X, labels, K)]
    before = components("The mixture as k-means starts it", X, labels, mixtures[0], "gmm_init")
    for _ in range(EM_ITERATIONS):
        mixtures.append(hooks.gmm(X, *mixtures[-1], 1))
    likelihoods = hooks.gmm_log_likelihood.many((X, *mixture) for mixture in mixtures)
    yield Table(
        "The mixture after so many iterations",
        {"after": "d", "log likelihood": ".2f"} | {f"weight {k}": ".3f" for k in range(K)},
        [(t, likelihoods[t], *mixtures[t].weights) for t in (0, 1, 2, 3, 5, 10, EM_ITERATIONS)],
    )
    rising = [curve(range(len(likelihoods)), likelihoods, series=0)]
    yield Figure("likelihood", [Plot("EM's objective", rising, "iteration", "log likelihood")])

    resp = hooks.gmm_e_step(X, *mixtures[-1])
    likeliest = resp.argmax(axis=1)
    after = components("The mixture after EM", X, likeliest, mixtures[-1], "gmm")
    unsure = X[resp.max(axis=1) < 0.9]
    after.layers = [*after.layers, Marks(unsure, "?" * len(unsure), "under 90% sure")]
    yield Figure("mixture", [before, after], detailed=True)
    yield (
        f"The ellipses lie at two standard deviations. EM moved {np.sum(likeliest != labels)} "
        f"points to another cluster, and is less than 90% sure of {len(unsure)}."
    )


def clusters(title: str, X: Floats, run: Run) -> Plot:
    marks = Marks(run.start, [str(k) for k in range(K)], "where each centroid started")
    return plane(title, [*groups(X, run.labels, NAMES), marks])


def components(title: str, X: Floats, labels: Ints, mixture: Any, hook: str) -> Plot:
    outlines = [ellipse(mixture.means[k], mixture.covs[k], hook, series=k) for k in range(K)]
    return plane(title, [*groups(X, labels, NAMES), *outlines])


def plane(title: str, layers: list[Layer]) -> Plot:
    return Plot(title, layers, "x1", "x2", x_range=(-11, 11), y_range=(-6, 6), to_scale=True)
