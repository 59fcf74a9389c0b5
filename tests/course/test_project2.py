"""Project 2's reference against scikit-learn and scipy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.covariance import EmpiricalCovariance
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from solutions.project2_bayes import reference


@pytest.fixture(
    params=[(2, 1), (3, 2), (5, 6)], ids=lambda sizes: "{} classes, d={}".format(*sizes)
)
def data(request):
    k, d = request.param
    rng = np.random.default_rng(k)
    y = rng.permutation(np.repeat(np.arange(k), 20 + 9 * np.arange(k)))
    shapes = np.eye(d) + rng.normal(size=(k, d, d)) / (3 * d**0.5)
    X = rng.normal(size=(k, d))[y] + np.einsum(
        "nij,nj->ni", shapes[y], rng.normal(size=(len(y), d))
    )
    return X, y, 2 * rng.normal(size=(200, d)), k


def fitted(X, y, k):
    return reference.class_priors(y, k), *reference.class_gaussians(X, y, k)


@pytest.mark.skipif(
    not hasattr(QuadraticDiscriminantAnalysis(), "solver"),
    reason="this scikit-learn cannot be given the maximum-likelihood covariance",
)
def test_the_classifier_agrees_with_scikit_learn(data):
    X, y, X_test, k = data
    oracle = QuadraticDiscriminantAnalysis(
        solver="eigen", covariance_estimator=EmpiricalCovariance(), store_covariance=True
    ).fit(X, y)
    priors, means, covs = fitted(X, y, k)
    assert_allclose(priors, oracle.priors_)
    assert_allclose(means, oracle.means_)
    assert_allclose(covs, oracle.covariance_)
    posteriors = reference.class_posteriors(X_test, priors, means, covs)
    assert_allclose(posteriors, oracle.predict_proba(X_test), atol=1e-12)
    assert_array_equal(reference.bayes_classify(X, y, X_test, k), oracle.predict(X_test))


@pytest.mark.parametrize("distance", [1, 1e3, 1e8])
def test_densities_and_posteriors_agree_with_scipy_at_any_distance(data, distance):
    X, y, X_test, k = data
    priors, means, covs = fitted(X, y, k)
    rows = X_test * distance
    logs = [multivariate_normal(*each).logpdf(rows) for each in zip(means, covs, strict=True)]
    assert_allclose(reference.gaussian_log_density(rows, means[0], covs[0]), logs[0])
    expected = softmax(np.log(priors) + np.transpose(logs), axis=1)
    assert_allclose(reference.class_posteriors(rows, priors, means, covs), expected, atol=1e-9)


@pytest.mark.parametrize(("unit", "origin"), [(1e-60, 0), (1e60, 0), (1, 1e8)])
def test_posteriors_do_not_depend_on_unit_or_origin(data, unit, origin):
    X, y, X_test, k = data
    moved = reference.class_posteriors(X_test * unit + origin, *fitted(X * unit + origin, y, k))
    assert_allclose(moved, reference.class_posteriors(X_test, *fitted(X, y, k)), atol=1e-5)


def test_an_absent_class_has_prior_zero():
    assert reference.class_priors(np.array([1, 1, 2, 1]), 4).tolist() == [0, 0.75, 0.25, 0]
