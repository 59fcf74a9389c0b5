import numpy as np
import pytest
from scipy.special import logsumexp, softmax
from scipy.stats import Covariance, multivariate_normal

from grader.course.discovery import find_assignment
from grader.model.errors import UsageError

SAMPLE = np.loadtxt(find_assignment("project3").folder / "sample/X.csv", delimiter=",")


def mixture(out, t):
    weights = out[f"pi-{t}"].ravel()
    covs = [out[f"Sigma-{k + 1}-{t}"] for k in range(len(weights))]
    return weights, out[f"mu-{t}"], np.array(covs)


def log_joint(X, weights, means, covs):
    factors = [Covariance.from_cholesky(np.linalg.cholesky(cov)) for cov in covs]
    densities = [multivariate_normal(*pair).logpdf(X) for pair in zip(means, factors, strict=True)]
    return np.log(weights) + np.transpose(densities)


def fitted(X, resp):
    means = [np.average(X, axis=0, weights=column) for column in resp.T]
    return resp.mean(axis=0), means, [np.cov(X.T, aweights=c, bias=True) for c in resp.T]


def memberships(X, centroids):
    return np.eye(len(centroids))[((X[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)]


@pytest.mark.parametrize(("name", "k"), [("sample", 5), ("iris", 3), ("wine", 2)])
@pytest.mark.parametrize("scale", [1, 1e-60, 1e60])
def test_each_file_is_one_exact_step_from_the_last(run, real, name, k, scale):
    X = (SAMPLE if name == "sample" else real[name][0]) * scale
    out = run("project3", X, "-k", k, "--iterations", 4)
    assert "Singular" not in out.said
    assert len(list(out.folder.iterdir())) == 4 * (k + 3)
    for t in range(1, 4):
        _, expected, _ = fitted(X, memberships(X, out[f"centroids-{t}"]))
        np.testing.assert_allclose(out[f"centroids-{t + 1}"], expected, 1e-9)
    before = fitted(X, memberships(X, out["centroids-4"]))
    for t in range(1, 5):
        expected = fitted(X, softmax(log_joint(X, *before), axis=1))
        before = mixture(out, t)
        for mine, right in zip(before, expected, strict=True):
            np.testing.assert_allclose(mine, right, 1e-7)


def test_the_seed_decides(run):
    starts = [run("project3", SAMPLE, "--iterations", 1, "--seed", s) for s in (1, 1, 2)]
    first, again, other = (out["centroids-1"].tolist() for out in starts)
    assert first == again != other


HARD = {
    "digits": lambda real: real["digits"][0],
    "constant column": lambda real: np.c_[SAMPLE, np.full(200, 0.1)],
    "dependent column": lambda real: np.c_[SAMPLE, SAMPLE.sum(axis=1)],
    "duplicate rows": lambda real: np.r_[SAMPLE, [[40.1, 40.1]] * 30],
    "one row each": lambda real: real["wine"][0][:5],
}


@pytest.mark.parametrize("name", HARD)
def test_singular_components_are_floored_at_any_scale(run, real, name):
    X = HARD[name](real)
    out, scaled = (run("project3", X * s, "--iterations", 4) for s in (1, 2.0**-40))
    assert "Singular covariance at the start of EM" in out.said
    likelihoods = [logsumexp(log_joint(X, *mixture(out, t)), axis=1).mean() for t in (1, 2, 3, 4)]
    assert (np.diff(likelihoods) > -1e-6).all()
    for power, (plain, small) in enumerate(zip(mixture(out, 4), mixture(scaled, 4), strict=True)):
        np.testing.assert_allclose(small * 2.0 ** (40 * power), plain, atol=1e-5)


def test_a_constant_column_changes_nothing_else(run):
    plain, padded = run("project3", SAMPLE), run("project3", np.c_[SAMPLE, np.full(200, 1e9)])
    assert "column 3" in padded.said
    np.testing.assert_allclose(padded["mu-10"], np.c_[plain["mu-10"], np.full(5, 1e9)], 1e-9)


def test_a_collapse_during_em_is_stated(run):
    X = np.r_[np.zeros(60), np.random.default_rng(0).normal(3, 1.5, 60)]
    out = run("project3", X, "-k", 2)
    assert "Singular covariance in iteration" in out.said
    assert mixture(out, 10)[2].min() == pytest.approx(1e-6 * X.var())


def test_an_empty_cluster_keeps_its_files(run):
    out = run("project3", SAMPLE, kmeans_plus_plus=lambda X, k, rng: np.r_[[[1e3, 1e3]], X[:4]])
    assert "weight 0: component 1." in out.said
    weights, means, _ = mixture(out, 10)
    assert weights[0] == 0 and weights.sum() == pytest.approx(1)
    assert (means[0] == out["centroids-10"][0]).all()


def test_a_component_that_em_empties(run):
    def e_step(X, weights, means, covs):
        return np.eye(len(weights))[np.arange(len(X)) % 4]

    out = run("project3", SAMPLE, "--iterations", 2, gmm_e_step=e_step)
    assert "weight 0: component 5." in out.said
    assert out["pi-2"].ravel().tolist() == pytest.approx([0.25, 0.25, 0.25, 0.25, 0])


def test_refusals(run):
    with pytest.raises(UsageError, match="only 3 distinct rows, too few for 5 clusters"):
        run("project3", np.tile(SAMPLE[:3], (9, 1)))
    with pytest.raises(UsageError, match="80,000 files"):
        run("project3", SAMPLE, "--iterations", 10_000)
    with pytest.raises(UsageError, match="The covariances would be"):
        run("project3", np.ones((1, 1500)))
    with pytest.raises(UsageError, match="kmeans_assign must return labels from 0 to 4"):
        run("project3", SAMPLE, kmeans_assign=lambda X, centroids: np.full(len(X), 5))
