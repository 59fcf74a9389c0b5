"""Project 3's reference against scikit-learn and scipy, and the judge of random picks."""

import itertools
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import chisquare
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

from assignments.project3_clustering import sampling
from assignments.project3_clustering.strategies_seeding import SIX_ROWS
from grader.model.failures import WrongAnswer
from solutions.project3_clustering import reference

GAPS = cdist(SIX_ROWS, SIX_ROWS, "sqeuclidean")


@pytest.fixture(params=[(2, 1), (3, 2), (4, 5)], ids=lambda sizes: "k={}, d={}".format(*sizes))
def data(request):
    k, d = request.param
    rng = np.random.default_rng(k)
    X = 1.5 * rng.normal(size=(k, d))[rng.integers(k, size=300)] + rng.normal(size=(300, d))
    return X, X[:k]


@pytest.mark.parametrize("n_iter", [1, 4])
def test_kmeans_agrees_with_scikit_learn(data, n_iter):
    X, start = data
    oracle = KMeans(len(start), init=start, n_init=1, max_iter=n_iter, tol=0).fit(X)
    centroids = reference.kmeans(X, start, n_iter)[-1]
    labels = reference.kmeans_assign(X, centroids)
    assert_allclose(centroids, oracle.cluster_centers_)
    assert_array_equal(labels, oracle.labels_)
    assert_allclose(reference.kmeans_objective(X, labels, centroids), oracle.inertia_)


def test_assignment_stays_right_far_from_the_origin(data):
    X, centroids = (each + 1e9 for each in data)
    assert_array_equal(reference.kmeans_assign(X, centroids), cdist(X, centroids).argmin(axis=1))


def test_an_empty_cluster_keeps_its_centroid():
    moved = reference.kmeans_update(np.c_[[1.0, 3]], np.array([1, 1]), np.c_[[7.0, 0, 9]])
    assert moved.tolist() == [[7], [2], [9]]


def test_the_first_mixture_agrees_with_numpy(data):
    X, start = data
    labels = cdist(X, start).argmin(axis=1)
    for j, (weight, mean, cov) in enumerate(
        zip(*reference.gmm_init(X, labels, len(start)), strict=True)
    ):
        assert_allclose(weight, np.mean(labels == j))
        assert_allclose(mean, X[labels == j].mean(axis=0))
        assert_allclose(cov, np.cov(X[labels == j].T, bias=True))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("n_iter", [1, 10])
def test_em_agrees_with_scikit_learn(data, n_iter):
    X, start = data
    weights, means, covs = reference.gmm_init(X, reference.kmeans_assign(X, start), len(start))
    oracle = GaussianMixture(
        len(start),
        tol=0,
        reg_covar=0,
        max_iter=n_iter,
        weights_init=weights,
        means_init=means,
        precisions_init=np.linalg.inv(covs),
    ).fit(X)
    model = reference.gmm(X, weights, means, covs, n_iter)
    for mine, right in zip(
        model, (oracle.weights_, oracle.means_, oracle.covariances_), strict=True
    ):
        assert_allclose(mine, right)
    for rows in X, 1000 * X:
        assert_allclose(reference.gmm_e_step(rows, *model), oracle.predict_proba(rows), atol=1e-7)
        total = oracle.score_samples(rows).sum()
        assert_allclose(reference.gmm_log_likelihood(rows, *model), total)


def test_kmeans_plus_plus_has_the_law_worked_out_by_brute_force():
    points, rng, runs = [0.0, 2, 3, 6], np.random.default_rng(0), 3000
    counts = Counter(
        tuple(reference.kmeans_plus_plus(np.c_[points], 3, rng).ravel()) for _ in range(runs)
    )

    def chance(pick, earlier):
        weights = {x: min((x - other) ** 2 for other in earlier) for x in points}
        return weights[pick] / sum(weights.values())

    orders = list(itertools.permutations(points, 3))
    expected = [runs / 4 * chance(b, [a]) * chance(c, [a, b]) for a, b, c in orders]
    assert chisquare([counts[order] for order in orders], expected).pvalue > 0.001


def seedings(weigh, seed=0):
    """520 runs of four picks. `weigh` gets the squared distances from a run's picks so far."""
    rng = np.random.default_rng(seed)
    runs = rng.integers(len(GAPS), size=(520, 1))
    for _ in range(3):
        weights = np.array([weigh(GAPS[run]) for run in runs])
        runs = np.column_stack([runs, (weights / rng.exponential(size=weights.shape)).argmax(1)])
    return runs


@pytest.mark.parametrize("seed", range(10))
def test_the_right_law_is_accepted(seed):
    runs = seedings(lambda gaps: gaps.min(axis=0), seed)
    assert sampling.expect_squared_distance_law(runs, SIX_ROWS, GAPS) is None
    assert sampling.expect_uniform(runs[:, 0], SIX_ROWS) is None


@pytest.mark.parametrize(
    ("weigh", "words"),
    [
        (lambda gaps: np.ones(6), "uniformly"),
        (lambda gaps: gaps.all(axis=0), "uniformly"),
        (lambda gaps: gaps.min(axis=0) ** 0.5, "plain distance"),
        (lambda gaps: gaps.min(axis=0) ** 0.75, "too little"),
        (lambda gaps: gaps.min(axis=0) ** 1.5, "a little too much"),
        (lambda gaps: gaps.min(axis=0) ** 2, "squaring twice"),
        (lambda gaps: gaps.min(axis=0) == gaps.min(axis=0).max(), "always take the farthest"),
        (lambda gaps: gaps[-1] * gaps.all(axis=0), "latest pick"),
        (lambda gaps: gaps[0], "first pick only"),
        (lambda gaps: gaps.mean(axis=0), "Distant picks"),
    ],
)
def test_a_known_wrong_law_is_refused_and_named(weigh, words):
    with pytest.raises(WrongAnswer) as refusal:
        sampling.expect_squared_distance_law(seedings(weigh), SIX_ROWS, GAPS)
    assert words in refusal.value.diagnosis


@pytest.mark.parametrize(
    "weigh",
    [
        lambda gaps: gaps.min(axis=0) ** 0.2,
        lambda gaps: gaps.all(axis=0) / (1 + gaps.min(axis=0)),
        lambda gaps: gaps.min(axis=0) * (np.arange(6) < 5),
    ],
    ids=["between two known laws", "near rows first", "never the last row"],
)
def test_an_unknown_wrong_law_is_refused_and_not_named(weigh):
    with pytest.raises(WrongAnswer) as refusal:
        sampling.expect_squared_distance_law(seedings(weigh), SIX_ROWS, GAPS)
    assert refusal.value.diagnosis is None


@pytest.mark.parametrize(
    ("rows", "words"),
    [([1], "never changes"), ([0, 1], "never pick the last row"), ([1, 2], "never pick row 0")],
)
def test_a_first_pick_that_is_not_uniform_is_refused_and_named(rows, words):
    with pytest.raises(WrongAnswer) as refusal:
        sampling.expect_uniform(np.random.default_rng(0).choice(rows, 80), SIX_ROWS[:3])
    assert words in refusal.value.diagnosis
