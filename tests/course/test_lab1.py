"""Lab 1: the reference against scikit-learn and scipy, and a diagnosis that a check makes."""

import numpy as np
import pytest
from scipy.interpolate import lagrange
from scipy.optimize import approx_fprime
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import PolynomialFeatures

from solutions.lab1_curves.reference import line_descent, mse, poly_fit, poly_predict


def sample(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(-1, 2, n)
    return x, np.sin(3 * x) + rng.normal(0, 0.3, n)


@pytest.mark.parametrize("degree", [0, 1, 3, 7])
def test_fit_predictions_and_error_agree_with_scikit_learn(degree):
    x, y = sample(40)
    powers = PolynomialFeatures(degree).fit_transform(x[:, None])
    model = LinearRegression(fit_intercept=False).fit(powers, y)
    coefs = poly_fit(x, y, degree)
    assert coefs == pytest.approx(model.coef_[::-1])
    predictions = poly_predict(coefs, x)
    assert predictions == pytest.approx(model.predict(powers))
    assert mse(y, predictions) == pytest.approx(mean_squared_error(y, predictions))


def test_fit_with_no_spare_point_is_the_lagrange_polynomial():
    x, y = sample(5)
    assert poly_fit(x, y, 4) == pytest.approx(lagrange(x, y).coefficients)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_fit_does_not_depend_on_the_unit_of_x(unit):
    x, y = sample(30)
    rescaled = poly_fit(x * unit, y, 5) * unit ** np.arange(5, -1, -1)
    assert rescaled == pytest.approx(poly_fit(x, y, 5))


def test_each_step_follows_the_numerical_gradient_of_half_the_mse():
    x, y = sample(20)
    line = np.zeros(2)
    for steps in range(1, 4):
        line -= 0.3 * approx_fprime(line, lambda p: mean_squared_error(y, p[0] * x + p[1]) / 2)
        assert line_descent(x, y, 0.3, steps) == pytest.approx(line, abs=1e-6)


def test_descent_ends_at_the_regression_line():
    x, y = sample(20)
    assert line_descent(x, y, 0.3, 500) == pytest.approx(linregress(x, y)[:2])


@pytest.mark.parametrize("constant", [5e-3, 1e-5, 1e-7, 3e-11])
def test_any_small_ridge_costs_one_edge_and_is_named(grade_text, constant):
    result = grade_text(
        f"""
        import numpy as np
        from grader import hookimpl

        @hookimpl
        def poly_fit(x, y, degree):
            V = np.vander(x, degree + 1)
            return np.linalg.inv(V.T @ V + {constant} * np.eye(degree + 1)) @ V.T @ y
        """,
        "lab1",
        only=["poly_fit"],
    )
    assert result.score == result.max_score - 1.5
    assert "ridge regression" in result.checks[0].diagnosis
