import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.linear_model import Ridge

from solutions.project1_regression import reference

LAM, SIGMA2 = 0.7, 2.5


@pytest.fixture(params=[(30, 4), (3, 6), (8, 1)])
def data(request):
    n, d = request.param
    rng = np.random.default_rng(n)
    return rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=(12, d))


def gaussian_process(X, y):
    """The same model, seen as a distribution over functions."""
    kernel = DotProduct(1e-12) * (1 / LAM)
    return GaussianProcessRegressor(kernel, alpha=SIGMA2, optimizer=None).fit(X, y)


def test_ridge(data):
    X, y, X0 = data
    model = Ridge(LAM, fit_intercept=False).fit(X, y)
    w = reference.ridge_fit(X, y, LAM)
    np.testing.assert_allclose(w, model.coef_)
    np.testing.assert_allclose(reference.ridge_predict(X0, w), model.predict(X0))


def test_updated_posterior_predicts_as_a_gaussian_process(data):
    X, y, X0 = data
    belief = reference.posterior(X[1:], y[1:], LAM, SIGMA2)
    belief = reference.posterior_update(*belief, X[0], y[0], SIGMA2)
    means, deviations = gaussian_process(X, y).predict(X0, return_std=True)
    np.testing.assert_allclose(
        reference.predictive(X0, *belief, SIGMA2), [means, deviations**2 + SIGMA2]
    )


def test_entropy(data):
    _, cov = reference.posterior(*data[:2], LAM, SIGMA2)
    assert reference.entropy(cov) == pytest.approx(multivariate_normal(cov=cov).entropy())


def test_picks_are_the_gaussian_processes_least_certain_rows(data):
    X, _, pool = data
    picks = list(reference.active_select(X, pool, LAM, SIGMA2, 5))
    for step, pick in enumerate(picks):
        known = np.vstack([X, pool[picks[:step]]])
        _, deviations = gaussian_process(known, np.zeros(len(known))).predict(pool, return_std=True)
        deviations[picks[:step]] = 0
        assert pick == deviations.argmax()
